#include "edit/bake_ik.hpp"

#include <algorithm>
#include <map>

#include "compile/compile.hpp"
#include "kernels/clip/curve.hpp"
#include "runtime/instance.hpp"

namespace rigwright {
namespace {

/// Baking plays every tick, however few keys it makes.
constexpr float kLongestIkBake = 3600;

struct BakedNode {
  bool turns = false;
  bool slides = false;
  std::vector<Key> rotate, orientation, offset;
};

std::map<NodeId, BakedNode> nodes_moved_by_ik(const Document& document) {
  std::map<NodeId, BakedNode> moved;
  for (const Node& node : document.nodes) {
    const Ik* ik = node.as<Ik>();
    if (ik == nullptr) continue;
    moved[ik->root].turns = true;
    for (const Node* at = document.find(ik->tip); at->id != ik->root;
         at = document.find(at->parent)) {
      const bool bends = at->as<Bone>() != nullptr && ik->solver != IkSolver::aim;
      moved[at->id].turns |= at->id == ik->tip ? ik->orient : bends;
      moved[at->id].slides |= ik->stretch > 0;
    }
  }
  return moved;
}

void record_pose(const PoseView& pose, std::uint32_t node, float time, BakedNode& baked) {
  float angle = pose.at(Plane::rotate, node);
  if (!baked.rotate.empty())
    angle += 360 * std::round((baked.rotate.back().value[0] - angle) / 360);
  baked.rotate.push_back({time, {angle}});
  baked.orientation.push_back({time, as_value(pose.orientation(node))});
  baked.offset.push_back({time, as_value(pose.vec3(Plane::offset_x, node))});
}

/// Leaves out the keys in the middle of a hold.
std::vector<Key> without_holds(const std::vector<Key>& keys) {
  std::vector<Key> kept;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto same = [&](std::size_t other) { return keys[other].value == keys[i].value; };
    if (i == 0 || !same(i - 1) || (i + 1 < keys.size() && !same(i + 1))) kept.push_back(keys[i]);
  }
  return kept;
}

Result<> replace_track(Clip& clip, const Node& node, Property property,
                       const std::vector<Key>& keys) {
  if (node.is_driven(property)) {
    return fail("an expression sets {}, and would override the baked keys; remove it first",
                in_quotes(channel_name(node, property)));
  }
  const Channel channel{node.id, property};
  std::erase_if(clip.tracks, [&](const Track& track) { return track.channel == channel; });
  if (!keys.empty()) clip.tracks.push_back({channel, without_holds(keys)});
  return {};
}

/// A node that turns about z alone gets `rotate` keys, and any other `orientation` keys.
Result<> key_baked_node(Clip& clip, const Node& node, BakedNode& baked) {
  if (baked.slides) RW_TRY(replace_track(clip, node, Property::offset, baked.offset));
  if (!baked.turns) return {};
  const auto at_rest = [&](const Key& key) { return key.value == as_value(node.orientation); };
  if (std::ranges::all_of(baked.orientation, at_rest)) {
    baked.orientation.clear();
  } else {
    for (std::size_t i = 0; i < baked.orientation.size(); ++i) {
      Value& q = baked.orientation[i].value;
      q = as_value(as_quat(q) * about_z(radians(baked.rotate[i].value[0] - node.rotate)));
    }
    baked.rotate.clear();
  }
  RW_TRY(replace_track(clip, node, Property::rotate, baked.rotate));
  return replace_track(clip, node, Property::orientation, baked.orientation);
}

}  // namespace

Result<> bake_ik(Document& document, std::uint32_t clip, float fps, const Limits& limits) {
  RW_ASSIGN(const auto rig, compile(document, limits));
  std::map<NodeId, BakedNode> moved = nodes_moved_by_ik(document);
  if (moved.empty()) return fail("there is no IK to bake; add some with the ik command");
  Clip& baked_clip = document.clips[clip];
  const float duration = baked_clip.duration();
  if (duration > kLongestIkBake)
    return fail("the clip lasts {} s, and {} s is the most to bake; split it", duration,
                kLongestIkBake);
  const auto steps = static_cast<std::uint32_t>(std::ceil(duration * fps - 1e-3F));
  RW_TRY(limits.check(&Limits::keys, std::uint64_t{steps + 1} * moved.size()));

  std::vector<std::pair<std::uint32_t, BakedNode*>> numbered;
  numbered.reserve(moved.size());
  for (auto& [id, baked] : moved)
    numbered.emplace_back(rig->number_of(document.find(id)->name), &baked);
  Instance instance(rig, {.physics = false});
  instance.mixer().play(clip, {.loop = false});
  for (std::uint32_t i = 0; i <= steps; ++i) {
    const double time = i == 0 ? 0 : double{duration} * i / steps;
    instance.advance_to(time);
    instance.show();
    for (const auto& [number, baked] : numbered)
      record_pose(instance.pose(), number, static_cast<float>(time), *baked);
  }

  for (auto& [id, baked] : moved) RW_TRY(key_baked_node(baked_clip, *document.find(id), baked));
  for (const Node& node : document.nodes) {
    if (node.as<Ik>() != nullptr)
      RW_TRY(replace_track(baked_clip, node, Property::weight, {Key{}}));
  }
  if (baked_clip.duration() < duration) baked_clip.length = duration;
  return {};
}

}  // namespace rigwright
