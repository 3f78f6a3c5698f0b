#include <algorithm>

#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"
#include "edit/commands/mesh_arguments.hpp"
#include "edit/surgery.hpp"
#include "kernels/expr/rename.hpp"

namespace rigwright {
namespace {

struct AddVertex : PrimitiveArguments {
  Vec3 at;

  static constexpr std::string_view kName = "add_vertex";
  static constexpr std::string_view kHelp =
      "Adds a last vertex, whose weights and other data blend those around it. It splits the "
      "triangle or edge that it lies on, or else joins the nearest edge of the outline.";
  static constexpr std::string_view kExample = R"({"do":"add_vertex","mesh":"cape","at":[6,2]})";
  static constexpr auto fields() {
    return fields_with(field("at", &AddVertex::at, "In the mesh's own space.").required());
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, checked_mesh(edit));
    return insert_vertex(*changed, primitive, at);
  }
};

struct MoveVertex : PrimitiveArguments {
  std::uint32_t vertex = 0;
  Vec3 to = kPlaceWithoutZ;

  static constexpr std::string_view kName = "move_vertex";
  static constexpr std::string_view kHelp =
      "Moves a vertex. In a flat rig the picture stays where it is, and a fold is refused.";
  static constexpr std::string_view kExample =
      R"({"do":"move_vertex","mesh":"cape","vertex":2,"to":[12,11]})";
  static constexpr auto fields() {
    return fields_with(
        field("vertex", &MoveVertex::vertex, "Its index.").required(),
        field("to", &MoveVertex::to, "A place in the mesh's own space. Two numbers keep its z.")
            .required());
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, checked_mesh(edit, {&vertex, 1}));
    Geometry& geometry = changed->primitives[primitive].geometry.edit();
    const Vec3 place = keeping_z(to, geometry.positions[vertex]);
    if (edit.document.space == Space::flat) return slide_vertex(geometry, vertex, place);
    geometry.positions[vertex] = place;
    return {};
  }
};

struct RemoveVertex : PrimitiveArguments {
  std::uint32_t vertex = 0;

  static constexpr std::string_view kName = "remove_vertex";
  static constexpr std::string_view kHelp =
      "Removes a vertex and fills the hole. The indices of later vertices drop by one.";
  static constexpr std::string_view kExample = R"({"do":"remove_vertex","mesh":"cape","vertex":2})";
  static constexpr auto fields() {
    return fields_with(field("vertex", &RemoveVertex::vertex, "Its index.").required());
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, checked_mesh(edit, {&vertex, 1}));
    erase_vertex(*changed, primitive, vertex);
    return {};
  }
};

struct TriangleArguments : PrimitiveArguments {
  Triangle corners{};

  static constexpr auto fields() {
    return fields_with(field("corners", &TriangleArguments::corners, "Vertex indices.").required());
  }

  [[nodiscard]] bool matches(const Triangle& triangle) const {
    return std::ranges::is_permutation(triangle, corners);
  }
};

struct AddTriangle : TriangleArguments {
  static constexpr std::string_view kName = "add_triangle";
  static constexpr std::string_view kHelp =
      "Joins three vertices, anticlockwise from the front. In a flat rig any order will do.";
  static constexpr std::string_view kExample =
      R"({"do":"add_triangle","mesh":"cape","corners":[0,1,3]})";

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, checked_mesh(edit, corners));
    Geometry& geometry = changed->primitives[primitive].geometry.edit();
    if (std::ranges::any_of(geometry.triangles, [&](const Triangle& t) { return matches(t); })) {
      return fail("the mesh has that triangle already");
    }
    const auto [a, b, c] = corners;
    const std::vector<Vec3>& at = geometry.positions;
    const Vec3 normal = cross(at[b] - at[a], at[c] - at[a]);
    if (normal == Vec3{}) return fail("those corners lie on a line; choose others");
    const bool reversed = edit.document.space == Space::flat && normal.z < 0;
    geometry.triangles.push_back(reversed ? Triangle{a, c, b} : corners);
    return {};
  }
};

struct RemoveTriangle : TriangleArguments {
  static constexpr std::string_view kName = "remove_triangle";
  static constexpr std::string_view kHelp = "Removes a triangle, and leaves its vertices.";
  static constexpr std::string_view kExample =
      R"({"do":"remove_triangle","mesh":"cape","corners":[0,1,2]})";

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, checked_mesh(edit, corners));
    std::vector<Triangle>& triangles = changed->primitives[primitive].geometry.edit().triangles;
    if (std::erase_if(triangles, [&](const Triangle& t) { return matches(t); }) > 0) return {};
    return fail("the mesh has no triangle with those corners");
  }
};

struct RemoveMorph {
  NodeId mesh = NodeId::none;
  std::uint32_t index = 0;

  static constexpr std::string_view kName = "remove_morph";
  static constexpr std::string_view kHelp =
      "Removes a morph target, with its keys and its expression. Later ones move up, with theirs.";
  static constexpr std::string_view kExample = R"({"do":"remove_morph","mesh":"cape","index":0})";
  static constexpr auto fields() {
    return std::tuple{field("mesh", &RemoveMorph::mesh, "A mesh node.").required(),
                      field("index", &RemoveMorph::index, "Which target.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * changed, edit.role<Mesh>(mesh));
    if (index >= changed->morphs.size()) {
      return fail("there is no morph {}; the mesh has {}", index, changed->morphs.size());
    }
    changed->morphs.erase(changed->morphs.begin() + index);
    for (Primitive& part : changed->primitives) {
      if (index >= part.geometry->morphs.size()) continue;
      std::vector<MorphDeltas>& deltas = part.geometry.edit().morphs;
      deltas.erase(deltas.begin() + index);
    }
    std::vector<Expression>& expressions = edit.node(mesh).expressions;
    std::erase_if(expressions, [&](const Expression& each) {
      return each.property == Property::morph && each.index == index;
    });
    for (Expression& each : expressions) each.index -= each.index > index ? 1 : 0;
    for (Clip& clip : edit.document.clips) {
      std::erase_if(clip.tracks, [&](const Track& track) {
        return track.channel == Channel{mesh, Property::morph, index};
      });
      for (Track& track : clip.tracks) {
        if (track.channel.node == mesh && track.channel.index > index) --track.channel.index;
      }
    }
    return check_unread(edit);
  }

  /// An expression that reads a target by number would go on to read its neighbour.
  [[nodiscard]] Result<> check_unread(const Edit& edit) const {
    for (const Node& node : edit.document.nodes) {
      for (const auto& [property, which, source] : node.expressions) {
        const bool about_mesh = node.id == mesh || std::ranges::contains(expr::nodes_named(source),
                                                                         edit.node(mesh).name);
        if (!about_mesh || !lower_case(source).contains("morph")) continue;
        return fail("the expression on {} reads the mesh's morphs by number; remove it first",
                    in_quotes(channel_name(node, property, which)));
      }
    }
    return {};
  }
};

}  // namespace

void add_mesh_commands(Registry& registry) {
  registry.add<AddVertex>();
  registry.add<MoveVertex>();
  registry.add<RemoveVertex>();
  registry.add<AddTriangle>();
  registry.add<RemoveTriangle>();
  registry.add<RemoveMorph>();
}

}  // namespace rigwright
