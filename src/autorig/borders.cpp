#include "autorig/borders.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "autorig/flesh.hpp"
#include "autorig/grids.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright::autorig {
namespace {

/// How far a patch's colour strays from that of the limb where it meets the body.
constexpr float kShadeTolerance = 0.075F;
/// In radii of the limb: how far from its discs the rest of its patch may reach.
constexpr float kPatchReach = 2.5F;

/// The pixels of the body that one limb's shade runs on into; none if it runs too far.
std::vector<std::array<int, 2>> rest_of_patch(const Owners& owners, const Image& figure,
                                              const ChainLayout& limb, std::uint8_t owner,
                                              const Ink& ink) {
  const auto shown = std::span(limb.flesh).subspan(limb.buried);
  const auto pixel_of = [&](Vec2 place) {
    return std::array{static_cast<int>(place.x), figure.height - 1 - static_cast<int>(place.y)};
  };
  const auto start = std::ranges::find_if(shown, [&](const AxisPoint& disc) {
    const auto [x, y] = pixel_of(disc.position);
    return owners.contains(x, y) && owners[x, y] == owner && !ink.matches(figure[x, y]) &&
           distance(disc.position, shown[0].position) > 0.5F * disc.radius;
  });
  if (start == shown.end()) return {};
  Flesh discs;
  for (std::size_t i = 0; i < limb.flesh.size(); i += 1 + limb.flesh.size() / 12)
    discs.push_back(limb.flesh[i]);
  const float reach = kPatchReach * radius_at_rank(shown, 0.7F);
  std::vector<std::array<int, 2>> queue{pixel_of(start->position)}, gained;
  const Rgba shade = figure[queue[0][0], queue[0][1]];
  Mask seen(figure.width, figure.height);
  float strays = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const auto [dx, dy] : kFourWays) {
      const int x = queue[next][0] + dx, y = queue[next][1] + dy;
      if (!seen.contains(x, y) || std::exchange(seen[x, y], 1) != 0 || figure[x, y].a < 128 ||
          colour_gap(figure[x, y], shade) > kShadeTolerance) {
        continue;
      }
      if (owners[x, y] != owner) {
        strays += owners[x, y] != 0 ? 1 : 0;
        if (strays > 0.1F * square(reach) || clearance(discs, Vec2(x, figure.height - y)) > reach)
          return {};
        gained.push_back({x, y});
      }
      queue.push_back({x, y});
    }
  }
  return gained;
}

}  // namespace

void complete_patches(Owners& owners, const Image& figure, const Anatomy& anatomy, const Ink& ink) {
  for (std::size_t i = 0; i < anatomy.chains.size(); ++i) {
    const ChainLayout& limb = anatomy.chains[i];
    const bool is_guessed =
        is_cut(limb, anatomy.plan) && limb.pixels.cells.empty() && !limb.copy_of;
    // A near leg is of one piece with the seat of its trousers.
    if (!is_guessed || (limb.side != BodySide::far && limb.part != BodyPart::wing)) continue;
    const auto owner = static_cast<std::uint8_t>(i + 1);
    const auto gained = rest_of_patch(owners, figure, limb, owner, ink);
    for (const auto [x, y] : gained) owners[x, y] = owner;
    // The faint rim goes too, or it would be left as a ghost of the outline.
    for (const auto [x, y] : gained) {
      for (int near = 0; near < 25; ++near) {
        const int u = x + near % 5 - 2, v = y + near / 5 - 2;
        if (figure.contains(u, v) && figure[u, v].a > 0 && figure[u, v].a < 200)
          owners[u, v] = owner;
      }
    }
  }
}

void give_lines_to_the_front(Owners& owners, const Image& figure, const Ink& ink,
                             std::span<const float> orders) {
  struct Step {
    int x = 0, y = 0;
    float left = 0;
    std::uint8_t owner = 0;
  };
  const Mask lines =
      mask_where(figure, [&](Rgba pixel) { return pixel.a > 0 && ink.matches(pixel); });
  const auto is_line = [&](int x, int y) { return lines.contains(x, y) && lines[x, y]; };
  std::vector<Step> queue;
  for (const PixelRun& run : find_runs(grown(lines, 1.5F))) {
    for (int x = run.left, y = run.y; x < run.right; ++x) {
      // A part may have crept along the blend between a line and its neighbour's colour.
      const auto is_foreign = [&](const auto& way) {
        const int u = x + way[0], v = y + way[1];
        return figure.contains(u, v) && figure[u, v].a > 200 && !is_line(u, v) &&
               owners[u, v] != owners[x, y];
      };
      if (figure[x, y].a > 200 && !is_line(x, y) && std::ranges::none_of(kEightWays, is_foreign)) {
        queue.push_back({x, y, ink.width + 1.5F, owners[x, y]});
      }
    }
  }
  Grid<std::uint8_t> seen(figure.width, figure.height);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Step step = queue[next];
    for (const auto [dx, dy] : kEightWays) {
      const int x = step.x + dx, y = step.y + dy;
      const float left = step.left - (dx != 0 && dy != 0 ? 1.414F : 1);
      if (left < 0 || !is_line(x, y)) continue;
      if (seen[x, y] && orders[owners[x, y]] >= orders[step.owner]) continue;
      seen[x, y] = 1;
      owners[x, y] = step.owner;
      queue.push_back({x, y, left, step.owner});
    }
  }
}

void give_scraps_away(Owners& owners, const Image& figure, std::size_t parts) {
  const Mask solid = visible_pixels(figure, 128);
  for (std::size_t owner = 0; owner < parts; ++owner) {
    if (std::ranges::find(owners.cells, static_cast<std::uint8_t>(owner)) == owners.cells.end())
      continue;
    const Mask own = mask_where(owners, solid, [owner](std::uint8_t of, std::uint8_t is_solid) {
      return of == owner ? is_solid : 0;
    });
    const Regions found = find_regions(own);
    if (found.regions.size() < 2) continue;
    const std::int64_t largest = std::ranges::max(found.regions, {}, &Region::area).area;
    std::map<std::uint32_t, std::map<std::uint8_t, int>> touches;
    const auto for_scraps = [&](int margin, const auto& visit) {
      for (std::size_t i = 0; i < found.runs.size(); ++i) {
        if (5 * found.regions[found.region_of_run[i]].area > largest) continue;
        const auto [row, left, right] = found.runs[i];
        for (int y = row - margin; y <= row + margin; ++y) {
          for (int x = left - margin; x < right + margin; ++x) {
            if (figure.contains(x, y) && figure[x, y].a > 0) visit(found.region_of_run[i], x, y);
          }
        }
      }
    };
    for_scraps(1, [&](std::uint32_t scrap, int x, int y) {
      if (owners[x, y] != owner) ++touches[scrap][owners[x, y]];
    });
    for_scraps(2, [&](std::uint32_t scrap, int x, int y) {
      if (owners[x, y] != owner || !touches.contains(scrap)) return;
      owners[x, y] = std::ranges::max_element(touches[scrap], {}, [](const auto& each) {
                       return each.second;
                     })->first;
    });
  }
}

}  // namespace rigwright::autorig
