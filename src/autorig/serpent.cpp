#include "autorig/layout.hpp"

namespace rigwright::autorig {

Anatomy lay_out_serpent(const Study& study, Tree tree, const Head& head, Facing facing) {
  const std::size_t skull = tree.nearest(head.skull.position);
  tree.hang_from(skull);
  const std::size_t end = tree.furthest();
  tree.hang_from(end);
  // A skull half way along is a mistake; one near the end may have a tongue beyond it.
  const std::size_t other_end = tree.furthest();
  const float beyond = tree.along[other_end] - tree.along[skull];
  const bool is_at_end = beyond < 0.25F * tree.along[other_end] || head.eye;
  Flesh line = tree.flesh(end, is_at_end ? skull : other_end);
  const float girth = std::max(radius_at_rank(line, 0.5F), study.shape.cell_size);
  if (!is_at_end) line.resize(std::max<std::size_t>(index_at(line, length_of(line) - girth), 2));
  const AxisPoint face = line.back();
  const float whole = length_of(line);
  const std::size_t neck = index_at(line, whole - std::min(0.9F * face.radius, whole / 4));
  const std::size_t middle = index_at(line, 0.55F * whole);

  const std::vector<bool> is_trunk = tree.flags_along(end, skull);
  Layout layout(study, read_stalks(study, std::move(tree), is_trunk), facing);
  layout.anatomy.body = line[middle].position;
  const auto bones = static_cast<std::size_t>(std::clamp(whole / (4 * girth), 4.0F, 9.0F));
  const std::size_t gap = line.size() / (4 * bones);
  const std::size_t fore = std::min(middle + gap, neck), hind = middle - std::min(gap, middle);
  layout.add(BodyPart::spine, std::span(line).subspan(fore, neck - fore + 1), bones - 1).has_tip =
      false;
  const Vec2 onward = normalized(face.position - line[neck].position);
  Vec2 tip = study.walk_out(face.position, onward, 3 * face.radius, 0.3F * face.radius);
  if (const Vec2 snout = layout.snout_of(face);
      layout.forward != 0 && onward.y > 0.3F &&
      (onward.y > 0.8F || distance(snout, face.position) > distance(tip, face.position))) {
    tip = snout;
  }
  layout.anatomy.chains.push_back({.part = BodyPart::head, .joints = {line[neck].position, tip}});
  layout.anatomy.skull = face;
  const Flesh tail(line.rend() - static_cast<std::ptrdiff_t>(hind) - 1, line.rend());
  layout.add(BodyPart::tail, tail, bones + 1);
  return std::move(layout).finish();
}

}  // namespace rigwright::autorig
