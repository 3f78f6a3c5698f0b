#include "formats/obj/obj.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/lists.hpp"
#include "formats/obj/mtl.hpp"
#include "formats/obj/polygon.hpp"
#include "formats/obj/statements.hpp"
#include "math/srgb.hpp"

namespace rigwright {
namespace obj {
namespace {

/// A face's corner: its position, texture coordinate and normal, counted from 1. Zero is none.
using Corner = std::array<std::uint32_t, 3>;

/// The faces of one material.
struct Part {
  std::string material;
  std::vector<Corner> corners;
  std::vector<std::uint32_t> face_sizes;
};

struct Contents {
  std::vector<Vec3> positions;
  std::vector<Vec4> colours;
  std::vector<Vec2> uvs;
  std::vector<Vec3> normals;
  std::vector<Part> parts;
};

Result<Corner> read_corner(std::string_view word, const Contents& contents) {
  const std::array counts{contents.positions.size(), contents.uvs.size(), contents.normals.size()};
  constexpr std::array kNames{"vertex", "texture coordinate", "normal"};
  Corner corner{};
  std::string_view rest = word;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::string_view digits = rest.substr(0, rest.find('/'));
    rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
    if (digits.empty() && i > 0) continue;
    std::int64_t index = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc{} || stop != digits.data() + digits.size())
      return fail("{} is not a face's corner; export the model again", in_quotes(word));
    const auto count = static_cast<std::int64_t>(counts[i]);
    if (index == 0 || index > count || index < -count) {
      return fail("{} {} is out of range: there are {} so far; export the model again", kNames[i],
                  index, count);
    }
    corner[i] = static_cast<std::uint32_t>(index < 0 ? count + 1 + index : index);
  }
  return corner;
}

Result<> read_face(const Statements& statement, const Contents& contents, Part& part) {
  if (statement.arguments().size() < 3)
    return fail("{}: a face needs three corners; export the model again", statement.place());
  for (const std::string_view word : statement.arguments()) {
    const Result<Corner> corner = read_corner(word, contents);
    if (!corner) return fail("{}: {}", statement.place(), corner.error().message);
    part.corners.push_back(*corner);
  }
  part.face_sizes.push_back(statement.arguments().size());
  return {};
}

Result<> read_vertex(const Statements& statement, Contents& contents) {
  RW_ASSIGN(const std::vector<float> n, statement.numbers(3));
  contents.positions.push_back({n[0], n[1], n[2]});
  if (n.size() < 6) return {};
  const auto linear = [&](std::size_t i) { return linear_from_srgb(std::clamp(n[i], 0.0F, 1.0F)); };
  contents.colours.resize(contents.positions.size(), {1, 1, 1, 1});
  contents.colours.back() = {linear(3), linear(4), linear(5), 1};
  return {};
}

/// A vertex for each distinct corner, in the order of the file's own vertices.
Geometry geometry_of(const Part& part, const Contents& contents) {
  std::vector<Corner> vertices = part.corners;
  sort_unique(vertices);
  const bool mapped = std::ranges::any_of(vertices, [](const Corner& c) { return c[1] > 0; });
  const bool smooth = std::ranges::all_of(vertices, [](const Corner& c) { return c[2] > 0; });

  Geometry geometry;
  for (const auto& [position, uv, normal] : vertices) {
    geometry.positions.push_back(contents.positions[position - 1]);
    if (!contents.colours.empty()) geometry.colours.push_back(contents.colours[position - 1]);
    if (mapped) geometry.uvs.push_back(uv > 0 ? contents.uvs[uv - 1] : Vec2{});
    if (smooth) geometry.normals.push_back(contents.normals[normal - 1]);
  }
  auto corner = part.corners.begin();
  for (const std::uint32_t size : part.face_sizes) {
    std::vector<std::uint32_t> face(size);
    for (std::uint32_t& vertex : face)
      vertex = std::ranges::lower_bound(vertices, *corner++) - vertices.begin();
    add_polygon(std::move(face), geometry.positions, geometry.triangles);
  }
  return geometry;
}

/// A statement may list several libraries, or name one that has spaces in its name.
std::vector<std::string> libraries_in(const Statements& statement) {
  std::vector<std::string> names;
  std::size_t first = 0;
  const auto words = statement.arguments();
  for (std::size_t last = 0; last < words.size(); ++last) {
    if (last + 1 < words.size() && !lower_case(words[last]).ends_with(".mtl")) continue;
    names.emplace_back(words[first].begin(), words[last].end());
    first = last + 1;
  }
  return names;
}

Mesh mesh_of(Contents& contents, Document& document) {
  if (!contents.colours.empty()) contents.colours.resize(contents.positions.size(), {1, 1, 1, 1});
  std::map<std::string, std::size_t> numbers;
  for (std::size_t i = 0; i < document.materials.size(); ++i) {
    numbers.emplace(document.materials[i].name, i);
  }
  Mesh mesh;
  for (const Part& part : contents.parts) {
    if (part.corners.empty()) continue;
    const std::size_t material =
        numbers.emplace(part.material, document.materials.size()).first->second;
    if (material == document.materials.size())
      document.materials.push_back(plain_material(part.material));
    mesh.primitives.push_back({.geometry = geometry_of(part, contents),
                               .material = static_cast<std::uint32_t>(material)});
  }
  return mesh;
}

}  // namespace
}  // namespace obj

Result<Document> read_obj(ByteView bytes, std::string_view name, const SideFiles& files,
                          const Limits& limits, Warnings& warnings) {
  Document document{.space = Space::solid};
  obj::Contents contents{.parts = {{}}};
  std::map<std::string, std::size_t> part_numbers{{"", 0}};
  std::size_t part = 0;
  // One file may be named in many ways, so all that is read beside the model counts together.
  std::set<std::string> libraries;
  bool lacks_library = false;
  std::uint64_t fetched = 0;
  const SideFiles counted = [&](std::string_view path) -> Result<Bytes> {
    RW_TRY(limits.check(&Limits::bytes, fetched));
    RW_ASSIGN(Bytes file, files(path));
    fetched += file.size();
    return file;
  };
  for (obj::Statements statement(bytes, name); statement.next();) {
    if (statement.is("v")) {
      RW_TRY(within(name, limits.check(&Limits::vertices, contents.positions.size() + 1)));
      RW_TRY(obj::read_vertex(statement, contents));
    } else if (statement.is("vt")) {
      RW_ASSIGN(const std::vector<float> n, statement.numbers(1));
      contents.uvs.push_back({n[0], n.size() > 1 ? 1 - n[1] : 1});
    } else if (statement.is("vn")) {
      RW_ASSIGN(const std::vector<float> n, statement.numbers(3));
      contents.normals.push_back(normalized(Vec3{n[0], n[1], n[2]}));
    } else if (statement.is("f")) {
      RW_TRY(obj::read_face(statement, contents, contents.parts[part]));
    } else if (statement.is("usemtl")) {
      part = part_numbers.try_emplace(statement.rest(), contents.parts.size()).first->second;
      if (part == contents.parts.size()) contents.parts.push_back({.material = statement.rest()});
    } else if (statement.is("mtllib")) {
      for (const std::string& library : obj::libraries_in(statement)) {
        if (!libraries.insert(library).second) continue;
        const Result<> read =
            obj::read_library(library, files ? counted : files, document, warnings);
        RW_TRY(
            within(text("{}: the files beside it", name), limits.check(&Limits::bytes, fetched)));
        if (!read) warnings.push_back(text("{}: {}", statement.place(), read.error().message));
        lacks_library = lacks_library || !read;
      }
    }
  }

  const std::size_t defined = document.materials.size();
  Mesh mesh = obj::mesh_of(contents, document);
  const auto undefined =
      std::ranges::find_if(document.materials.begin() + defined, document.materials.end(),
                           [](const Material& material) { return !material.name.empty(); });
  if (undefined != document.materials.end() && !libraries.empty() && !lacks_library) {
    warnings.push_back(text("{}: its .mtl has no material {}, so that is white; check its name",
                            name, in_quotes(undefined->name)));
  }
  if (mesh.primitives.empty())
    return fail("{}: it has no faces; export the model as polygons", name);
  const std::string stem = decode_text(bytes_of(std::filesystem::path(name).stem().string()));
  document.add({.name = stem.empty() ? "mesh" : stem, .role = std::move(mesh)});
  return document;
}

}  // namespace rigwright
