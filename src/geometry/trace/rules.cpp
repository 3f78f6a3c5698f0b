#include "geometry/trace/rules.hpp"

#include <array>
#include <cmath>

#include "base/lists.hpp"

namespace rigwright {
namespace {

constexpr int kRuleReach = 4;
constexpr float kSteepestRule = 0.36F;
constexpr std::size_t kFewestRules = 4;

/// The line `y = height + slope * (x - width / 2)`.
struct Rule {
  float height = 0, slope = 0;
  int votes = 0;

  [[nodiscard]] int row_at(int x, int width) const {
    return static_cast<int>(std::floor(height + slope * (x - width / 2.0F) + 0.5F));
  }
};

template <class T>
Grid<T> transposed_grid(const Grid<T>& grid) {
  Grid<T> result(grid.height, grid.width);
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) result[y, x] = grid[x, y];
  }
  return result;
}

/// The lines that many thin crests lie on, best first: Hough's transform, on every fourth column.
std::vector<Rule> likely_rules(const Grid<float>& darkness, const Mask& off, float grain) {
  const int width = darkness.width, slopes = static_cast<int>(kSteepestRule * width / 2);
  const int pad = width / 4;
  Grid<int> votes(2 * slopes + 1, darkness.height + 2 * pad);
  for (int y = 3; y + 3 < darkness.height; ++y) {
    for (int x = 0; x < width; x += 4) {
      const float here = darkness[x, y];
      if (off[x, y] || here < 0.8F * grain || here < darkness[x, y - 1] ||
          here <= darkness[x, y + 1] ||
          here < std::max(darkness[x, y - 3], darkness[x, y + 3]) + grain / 3) {
        continue;
      }
      const float lever = 2.0F * x / width - 1;
      for (int s = -slopes; s <= slopes; ++s) {
        ++votes[s + slopes, static_cast<int>(y + pad + 0.5F - s * lever)];
      }
    }
  }
  std::vector<Rule> rules;
  for (int y = 1; y + 1 < votes.height; ++y) {
    Rule best;
    for (int s = 0; s < votes.width; ++s) {
      const int near = votes[s, y - 1] + 2 * votes[s, y] + votes[s, y + 1];
      if (near > best.votes)
        best = {static_cast<float>(y - pad), 2.0F * (s - slopes) / width, near};
    }
    if (10 * best.votes > width) rules.push_back(best);
  }
  std::ranges::stable_sort(rules, std::greater{}, &Rule::votes);
  return rules;
}

/// The darkness `rise` above a rule, in those of the columns given where it is on the sheet.
std::vector<float> along_rule(const Grid<float>& darkness, const Mask& off, const Rule& rule,
                              int rise, int from, int to) {
  std::vector<float> values;
  for (int x = std::max(from, 0); x < std::min(to, darkness.width); ++x) {
    const int y = rule.row_at(x, darkness.width) + rise;
    if (darkness.contains(x, y) && !off[x, y]) values.push_back(darkness[x, y]);
  }
  return values;
}

bool crosses_the_sheet(const Grid<float>& darkness, const Mask& off, const Rule& rule,
                       float grain) {
  int on_sheet = 0, dark = 0;
  for (int x = 0; x < darkness.width; ++x) {
    const int y = rule.row_at(x, darkness.width);
    if (y < 2 || y + 2 >= darkness.height || off[x, y]) continue;
    ++on_sheet;
    dark += std::max({darkness[x, y - 2], darkness[x, y], darkness[x, y + 2]}) > 0.7F * grain;
  }
  return 10 * dark > 7 * on_sheet;
}

std::vector<Rule> level_rules(const Grid<float>& darkness, const Mask& off, float grain) {
  std::vector<Rule> rules;
  for (const Rule& rule : likely_rules(darkness, off, grain)) {
    const bool is_new = std::ranges::none_of(rules, [&](const Rule& other) {
      return std::abs(other.height - rule.height) <
             kRuleReach + std::abs(other.slope - rule.slope) * darkness.width / 2;
    });
    if (is_new && crosses_the_sheet(darkness, off, rule, grain)) rules.push_back(rule);
  }
  return rules;
}

/// Raises `printed` to the rule's darkness: its median in stretches, which follows a page that
/// curls, and passes over what is drawn across it.
void measure_rule(const Grid<float>& darkness, const Mask& off, const Rule& rule, float grain,
                  Grid<float>& printed) {
  constexpr int kStretch = 16;
  const int width = darkness.width, window = std::max(width / 12, kStretch);
  const float most =
      1.3F * quantile(along_rule(darkness, off, rule, 0, 0, width), 0.6F) + grain / 2;
  for (int from = 0; from < width; from += kStretch) {
    for (int rise = -kRuleReach; rise <= kRuleReach; ++rise) {
      const float usual = quantile(
          along_rule(darkness, off, rule, rise, from - window, from + kStretch + window), 0.55F);
      if (usual < grain / 2) continue;
      for (int x = from; x < std::min(from + kStretch, width); ++x) {
        const int row = rule.row_at(x, width) + rise;
        for (int y = std::max(row - 1, 0); y <= std::min(row + 1, darkness.height - 1); ++y) {
          printed[x, y] = std::max(printed[x, y], std::min(1.15F * usual, most));
        }
      }
    }
  }
}

}  // namespace

Mask erase_rules(Grid<float>& darkness, const Mask& off, float grain) {
  const Grid<float> turned = transposed_grid(darkness);
  const Mask turned_off = transposed_grid(off);
  const std::vector<Rule> level = level_rules(darkness, off, grain);
  const std::vector<Rule> upright = level_rules(turned, turned_off, grain);
  Mask erased(off.width, off.height);
  // A few long lines are the drawing's own. One beside many is a margin.
  if (std::max(level.size(), upright.size()) < kFewestRules) return erased;

  Grid<float> across(off.width, off.height), down(off.height, off.width);
  for (const Rule& rule : level) measure_rule(darkness, off, rule, grain, across);
  for (const Rule& rule : upright) measure_rule(turned, turned_off, rule, grain, down);
  for (int y = 0; y < off.height; ++y) {
    for (int x = 0; x < off.width; ++x) {
      const float printed = across[x, y] + down[y, x];
      erased[x, y] = printed > 0;
      darkness[x, y] = std::max(darkness[x, y] - printed, 0.0F);
    }
  }
  return erased;
}

}  // namespace rigwright
