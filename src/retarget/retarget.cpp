#include "retarget/retarget.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"
#include "base/number.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/rig/rig.hpp"
#include "motion/unfold.hpp"
#include "retarget/flatten.hpp"
#include "retarget/keying.hpp"

namespace rigwright {
namespace {

Result<const Clip*> motion_clip(const Document& motion, const std::optional<std::string>& wanted) {
  if (motion.clips.empty()) return fail("it has no clips, so there is nothing to play");
  if (!wanted) return &motion.clips.front();
  if (const Clip* named = motion.find_clip(*wanted)) return named;
  const std::optional<std::uint64_t> index = parse_whole(*wanted);
  if (index && *index < motion.clips.size()) return &motion.clips[*index];
  std::vector<std::string> names(motion.clips.size());
  std::ranges::transform(motion.clips, names.begin(), &Clip::name);
  return fail("it has no clip {}; give a name, or an index below {}{}", in_quotes(*wanted),
              names.size(), suggestion(*wanted, names));
}

/// Frames a second: 30, unless the clip has more to tell.
double rate_for(const Clip& clip) {
  const bool is_dense =
      std::ranges::any_of(clip.tracks, [&, duration = clip.duration()](const Track& track) {
        return track.keys->size() > 32 * duration + 1;
      });
  return is_dense ? 60 : 30;
}

Result<retargeting::Performance> performance_in(const Document& motion, const Clip& clip,
                                                std::size_t character_nodes,
                                                const RetargetOptions& options,
                                                const Limits& limits) {
  if (motion.space != Space::solid)
    return fail("it is flat, and only a 3D motion can be retargeted");
  const float from = options.from,
              to = std::min(options.to.value_or(clip.duration()), clip.duration());
  if (!(from >= 0 && from <= to)) {
    return fail("it lasts {:g} s, so nothing lies from {:g} s to {:g} s", clip.duration(), from,
                options.to.value_or(to));
  }
  const auto count = 1 + static_cast<std::uint64_t>(
                             std::clamp(std::ceil((to - from) * rate_for(clip) - 0.05), 0.0, 1e12));
  RW_TRY(limits.check(&Limits::frames,
                      count + static_cast<std::uint64_t>(std::min(from * 60.0, 1e12))));
  RW_TRY(limits.check(&Limits::keys, count * std::max(motion.nodes.size(), character_nodes)));
  RW_ASSIGN(const retargeting::Body body,
            retargeting::find_body(motion, &clip, options.map, &JointMatch::motion, limits));
  std::vector<retargeting::WorldPose> frames =
      retargeting::sample_poses(body.skeleton, from, to, count);
  const auto is_sound = [&](const Affine& world) {
    return is_finite(world) && length(world.origin) < 1e6F * body.leg_length;
  };
  for (const retargeting::WorldPose& frame : frames) {
    if (!std::ranges::all_of(frame, is_sound))
      return fail("its joints fly out of range; export it again");
  }
  return retargeting::capture(body, std::move(frames), to - from);
}

}  // namespace

Result<Document> read_motion(ByteView file, std::string_view name, const GltfHost& host,
                             Warnings& warnings) {
  constexpr std::size_t kHead = 4096;
  if (chars_of(file).starts_with("glTF")) return read_gltf(file, name, host, warnings);
  if (is_rigz(file)) return read_rigz(file, name, host.limits);
  const std::string head = lower_case(decode_text(file.first(std::min(file.size(), kHead))));
  const std::size_t start = head.find_first_not_of(" \t\n");
  if (start != std::string::npos && head[start] == '{' && !is_rig(file))
    return read_gltf(file, name, host, warnings);
  if (head.contains("hierarchy")) return read_bvh(file, name, host.limits, warnings);
  return fail("{}: this is not a motion; give a BVH, glTF, GLB or .rigz file", name);
}

Result<Clip> retarget(const Document& motion, const Document& character,
                      const RetargetOptions& options, const Limits& limits) {
  RW_ASSIGN(const Clip* source, within("the motion", motion_clip(motion, options.clip)));
  RW_ASSIGN(retargeting::Performance performance,
            within("the motion",
                   performance_in(motion, *source, character.nodes.size(), options, limits)));
  const Clip* own = character.clips.empty() ? nullptr : &character.clips.front();
  RW_ASSIGN(const retargeting::Body body,
            within("the character", retargeting::find_body(character, own, options.map,
                                                           &JointMatch::character, limits)));
  if (body.is_flat()) performance = retargeting::flatten(performance, body, options.view);
  Clip clip = retargeting::key_performance(body, performance, options);
  if (body.is_flat()) unfold_clip(character, clip);
  clip.name = source->name;
  for (int n = 2; character.find_clip(clip.name) != nullptr; ++n)
    clip.name = text("{}_{}", source->name, n);
  return clip;
}

}  // namespace rigwright
