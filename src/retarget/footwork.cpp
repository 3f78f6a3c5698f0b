#include "retarget/footwork.hpp"

#include <algorithm>
#include <cmath>

#include "retarget/puppet.hpp"

namespace rigwright::retargeting {
namespace {

// In leg lengths.
constexpr float kMostHeld = 0.2F;
constexpr float kClearOfGround = 0.35F;
constexpr float kMostSink = 0.25F;
constexpr float kReleaseSeconds = 0.2F;

/// A leg as copied angles leave it, in the standard axes.
struct CopiedLeg {
  Vec3 hip, ankle, toe;
};

Vec3 level_part(Vec3 v) { return {v.x, 0, v.z}; }

/// What to add to each place so that it stands still while planted, and is let go gently. Where it
/// wanders too far to hold, as under a figure that turns on the spot, it creeps evenly.
std::vector<Vec3> holds_for(const std::vector<Vec3>& places, const std::vector<bool>& planted,
                            float most, int release) {
  const auto count = static_cast<int>(places.size());
  std::vector<Vec3> holds(count);
  int free_from = 0;
  const auto let_go = [&](int end) {
    const auto span = static_cast<float>(std::min(release, end - free_from + 1));
    for (int f = free_from; f < end; ++f) {
      if (free_from > 0)
        holds[f] += holds[free_from - 1] * (1 - smoothstep((f - free_from + 1) / span));
      if (end < count) holds[f] += holds[end] * (1 - smoothstep((end - f) / span));
    }
  };
  for (int first = 0; first < count; ++first) {
    if (!planted[first]) continue;
    int last = first;
    while (last + 1 < count && planted[last + 1]) ++last;
    Vec3 mean;
    for (int f = first; f <= last; ++f) mean += places[f] / (last - first + 1);
    for (int f = first; f <= last; ++f) {
      const Vec3 hold = level_part(mean - places[f]);
      holds[f] = hold * std::min(1.0F, most / std::max(length(hold), 1e-20F));
    }
    let_go(first);
    first = free_from = last + 1;
  }
  let_go(count);
  return holds;
}

/// The height of a standing ankle, in the standard axes.
float ankle_level(const Body& body) {
  const auto height = [&](Vec3 place) { return rotate(conjugate(body.axes), place).y; };
  float level = height(seat_of(body.joints, body.stand)) -
                (body.joints.legs[0] || body.joints.legs[1] ? 0 : body.leg_length);
  for (const LimbJoints& leg : body.joints.legs) {
    if (leg) level = std::min(level, height(body.at(leg.end)));
  }
  return level;
}

/// Sets one ankle of each stance, and raises `sinks` to what that leg needs.
void place_foot(const Body& body, const Performance& performance, std::size_t side,
                const std::vector<CopiedLeg>& copied, float flat_toe_rise,
                std::vector<Stance>& stances, std::vector<float>& sinks) {
  const LimbJoints& leg = body.joints.legs[side];
  const bool on_toe = leg.toe != kAbsent;
  const float ground = ankle_level(body), unit = body.leg_length;
  std::vector<Vec3> pivots;
  std::vector<bool> planted;
  for (std::size_t f = 0; f < copied.size(); ++f) {
    const Footing& footing = performance.poses[f].feet[side];
    pivots.push_back(copied[f].toe);
    planted.push_back(on_toe ? footing.toe_planted : footing.heel_planted);
  }
  const std::vector<Vec3> holds =
      holds_for(pivots, planted, kMostHeld * unit, performance.frames_in(kReleaseSeconds));
  for (std::size_t f = 0; f < copied.size(); ++f) {
    const auto& [hip, ankle, toe] = copied[f];
    const float lift = performance.poses[f].feet[side].lift;
    const float tiptoe = std::max(flat_toe_rise - (toe.y - ankle.y), 0.0F);
    const float nearness = 1 - smoothstep(lift / kClearOfGround);
    // A capture's planted foot wavers a little above the ground.
    const float clearance = lift * smoothstep(lift / 0.06F) * unit;
    Vec3 goal = ankle + holds[f];
    goal.y = std::max(lerp(ankle.y, ground + clearance + tiptoe, nearness), ground + tiptoe);
    stances[f].ankles[side] = goal;
    const float upright = square(length_of(body, leg)) - square(length(level_part(goal - hip)));
    const float shortfall = hip.y - goal.y - std::sqrt(std::max(upright, 0.0F));
    sinks[f] = std::max(sinks[f], std::min(shortfall, kMostSink * unit) * nearness);
  }
}

/// A smooth curve that is nowhere below the values.
std::vector<float> smooth_cover(const std::vector<float>& values, int radius) {
  const auto count = static_cast<int>(values.size());
  std::vector<float> peaks(count);
  for (int f = 0; f < count; ++f) {
    peaks[f] = *std::max_element(values.begin() + std::max(f - 2 * radius, 0),
                                 values.begin() + std::min(f + 2 * radius + 1, count));
  }
  return smoothed(peaks, radius);
}

}  // namespace

std::vector<Stance> plan_footwork(const Body& body, const Performance& performance) {
  const auto standard = [&](Vec3 v) { return rotate(conjugate(body.axes), v); };
  const Vec3 home =
      level_part(standard(seat_of(body.joints, body.stand))) + Vec3{0, ankle_level(body), 0};
  std::vector<Stance> stances;
  std::array<std::vector<CopiedLeg>, 2> copied;
  Puppet puppet(body);
  for (const BodyPose& pose : performance.poses) {
    stances.push_back({.seat = home + pose.seat * body.leg_length});
    puppet.strike(pose, rotate(body.axes, stances.back().seat));
    for (std::size_t side = 0; side < 2; ++side) {
      const LimbJoints& leg = body.joints.legs[side];
      if (!leg) continue;
      copied[side].push_back({standard(puppet.at(leg.root)), standard(puppet.at(leg.end)),
                              standard(puppet.at(leg.toe == kAbsent ? leg.end : leg.toe))});
    }
  }
  std::vector<float> sinks(stances.size());
  for (std::size_t side = 0; side < 2; ++side) {
    const LimbJoints& leg = body.joints.legs[side];
    if (!leg) continue;
    const Vec3 foot = leg.toe == kAbsent ? Vec3{} : body.at(leg.toe) - body.at(leg.end);
    place_foot(body, performance, side, copied[side],
               standard(rotate(puppet.flat_foot(side), foot)).y, stances, sinks);
  }
  sinks = smooth_cover(sinks, performance.frames_in(0.04F));
  for (std::size_t f = 0; f < stances.size(); ++f) {
    stances[f].seat = rotate(body.axes, stances[f].seat - Vec3{0, sinks[f], 0});
    for (Vec3& ankle : stances[f].ankles) ankle = rotate(body.axes, ankle);
  }
  return stances;
}

}  // namespace rigwright::retargeting
