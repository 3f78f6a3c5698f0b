#include "formats/gltf/gltf.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/result.hpp"
#include "formats/gltf/animations.hpp"
#include "formats/gltf/container.hpp"
#include "formats/gltf/extensions.hpp"
#include "formats/gltf/hierarchy.hpp"
#include "formats/gltf/materials.hpp"
#include "formats/gltf/scene.hpp"

namespace rigwright {
namespace gltf {
namespace {

void check_version(const Model& model) {
  const Element asset = model["asset"];
  const std::string_view version = asset["version"].string();
  if (!version.starts_with("2.") || asset["minVersion"].string("2.0") != "2.0") {
    throw Refusal(text("this is glTF {}; export it as glTF 2.0", in_quotes(version)));
  }
}

bool uses_material(const Document& document, std::size_t index) {
  return std::ranges::any_of(document.nodes, [&](const Node& node) {
    return node.as<Mesh>() &&
           std::ranges::contains(node.as<Mesh>()->primitives, index, &Primitive::material);
  });
}

Document read_model(Model& model) {
  check_version(model);
  check_required_extensions(model);
  Document document{.space = Space::solid, .pictures = read_pictures(model)};
  const std::vector<Placed> placed = read_scene(model, document);
  document.clips = read_clips(model, document, placed);

  const Element materials = model["materials"];
  const std::size_t count = materials.size() + (uses_material(document, materials.size()) ? 1 : 0);
  for (std::size_t i = 0; i < count; ++i)
    document.materials.push_back(read_material(model, materials.at(i)));

  Json kept =
      model.root().members({"asset", "textures", "samplers", "cameras", "extensions", "extras"});
  if (Json scene = shown_scene(model).members({"name", "extras", "extensions"}); !scene.is_null())
    kept["scene"] = std::move(scene);
  document.gltf = kept_text(kept);
  return document;
}

}  // namespace
}  // namespace gltf

Result<Document> read_gltf(ByteView bytes, std::string_view name, const GltfHost& host,
                           Warnings& warnings) {
  RW_ASSIGN(const gltf::Container container, within(name, gltf::open_container(bytes)));
  RW_ASSIGN(const Json json, parse_json(decode_text(container.json), name, 1, host.limits));
  try {
    gltf::Model model(json, container.binary, host);
    Document document = gltf::read_model(model);
    warn_within(name, model.warnings(), warnings);
    return document;
  } catch (const gltf::Refusal& refusal) {
    return fail("{}: {}", name, refusal.what());
  }
}

}  // namespace rigwright
