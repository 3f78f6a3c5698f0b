#include "geometry/weights/bone_heat.hpp"

#include <algorithm>
#include <iterator>

#include "geometry/weights/diffusion.hpp"
#include "geometry/weights/influences.hpp"

namespace rigwright {
namespace {

constexpr std::uint32_t kInfluences = 4;
/// Heat never quite dies away; cutting it off here keeps far limbs wholly independent.
constexpr float kWeightFloor = 0.03F;

}  // namespace

Result<> check_weights_input(std::span<const Vec3> points, std::span<const Triangle> triangles,
                             std::span<const Vec3> bone_ends) {
  const auto usable = [](Vec3 p) { return length(p) < 1e9F; };
  if (bone_ends.empty()) return fail("there are no bones to weight the mesh to; add one first");
  if (!std::ranges::all_of(points, usable)) return fail("a vertex is not finite, or too far away");
  if (!std::ranges::all_of(bone_ends, usable)) return fail("a bone is not finite, or too far away");
  for (const Triangle& triangle : triangles) {
    const std::uint32_t last = std::ranges::max(triangle);
    if (last >= points.size()) return fail("a triangle names vertex {} of {}", last, points.size());
  }
  return {};
}

Result<Weights> solve_bone_heat(const HeatProblem& problem, std::uint32_t joint_count) {
  Weights weights{.influences = kInfluences};
  if (problem.points.empty()) return weights;
  StrongestInfluences strongest(problem.points.size(), kInfluences);
  RW_TRY(diffuse(
      cotangent_links(problem.points, problem.triangles), problem.hold, problem.owners, joint_count,
      [&](std::uint32_t joint, std::span<const double> heat) { strongest.add(joint, heat); }));
  const Weights solved = strongest.weights(kWeightFloor);
  for (const std::uint32_t point : problem.welded) {
    const std::uint32_t donor = problem.donors[point];
    std::ranges::copy(solved.joints_of(donor), std::back_inserter(weights.joints));
    std::ranges::copy(solved.values_of(donor), std::back_inserter(weights.values));
  }
  return weights;
}

}  // namespace rigwright
