#include <algorithm>

#include "compile/bounds.hpp"
#include "compile/colliders.hpp"
#include "compile/passes.hpp"

namespace rigwright {
namespace {

// A sheet has only its own stiffness to keep its shape. Any other mesh has its pose to return to,
// and must be limper for ears and tails to trail.
constexpr float kSheetStiffness = 20;
constexpr float kFollowingStiffness = 5;
constexpr float kFollowingFrequency = 1.5F;

soft::Settings settings_of(const Soft& soft, const Primitive& primitive) {
  const bool is_sheet = !soft.pins.empty() && primitive.weights->values.empty();
  return {.stiffness = soft.stiffness.value_or(is_sheet ? kSheetStiffness : kFollowingStiffness),
          .frequency = soft.frequency.value_or(is_sheet ? 0 : kFollowingFrequency),
          .damping = soft.damping,
          .gravity = soft.gravity,
          .wind = soft.wind,
          .min_area = soft.min_area,
          .substeps = soft.substeps,
          .iterations = soft.iterations};
}

/// The model that was made before, if nothing that went into it has changed.
std::shared_ptr<const soft::Model> modelled_earlier(const Context& context, NodeId node,
                                                    const Mesh& mesh, Soft soft) {
  const auto found = context.earlier.find(node);
  if (found == context.earlier.end()) return nullptr;
  const auto& [before, rig, surface] = found->second;
  if (!before->soft || before->soft->pins.size() != soft.pins.size()) return nullptr;
  for (std::size_t i = 0; i < soft.pins.size(); ++i) {
    soft.pins[i].inverse_bind = before->soft->pins[i].inverse_bind;
  }
  const Primitive &was = before->primitives[0], &is = mesh.primitives[0];
  const bool same = soft == *before->soft && was.geometry == is.geometry &&
                    was.weights->values.empty() == is.weights->values.empty();
  return same ? std::ranges::find(rig->soft, surface, &SoftSurface::surface)->model : nullptr;
}

Result<SoftSurface> soft_surface(const Context& context, NodeId id, const Mesh& mesh) {
  if (context.document.space != Space::flat) {
    return fail("only a 2D rig can have soft meshes; use spring bones in 3D");
  }
  if (mesh.primitives.size() != 1) {
    return fail("it has {} primitives; a soft mesh needs exactly one", mesh.primitives.size());
  }
  const Soft& soft = *mesh.soft;
  const Primitive& primitive = mesh.primitives[0];
  RW_TRY(check_bounds(soft));

  SoftSurface out;
  std::vector<std::vector<std::uint32_t>> pinned;
  for (const Pin& pin : soft.pins) {
    const std::string place = text("pin {}", pinned.size());
    RW_ASSIGN(const std::uint32_t node, within(place, context.number_of(pin.node)));
    if (!is_finite(pin.inverse_bind)) {
      return fail("the target of {}, on {}, is not finite; pin it again", place,
                  in_quotes(context.nodes[node]->name));
    }
    out.pins.push_back({node, pin.inverse_bind});
    pinned.push_back(pin.vertices);
  }
  RW_ASSIGN(out.colliders, find_colliders(context, soft.colliders));
  out.model = modelled_earlier(context, id, mesh, soft);
  if (out.model) return out;
  std::vector<Vec2> vertices;
  for (const Vec3 position : primitive.geometry->positions) vertices.push_back(xy(position));
  RW_ASSIGN(out.model, soft::make_model({.vertices = vertices,
                                         .triangles = primitive.geometry->triangles,
                                         .softness = *soft.softness,
                                         .pins = pinned,
                                         .settings = settings_of(soft, primitive),
                                         .particles = soft.particles}));
  return out;
}

}  // namespace

Result<> compile_soft(const Context& context, Rig& rig) {
  for (std::uint32_t number = 0; number < context.nodes.size(); ++number) {
    const Mesh* mesh = context.nodes[number]->as<Mesh>();
    if (mesh == nullptr || !mesh->soft) continue;
    RW_ASSIGN(SoftSurface soft, within(text("soft mesh {}", in_quotes(rig.names[number])),
                                       soft_surface(context, context.nodes[number]->id, *mesh)));
    soft.surface =
        std::ranges::lower_bound(rig.surfaces, number, {}, &Surface::node) - rig.surfaces.begin();
    rig.soft.push_back(std::move(soft));
  }
  return {};
}

}  // namespace rigwright
