#include "autorig/partition.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "autorig/borders.hpp"
#include "autorig/flesh.hpp"
#include "autorig/grids.hpp"
#include "base/pixels.hpp"
#include "geometry/medial/cost_queue.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright::autorig {
namespace {

/// A larger picture is shared out at a lower resolution, and its borders refined afterwards.
constexpr int kMostCellsAcross = 600;
// Shares of the figure's diagonal: how far a border may move, and the detour that is as dear as
// crossing from black to white.
constexpr float kBorderFreedom = 0.05F;
constexpr float kEdgeToll = 0.3F;
constexpr float kUnreached = std::numeric_limits<float>::max();

struct Bid {
  float cost = kUnreached;
  /// At this cost or under, the cell is too deep in its part to be lost to another.
  float safe = 0;
  std::uint8_t owner = 0;
};

/// Dijkstra's search from all the cells that have a bid, over those that are `open`.
void spread_bids(Grid<Bid>& bids, const Mask& open, const Image& colours, float edge_toll) {
  constexpr float kDiagonal = 1.414F, kRimToll = 3;
  const Mask near = grown(open, 1.5F);
  std::vector<medial::Cell> starts;
  float least = 0, most = 0;
  for (medial::Cell cell = 0; cell < std::ssize(near.cells); ++cell) {
    if (near.cells[cell] == 0 || bids.cells[cell].cost == kUnreached) continue;
    starts.push_back(cell);
    least = std::min(least, bids.cells[cell].cost);
    most = std::max(most, bids.cells[cell].cost);
  }
  medial::CostQueue queue(least, 1, most - least + kDiagonal + kRimToll + 2 * edge_toll);
  for (const medial::Cell cell : starts) queue.push(bids.cells[cell].cost, cell);

  // Of two equal offers, that from the cheaper cell wins, in whichever order they come.
  std::vector<medial::Cell> bidders(bids.cells.size(), -1);
  const auto outranks = [&](medial::Cell cell, medial::Cell other) {
    return other >= 0 &&
           std::pair(bids.cells[cell].cost, cell) < std::pair(bids.cells[other].cost, other);
  };
  const auto offer_around = [&](medial::CostQueue::Entry entry) {
    const Bid bid = bids.cells[entry.cell];
    if (entry.cost > bid.cost) return;
    const int column = entry.cell % bids.width, row = entry.cell / bids.width;
    for (const auto [dx, dy] : kEightWays) {
      const medial::Cell next = entry.cell + dy * bids.width + dx;
      if (!open.contains(column + dx, row + dy) || open.cells[next] == 0) continue;
      Bid& held = bids.cells[next];
      float total = bid.cost + (dx != 0 && dy != 0 ? kDiagonal : 1);
      if (total > held.cost) continue;
      const Rgba from = colours.cells[entry.cell], to = colours.cells[next];
      // The faint rim is cheap to get into, so it must be dear to run along.
      if (std::min(from.a, to.a) < 200) total += kRimToll;
      if (edge_toll > 0) total += edge_toll * std::max(colour_gap(from, to) - 0.012F, 0.0F);
      if (total < held.cost) {
        queue.push(total, next);
      } else if (total > held.cost || !outranks(entry.cell, bidders[next])) {
        continue;
      }
      held = {total, bid.safe, bid.owner};
      bidders[next] = entry.cell;
    }
  };
  while (!queue.empty()) queue.take_cheapest(offer_around);
}

class Partitioner {
 public:
  Partitioner(const Image& figure, const Anatomy& anatomy)
      : figure_(figure),
        anatomy_(anatomy),
        factor_(1 + (std::max(figure.width, figure.height) - 1) / kMostCellsAcross),
        colours_((figure.width + factor_ - 1) / factor_, (figure.height + factor_ - 1) / factor_),
        open_(colours_.width, colours_.height),
        bids_(colours_.width, colours_.height) {
    for (int y = 0; y < colours_.height; ++y) {
      for (int x = 0; x < colours_.width; ++x) {
        const int u = std::min(x * factor_ + factor_ / 2, figure.width - 1);
        const int v = std::min(y * factor_ + factor_ / 2, figure.height - 1);
        colours_[x, y] = figure[u, v];
        open_[x, y] = figure[u, v].a > 0 ? 1 : 0;
      }
    }
  }

  Owners share_out() && {
    seed();
    spread_bids(bids_, open_, colours_, 0);
    const float span = anatomy_.bounds.diagonal() / static_cast<float>(factor_);
    const Mask band = grown(borders(), kBorderFreedom * span);
    Mask loose = open_;
    for (std::size_t i = 0; i < loose.cells.size(); ++i) {
      Bid& bid = bids_.cells[i];
      loose.cells[i] &= band.cells[i] != 0 && bid.cost > bid.safe ? 1U : 0U;
      if (loose.cells[i] != 0) bid.cost = kUnreached;
    }
    spread_bids(bids_, loose, colours_, kEdgeToll * span);

    trim_stubs(band);

    Owners owners(figure_.width, figure_.height);
    for (int y = 0; y < figure_.height; ++y) {
      for (int x = 0; x < figure_.width; ++x) {
        if (figure_[x, y].a == 0) continue;
        owners[x, y] = factor_ == 1 ? bids_[x, y].owner : owner_of_pixel(x, y);
      }
    }
    for (std::size_t i = 0; i < anatomy_.chains.size(); ++i) {
      const Mask& known = anatomy_.chains[i].pixels;
      for_each_pixel(
          overlap({0, 0, known.width, known.height}, {0, 0, owners.width, owners.height}),
          [&](int x, int y) {
            if (known[x, y] && figure_[x, y].a > 0) owners[x, y] = static_cast<std::uint8_t>(i + 1);
          });
    }
    return owners;
  }

 private:
  void sow(const AxisPoint& disc, std::uint8_t owner, float safe_share) {
    const auto scale = static_cast<float>(factor_);
    const auto x = static_cast<int>(disc.position.x / scale);
    const auto y = static_cast<int>((static_cast<float>(figure_.height) - disc.position.y) / scale);
    const float radius = disc.radius / scale;
    if (!open_.contains(x, y) || !open_[x, y] || bids_[x, y].cost <= -radius) return;
    bids_[x, y] = {-radius, -(1 - safe_share) * radius, owner};
  }

  void seed() {
    for (const AxisPoint& disc : anatomy_.trunk) sow(disc, 0, 0.7F);
    for (const AxisPoint& disc : anatomy_.trimmings) sow(disc, 0, 0.3F);
    for (std::size_t i = 0; i < anatomy_.chains.size(); ++i) {
      const ChainLayout& chain = anatomy_.chains[i];
      if (chain.copy_of || !chain.pixels.cells.empty()) continue;
      const auto shown = std::span(chain.flesh).subspan(chain.buried);
      if (!is_cut(chain, anatomy_.plan)) {
        for (const AxisPoint& disc : shown) sow(disc, 0, 0.3F);
        continue;
      }
      // Its first stretch may still be the colour of what it comes out of.
      const float margin = std::min(0.7F * shown[0].radius, 0.3F * length_of(shown));
      for (const AxisPoint& disc : shown.subspan(index_at(shown, margin))) {
        const bool is_clear = distance(disc.position, shown[0].position) > 2 * margin;
        sow(disc, static_cast<std::uint8_t>(i + 1), is_clear ? 0.4F : 0);
      }
    }
  }

  /// The cells of one part that a disc of `radius` can reach from within it, or its own discs
  /// cover.
  [[nodiscard]] Mask bulk_of(std::uint8_t owner, float radius,
                             std::span<const AxisPoint> discs) const {
    const Mask own = mask_where(bids_, open_, [owner](const Bid& bid, std::uint8_t is_open) {
      return is_open != 0 && bid.owner == owner;
    });
    Mask bulk = grown(deeper_than(own, radius), radius + 1);
    const auto scale = static_cast<float>(factor_);
    for (const AxisPoint& disc : discs) {
      const Vec2 centre =
          Vec2{disc.position.x, static_cast<float>(figure_.height) - disc.position.y} / scale;
      const float reach = disc.radius / scale + 1;
      for (int y = std::max(static_cast<int>(centre.y - reach), 0);
           y < bulk.height && y < centre.y + reach; ++y) {
        const float half = std::sqrt(std::max(square(reach) - square(y + 0.5F - centre.y), 0.0F));
        const auto column = [&](float x) {
          return std::clamp(static_cast<int>(std::lround(x)), 0, bulk.width);
        };
        paint(bulk, {y, column(centre.x - half), column(centre.x + half)}, 1);
      }
    }
    return bulk;
  }

  /// A part creeps along a line of its own colour, and would leave that sticking out when its
  /// neighbour moves. Such stubs, within `band`, go to the part whose bulk is nearest.
  void trim_stubs(const Mask& band) {
    std::map<std::uint8_t, Mask> bulks;
    Flesh fixed = anatomy_.trimmings;
    float thickest = 0;
    for (std::size_t i = 0; i < anatomy_.chains.size(); ++i) {
      const ChainLayout& chain = anatomy_.chains[i];
      if (chain.copy_of || chain.flesh.empty() || !chain.pixels.cells.empty()) continue;
      const auto shown = std::span(chain.flesh).subspan(chain.buried);
      if (!is_cut(chain, anatomy_.plan)) {
        fixed.insert(fixed.end(), shown.begin(), shown.end());
        continue;
      }
      const float radius = radius_at_rank(shown, 0.6F) / static_cast<float>(factor_);
      thickest = std::max(thickest, radius);
      bulks[static_cast<std::uint8_t>(i + 1)] =
          bulk_of(static_cast<std::uint8_t>(i + 1), 0.5F * radius, shown);
    }
    fixed.insert(fixed.end(), anatomy_.trunk.begin(), anatomy_.trunk.end());
    const float girth = radius_at_rank(anatomy_.trunk, 1) / static_cast<float>(factor_);
    bulks[0] = bulk_of(0, std::min(1.6F * thickest, 0.6F * girth), fixed);
    Mask loose(open_.width, open_.height);
    for (std::size_t i = 0; i < loose.cells.size(); ++i) {
      Bid& bid = bids_.cells[i];
      if (open_.cells[i] == 0) continue;
      loose.cells[i] = band.cells[i] != 0 && bulks[bid.owner].cells[i] == 0 ? 1 : 0;
      // A stub that is left on the body shows more than one that goes with a limb.
      const float handicap = bid.owner == 0 ? thickest : 0;
      bid.cost = loose.cells[i] != 0 ? kUnreached : handicap;
    }
    spread_bids(bids_, loose, colours_, 0);
  }

  [[nodiscard]] Mask borders() const {
    Mask border(open_.width, open_.height);
    for (int y = 0; y + 1 < open_.height; ++y) {
      for (int x = 0; x + 1 < open_.width; ++x) {
        const auto differs = [&](int u, int v) {
          return open_[x, y] && open_[u, v] && bids_[u, v].owner != bids_[x, y].owner;
        };
        border[x, y] = differs(x + 1, y) || differs(x, y + 1) ? 1 : 0;
      }
    }
    return border;
  }

  /// That of the cell nearby that is nearest in place and in colour.
  [[nodiscard]] std::uint8_t owner_of_pixel(int x, int y) const {
    const int column = x / factor_, row = y / factor_;
    std::uint8_t owner = bids_[column, row].owner;
    const auto differs = [&](const auto& way) {
      const int u = column + way[0], v = row + way[1];
      return open_.contains(u, v) && open_[u, v] && bids_[u, v].owner != owner;
    };
    if (std::ranges::none_of(kEightWays, differs)) return owner;
    const Vec2 place = Vec2{x + 0.5F, y + 0.5F} / static_cast<float>(factor_);
    float least = kUnreached;
    for (int i = 0; i < 9; ++i) {
      const int u = column + i % 3 - 1, v = row + i / 3 - 1;
      if (!open_.contains(u, v) || !open_[u, v]) continue;
      const float gap =
          distance(place, {u + 0.5F, v + 0.5F}) + 20 * colour_gap(colours_[u, v], figure_[x, y]);
      if (gap < least) std::tie(least, owner) = std::pair(gap, bids_[u, v].owner);
    }
    return owner;
  }

  const Image& figure_;
  const Anatomy& anatomy_;
  int factor_;
  Image colours_;
  Mask open_;
  Grid<Bid> bids_;
};

}  // namespace

bool is_cut(const ChainLayout& chain, BodyPlan plan) {
  return !chain.pixels.cells.empty() || (comes_apart(chain.part) && plan != BodyPlan::radial);
}

Owners partition(const Image& figure, const Anatomy& anatomy, const Ink& ink,
                 std::span<const float> orders) {
  Owners owners = Partitioner(figure, anatomy).share_out();
  complete_patches(owners, figure, anatomy, ink);
  if (ink.width > 0) give_lines_to_the_front(owners, figure, ink, orders);
  give_scraps_away(owners, figure, orders.size());
  return owners;
}

}  // namespace rigwright::autorig
