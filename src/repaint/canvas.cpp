#include "repaint/canvas.hpp"

#include <algorithm>

#include "document/creature.hpp"
#include "layers/piece.hpp"
#include "motion/motions.hpp"

namespace rigwright::layers {
namespace {

void scale_and_shift(Value& value, float scale, Vec2 shift) {
  value[0] = value[0] * scale + shift.x;
  value[1] = value[1] * scale + shift.y;
}

void move_top_nodes(Document& document, float scale, Vec2 shift) {
  for (Node& node : document.nodes) {
    if (node.parent != NodeId::none) continue;
    node.offset = xyz(xy(node.offset) * scale + shift) + Vec3{0, 0, node.offset.z};
    node.scale = hadamard(node.scale, {scale, scale, 1});
  }
  for (Clip& clip : document.clips) {
    for (Track& track : clip.tracks) {
      const Property property = track.channel.property;
      const bool is_placing = property == Property::offset || property == Property::scale;
      if (!is_placing || document.find(track.channel.node)->parent != NodeId::none) continue;
      for (Key& key : track.keys.edit()) {
        scale_and_shift(key.value, scale, property == Property::offset ? shift : Vec2{});
        scale_and_shift(key.in, scale, {});
        scale_and_shift(key.out, scale, {});
      }
    }
  }
}

void wrap_top_nodes(Document& document, float scale, Vec2 shift) {
  const NodeId group = document.add(
      {.name = unused_name(document, "canvas"), .offset = xyz(shift), .scale = {scale, scale, 1}});
  for (Node& node : document.nodes) {
    if (node.parent == NodeId::none && node.id != group) node.parent = group;
  }
}

}  // namespace

void move_to_canvas(Document& document, const CanvasMap& map, int width, int height) {
  Artwork& artwork = document.artwork.edit();
  // The same map, with y up.
  const Vec2 shift{map.shift.x, static_cast<float>(height) - map.shift.y -
                                    map.scale * static_cast<float>(artwork.height)};
  artwork.width = static_cast<std::uint32_t>(width);
  artwork.height = static_cast<std::uint32_t>(height);
  if (map.scale == 1 && shift == Vec2{}) return;
  artwork.pixel /= map.scale;
  artwork.origin -= shift * artwork.pixel;

  // Formulas and ranges at the top hold lengths and places that cannot be rewritten.
  const bool has_formula = std::ranges::any_of(document.nodes, [](const Node& node) {
    return node.parent == NodeId::none && !node.expressions.empty();
  });
  if (has_formula || (map.scale != 1 && !document.ranges.empty())) {
    wrap_top_nodes(document, map.scale, shift);
  } else {
    move_top_nodes(document, map.scale, shift);
  }
  for (Clip& clip : document.clips) scale_ground_speed(clip, map.scale);
  for (Lasso& lasso : document.creature.edit().lassos) {
    for (Vec2& point : lasso.outline) point = point * map.scale + shift;
  }
}

}  // namespace rigwright::layers
