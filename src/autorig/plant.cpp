#include <cmath>

#include "autorig/layout.hpp"

namespace rigwright::autorig {
namespace {

constexpr std::size_t kMostBranches = 8;

}  // namespace

Anatomy lay_out_plant(const Study& study, Tree tree, Facing facing) {
  const Box& bounds = study.shape.bounds;
  Vec2 base = xy(bounds.centre());
  float count = 0;
  for (medial::Cell cell = 0; cell < std::ssize(study.drawn.cells); ++cell) {
    const Vec2 place = study.shape.position(cell);
    if (study.drawn.cells[cell] != 0 && study.height_of(place) < 0.05F) {
      base = lerp(base, place, 1 / ++count);
    }
  }
  tree.hang_from(std::ranges::min(tree.order, {}, [&](std::size_t i) {
    return distance(tree.points[i].position, base) - 0.9F * tree.points[i].radius;
  }));
  const std::size_t crown = std::ranges::max(tree.order, {}, [&](std::size_t i) {
    return tree.points[i].position.y - 0.8F * std::abs(tree.points[i].position.x - base.x);
  });
  Flesh stem = tree.flesh(tree.root(), crown);
  const Flesh foot = straight_flesh({base, stem[0].radius}, stem[0], study.shape.cell_size);
  stem.insert(stem.begin(), foot.begin(), foot.end() - 1);
  const Vec2 top = study.walk_out(stem.back().position, {0, 1}, study.size());
  stem.push_back({top, 0});

  const std::vector<bool> is_trunk = tree.flags_along(tree.root(), crown);
  Layout layout(study, read_stalks(study, std::move(tree), is_trunk), facing);
  layout.anatomy.body = base;
  const std::size_t first = std::min(index_at(stem, 0.14F * length_of(stem)), stem.size() - 2);
  layout.add(BodyPart::spine, std::span(stem).subspan(first), 4);
  for (std::size_t i = 0; i < kMostBranches; ++i) {
    const std::optional<Stalk> branch = layout.take([&](const Stalk& stalk) -> float {
      const bool is_lump = stalk.length < (stalk.bluntness < 0.6F ? 0.16F : 0.1F) * study.size();
      const bool is_root = study.height_of(stalk.tip()) < 0.12F;
      return is_lump || is_root || stalk.is_adrift ? 0 : stalk.area();
    });
    if (!branch) break;
    layout.add(BodyPart::branch, *branch, 2, 3);
  }
  return std::move(layout).finish();
}

}  // namespace rigwright::autorig
