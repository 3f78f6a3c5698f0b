#include "motion/unfold.hpp"

#include <algorithm>
#include <cmath>

#include "motion/folds.hpp"
#include "motion/keys.hpp"
#include "motion/timing.hpp"

namespace rigwright {
namespace motion {
namespace {

constexpr float kFramesPerSecond = 60;

/// Follows `warps` as far as the posture's freedoms allow.
void imitate(const Puppet& puppet, std::span<const Warp> warps, Posture& posture) {
  std::vector<Vec2> leg_bones(puppet.links.size());
  for (const Limb* leg : puppet.all(BodyPart::leg)) {
    for (std::size_t i = 0; i < leg->bones.size(); ++i) leg_bones[leg->bones[i]] = leg->segment(i);
  }
  posture.place(0, warps[0], 0);
  for (std::size_t link = 1; link < warps.size(); ++link) {
    const Vec2 pivot = puppet.pivot(link), along = leg_bones[link];
    if (length(along) > 1e-3F * puppet.size) {
      posture.lay(link, pivot, along, warps[link](pivot), warps[link].vector(along));
      continue;
    }
    const Warp own = warps[puppet.links[link].parent].inverse() * warps[link];
    posture.shift(link, posture.above(link).vector(own(pivot) - pivot));
    // A joint that cannot go right round comes back through its rest, and does not jump.
    const bool goes_round = posture.freedom(link).is_whole();
    const float angle = own.angle();
    posture.turn(link,
                 goes_round ? angle : angle * smooth_ramp(std::abs(angle), kPi, radians(145)));
  }
}

}  // namespace
}  // namespace motion

void unfold_clip(const Document& document, Clip& clip) {
  using namespace motion;
  const std::optional<Puppet> puppet = make_puppet(document);
  if (!puppet) return;
  const float steps = std::max(std::round(clip.duration() * kFramesPerSecond), 1.0F);
  const auto wanted = warps_in(document, *puppet, clip, static_cast<std::size_t>(steps));
  if (!any_folds(*puppet, wanted, Skin::kFolded)) return;

  std::vector<Freedom> freedoms = find_freedoms(*puppet);
  std::vector<Posture> frames;
  for (int rehearsal = 1;; ++rehearsal) {
    frames.assign(wanted.size(), Posture(*puppet, freedoms));
    for (std::size_t f = 0; f < frames.size(); ++f) imitate(*puppet, wanted[f], frames[f]);
    if (!hold_in(*puppet, frames, freedoms)) break;
    if (rehearsal < kMostRehearsals) continue;
    tone_down(*puppet, frames);
    break;
  }
  const float seconds = clip.duration();
  std::erase_if(clip.tracks, [&](const Track& track) {
    return track.channel.property != Property::weight &&
           std::ranges::contains(puppet->links, track.channel.node, &Link::node);
  });
  const std::vector<Track> tracks =
      make_tracks(document, *puppet, frames, std::max(seconds, 1 / kFramesPerSecond), clip.loop);
  clip.tracks.insert(clip.tracks.begin(), tracks.begin(), tracks.end());
}

}  // namespace rigwright
