#include "geometry/trace/enclose.hpp"

#include <cmath>

#include "base/lists.hpp"
#include "base/pixels.hpp"
#include "geometry/trace/distance.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright {
namespace {

/// Drops the edges of the sheet, folds and margins: marks that box the rest in, or that run
/// straight or round the rim from one side of the picture to another.
void drop_sheet_edges(Mask& marks) {
  const Regions found = find_regions(marks);
  const int side = std::min(marks.width, marks.height);
  for (std::size_t i = 0; i < found.regions.size(); ++i) {
    const Region& region = found.regions[i];
    if (2 * region.extent() < side || found.regions.size() == 1) continue;
    const Mask own = region_mask(found, i, marks);
    Mask filled = own;
    fill_holes(filled);
    const bool encloses = std::ranges::count(filled.cells, 1) > 3 * region.area / 2;
    const float span = std::hypot(region.right - region.left, region.bottom - region.top);
    const auto length =
        static_cast<float>(std::ranges::count(grown(own, 8).cells, 1) - region.area) / 16;
    const bool is_one_stroke = !is_enclosed(region, marks) && length < 1.3F * span;
    if (encloses ? !is_sheet_shaped(filled, 0.05F) : !is_one_stroke) continue;
    paint_region(marks, found, i, 0);
  }
}

/// A trapped ball (Zhang and others, 2009). Fills the rooms that a ball of `radius` cannot leave,
/// if they are much wider than it, and walled in good part by bare strokes. The space between two
/// limbs that nearly touch is walled by the limbs, which are filled by now.
bool fill_rooms(Mask& figure, const Grid<float>& clearance, float radius, float stroke) {
  const Mask blocked = mask_where(clearance, [&](float d) { return d <= radius; });
  const Regions rooms = find_regions(blocked, 0);
  std::vector<float> widths(rooms.regions.size());
  for (std::size_t i = 0; i < rooms.runs.size(); ++i) {
    const PixelRun& run = rooms.runs[i];
    const float* first = &clearance[run.left, run.y];
    float& width = widths[rooms.region_of_run[i]];
    width = std::max(width, *std::max_element(first, first + (run.right - run.left)));
  }
  Mask thick;
  bool changed = false;
  for (std::size_t room = 0; room < widths.size(); ++room) {
    const float least = radius * std::min(1.1F + radius / (2 * stroke), 2.4F);
    if (!is_enclosed(rooms.regions[room], figure) || widths[room] < least) continue;
    if (thick.cells.empty()) thick = grown(deeper_than(figure, stroke), stroke + 2);
    const Mask floor = grown(region_mask(rooms, room, figure), radius + 1.5F);
    int wall = 0, bare = 0;
    for (std::size_t i = 0; i < floor.cells.size(); ++i) {
      if (!floor.cells[i] || clearance.cells[i] > 0) continue;
      ++wall;
      bare += 1 - thick.cells[i];
    }
    if (4 * bare < wall) continue;
    add_mask(figure, floor);
    changed = true;
  }
  if (changed) fill_holes(figure);
  return changed;
}

void fill_outlines(Mask& figure, int widest_ball, float stroke) {
  fill_holes(figure);
  Grid<float> clearance = distance_to(figure, widest_ball + 2);
  for (int radius = 1; radius <= widest_ball; radius += 1 + radius / 4) {
    if (fill_rooms(figure, clearance, radius + 0.5F, stroke)) {
      clearance = distance_to(figure, widest_ball + 2);
    }
  }
}

/// Draws a stroke from a pixel down the slope of `away`, to where that is zero.
void draw_bridge(Mask& bridges, const Grid<float>& away, int x, int y) {
  while (!bridges[x, y]) {
    bridges[x, y] = 1;
    const int from_x = x, from_y = y;
    for (int i = 0; i < 9; ++i) {
      const int column = from_x + i % 3 - 1, row = from_y + i / 3 - 1;
      if (away.contains(column, row) && away[column, row] < away[x, y]) {
        x = column;
        y = row;
      }
    }
  }
}

/// Joins the pieces near `body` to it: the larger a piece, the further off it may be.
bool join_pieces(Mask& body, const Mask& all, float reach) {
  const Regions pieces = find_regions(all);
  if (pieces.regions.size() < 2) return false;
  const Grid<float> away = distance_to(body, static_cast<int>(reach) + 2);
  struct Nearest {
    float gap = 1e9F;
    int x = 0, y = 0;
  };
  std::vector<Nearest> nearest(pieces.regions.size());
  for (std::size_t i = 0; i < pieces.runs.size(); ++i) {
    const PixelRun& run = pieces.runs[i];
    Nearest& best = nearest[pieces.region_of_run[i]];
    for (int x = run.left; x < run.right; ++x) {
      if (away[x, run.y] < best.gap) best = {away[x, run.y], x, run.y};
    }
  }
  Mask bridges(body.width, body.height);
  for (std::size_t i = 0; i < pieces.runs.size(); ++i) {
    const std::uint32_t piece = pieces.region_of_run[i];
    const auto [gap, x, y] = nearest[piece];
    if (gap == 0 || gap > std::min(reach, 0.7F * pieces.regions[piece].extent())) continue;
    paint(body, pieces.runs[i], 1);
    draw_bridge(bridges, away, x, y);
  }
  add_mask(body, grown(bridges, 1.5F));
  return std::ranges::contains(bridges.cells, 1);
}

/// Twice the depth of the middle of the usual stroke.
float stroke_width(const Mask& marks) {
  std::vector<float> depths = distance_inside(marks).cells;
  std::erase(depths, 0.0F);
  return 2 * quantile(std::move(depths), 0.75F);
}

}  // namespace

Mask enclose_figure(Mask marks) {
  drop_sheet_edges(marks);
  if (!std::ranges::contains(marks.cells, 1)) return marks;
  const auto side = static_cast<float>(std::max(marks.width, marks.height));
  const float stroke = std::clamp(stroke_width(marks), 3.0F, std::max(side / 50, 3.0F));
  const auto widest_ball = static_cast<int>(side / 22);

  // A margin lets the ball roll round a figure that touches the border.
  const int pad = widest_ball + 2;
  Mask all(marks.width + 2 * pad, marks.height + 2 * pad);
  paste(marks, pad, pad, all);
  fill_outlines(all, widest_ball, stroke);

  const Regions pieces = find_regions(all);
  Mask body = region_mask(pieces, pieces.largest(), all);
  int joins = 0;
  while (joins < 6 && join_pieces(body, all, side / (joins < 2 ? 25 : 50))) ++joins;
  if (joins > 0) fill_outlines(body, widest_ball, stroke);
  const Regions whole = find_regions(body);
  const Region box = whole.regions[whole.largest()];
  const bool is_speck = 12.0F * box.extent() < side ||
                        30.0F * std::min(box.right - box.left, box.bottom - box.top) < side;
  if (is_speck) return {marks.width, marks.height};
  return cropped(body, {pad, pad, marks.width, marks.height});
}

}  // namespace rigwright
