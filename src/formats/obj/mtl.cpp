#include "formats/obj/mtl.hpp"

#include <algorithm>
#include <filesystem>

#include "base/number.hpp"
#include "formats/obj/statements.hpp"

namespace rigwright::obj {
namespace {

Result<Bytes> read_beside(const SideFiles& files, const std::string& path) {
  if (!files) return fail("{} is a separate file, and was not given", in_quotes(path));
  return files(path);
}

/// Exporters on Windows write its own separator, and some put quotes around a name with spaces.
std::string plain_path(std::string path) {
  if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) {
    path = path.substr(1, path.size() - 2);
  }
  std::ranges::replace(path, '\\', '/');
  return path;
}

/// The file that a map statement names, after options such as `-s 1 1 1` or `-clamp on`.
std::string map_path(const Statements& statement) {
  const auto words = statement.arguments();
  const auto is_option = [](std::string_view word) {
    return word.starts_with('-') || word == "on" || word == "off" || parse_number(word);
  };
  std::size_t first = 0;
  while (first + 1 < words.size() && words[0].starts_with('-') && is_option(words[first])) ++first;
  return plain_path(statement.rest(first));
}

Result<> read_texture(const std::string& path, const SideFiles& files, Document& document) {
  auto known = std::ranges::find(document.pictures, path, &Picture::name);
  if (known == document.pictures.end()) {
    RW_ASSIGN(Bytes file, read_beside(files, path));
    if (!chars_of(file).starts_with("\x89PNG") && !chars_of(file).starts_with("\xFF\xD8")) {
      return fail("{} is not a PNG or JPEG; convert it to one", in_quotes(path));
    }
    known = document.pictures.insert(known, {.name = path, .file = std::move(file)});
  }
  document.materials.back().picture = known - document.pictures.begin();
  return {};
}

}  // namespace

Material plain_material(std::string name) {
  return {.name = std::move(name),
          .wrap_u = Wrap::repeat,
          .wrap_v = Wrap::repeat,
          .alpha = AlphaMode::opaque,
          .lit = true};
}

Result<> read_library(const std::string& name, const SideFiles& files, Document& document,
                      Warnings& warnings) {
  const std::string path = plain_path(name);
  RW_ASSIGN(const Bytes file, read_beside(files, path));
  Material* material = nullptr;
  for (Statements statement(file, path); statement.next();) {
    if (statement.is("newmtl"))
      material = &document.materials.emplace_back(plain_material(statement.rest()));
    if (!material) continue;
    if (statement.is("Kd") && !material->picture) {
      // One number is a grey.
      RW_ASSIGN(std::vector<float> rgb,
                statement.numbers(statement.arguments().size() == 1 ? 1 : 3));
      rgb.resize(3, rgb[0]);
      material->colour = {rgb[0], rgb[1], rgb[2], material->colour.w};
    } else if (statement.is("d")) {
      RW_ASSIGN(const std::vector<float> opacity, statement.numbers(1));
      material->colour.w = std::clamp(opacity[0], 0.0F, 1.0F);
      if (opacity[0] < 1) material->alpha = AlphaMode::blend;
    } else if (statement.is("map_Kd")) {
      const Result<> read = read_texture(
          std::filesystem::path(path).parent_path() / map_path(statement), files, document);
      if (!read) warnings.push_back(text("{}: {}", statement.place(), read.error().message));
      // Exporters leave a grey or black colour beside a texture that is meant to replace it.
      if (read) material->colour = {1, 1, 1, material->colour.w};
    }
  }
  return {};
}

}  // namespace rigwright::obj
