#include <algorithm>
#include <cmath>

#include "formats/bvh/bvh.hpp"
#include "pipeline/export.hpp"

namespace rigwright {
namespace {

/// The bones, and above them if they have no one top, a joint that stands still. `nodes` gets the
/// node of each.
std::vector<SkeletalMotion::Joint> skeleton_of(const Rig& rig, std::vector<std::int32_t>& nodes) {
  std::vector<SkeletalMotion::Joint> joints;
  std::vector<std::int32_t> nearest(rig.parents.size());
  for (std::size_t n = 0; n < nearest.size(); ++n) {
    nearest[n] = rig.parents[n] == kNoParent ? kNoParent : nearest[rig.parents[n]];
    if (rig.kinds[n] != NodeKind::bone) continue;
    joints.push_back({rig.names[n], std::exchange(nearest[n], joints.size())});
    nodes.push_back(static_cast<std::int32_t>(n));
  }
  if (std::ranges::count(joints, kNoParent, &SkeletalMotion::Joint::parent) > 1) {
    for (SkeletalMotion::Joint& joint : joints) ++joint.parent;
    const bool is_free = !std::ranges::contains(joints, "root", &SkeletalMotion::Joint::name);
    joints.insert(joints.begin(), {.name = is_free ? "root" : "skeleton_root"});
    nodes.insert(nodes.begin(), kNoParent);
  }
  return joints;
}

double rate_of_keys(const Clip& clip) {
  std::size_t most = 1;
  for (const Track& track : clip.tracks) most = std::max(most, track.keys->size());
  return clip.duration() > 0 ? static_cast<double>(most - 1) / clip.duration() : 0;
}

}  // namespace

Result<std::string> export_bvh(const Document& document, const std::shared_ptr<const Rig>& rig,
                               const BvhOptions& options, const ExportHost& host) {
  std::vector<std::int32_t> nodes;
  SkeletalMotion motion{.joints = skeleton_of(*rig, nodes)};
  if (nodes.empty()) return fail("it has no bones, and BVH holds nothing else; export a .glb");

  Playback playback{.clip = options.clip, .time = 0, .instance = options.instance};
  RW_ASSIGN(Timeline timeline, plan_movie(rig, playback, host.limits));
  if (const double duration = duration_of(*rig, timeline.take); duration > 0) {
    const Clip& clip = document.clips[*timeline.take.clip];
    const double rate = options.fps.value_or(std::max(rate_of_keys(clip), 30.0));
    motion.frame_time = duration / std::max(std::round(duration * rate), 1.0);
    playback = {.clip = clip.name, .fps = 1 / motion.frame_time, .instance = options.instance};
    RW_ASSIGN(timeline, plan_frames(rig, playback, host.limits));
  }
  RW_ASSIGN(const auto range, options.frames.among(timeline.times.size()));
  RW_TRY(
      host.limits.check(&Limits::keys, std::uint64_t{range.second - range.first} * nodes.size()));

  const Vec3 origin = origin_of(*rig);
  const float scale = rig->space == Space::flat ? 1 / options.pixels_per_unit : 1;
  const auto joints_in = [&](std::span<const Affine> world) {
    std::vector<Affine> joints(nodes.size());
    for (std::size_t j = 0; j < nodes.size(); ++j) {
      if (nodes[j] != kNoParent)
        joints[j] = {world[nodes[j]].linear, (world[nodes[j]].origin - origin) * scale};
    }
    return joints;
  };
  const std::vector<Affine> rest = joints_in(rig->rest_world);
  for (std::size_t j = 0; j < rest.size(); ++j) motion.joints[j].rest = rest[j];
  Take take(rig, timeline.take);
  for (std::size_t i = range.first; i < range.second; ++i) {
    const std::vector<Affine>& joints =
        motion.frames.emplace_back(joints_in(take.at(timeline.times[i]).world));
    const auto lost = std::ranges::find_if(joints, [](const Affine& m) { return !is_finite(m); });
    if (lost == joints.end()) continue;
    return fail("node {} overflows at {:g} s; check its keys and expressions",
                in_quotes(motion.joints[lost - joints.begin()].name), timeline.times[i]);
  }
  return write_bvh(motion);
}

}  // namespace rigwright
