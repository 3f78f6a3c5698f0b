#include "autorig/seams.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "base/lists.hpp"

namespace rigwright::autorig {
namespace {

using medial::Cell;

/// A seam gains up to 1 for each cell of edge, and pays this for each cell of its length.
constexpr float kSeamToll = 0.55F;
constexpr float kSeamSwerve = 0.08F;
/// It is given up once it has fallen this far below its best.
constexpr float kSeamPatience = 3.2F;
// Shares of the figure's diagonal.
constexpr float kThinnestLimb = 0.016F;
constexpr float kShortestSeam = 0.03F;
constexpr float kFaintestEdge = 0.08F;
constexpr int kNotchRadius = 5;

float gap_across(const Image& colours, int x, int y) {
  const Rgba left = colours[x - 1, y], right = colours[x + 1, y];
  return left.a > 0 && right.a > 0 ? colour_gap(left, right) : 1;
}

/// What stands out as an edge, which is more in a textured picture.
float edge_contrast(const Study& study) {
  std::vector<float> gaps;
  for (int y = 0; y < study.drawn.height; y += 2) {
    for (int x = 1; x + 1 < study.drawn.width; ++x) {
      if (study.drawn[x, y]) gaps.push_back(gap_across(study.colours, x, y));
    }
  }
  return std::max(kFaintestEdge, 3 * quantile(std::move(gaps), 0.5F));
}

/// Whether all but a slit of the cells for `width` to one side are in the figure.
bool has_flesh(const Mask& drawn, int x, int y, int side, int width) {
  for (int i = 2; i <= width; ++i) {
    if (!drawn.contains(x + side * i, y) || !drawn[x + side * i, y]) return false;
  }
  return true;
}

bool is_notch(const Mask& drawn, int x, int y) {
  if (!drawn[x, y] || drawn[x, y + 1]) return false;
  int solid = 0, all = 0;
  for (int dy = 1 - kNotchRadius; dy <= kNotchRadius; ++dy) {
    for (int dx = -kNotchRadius; dx <= kNotchRadius; ++dx) {
      solid += drawn.contains(x + dx, y + dy) ? drawn[x + dx, y + dy] : 0;
      ++all;
    }
  }
  return solid > 0.56F * all;
}

/// The best seam that ends at a cell.
struct SeamEnd {
  float score = 0, peak = 0;
  Cell start = -1, previous = -1;
};

/// Dynamic programming from the bottom row up, a step of at most one column a row.
Grid<SeamEnd> best_seams(const Study& study, const std::function<bool(Vec2)>& may_cut, int width) {
  const Mask& drawn = study.drawn;
  const float contrast = edge_contrast(study);
  Grid<SeamEnd> ends(drawn.width, drawn.height);
  for (int y = drawn.height - 2; y > 0; --y) {
    for (int x = 1; x + 1 < drawn.width; ++x) {
      const auto cell = static_cast<Cell>(drawn.index(x, y));
      SeamEnd best;
      if (is_notch(drawn, x, y)) best.start = cell;
      for (const int dx : {0, -1, 1}) {
        const SeamEnd& from = ends[x + dx, y + 1];
        const float score = from.score - (dx == 0 ? 0 : kSeamSwerve);
        if (from.start < 0 || (best.start >= 0 && score <= best.score)) continue;
        best = {score, from.peak, from.start, cell + drawn.width + dx};
      }
      if (best.start < 0 || !may_cut(study.shape.position(cell))) continue;
      const bool parts_flesh =
          has_flesh(drawn, x, y, -1, width) && has_flesh(drawn, x, y, 1, width);
      const float edge = drawn[x, y] ? ramp(gap_across(study.colours, x, y), 0, contrast) : 1;
      best.score += (parts_flesh ? edge : 0.3F * edge) - kSeamToll;
      best.peak = std::max(best.peak, best.score);
      if (best.score > best.peak - kSeamPatience) ends[x, y] = best;
    }
  }
  return ends;
}

/// How many cells of flesh there are in a row, on one side of a cell, past a gap of up to `gap`.
int flesh_beside(const Mask& drawn, int x, int y, int side, int gap) {
  const auto is_solid = [&](int i) {
    return drawn.contains(x + side * i, y) && drawn[x + side * i, y];
  };
  int first = 1;
  while (first <= gap && !is_solid(first)) ++first;
  int last = first;
  while (is_solid(last)) ++last;
  return last - first;
}

/// Drops the top of a seam, which is listed from there, from where the limbs that it parts have
/// all gone into something wider, as legs do under a skirt.
void stop_at_the_body(std::vector<Cell>& seam, const Mask& drawn) {
  const int x = seam.back() % drawn.width, y = seam.back() / drawn.width;
  const auto widths_at = [&](int row) {
    return std::array{flesh_beside(drawn, x, row, -1, 2 * kNotchRadius),
                      flesh_beside(drawn, x, row, 1, 2 * kNotchRadius)};
  };
  // Where two feet end just under the notch, only their toes are there to be measured.
  const bool is_shallow =
      6 * y > 5 * drawn.height && widths_at(y + 2 * kNotchRadius) == std::array{0, 0};
  const std::array below = widths_at(is_shallow ? y - kNotchRadius : y + kNotchRadius);
  for (std::size_t i = seam.size(); i-- > 0;) {
    const auto is_limb = [&](int side, int width) {
      const int here = flesh_beside(drawn, seam[i] % drawn.width, seam[i] / drawn.width, side, 2);
      return width > 0 && here < 1.7F * width + 3;
    };
    if (is_limb(-1, below[0]) || is_limb(1, below[1])) continue;
    seam.erase(seam.begin(), seam.begin() + static_cast<std::ptrdiff_t>(i + 1));
    return;
  }
}

}  // namespace

bool cut_seams(const Study& study, const std::function<bool(Vec2)>& may_cut, Mask& cells) {
  const float span = study.shape.span();
  const int width = static_cast<int>(kThinnestLimb * span + 1.3F * study.ink.width) + 1;
  const Grid<SeamEnd> ends = best_seams(study, may_cut, width);
  std::map<Cell, Cell> end_of_start;
  for (Cell cell = 0; cell < std::ssize(ends.cells); ++cell) {
    const SeamEnd& end = ends.cells[cell];
    if (end.start < 0 || end.score < (1 - kSeamToll) * kShortestSeam * span) continue;
    Cell& known = end_of_start.try_emplace(end.start, cell).first->second;
    if (end.score > ends.cells[known].score) known = cell;
  }
  std::vector<Cell> tops;
  for (const auto& entry : end_of_start) tops.push_back(entry.second);
  std::ranges::stable_sort(tops, std::greater{}, [&](Cell top) { return ends.cells[top].score; });

  Mask beside(cells.width, cells.height);
  bool has_cut = false;
  for (const Cell top : tops) {
    std::vector<Cell> seam;
    for (Cell cell = top; cell >= 0; cell = ends.cells[cell].previous) seam.push_back(cell);
    stop_at_the_body(seam, study.drawn);
    if (static_cast<float>(seam.size()) < kShortestSeam * span) continue;
    // A drawn line has an edge on each side.
    const auto repeats = std::ranges::count_if(seam, [&](Cell c) { return beside.cells[c] != 0; });
    if (3 * repeats > std::ssize(seam)) continue;
    for (const Cell cell : seam) {
      const int x = cell % cells.width, y = cell / cells.width;
      cells[x, y] = cells[x + 1, y] = 0;
      paint(beside, {y, std::max(x - width, 0), std::min(x + width + 1, cells.width)}, 1);
    }
    has_cut = true;
  }
  return has_cut;
}

void cut_straight(const Study& study, Vec2 from, Vec2 to, Mask& cells) {
  const int steps = 1 + static_cast<int>(2 * distance(from, to) / study.shape.cell_size);
  for (int i = 0; i <= steps; ++i) {
    const auto [x, y] = study.shape.cell_at(lerp(from, to, static_cast<float>(i) / steps));
    if (cells.contains(x, y) && cells.contains(x + 1, y)) cells[x, y] = cells[x + 1, y] = 0;
  }
}

}  // namespace rigwright::autorig
