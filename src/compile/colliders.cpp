#include "compile/colliders.hpp"

namespace rigwright {
namespace {

/// Each spring bone and soft mesh has its own copy of those that it meets.
constexpr std::size_t kMostColliders = 256;

soft::Obstacle obstacle_of(const Collider& collider) {
  if (collider.shape == ColliderShape::ground) {
    return {.is_ground = true, .b = {0, 1, 0}, .friction = collider.friction};
  }
  return {.b = collider.shape == ColliderShape::capsule ? collider.tip : Vec3{},
          .radius = collider.radius,
          .friction = collider.friction};
}

}  // namespace

Result<std::vector<RigCollider>> find_colliders(const Context& context,
                                                const std::optional<std::vector<NodeId>>& chosen) {
  if (const std::size_t count = chosen ? chosen->size() : context.colliders.size();
      count > kMostColliders) {
    return fail("it meets {} colliders, and {} is the most; list those that it needs in colliders",
                count, kMostColliders);
  }
  std::vector<RigCollider> colliders;
  if (!chosen) {
    for (const std::uint32_t number : context.colliders) {
      colliders.push_back({number, obstacle_of(*context.nodes[number]->as<Collider>())});
    }
    return colliders;
  }
  for (const NodeId id : *chosen) {
    RW_ASSIGN(const std::uint32_t number, within("colliders", context.number_of(id)));
    const auto* collider = context.nodes[number]->as<Collider>();
    if (collider == nullptr) {
      return fail("colliders: {} is not a collider; take it off the list",
                  in_quotes(context.nodes[number]->name));
    }
    colliders.push_back({number, obstacle_of(*collider)});
  }
  return colliders;
}

}  // namespace rigwright
