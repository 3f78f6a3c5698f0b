#include <algorithm>

#include "base/lists.hpp"
#include "compile/compile.hpp"
#include "edit/commands/commands.hpp"
#include "edit/commands/mesh_arguments.hpp"
#include "edit/influences.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

using VertexList = std::vector<std::uint32_t>;

/// A mesh that is soft, or has just been made so.
Result<Mesh*> softened(Edit& edit, NodeId id, const VertexList& vertices) {
  RW_ASSIGN(Mesh* const mesh, mesh_to_soften(edit, id, vertices));
  if (!mesh->soft) mesh->soft.emplace();
  return mesh;
}

/// A soft mesh as it is shown at rest, with expressions, IK and its pins applied.
class SoftMeshAtRest {
 public:
  static Result<SoftMeshAtRest> of(Edit& edit, NodeId mesh) {
    SoftMeshAtRest out;
    RW_ASSIGN(out.rig_, compile(edit.document, edit.host.limits));
    const auto& surfaces = out.rig_->surfaces;
    const auto surface = std::ranges::find(surfaces, out.number(edit.node(mesh)), &Surface::node);
    out.surface_ = surface - surfaces.begin();
    out.vertices.resize(surface->engine_index.size());
    Instance still(out.rig_, {.physics = false});
    read_flat(*surface, still.show().positions, surface->first_vertex, out.vertices);
    return out;
  }

  [[nodiscard]] const Affine& world(const Node& node) const {
    return rig_->rest_world[number(node)];
  }

  /// From the mesh's space to the world's, around one vertex.
  [[nodiscard]] Affine around(std::uint32_t vertex, const Primitive& primitive) const {
    const Weights& weights = *primitive.weights;
    const Binding& binding = rig_->skins.binding_of(surface_);
    Affine blend = weights.influences == 0 ? rig_->rest_world[rig_->surfaces[surface_].node]
                                           : Affine{{{}, {}, {}}, {}};
    for (const auto [joint, weight] : pulls_on(weights, vertex)) {
      add_weighted(blend, rig_->rest_world[binding.nodes[joint]] * binding.inverse_binds[joint],
                   weight);
    }
    const Mat3& linear = blend.linear;
    return {linear, xyz(vertices[vertex]) - linear * primitive.geometry->positions[vertex]};
  }

  /// Fails if there is none, and says how far the nearest is.
  [[nodiscard]] Result<VertexList> within_reach(const Node& node, float radius) const {
    VertexList found;
    const Vec2 centre = xy(world(node).origin);
    float nearest = INFINITY;
    for (std::uint32_t v = 0; v < vertices.size(); ++v) {
      nearest = std::min(nearest, distance(vertices[v], centre));
      if (distance(vertices[v], centre) <= radius * (1 + 1e-5F)) found.push_back(v);
    }
    if (!found.empty()) return found;
    return fail("no vertex is within {} of {}; the nearest is {:.4g} away", radius,
                in_quotes(node.name), nearest);
  }

  std::vector<Vec2> vertices;

 private:
  [[nodiscard]] std::uint32_t number(const Node& node) const { return rig_->number_of(node.name); }

  std::shared_ptr<const Rig> rig_;
  std::uint32_t surface_ = 0;
};

void release(Soft& soft, NodeId from, VertexList vertices) {
  std::ranges::sort(vertices);
  for (Pin& pin : soft.pins) {
    if (from != NodeId::none && pin.node != from) continue;
    std::erase_if(pin.vertices, [&](std::uint32_t v) {
      return vertices.empty() || std::ranges::binary_search(vertices, v);
    });
  }
  std::erase_if(soft.pins, [](const Pin& pin) { return pin.vertices.empty(); });
}

struct PinVertices {
  NodeId mesh = NodeId::none;
  NodeId to = NodeId::none;
  std::optional<float> radius;
  VertexList vertices;

  static constexpr std::string_view kName = "pin";
  static constexpr std::string_view kHelp =
      "Has vertices keep the place that they have at rest relative to a node. They leave any "
      "earlier pin, and the mesh becomes soft.";
  static constexpr std::string_view kExample =
      R"({"do":"pin","mesh":"sheet","to":"p0","radius":15})";
  static constexpr auto fields() {
    using P = PinVertices;
    return std::tuple{
        field("mesh", &P::mesh, "The mesh.").required(),
        field("to", &P::to, "The node that they follow.").required(),
        field("radius", &P::radius, "Takes the vertices this near to the node.").at_least(0),
        field("vertices", &P::vertices, "Takes these vertices instead.")};
  }

  Result<> apply(Edit& edit) const {
    if (radius.has_value() != vertices.empty()) return fail(R"(give "radius" or "vertices")");
    RW_ASSIGN(Mesh* const soft_mesh, softened(edit, mesh, vertices));
    RW_ASSIGN(const SoftMeshAtRest rest, SoftMeshAtRest::of(edit, mesh));
    const Affine& holder = rest.world(edit.node(to));
    const std::optional<Affine> to_holder = inverse(holder);
    if (!to_holder) {
      return fail("{} has a zero scale; give it a size first", in_quotes(edit.node(to).name));
    }

    Pin pin{.node = to, .vertices = vertices};
    if (radius) {
      RW_ASSIGN(pin.vertices, rest.within_reach(edit.node(to), *radius));
    }
    sort_unique(pin.vertices);
    const std::uint32_t nearest = std::ranges::min(pin.vertices, {}, [&](std::uint32_t v) {
      return distance(rest.vertices[v], xy(holder.origin));
    });
    pin.inverse_bind = *to_holder * rest.around(nearest, soft_mesh->primitives[0]);
    release(*soft_mesh->soft, NodeId::none, pin.vertices);
    soft_mesh->soft->pins.push_back(std::move(pin));
    return {};
  }
};

struct Unpin {
  NodeId mesh = NodeId::none;
  NodeId from = NodeId::none;
  VertexList vertices;

  static constexpr std::string_view kName = "unpin";
  static constexpr std::string_view kHelp = "Frees pinned vertices.";
  static constexpr std::string_view kExample = R"({"do":"unpin","mesh":"sheet","from":"p0"})";
  static constexpr auto fields() {
    return std::tuple{field("mesh", &Unpin::mesh, "The mesh.").required(),
                      field("from", &Unpin::from, "Frees only those pinned to this node."),
                      field("vertices", &Unpin::vertices, "Frees only these vertices.")};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh* const soft_mesh, softened(edit, mesh, vertices));
    const std::vector<Pin> before = soft_mesh->soft->pins;
    release(*soft_mesh->soft, from, vertices);
    if (soft_mesh->soft->pins != before) return {};
    return fail("{} has no such pin", in_quotes(edit.node(mesh).name));
  }
};

struct SetSoftness {
  NodeId mesh = NodeId::none;
  float value = 1;
  VertexList vertices;
  NodeId near = NodeId::none;
  std::optional<float> radius;

  static constexpr std::string_view kName = "set_softness";
  static constexpr std::string_view kHelp =
      "Sets how far vertices trail: all of them, unless some are chosen. The mesh becomes soft.";
  static constexpr std::string_view kExample =
      R"({"do":"set_softness","mesh":"sheet","value":0.2,"near":"p0","radius":60})";
  static constexpr auto fields() {
    using S = SetSoftness;
    return std::tuple{
        field("mesh", &S::mesh, "The mesh.").required(),
        field("value", &S::value, "0 stays where skinning puts it, and 1 trails most.")
            .between(0, 1)
            .required(),
        field("vertices", &S::vertices, "Chooses these vertices."),
        field("near", &S::near, "Chooses the vertices within `radius` of this node at rest."),
        field("radius", &S::radius, "Goes with `near`.").at_least(0)};
  }

  Result<> apply(Edit& edit) const {
    if (radius.has_value() != (near != NodeId::none) || (radius && !vertices.empty())) {
      return fail(R"(give "near" with "radius", or "vertices", or none of them)");
    }
    RW_ASSIGN(Mesh* const soft_mesh, softened(edit, mesh, vertices));
    VertexList chosen = vertices;
    if (radius) {
      RW_ASSIGN(const SoftMeshAtRest rest, SoftMeshAtRest::of(edit, mesh));
      RW_ASSIGN(chosen, rest.within_reach(edit.node(near), *radius));
    }
    std::vector<float>& softness = soft_mesh->soft->softness.edit();
    softness.resize(soft_mesh->primitives[0].geometry->positions.size(), 1);
    if (chosen.empty()) std::ranges::fill(softness, value);
    for (const std::uint32_t v : chosen) softness[v] = value;
    return {};
  }
};

}  // namespace

void add_soft_commands(Registry& registry) {
  registry.add<PinVertices>();
  registry.add<Unpin>();
  registry.add<SetSoftness>();
}

}  // namespace rigwright
