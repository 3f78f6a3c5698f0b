#include "formats/gltf/write.hpp"

#include <map>

#include "formats/gltf/codes.hpp"
#include "formats/gltf/element.hpp"
#include "formats/gltf/extensions.hpp"
#include "formats/gltf/gltf.hpp"

namespace rigwright {
namespace gltf {
namespace {

void write_nodes(const Document& plain, const NodeIndex& index, Json& scene, Output& out) {
  const auto numbers = [](const Value& value, std::size_t count) {
    return numbers_json(std::span(value).first(count));
  };
  for (const Node& node : plain.nodes) {
    Json json{{"name", node.name}};
    if (node.offset != Vec3{}) json["translation"] = numbers(node.get(Property::offset), 3);
    if (node.orientation != Quat{}) json["rotation"] = numbers(node.get(Property::orientation), 4);
    if (node.scale != Vec3{1, 1, 1}) json["scale"] = numbers(node.get(Property::scale), 3);
    if (node.kind() == NodeKind::mesh) write_mesh(plain, index, node, json, out);
    json.update(kept_json(node.gltf));
    out.append("nodes", std::move(json));
  }
  for (std::size_t n = 0; n < plain.nodes.size(); ++n) {
    const std::optional<std::uint32_t> parent = index.find(plain.nodes[n].parent);
    (parent ? out.root["nodes"][*parent]["children"] : scene["nodes"]).push_back(n);
  }
}

/// Importers make a skeleton only of a skin's joints, so bones that move no mesh get skins too: one
/// for each tree. Parents come before their children.
void write_bare_skeletons(const Document& plain, const NodeIndex& index, Output& out) {
  std::vector<std::uint32_t> tops;
  std::vector<Affine> world;
  std::map<std::uint32_t, Json> skins;
  for (const Node& node : plain.nodes) {
    const auto n = static_cast<std::uint32_t>(tops.size());
    const std::optional<std::uint32_t> parent = index.find(node.parent);
    const bool is_top = !parent || *parent >= n;
    tops.push_back(is_top ? n : tops[*parent]);
    world.push_back((is_top ? Affine{} : world[*parent]) * to_affine(node.local()));
    if (node.kind() == NodeKind::bone) skins[tops.back()]["joints"].push_back(n);
  }
  for (auto& [top, skin] : skins) {
    std::vector<Mat4> inverse_binds;
    for (const std::size_t n : skin["joints"]) {
      inverse_binds.push_back(to_mat4(inverse(world[n]).value_or(Affine{})));
    }
    skin["inverseBindMatrices"] = out.floats(floats_of(inverse_binds), 16, Target::matrices);
    out.append("skins", std::move(skin));
  }
}

Output write_model(const Document& plain, Warnings& warnings) {
  const Json kept = kept_json(plain.gltf);
  Output out;
  out.root["asset"] = {{"generator", kGenerator}, {"version", "2.0"}};
  const Json asset = Element(&kept, "")["asset"].members({"copyright", "extras", "extensions"});
  if (!asset.is_null()) out.root["asset"].update(asset);
  for (const char* key : {"cameras", "extensions", "extras"}) {
    if (kept.contains(key)) out.root[key] = kept[key];
  }

  const NodeIndex index(plain);
  Json scene = kept.value("scene", Json::object());
  write_nodes(plain, index, scene, out);
  out.root["scene"] = out.append("scenes", std::move(scene));
  if (!out.root.contains("skins")) write_bare_skeletons(plain, index, out);
  for (const Clip& clip : plain.clips) write_clip(plain, index, clip, out);
  write_materials(plain, kept, out, warnings);
  declare_extensions(out.root, warnings);
  return out;
}

}  // namespace

Json kept_json(const std::string& kept) {
  if (kept.empty()) return Json::object();
  const Result<Json> json = parse_json(kept, "gltf");
  if (!json) throw Refusal(json.error().message);
  if (!json->is_object()) throw Refusal("it is not an object");
  return *json;
}

Json& extras_of(Json& item) {
  Json& extras = item["extras"];
  if (!extras.is_object()) extras = extras.is_null() ? Json::object() : Json{{"original", extras}};
  return extras;
}

}  // namespace gltf

Result<Bytes> write_glb(const Document& plain, const Limits& limits, Warnings& warnings) {
  const auto damaged = [](std::string_view why) {
    return fail("a `gltf` field of the rig is damaged ({}); clear it, or import the model again",
                why);
  };
  try {
    return gltf::write_model(plain, warnings).finish(limits);
  } catch (const gltf::Refusal& refusal) {
    return damaged(refusal.what());
  } catch (const Json::exception& error) {
    return damaged(error.what());
  }
}

bool is_own_glb(ByteView bytes) {
  constexpr std::size_t kHeaders = 20;
  return bytes.size() > kHeaders && chars_of(bytes).substr(kHeaders).starts_with(
                                        text(R"({{"asset":{{"generator":"{}")", gltf::kGenerator));
}

}  // namespace rigwright
