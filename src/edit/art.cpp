#include "edit/art.hpp"

#include <algorithm>
#include <ranges>

#include "base/lists.hpp"
#include "formats/json/json.hpp"

namespace rigwright {
namespace {

template <class T>
Result<std::uint32_t> find_labelled(const std::vector<T>& list, const Json& json,
                                    std::string_view what) {
  std::string name;
  if (!decode(json, name)) {
    std::uint32_t index = 0;
    if (decode(json, index) && index < list.size()) return index;
    return fail("there is no such {}; give a name, or an index below {}", what, list.size());
  }
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const T& item : list) names.push_back(item.name);
  const auto count = std::ranges::count(names, name);
  if (count == 1) return static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin());
  if (count > 1) return fail("{} {}s are named {}; give an index", count, what, in_quotes(name));
  return fail("there is no {} {}{}", what, in_quotes(name), suggestion(name, names));
}

/// An imported model's textures, such as its normal maps, name pictures by index. So do their
/// extensions.
Result<> drop_source(Json& texture, std::uint32_t picture) {
  if (!texture.is_structured()) return {};
  for (const auto& [key, member] : texture.items()) {
    if (key != "extras") RW_TRY(drop_source(member, picture));
    if (key != "source" || !member.is_number_unsigned() || member < picture) continue;
    if (member == picture) {
      return fail("the imported model has it as a texture; replace it with the picture command");
    }
    member = member.get<std::uint64_t>() - 1;
  }
  return {};
}

Result<> drop_from_textures(Document& document, std::uint32_t picture) {
  if (document.gltf.empty()) return {};
  RW_ASSIGN(Json kept, parse_json(document.gltf, "the rig's `gltf` field"));
  if (!kept.contains("textures")) return {};
  RW_TRY(drop_source(kept["textures"], picture));
  document.gltf = kept.dump();
  return {};
}

}  // namespace

Result<Picture> load_picture(const Edit& edit, std::string_view path) {
  const EditHost& host = edit.host;
  if (!host.files || !host.decode_image) return fail("files cannot be read from here");
  std::string portable(path);
  std::ranges::replace(portable, '\\', '/');
  RW_ASSIGN(Bytes file, host.files(portable));
  RW_ASSIGN(const Image image, within(in_quotes(path), host.decode_image(file)));
  return Picture{.name = std::filesystem::path(portable).stem().string(),
                 .width = static_cast<std::uint32_t>(image.width),
                 .height = static_cast<std::uint32_t>(image.height),
                 .file = std::move(file)};
}

Result<std::uint32_t> material_for_file(const Edit& edit, std::string_view path) {
  RW_ASSIGN(const Picture picture, load_picture(edit, path));
  const std::uint32_t index = find_or_add(edit.document.pictures, picture);
  return find_or_add(edit.document.materials, {.name = picture.name, .picture = index});
}

Result<std::uint32_t> find_picture(const Document& document, const Json& json) {
  return find_labelled(document.pictures, json, "picture");
}

Result<std::uint32_t> find_material(const Document& document, const Json& json) {
  return find_labelled(document.materials, json, "material");
}

std::vector<std::uint32_t*> materials_of(Node& node) {
  if (Sprite* sprite = node.as<Sprite>()) return {&sprite->material};
  std::vector<std::uint32_t*> used;
  if (Mesh* mesh = node.as<Mesh>()) {
    for (Primitive& primitive : mesh->primitives) {
      if (primitive.material) used.push_back(&*primitive.material);
    }
  }
  return used;
}

Result<> remove_picture(Document& document, std::uint32_t index) {
  for (const Material& material : document.materials) {
    if (material.picture != index) continue;
    return fail("material {}, {}, shows it; remove that, or give it another picture",
                &material - document.materials.data(), in_quotes(material.name));
  }
  RW_TRY(drop_from_textures(document, index));
  for (Material& material : document.materials) {
    if (material.picture && *material.picture > index) --*material.picture;
  }
  document.pictures.erase(document.pictures.begin() + index);
  return {};
}

Result<> remove_material(Document& document, std::uint32_t index) {
  std::vector<std::uint32_t*> later;
  for (Node& node : document.nodes) {
    for (std::uint32_t* used : materials_of(node)) {
      if (*used == index) {
        return fail("{} uses it; remove that node, or give it another material",
                    in_quotes(node.name));
      }
      if (*used > index) later.push_back(used);
    }
  }
  for (std::uint32_t* used : later) --*used;
  document.materials.erase(document.materials.begin() + index);
  return {};
}

void remove_unused(Document& document, std::vector<std::uint32_t> materials) {
  sort_unique(materials);
  for (const std::uint32_t index : materials | std::views::reverse) {
    const std::optional<std::uint32_t> picture = document.materials[index].picture;
    if (remove_material(document, index) && picture)
      std::ignore = remove_picture(document, *picture);
  }
}

}  // namespace rigwright
