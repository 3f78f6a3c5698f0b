// How a Mixer's voices become a pose, and a travel of the root. Both fold a layer's voices from the
// oldest, and then the layers from the lowest.

#include <algorithm>
#include <cmath>

#include "runtime/mixer.hpp"
#include "runtime/rig.hpp"

namespace rigwright {
namespace {

/// While weights change or clips blend, travel is summed in steps this short, or this many.
constexpr double kTravelStep = 1.0 / 240;
constexpr double kMostTravelSteps = 4096;

}  // namespace

void Mixer::sample(double time, const PoseView& pose) {
  for (std::uint32_t i = 0; i < voice_count_; ++i) {
    const std::uint32_t layer = voices_[i].layer;
    if (i > 0 && voices_[i - 1].layer == layer) continue;
    const std::span<const Voice> stack = audible(layer, time);
    if (!stack.empty()) apply_layer(stack, time, pose);
  }
}

void Mixer::apply_layer(std::span<const Voice> stack, double time, const PoseView& pose) {
  const std::uint32_t layer = stack.front().layer;
  const float weight = layers_[layer].weight.at(time);
  const std::span<const float> mask = mask_of(layer);
  const bool whole = weight == 1 && mask.empty();
  if (weight == 0) return;
  if (whole && stack.size() == 1 && stack.front().fade.is_done(time)) {
    apply_voice(stack.front(), time, pose);
    return;
  }

  PlaneSet planes = 0;
  for (const Voice& voice : stack) planes |= planes_of(voice);
  // Each voice starts from the layers below, so what it does not key shows through.
  const PoseView mixed = scratch(Scratch::layer), own = scratch(Scratch::voice);
  copy_planes(mixed, pose.values, planes);
  for (const Voice& voice : stack) {
    if (voice.fade.is_done(time)) {
      apply_voice(voice, time, mixed);
    } else if (const float share = voice.fade.at(time); share > 0) {
      copy_planes(own, pose.values, planes);
      apply_voice(voice, time, own);
      blend(mixed, own.values, share, {}, planes);
    }
  }
  if (whole) {
    copy_planes(pose, mixed.values, planes);
  } else {
    blend(pose, mixed.values, weight, mask, planes);
  }
}

void Mixer::apply_voice(const Voice& voice, double time, const PoseView& pose) {
  if (voice.is_silent()) return;
  const double phase = voice.phase_at(time);
  if (voice.mix == Mix::replace) {
    apply_clips(voice, phase, pose);
    return;
  }
  const PlaneSet planes = planes_of(voice);
  const PoseView reference = scratch(Scratch::reference), target = scratch(Scratch::target);
  copy_planes(reference, rig_->rest, planes);
  copy_planes(target, rig_->rest, planes);
  if (voice.mix == Mix::add_from_start) apply_clips(voice, 0, reference);
  apply_clips(voice, phase, target);
  add_change(pose, reference.values, target.values, planes);
}

void Mixer::apply_clips(const Voice& voice, double phase, const PoseView& pose) {
  const double share = pass_at(phase).share;
  const auto apply = [&](const RigClip& clip, const PoseView& onto) {
    const auto time = static_cast<float>(share * clip.duration);
    rigwright::sample(clip.tracks, time, onto);
    if (root_ && voice.mix == Mix::replace) root_->remove(clip, time, onto, scratch(Scratch::root));
  };
  if (voice.share == 0) {
    apply(rig_->clips[voice.low], pose);
    return;
  }
  const PlaneSet planes = planes_of(voice);
  const PoseView neighbour = scratch(Scratch::neighbour);
  copy_planes(neighbour, pose.values, planes);
  apply(rig_->clips[voice.low], pose);
  apply(rig_->clips[voice.high], neighbour);
  blend(pose, neighbour.values, voice.share, {}, planes);
}

PlaneSet Mixer::planes_of(const Voice& voice) const {
  if (voice.is_silent()) return 0;
  // Taking out the root's travel touches its offset and orientation, whichever is keyed.
  const PlaneSet root = root_ ? 2 * plane_bit(Plane::orientation_w) - 1 : 0;
  return rig_->clips[voice.low].tracks.planes | rig_->clips[voice.high].tracks.planes | root;
}

Travel Mixer::travel_between(double from, double to) {
  const bool steady = std::ranges::all_of(voices(), [&](const Voice& voice) {
    const Fade& weight = layers_[voice.layer].weight;
    return voice.fade.is_done(from) && weight.is_done(from) && voice.share == 0 &&
           (weight.to == 0 || weight.to == 1);
  });
  const int steps = static_cast<int>(
      steady ? 1 : std::clamp(std::ceil((to - from) / kTravelStep), 1.0, kMostTravelSteps));
  const auto time_of = [&](int step) { return std::lerp(from, to, 1.0 * step / steps); };
  Travel total;
  for (int step = 0; step < steps; ++step) {
    total = then(total, travel_in_step(time_of(step), time_of(step + 1)));
  }
  return total;
}

Travel Mixer::travel_in_step(double from, double to) {
  const double middle = (from + to) / 2;
  Travel below;
  const auto travel_of = [&](const Voice& voice, std::uint32_t index) {
    if (voice.is_silent() || voice.mix != Mix::replace) return below;
    const RigClip& clip = rig_->clips[index];
    if (!root_->is_keyed_by(clip)) return below;
    // As in the pose, what the clip does not key shows through.
    Travel own =
        root_->between(clip, voice.phase_at(from), voice.phase_at(to), scratch(Scratch::root));
    if (!root_->is_keyed_at(clip, Plane::offset_x)) own.offset = below.offset;
    if (!root_->is_keyed_at(clip, Plane::orientation_x)) own.turn += below.turn;
    return own;
  };
  for (std::uint32_t layer = 0; layer < kLayers; ++layer) {
    Travel mixed = below;
    for (const Voice& voice : audible(layer, middle)) {
      Travel own = travel_of(voice, voice.low);
      if (voice.share > 0) own = lerp(own, travel_of(voice, voice.high), voice.share);
      mixed = lerp(mixed, own, voice.fade.at(middle));
    }
    const std::span<const float> mask = mask_of(layer);
    const float masked = mask.empty() ? 1 : mask[root_->node()];
    below = lerp(below, mixed, layers_[layer].weight.at(middle) * masked);
  }
  return below;
}

}  // namespace rigwright
