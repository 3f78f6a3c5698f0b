#include "compile/mesh_checks.hpp"
#include "edit/art.hpp"
#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"

namespace rigwright {
namespace {

struct SetPicture {
  NameOrIndex picture;
  std::optional<std::string> file;
  std::optional<std::string> name;

  static constexpr std::string_view kName = "picture";
  static constexpr std::string_view kHelp =
      "Adds a picture, or replaces or renames one. All that showed the old art shows the new.";
  static constexpr std::string_view kExample =
      R"({"do":"picture","picture":"face","file":"art/repainted.png"})";
  static constexpr auto fields() {
    using P = SetPicture;
    return std::tuple{field("picture", &P::picture, "Which to change. Left out, a new one."),
                      field("file", &P::file, "A PNG or JPEG in or below the script's folder."),
                      field("name", &P::name, "A label. A new picture takes its file's.")};
  }

  Result<> apply(Edit& edit) const {
    std::vector<Picture>& pictures = edit.document.pictures;
    if (!picture && !file) return fail("a new picture needs a file");
    RW_ASSIGN(const std::uint32_t index, picture ? find_picture(edit.document, *picture.json)
                                                 : static_cast<std::uint32_t>(pictures.size()));
    if (file) {
      RW_ASSIGN(Picture loaded, load_picture(edit, *file));
      if (picture) loaded.name = pictures[index].name;
      (picture ? pictures[index] : pictures.emplace_back()) = std::move(loaded);
    }
    if (name) pictures[index].name = *name;
    return {};
  }
};

struct RemovePicture {
  NameOrIndex picture;

  static constexpr std::string_view kName = "remove_picture";
  static constexpr std::string_view kHelp =
      "Removes a picture that no material shows, and that is no texture of an imported model.";
  static constexpr std::string_view kExample = R"({"do":"remove_picture","picture":"spare"})";
  static constexpr auto fields() {
    return std::tuple{field("picture", &RemovePicture::picture, "Which to remove.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const std::uint32_t index, find_picture(edit.document, *picture.json));
    return remove_picture(edit.document, index);
  }
};

struct SetMaterial {
  NameOrIndex material;
  SettingsObject settings;

  static constexpr std::string_view kName = "material";
  static constexpr std::string_view kHelp = "Adds a material, or changes one.";
  static constexpr std::string_view kExample =
      R"({"do":"material","material":"face","settings":{"filter":"nearest"}})";
  static constexpr auto fields() {
    using M = SetMaterial;
    return std::tuple{
        field("material", &M::material, "Which to change. Left out, a new one."),
        field("settings", &M::settings, "Any of a [material's settings](#materials).").required()};
  }

  Result<> apply(Edit& edit) const {
    std::vector<Material>& materials = edit.document.materials;
    std::size_t index = materials.size();
    if (material) {
      RW_ASSIGN(index, find_material(edit.document, *material.json));
    }
    Material& changed = material ? materials[index] : materials.emplace_back();
    RW_TRY(within("settings", decode(*settings.json, changed)));
    return check_material(edit.document, index);
  }
};

struct RemoveMaterial {
  NameOrIndex material;

  static constexpr std::string_view kName = "remove_material";
  static constexpr std::string_view kHelp = "Removes a material that no node uses.";
  static constexpr std::string_view kExample = R"({"do":"remove_material","material":"plain"})";
  static constexpr auto fields() {
    return std::tuple{field("material", &RemoveMaterial::material, "Which to remove.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const std::uint32_t index, find_material(edit.document, *material.json));
    return remove_material(edit.document, index);
  }
};

}  // namespace

void add_picture_commands(Registry& registry) {
  registry.add<SetPicture>();
  registry.add<RemovePicture>();
  registry.add<SetMaterial>();
  registry.add<RemoveMaterial>();
}

}  // namespace rigwright
