#include <algorithm>

#include "bake/reduce.hpp"
#include "bake/replay.hpp"
#include "bake/work.hpp"
#include "kernels/clip/curve.hpp"

namespace rigwright::baking {
namespace {

/// A node that moves no skin may yet carry a prop, taken to be this share of the diagonal long.
constexpr float kLeastReach = 0.05F;

/// The most that the skin moves for a unit of a node's offset, a radian, and a unit of its scale.
struct Gains {
  float offset = 0, turn = 0, scale = 0;
};

/// For each node, how far away the furthest vertex that it moves directly is, in its own space.
std::vector<float> skin_radii(const Work& work) {
  std::vector<float> radii(work.parents.size());
  const auto reach = [&](std::uint32_t node, Vec3 point) {
    radii[node] = std::max(radii[node], length(point));
  };
  for (const Part& part : work.parts) {
    for (const Primitive& primitive : part.mesh.primitives) {
      const std::vector<Vec3>& positions = primitive.geometry->positions;
      const Weights& weights = *primitive.weights;
      if (part.joints.empty()) {
        for (const Vec3 point : positions) reach(part.node, point);
      }
      for (std::size_t i = 0; i < weights.joints.size(); ++i) {
        if (weights.values[i] == 0) continue;
        const std::uint32_t j = weights.joints[i];
        reach(part.joints[j], part.mesh.joints[j].inverse_bind * positions[i / weights.influences]);
      }
    }
  }
  return radii;
}

class TrackMaker {
 public:
  TrackMaker(const Work& work, std::size_t recording, float slack)
      : work_(work),
        recording_(work.recordings[recording]),
        first_(work.samples_before(recording)),
        slack_(slack),
        gains_(work.parents.size()),
        stretches_(work.parents.size()) {
    for (const Sample& sample : recording_.samples) times_.push_back(sample.time);
    find_gains();
  }

  std::vector<Track> make() && {
    for (std::uint32_t n = 0; n < work_.movers.size(); ++n) {
      if (!work_.movers[n].outer.empty()) add_mover(n);
    }
    for (const Part& part : work_.parts) {
      if (part.is_switched) add_gate(part);
      if (!part.mesh.morphs.empty()) add_morphs(part);
    }
    return std::move(tracks_);
  }

 private:
  void find_gains() {
    const std::vector<float> radii = skin_radii(work_);
    const float least = kLeastReach * work_.diagonal;
    std::vector<Affine> world;
    std::vector<float> reach;
    for (const Sample& sample : recording_.samples) {
      compose(sample.locals, work_.parents, world);
      reach = radii;
      for (std::size_t n = world.size(); n-- > 0;) {
        const std::int32_t parent = work_.parents[n];
        const float above = stretch_of(world_of(world, parent).linear);
        const float own = stretch_of(world[n].linear);
        const float scale = stretch_of(to_affine(sample.locals[n]).linear);
        const float far = std::max(own * reach[n], least);
        stretches_[n] = std::max(stretches_[n], own);
        gains_[n] = {std::max(gains_[n].offset, above), std::max(gains_[n].turn, far),
                     std::max({gains_[n].scale, above * reach[n], least / std::max(scale, 1.0F)})};
        if (parent == kNoParent) continue;
        reach[parent] = std::max(reach[parent], length(sample.locals[n].offset) + scale * reach[n]);
      }
    }
  }

  /// One track, which all the `nodes` share.
  template <class ValueAt>
  void add(std::span<const NodeId> nodes, Property property, float gain, const ValueAt& value_at) {
    const std::uint32_t width = info_of(property).components;
    Series series{.gains = std::vector(width, gain),
                  .is_rotation = property == Property::orientation};
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const Value value = value_at(i);
      series.values.insert(series.values.end(), value.begin(), value.begin() + width);
    }
    std::vector<Key> keys;
    for (const std::uint32_t i : choose_keys(times_, series, slack_)) {
      keys.push_back({.time = times_[i], .value = value_at(i)});
    }
    const Value rest = work_.plain.nodes[position_of(nodes[0])].get(property);
    if (keys.size() == 1 && series.distance(rest, keys[0].value) < slack_ / 20)
      keys[0].value = rest;
    const Shared<std::vector<Key>> shared(std::move(keys));
    for (const NodeId node : nodes) tracks_.push_back({{node, property}, shared});
  }

  void add_mover(std::uint32_t n) {
    const auto& [outer, inner] = work_.movers[n];
    const std::vector<ShearSplit> locals = plain_locals(work_, n, recording_, !inner.empty());
    // A quaternion moves by half of the angle.
    const float turn = 2 * gains_[n].turn;
    add(outer, Property::offset, gains_[n].offset,
        [&](std::size_t i) { return as_value(locals[i].outer.offset); });
    add(outer, Property::orientation, turn,
        [&](std::size_t i) { return as_value(locals[i].outer.rotation); });
    add(outer, Property::scale, gains_[n].scale,
        [&](std::size_t i) { return as_value(locals[i].outer.scale); });
    if (inner.empty()) return;
    add(inner, Property::orientation, turn,
        [&](std::size_t i) { return as_value(locals[i].inner); });
  }

  void add_gate(const Part& part) {
    std::vector<Key> scales, offsets;
    const auto step = [&](std::vector<Key>& keys, std::size_t i, const Value& value) {
      if (!keys.empty() && keys.back().value == value) return;
      keys.push_back({.time = times_[i], .value = value, .curve = Curve::step});
    };
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const float scale = recording_.samples[i].looks[part.surfaces[0]].shown ? 1 : 0;
      step(scales, i, {scale, scale, scale, 0});
      const float lift = part.lift.empty() ? 0 : part.lift[first_ + i];
      step(offsets, i, {0, 0, lift + (scale == 0 ? hidden_depth(work_, part) : 0), 0});
    }
    tracks_.push_back({{part.gate, Property::scale}, std::move(scales)});
    tracks_.push_back({{part.gate, Property::offset}, std::move(offsets)});
  }

  /// How far each of a part's morph targets moves the skin at full weight.
  [[nodiscard]] std::vector<float> morph_gains(const Part& part) const {
    float stretch = part.joints.empty() ? stretches_[part.node] : 0;
    for (std::size_t j = 0; j < part.joints.size(); ++j) {
      stretch = std::max(stretch, stretches_[part.joints[j]] *
                                      stretch_of(part.mesh.joints[j].inverse_bind.linear));
    }
    std::vector<float> gains(part.mesh.morphs.size());
    for (const Primitive& primitive : part.mesh.primitives) {
      for (std::size_t m = 0; m < primitive.geometry->morphs.size(); ++m) {
        for (const Vec3 delta : primitive.geometry->morphs[m].positions) {
          gains[m] = std::max(gains[m], stretch * length(delta));
        }
      }
    }
    // The rig's own targets may change only the shading, and are worth their keys all the same.
    for (std::size_t m = 0; m < part.own_morphs; ++m)
      gains[m] = std::max(gains[m], 5 * work_.slack());
    return gains;
  }

  void add_morphs(const Part& part) {
    Series series{.gains = morph_gains(part)};
    for (std::size_t i = 0; i < times_.size(); ++i) {
      const auto own = recording_.samples[i].morphs.begin() + work_.rig.first_morph[part.node];
      series.values.insert(series.values.end(), own, own + part.own_morphs);
      for (const std::vector<float>& weights : part.fitted)
        series.values.push_back(weights[first_ + i]);
    }
    const std::vector<std::uint32_t> chosen = choose_keys(times_, series, slack_);
    for (std::uint32_t m = 0; m < series.gains.size(); ++m) {
      std::vector<Key> keys;
      for (const std::uint32_t i : chosen)
        keys.push_back({.time = times_[i], .value = {series.at(i)[m]}});
      tracks_.push_back({{part.holder, Property::morph, m}, std::move(keys)});
    }
  }

  const Work& work_;
  const Recording& recording_;
  std::size_t first_;
  float slack_;
  std::vector<float> times_;
  std::vector<Gains> gains_;
  /// The most that each node's world transform lengthens anything.
  std::vector<float> stretches_;
  std::vector<Track> tracks_;
};

}  // namespace

std::vector<Track> make_tracks(const Work& work, std::size_t recording, float slack) {
  return TrackMaker(work, recording, slack).make();
}

}  // namespace rigwright::baking
