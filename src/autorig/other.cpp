#include "autorig/layout.hpp"

namespace rigwright::autorig {
namespace {

constexpr std::size_t kMostLimbs = 12;

}  // namespace

Anatomy lay_out_other(const Study& study, Reading first, const Head& head, Facing facing) {
  Layout layout(study, std::move(first), facing);
  for (std::size_t i = 0; i < kMostLimbs; ++i) {
    const std::optional<Stalk> limb = layout.take([&](const Stalk& stalk) -> float {
      const bool is_corner = stalk.bluntness < 0.6F && stalk.length < 0.13F * study.size();
      return is_corner || stalk.is_on_head ? 0 : stalk.length - 0.05F * study.size();
    });
    if (!limb) break;
    layout.add(BodyPart::limb, *limb, 2, 6);
  }
  if (!head.is_bulk) {
    layout.add_spine_and_head(head, facing == Facing::front);
  } else if (layout.anatomy.chains.size() < 2 ||
             layout.reading.core().radius > 0.12F * study.size()) {
    layout.add_upright_spine();
  }
  return std::move(layout).finish();
}

}  // namespace rigwright::autorig
