#include "motion/folds.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/clip/curve.hpp"

namespace rigwright::motion {
namespace {

std::vector<Folds> folds_in(const Puppet& puppet, std::span<const Posture> frames) {
  std::vector<std::span<const Warp>> warps(frames.size());
  std::ranges::transform(frames, warps.begin(), &Posture::warps);
  return puppet.skin.find_folds(warps);
}

}  // namespace

std::vector<Freedom> find_freedoms(const Puppet& puppet) {
  std::vector<Freedom> freedoms(puppet.links.size());
  for (const Limb& limb : puppet.limbs) {
    for (const std::size_t bone : limb.bones) {
      freedoms[bone] = puppet.skin.freedom(bone, puppet.links[bone].end, puppet.pivot(bone));
    }
  }
  return freedoms;
}

bool hold_in(const Puppet& puppet, std::span<const Posture> frames,
             std::vector<Freedom>& freedoms) {
  const std::vector<Freedom> before = freedoms;
  bool folds = false;
  const std::vector<Folds> found = folds_in(puppet, frames);
  for (std::size_t f = 0; f < frames.size(); ++f) {
    const Posture& frame = frames[f];
    const auto& [least, blamed] = found[f];
    if (blamed.empty()) continue;
    folds = true;
    // A joint that has hardly used its freedom is spared while another has used much more.
    const auto strain = [&](std::size_t link) {
      const float used = frame.turned(link);
      if (!blamed[link] || std::abs(used) < radians(0.2F)) return 0.0F;
      return std::abs(used) /
             std::max(used < 0 ? -before[link].low : before[link].high, std::abs(used));
    };
    float worst = 0;
    for (std::size_t link = 1; link < blamed.size(); ++link) worst = std::max(worst, strain(link));
    const float kept = least < -1 ? 0.4F : 0.85F;
    for (std::size_t link = 1; link < blamed.size(); ++link) {
      if (strain(link) <= 0.3F * worst) continue;
      const float used = frame.turned(link);
      Freedom& freedom = freedoms[link];
      if (used < 0) {
        freedom.low = std::max(freedom.low, kept * std::max(used, before[link].low));
      } else {
        freedom.high = std::min(freedom.high, kept * std::min(used, before[link].high));
      }
    }
  }
  return folds;
}

void tone_down(const Puppet& puppet, std::span<Posture> frames) {
  constexpr int kRounds = 14;
  for (int round = 1; round <= kRounds; ++round) {
    std::vector<bool> blamed(puppet.links.size(), round > kRounds / 2);
    bool folds = false;
    for (const Folds& found : folds_in(puppet, frames)) {
      folds = folds || !found.blamed.empty();
      for (std::size_t link = 0; link < found.blamed.size(); ++link) {
        if (found.blamed[link]) blamed[link] = true;
      }
    }
    if (!folds) return;
    const float kept = round == kRounds ? 0 : 0.8F;
    for (Posture& frame : frames) {
      for (std::size_t link = 1; link < blamed.size(); ++link) {
        if (!blamed[link]) continue;
        const Vec2 pivot = puppet.pivot(link);
        const Warp own = frame.above(link).inverse() * frame.warp(link);
        const float angle = own.angle();
        const Warp strain = Warp::turn({}, -angle) * own;
        const Warp less =
            Warp::shift((own(pivot) - pivot) * kept) * Warp::turn(pivot, angle * kept) *
            Warp::about(pivot, lerp(Vec2{1, 0}, strain.x, kept), lerp(Vec2{0, 1}, strain.y, kept));
        frame.place(link, frame.above(link) * less, angle * kept);
      }
    }
  }
}

std::vector<std::vector<Warp>> warps_in(const Document& document, const Puppet& puppet,
                                        const Clip& clip, std::size_t steps) {
  std::vector<std::vector<Warp>> frames(steps + 1);
  const float step = clip.duration() / static_cast<float>(steps);
  for (std::size_t i = 0; i < puppet.links.size(); ++i) {
    const Link& link = puppet.links[i];
    Node node = *document.find(link.node);
    std::vector<const Track*> tracks;
    for (const Track& track : clip.tracks) {
      if (track.channel.node == link.node) tracks.push_back(&track);
    }
    for (std::size_t f = 0; f < frames.size(); ++f) {
      for (const Track* track : tracks) {
        node.set(track->channel.property, track->channel.index,
                 sample(*track->keys, step * static_cast<float>(f), Interpolation::numbers));
      }
      const Warp above =
          i == 0 ? puppet.above : frames[f][link.parent] * puppet.links[link.parent].rest;
      frames[f].push_back(above * Warp::of(to_affine(node.local())) * link.rest.inverse());
    }
  }
  return frames;
}

bool any_folds(const Puppet& puppet, std::span<const std::vector<Warp>> frames, float least) {
  const std::vector<std::span<const Warp>> warps(frames.begin(), frames.end());
  return std::ranges::any_of(puppet.skin.find_folds(warps),
                             [&](const Folds& folds) { return folds.least < least; });
}

}  // namespace rigwright::motion
