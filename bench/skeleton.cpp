#include "bench/skeleton.hpp"

#include <cmath>

#include "base/result.hpp"
#include "compile/slots.hpp"

namespace rigwright {
namespace {

Clip swaying_clip(const Document& document, std::string name, float phase, Scaling scaling) {
  Clip clip{.name = std::move(name), .loop = true};
  for (const Node& node : document.nodes) {
    std::vector<Key> offsets, orientations, scales;
    phase += 1;
    for (int k = 0; k < kSkeletonKeys; ++k) {
      const float time = kSkeletonSeconds * k / (kSkeletonKeys - 1);
      const float s = std::sin(kPi * time + phase), c = std::cos(kPi * time + phase);
      offsets.push_back({time, {0.1F * s, 1, 0.1F * c}});
      orientations.push_back({time, as_value(from_euler({s, c, 0.5F * s}))});
      const Vec3 growth = scaling == Scaling::even ? Vec3{s, s, s} : Vec3{s, c, -s};
      scales.push_back({time, {1 + 0.05F * growth.x, 1 + 0.05F * growth.y, 1 + 0.05F * growth.z}});
    }
    clip.tracks.push_back({{node.id, Property::offset}, std::move(offsets)});
    clip.tracks.push_back({{node.id, Property::orientation}, std::move(orientations)});
    clip.tracks.push_back({{node.id, Property::scale}, std::move(scales)});
  }
  return clip;
}

}  // namespace

Document limbed_skeleton(std::uint32_t joints) {
  Document document{.space = Space::solid};
  for (std::uint32_t i = 0; i < joints; ++i) {
    const NodeId parent = i == 0 ? NodeId::none : document.nodes[i % 4 == 0 ? i / 3 : i - 1].id;
    document.add({.name = text("joint{}", i), .parent = parent, .role = Bone{}, .offset = {0, 1}});
  }
  return document;
}

Document swaying_skeleton(Scaling scaling) {
  Document document = limbed_skeleton(kSkeletonJoints);
  document.clips = {swaying_clip(document, "a", 0, scaling),
                    swaying_clip(document, "b", 0.7F, scaling)};
  return document;
}

std::vector<TrackView> track_views(const Document& document, const Rig& rig, std::size_t clip) {
  std::vector<TrackView> tracks;
  for (const Track& track : document.clips[clip].tracks) {
    if (track.keys->empty()) continue;
    const PropertyInfo& info = info_of(track.channel.property);
    const std::uint32_t node = rig.number_of(document.find(track.channel.node)->name);
    const std::uint32_t slot = slot_of(rig, node, info.property, track.channel.index);
    tracks.push_back({*track.keys, info.interpolation, slot, info.components});
  }
  return tracks;
}

void sample_scalar(std::span<const TrackView> tracks, float time, const PoseView& pose) {
  for (const TrackView& track : tracks) {
    const Value value = sample(track.keys, time, track.interpolation);
    for (std::uint32_t c = 0; c < track.components; ++c) {
      pose.values[track.slot + c * pose.layout.stride()] = value[c];
    }
  }
}

}  // namespace rigwright
