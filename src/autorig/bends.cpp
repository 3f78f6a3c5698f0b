// Under linear blend skinning, a joint turned by θ leaves a triangle half way through its blend
// cos²(θ/2) − r·w′·sin θ of its area, where r is its distance from the bones and w′ the slope of
// the weight along them. So the slope is set from the limb's thickness, and is nearly even.
#include "autorig/bends.hpp"

#include <algorithm>
#include <cmath>

#include "document/creature.hpp"

namespace rigwright {
namespace {

/// How far a blend reaches to either side of its joint, in the limb's radii.
constexpr float kBlendReach = 1.9F;

/// From 0 to 1 as `u` goes from -1 to 1: straight, with short rounded ends.
float even_ramp(float u) {
  constexpr float kRound = 0.35F;
  const float inside = std::max(1 - std::abs(u), 0.0F);
  const float risen = inside < kRound ? square(inside) / (2 * kRound) : inside - kRound / 2;
  return u < 0 ? risen / (2 - kRound) : 1 - risen / (2 - kRound);
}

/// How far from a joint the line reaches on which `shares` pass a half.
float radius_at(Vec2 joint, std::span<const float> shares, std::span<const Vec2> points,
                std::span<const Triangle> triangles) {
  float radius = 0;
  for (const Triangle& corners : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t a = corners[i], b = corners[(i + 1) % 3];
      if ((shares[a] < 0.5F) == (shares[b] < 0.5F)) continue;
      const Vec2 half = lerp(points[a], points[b], (0.5F - shares[a]) / (shares[b] - shares[a]));
      radius = std::max(radius, distance(half, joint));
    }
  }
  return radius;
}

/// `shares` are how far each point follows what lies beyond the second of three joints.
void widen(std::span<const Vec2, 3> joints, bool is_last, std::span<float> shares,
           std::span<const Vec2> points, std::span<const Triangle> triangles) {
  const Vec2 before = joints[1] - joints[0], after = joints[2] - joints[1];
  const float radius = radius_at(joints[1], shares, points, triangles);
  // A hand or a foot keeps most of its shape, so its blend lies further up the limb.
  const float out = std::min(kBlendReach * radius, (is_last ? 0.5F : 0.85F) * length(after));
  const float in = std::min(
      {2 * kBlendReach * radius - out, 1.3F * kBlendReach * radius, 0.85F * length(before)});
  if (!(in + out > 1.5F * radius)) return;
  const Vec2 along = normalized(normalized(before) * (is_last ? 2.0F : 1.0F) + normalized(after));
  for (std::size_t v = 0; v < points.size(); ++v) {
    const Vec2 from = points[v] - joints[1];
    const float even = even_ramp((2 * dot(from, along) + in - out) / (in + out));
    // A limb that curls round, or what a hand holds, comes back across the joint's line.
    const float aside = smoothstep((std::abs(cross(along, from)) / radius - 1.5F) / 2);
    shares[v] = lerp(even, shares[v], aside);
  }
}

}  // namespace

void widen_bends(const Document& document, Mesh& mesh, std::span<const Vec2> points,
                 std::span<const Triangle> triangles) {
  const std::vector<BodyChain>& chains = document.creature->chains;
  const auto chain = std::ranges::find_if(chains, [&](const BodyChain& each) {
    return std::ranges::equal(each.bones, mesh.joints, {}, {}, &Joint::node);
  });
  if (chain == chains.end() || chain->tip == NodeId::none || chain->bones.size() < 2) return;
  const std::size_t count = chain->bones.size();
  std::vector<Vec2> joints(count + 1, xy(document.rest_world(chain->tip).origin));
  for (std::size_t i = 0; i < count; ++i)
    joints[i] = xy(document.rest_world(chain->bones[i]).origin);

  // For each bone, how far each point follows it and those beyond it.
  std::vector<std::vector<float>> shares(count + 1, std::vector<float>(points.size()));
  const Weights& tight = *mesh.primitives[0].weights;
  for (std::size_t i = 0; i < tight.joints.size(); ++i) {
    for (std::size_t bone = 0; bone <= tight.joints[i]; ++bone) {
      shares[bone][i / tight.influences] += tight.values[i];
    }
  }
  const bool has_end = chain->part == BodyPart::arm || chain->part == BodyPart::leg;
  for (std::size_t bone = 1; bone < count; ++bone) {
    widen(std::span(joints).subspan(bone - 1).first<3>(), has_end && bone == 2, shares[bone],
          points, triangles);
  }

  Weights wide{.influences = static_cast<std::uint32_t>(std::min<std::size_t>(count, 4))};
  std::vector<std::pair<float, std::uint32_t>> pulls(count);
  for (std::size_t v = 0; v < points.size(); ++v) {
    float left = 1;
    for (std::uint32_t bone = 0; bone < count; ++bone) {
      const float beyond = std::min(shares[bone + 1][v], left);
      pulls[bone] = {left - beyond, bone};
      left = beyond;
    }
    std::ranges::sort(pulls, std::greater{});
    const auto kept = std::span(pulls).first(wide.influences);
    float sum = 0;
    for (const auto& pull : kept) sum += pull.first;
    for (const auto& [weight, bone] : kept) {
      wide.joints.push_back(bone);
      wide.values.push_back(weight / sum);
    }
  }
  mesh.primitives[0].weights = std::move(wide);
}

}  // namespace rigwright
