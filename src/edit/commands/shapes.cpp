#include <algorithm>

#include "compile/size.hpp"
#include "edit/checker.hpp"
#include "edit/commands/commands.hpp"
#include "geometry/triangulate/triangulate.hpp"
#include "math/box.hpp"

namespace rigwright {
namespace {

enum class MeshShape : std::uint8_t { rectangle, disc, ring, outline };
constexpr auto names_of(MeshShape /*unused*/) {
  return std::to_array<std::string_view>({"rectangle", "disc", "ring", "outline"});
}

/// By default, this many edges or checks span a mesh's diagonal.
constexpr float kStepsAcross = 32;
constexpr float kLeastEllipseSides = 12;

/// The diagonals alternate, so that it bends alike both ways.
FlatMesh grid_mesh(Vec2 size, float spacing) {
  const auto cells = [&](float side) {
    return static_cast<std::uint32_t>(std::max(std::round(side / spacing), 1.0F));
  };
  const std::uint32_t columns = cells(size.x), rows = cells(size.y);
  FlatMesh mesh;
  for (std::uint32_t y = 0; y <= rows; ++y) {
    for (std::uint32_t x = 0; x <= columns; ++x) {
      mesh.points.push_back(Vec2{size.x * x / columns, size.y * y / rows} - size / 2);
      if (x == columns || y == rows) continue;
      const std::uint32_t a = y * (columns + 1) + x, b = a + 1, c = b + columns + 1, d = c - 1;
      const bool rising = (x + y) % 2 == 0;
      mesh.triangles.push_back({a, b, rising ? c : d});
      mesh.triangles.push_back({rising ? a : b, c, d});
    }
  }
  return mesh;
}

Loop ellipse_loop(Vec2 size, float spacing) {
  const float sides = std::max(kPi * (size.x + size.y) / 2 / spacing, kLeastEllipseSides);
  Loop loop(4 * static_cast<std::size_t>(std::ceil(sides / 4)));
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const Vec2 way = direction(2 * kPi * i / loop.size());
    loop[i] = {way.x * size.x / 2, way.y * size.y / 2};
  }
  return loop;
}

struct AddMesh {
  std::string name;
  MeshShape shape = MeshShape::rectangle;
  std::optional<Vec2> size;
  float hole = 0.5F;
  Loop outline;
  std::vector<Loop> holes;
  NodeId parent = NodeId::none;
  Vec3 offset;
  std::optional<float> spacing;
  bool soft = false;

  static constexpr std::string_view kName = "add_mesh";
  static constexpr std::string_view kHelp = "Adds a checkered mesh.";
  static constexpr std::string_view kExample =
      R"({"do":"add_mesh","name":"sheet","shape":"rectangle","size":[300,60],"spacing":10,"soft":true})";
  static constexpr auto fields() {
    return std::tuple{
        field("name", &AddMesh::name, "A name that no node has.").required(),
        field("shape", &AddMesh::shape, "What it looks like."),
        field("size", &AddMesh::size, "The width and height of a rectangle, disc or ring.")
            .between(1e-6, 1e9),
        field("hole", &AddMesh::hole, "The size of a ring's hole, as a share of its own.")
            .between(0.01, 0.95),
        field("outline", &AddMesh::outline, "The corners of an `outline`, counted from `offset`.")
            .between(-1e9, 1e9),
        field("holes", &AddMesh::holes, "Further outlines, to cut out of that one.")
            .between(-1e9, 1e9),
        field("parent", &AddMesh::parent, "The node that it goes under."),
        field("offset", &AddMesh::offset, "Where its centre is, in its parent's space."),
        field("spacing", &AddMesh::spacing,
              "The usual length of an edge; by default, a 32nd of its diagonal.")
            .at_least(1e-9),
        field("soft", &AddMesh::soft, "Whether it wobbles.")};
  }

  [[nodiscard]] Result<Vec2> extent() const {
    if (shape != MeshShape::outline) {
      if (!outline.empty() || !holes.empty()) {
        return fail(R"("outline" and "holes" need "shape":"outline")");
      }
      if (!size) return fail(R"("size" is missing; give a width and a height)");
      return *size;
    }
    if (size) return fail(R"(an outline has its own size; leave "size" out)");
    Box box;
    for (const Vec2 corner : outline) box.add(xyz(corner));
    if (outline.size() < 3 || !(box.size().x > 0 && box.size().y > 0)) {
      return fail(R"("outline" needs three or more corners that enclose something)");
    }
    return xy(box.size());
  }

  [[nodiscard]] Result<FlatMesh> triangles(Vec2 span, float step) const {
    if (shape == MeshShape::rectangle) return grid_mesh(span, step);
    std::vector<Loop> loops = holes;
    loops.push_back(shape == MeshShape::outline ? outline : ellipse_loop(span, step));
    if (shape == MeshShape::ring) loops.push_back(ellipse_loop(span * hole, step));
    return triangulate(loops, {.spacing = step});
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Vec2 span, extent());
    const float step = spacing.value_or(length(span) / kStepsAcross);
    const double vertices = std::min((span.x / step + 1.0) * (span.y / step + 1.0), 1e18);
    RW_TRY(edit.host.limits.check(&Limits::vertices, static_cast<std::uint64_t>(vertices)));
    RW_ASSIGN(FlatMesh flat, triangles(span, step));

    const float check = step * std::ceil(length(span) / kStepsAcross / step - 1e-3F);
    Geometry geometry{.triangles = std::move(flat.triangles)};
    for (const Vec2 point : flat.points) {
      geometry.positions.push_back(xyz(point));
      geometry.uvs.push_back(Vec2{span.x / 2 + point.x, span.y / 2 - point.y} /
                             (2 * std::max(check, step)));
    }
    Mesh mesh{.primitives = {
                  {.geometry = std::move(geometry), .material = checker_material(edit.document)}}};
    if (soft) mesh.soft.emplace();
    RW_TRY(edit.add({.name = name, .parent = parent, .role = std::move(mesh), .offset = offset}));
    return check_size(edit.document, edit.host.limits);
  }
};

}  // namespace

void add_shape_commands(Registry& registry) { registry.add<AddMesh>(); }

}  // namespace rigwright
