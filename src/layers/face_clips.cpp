#include "layers/face_clips.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "formats/layers/patch.hpp"
#include "layers/holders.hpp"
#include "layers/names.hpp"

namespace rigwright::layers {
namespace {

constexpr float kBlinkPeriod = 3;
constexpr float kBlinkLength = 0.16F;

/// The seconds that each shape of the mouth is held: uneven, as syllables are.
constexpr auto kSyllables = std::to_array<float>(
    {0.12F, 0.14F, 0.1F, 0.08F, 0.18F, 0.1F, 0.2F, 0.12F, 0.16F, 0.08F, 0.14F, 0.18F});

struct Feature {
  NodeId mesh;
  Meaning meaning;
  PixelBox box;
  bool visible;
  std::optional<Choice> choice;
};

std::vector<Feature> features_of(const Document& document) {
  std::vector<Feature> features;
  for (const KeptLayer& layer : document.artwork->layers) {
    if (layer.meshes.empty() || layer.mode == LayerMode::ignored) continue;
    const PixelBox box{layer.left, layer.top, static_cast<int>(layer.width),
                       static_cast<int>(layer.height)};
    features.push_back({layer.meshes[0], meaning_of(layer.path), box, layer.visible,
                        choice_of(document, layer.meshes[0])});
  }
  return features;
}

Key held(float time, float value) { return {.time = time, .value = {value}, .curve = Curve::step}; }

void add_blink_track(Clip& clip, Channel channel, float open, float closed) {
  if (std::ranges::contains(clip.tracks, channel, &Track::channel)) return;
  const float start = (kBlinkPeriod - kBlinkLength) / 2;
  clip.tracks.push_back(
      {channel, std::vector{held(0, open), held(start, closed), held(start + kBlinkLength, open)}});
}

/// The alternative that a switch shows at rest, unless that is `other_than`.
float usual_choice(const Document& document, Choice other_than) {
  const float rest = document.find(other_than.node)->choice;
  if (rest != other_than.number) return rest;
  return rest == 0 ? 1 : 0;
}

Clip blink_clip(const Document& document, const std::vector<Feature>& features) {
  Clip clip{.name = "blink", .loop = true, .length = kBlinkPeriod};
  for (const Feature& lid : features) {
    if (lid.meaning.kind != LayerKind::eye || !lid.meaning.is_closed) continue;
    if (lid.choice && document.find(lid.mesh)->visible) {
      add_blink_track(clip, {lid.choice->node, Property::choice},
                      usual_choice(document, *lid.choice), lid.choice->number);
      continue;
    }
    add_blink_track(clip, {lid.mesh, Property::visible}, 0, 1);
    // A closed eye may be a mere line, beside the pupil or under it.
    const int margin = std::max(lid.box.height, lid.box.width / 4);
    const PixelBox around{lid.box.left, lid.box.top - margin, lid.box.width,
                          lid.box.height + 2 * margin};
    for (const Feature& eye : features) {
      const bool is_open = eye.meaning.kind == LayerKind::eye && !eye.meaning.is_closed;
      if (is_open && eye.visible && overlap(eye.box, around).width > 0) {
        add_blink_track(clip, {eye.mesh, Property::visible}, 1, 0);
      }
    }
  }
  return clip;
}

Clip talk_clip(const Document& document, const std::vector<Feature>& features) {
  std::map<NodeId, std::set<float>> switches;
  std::set<NodeId> with_more_than_mouths;
  for (const Feature& feature : features) {
    if (!feature.choice) continue;
    if (feature.meaning.kind == LayerKind::mouth)
      switches[feature.choice->node].insert(feature.choice->number);
    if (is_body(feature.meaning.kind) || feature.meaning.kind == LayerKind::eye) {
      with_more_than_mouths.insert(feature.choice->node);
    }
  }
  Clip clip{.name = "talk", .loop = true};
  for (auto& [node, mouths] : switches) {
    const float rest = document.find(node)->choice;
    mouths.erase(rest);
    if (mouths.empty() || with_more_than_mouths.contains(node)) continue;
    const std::vector<float> open(mouths.begin(), mouths.end());
    const std::size_t period = open.size() > 1 ? 3 : 2;
    std::vector<Key> keys;
    float time = 0;
    for (std::size_t i = 0, next = 0; i < kSyllables.size(); time += kSyllables[i++]) {
      keys.push_back(held(time, i % period == 0 ? rest : open[next++ % open.size()]));
    }
    keys.push_back(held(time, rest));
    clip.tracks.push_back({{node, Property::choice}, std::move(keys)});
  }
  return clip;
}

}  // namespace

std::vector<Clip> face_clips(const Document& document) {
  const std::vector<Feature> features = features_of(document);
  std::vector clips{blink_clip(document, features), talk_clip(document, features)};
  std::erase_if(clips, [](const Clip& clip) { return clip.tracks.empty(); });
  return clips;
}

}  // namespace rigwright::layers
