#include "autorig/lasso.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace rigwright {
namespace {

/// Takes the word for one of an enumeration's values, and any `_` after it, off the front.
template <class Enum>
std::optional<Enum> take_word(std::string_view& words) {
  const std::string_view word = words.substr(0, words.find('_'));
  const auto names = names_of(Enum{});
  const auto found = std::ranges::find(names, word);
  if (found == names.end() || word == "none") return std::nullopt;
  words.remove_prefix(std::min(word.size() + 1, words.size()));
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

Result<PartHint> limb_named(std::string_view name, BodyPlan plan, Facing facing) {
  std::string_view words = name.substr(0, name.find_last_not_of("0123456789") + 1);
  const BodyPart part = take_word<BodyPart>(words).value_or(BodyPart::spine);
  const Girdle girdle = take_word<Girdle>(words).value_or(Girdle::none);
  const BodySide side = take_word<BodySide>(words).value_or(BodySide::none);

  const bool is_paired = comes_apart(part) && plan != BodyPlan::radial;
  const bool has_girdle = part == BodyPart::leg && plan == BodyPlan::quadruped;
  const bool is_sideways = side == BodySide::near || side == BodySide::far;
  const bool fits = (girdle != Girdle::none) == has_girdle &&
                    (side != BodySide::none) == is_paired &&
                    (!is_paired || is_sideways == (facing != Facing::front));
  if (words.empty() && part > BodyPart::head && fits) return PartHint{part, side, girdle, {}};
  const std::string example = plan == BodyPlan::radial
                                  ? "tentacle1"
                                  : text("leg_{}{}", plan == BodyPlan::quadruped ? "fore_" : "",
                                         facing == Facing::front ? "left" : "near");
  return fail(R"({} names no limb that this creature could have; use one such as "{}" or "tail")",
              in_quotes(name), example);
}

Mask pixels_within(const Image& figure, std::span<const Vec2> outline) {
  Mask pixels(figure.width, figure.height);
  std::vector<float> crossings;
  for (int y = 0; y < figure.height; ++y) {
    const float level = static_cast<float>(figure.height - y) - 0.5F;
    crossings.clear();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
      if ((a.y < level) == (b.y < level)) continue;
      const float x = lerp(a.x, b.x, (level - a.y) / (b.y - a.y));
      crossings.push_back(std::clamp(std::round(x), 0.0F, static_cast<float>(figure.width)));
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      for (auto x = static_cast<int>(crossings[i]); x < static_cast<int>(crossings[i + 1]); ++x) {
        pixels[x, y] = figure[x, y].a > 0 ? 1 : 0;
      }
    }
  }
  return pixels;
}

AnatomyHints hints_of(const Creature& creature, const Image& figure) {
  AnatomyHints hints{.plan = creature.plan, .facing = creature.facing};
  for (const Lasso& lasso : creature.lassos) {
    Result<PartHint> hint = limb_named(lasso.limb, creature.plan, creature.facing);
    if (!hint) continue;
    hint->mask = pixels_within(figure, lasso.outline);
    hints.parts.push_back(*std::move(hint));
  }
  return hints;
}

}  // namespace rigwright
