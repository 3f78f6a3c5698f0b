#include "autorig/pieces.hpp"

#include <cmath>

#include "autorig/fill.hpp"
#include "autorig/flesh.hpp"
#include "autorig/grids.hpp"
#include "autorig/partition.hpp"
#include "autorig/ramp.hpp"
#include "base/parallel.hpp"
#include "base/pixels.hpp"
#include "geometry/trace/morphology.hpp"

namespace rigwright {
namespace autorig {
namespace {

/// Only under a pixel this opaque can anything be painted without showing at rest.
constexpr std::uint8_t kOpaque = 250;
/// The share of its light that the far limb of a pair keeps.
constexpr float kFarShade = 0.74F;
/// A near leg that meets the trunk at an edge this strong comes out from under it.
constexpr float kHemContrast = 0.2F;
/// In pixels: how far a part reaches under its neighbour, so that no crack shows between them.
constexpr float kUnderlap = 2;

/// Whether a leg passes an edge on its way out of the trunk, as under a fleece or a coat.
bool passes_a_hem(const Image& figure, const ChainLayout& leg) {
  const auto shown = std::span(leg.flesh).subspan(leg.buried);
  const std::size_t last =
      leg.buried + std::min(shown.size() / 3, index_at(shown, 0.7F * shown[0].radius));
  int crossings = 0;
  for (const float side : {-0.4F, 0.0F, 0.4F}) {
    const auto colour = [&](std::size_t i) {
      return pixel_at(figure, leg.flesh[i].position + Vec2{side * leg.flesh[i].radius, 0});
    };
    bool crosses = false;
    for (std::size_t i = leg.buried / 2; i < last; ++i) {
      crosses = crosses || colour_gap(colour(i), colour(last)) > kHemContrast;
    }
    crossings += crosses ? 1 : 0;
  }
  return crossings == 3;
}

float order_of(const Image& figure, const ChainLayout& chain, BodyPlan plan, const Ink& ink) {
  const bool is_leg = chain.part == BodyPart::leg;
  // Of two at the same depth, the foreleg and the left limb are in front.
  const float nudge = chain.girdle == Girdle::fore || chain.side == BodySide::left ? 1 : 0;
  if (chain.side == BodySide::far) return (is_leg ? -4 : -6) + nudge;
  // From the front, a shoulder that turns over an outlined chest would break its lines.
  const bool is_tucked = ink.width > 0 && chain.side != BodySide::near &&
                         chain.side != BodySide::none && chain.pixels.cells.empty();
  if (!is_leg) return is_tucked ? (nudge - 2) / 4 : 3 + nudge;
  const bool is_lassoed = !chain.pixels.cells.empty() && chain.side == BodySide::near;
  const bool is_in_front =
      is_lassoed || (plan == BodyPlan::quadruped && !passes_a_hem(figure, chain));
  return (is_in_front ? 1 : -2) + nudge;
}

/// A rectangle of the picture, with a limb's pixels and its discs well inside it.
struct Window : PixelBox {
  /// In rig coordinates.
  Vec2 corner;

  [[nodiscard]] Vec2 place(int x, int y) const { return corner + Vec2{x + 0.5F, -y - 0.5F}; }

  /// For each pixel, how far inside the discs it is, as a share of their radius; 0 outside.
  [[nodiscard]] Grid<float> depths(std::span<const AxisPoint> discs) const {
    Grid<float> depth(width, height);
    Vec2 last{-1e9F, 0};
    for (const auto& [centre, radius] : discs) {
      if (radius <= 0 || distance(centre, last) < 0.12F * radius) continue;
      last = centre;
      const auto span = [&](float middle, int size) {
        return std::pair{std::max(static_cast<int>(middle - radius), 0),
                         std::min(static_cast<int>(middle + radius) + 1, size)};
      };
      const auto [x0, x1] = span(centre.x - corner.x, width);
      const auto [y0, y1] = span(corner.y - centre.y, height);
      for (int y = y0; y < y1; ++y) {
        for (int x = x0; x < x1; ++x) {
          depth[x, y] = std::max(depth[x, y], 1 - distance(place(x, y), centre) / radius);
        }
      }
    }
    return depth;
  }
};

/// Clears the parts of `extra` that do not hang together with `own`.
void keep_attached(Mask& extra, const Mask& own) {
  Mask both = own;
  add_mask(both, extra);
  const Regions found = find_regions(both);
  std::vector<bool> is_attached(found.regions.size());
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    const auto [y, left, right] = found.runs[i];
    if (std::ranges::contains(std::span(&own[left, y], right - left), 1)) {
      is_attached[found.region_of_run[i]] = true;
    }
  }
  for (std::size_t i = 0; i < found.runs.size(); ++i) {
    if (!is_attached[found.region_of_run[i]]) paint(extra, found.runs[i], 0);
  }
}

class Cutter {
 public:
  Cutter(const Image& figure, const Anatomy& anatomy, bool crisp)
      : figure_(figure), anatomy_(anatomy), crisp_(crisp), ink_(find_ink(figure)), orders_{0} {
    for (const ChainLayout& chain : anatomy.chains) {
      orders_.push_back(is_cut(chain, anatomy.plan) ? order_of(figure, chain, anatomy.plan, ink_)
                                                    : 0);
    }
    owners_ = partition(figure, anatomy, ink_, orders_);
  }

  std::vector<CutPiece> cut(int threads) && {
    std::vector<CutPiece> pieces{{.image = figure_}};
    std::vector<Box> boxes(orders_.size());
    for (const auto [y, left, right] :
         find_runs(mask_where(owners_, [](std::uint8_t owner) { return owner != 0; }))) {
      for (int x = left; x < right; ++x) boxes[owners_[x, y]].add(Vec3(x, y, 0));
      std::fill_n(&pieces[0].image[left, y], right - left, Rgba{});
    }
    std::vector<std::size_t> drawn;
    for (std::size_t i = 0; i < anatomy_.chains.size(); ++i) {
      if (!anatomy_.chains[i].copy_of && !boxes[i + 1].empty()) drawn.push_back(i);
    }
    std::vector<CutPiece> limbs(anatomy_.chains.size());
    const auto window_of = [&](std::size_t i) {
      return window_round(boxes[i + 1], whole_flesh(i));
    };
    // Each mending of the body builds on the last, so together they are one task.
    std::vector<std::function<void()>> tasks{[&] {
      for (const std::size_t i : drawn) {
        if (orders_[i + 1] > 0) mend_body(pieces[0].image, i, window_of(i));
      }
    }};
    for (const std::size_t i : drawn) {
      tasks.emplace_back([&, i] { limbs[i] = cut_limb(i, window_of(i), whole_flesh(i)); });
    }
    side_by_side(threads, tasks);
    for (std::size_t i = 0; i < limbs.size(); ++i) {
      const std::optional<std::size_t> original = anatomy_.chains[i].copy_of;
      const auto source = std::ranges::find(pieces, original, &CutPiece::chain);
      if (original && source != pieces.end()) pieces.push_back(shaded_copy(*source, i));
      if (limbs[i].chain) pieces.push_back(std::move(limbs[i]));
    }
    return pieces;
  }

 private:
  /// A far limb may show only as a sliver, but is as thick as the near one.
  [[nodiscard]] Flesh whole_flesh(std::size_t index) const {
    const ChainLayout& limb = anatomy_.chains[index];
    Flesh flesh = limb.flesh;
    const auto mate = std::ranges::find_if(anatomy_.chains, [&](const ChainLayout& other) {
      return other.part == limb.part && other.girdle == limb.girdle && other.side == BodySide::near;
    });
    if (limb.side != BodySide::far || mate == anatomy_.chains.end() ||
        limb.part == BodyPart::wing) {
      return flesh;
    }
    for (std::size_t i = 0; i < flesh.size(); ++i) {
      const float wanted = 0.85F * mate->flesh[i * mate->flesh.size() / flesh.size()].radius;
      const float lack = std::clamp(wanted - flesh[i].radius, 0.0F, flesh[i].radius);
      // What is lacking is all on the hidden side, once the limb is out of the trunk.
      flesh[i].radius += lack * (0.5F + 1.5F * ramp(i, 0, limb.buried + 1));
    }
    return flesh;
  }

  [[nodiscard]] Window window_round(Box box, const Flesh& flesh) const {
    const auto height = static_cast<float>(figure_.height);
    for (const AxisPoint& disc : flesh) box.add({disc.position.x, height - disc.position.y, 0});
    const float margin = 1.1F * radius_at_rank(flesh, 1) + 2 * ink_.width + 6;
    const int left = std::max(static_cast<int>(box.low.x - margin), 0);
    const int top = std::max(static_cast<int>(box.low.y - margin), 0);
    return {{left, top, std::min(static_cast<int>(box.high.x + margin), figure_.width) - left,
             std::min(static_cast<int>(box.high.y + margin), figure_.height) - top},
            Vec2(left, figure_.height - top)};
  }

  [[nodiscard]] CutPiece cut_limb(std::size_t index, const Window& window,
                                  const Flesh& flesh) const {
    const float order = orders_[index + 1];
    const Image drawn = cropped(figure_, window);
    const Owners owners = cropped(owners_, window);
    Image image(window.width, window.height);
    Mask own(window.width, window.height);
    for (std::size_t i = 0; i < own.cells.size(); ++i) {
      own.cells[i] = owners.cells[i] == index + 1 ? 1 : 0;
      if (own.cells[i] != 0) image.cells[i] = drawn.cells[i];
    }
    const Grid<float> depth = window.depths(flesh);
    Mask hidden = grown(own, kUnderlap);
    for (std::size_t i = 0; i < own.cells.size(); ++i) {
      const bool is_covered = drawn.cells[i].a >= kOpaque && orders_[owners.cells[i]] > order;
      hidden.cells[i] = is_covered && (hidden.cells[i] != 0 || depth.cells[i] > 0) ? 1 : 0;
    }
    keep_attached(hidden, own);
    fill_hidden(image, hidden, ink_, crisp_);
    if (order > 0 && anatomy_.chains[index].buried > 0) add_cap(image, index, window, own);
    return {index, std::move(image), window.left, window.top, order};
  }

  /// A limb in front takes a copy of the body round its first joint, fading out, so that it blends
  /// into the body however it turns.
  void add_cap(Image& image, std::size_t index, const Window& window, const Mask& own) const {
    const ChainLayout& limb = anatomy_.chains[index];
    const auto root =
        std::span(limb.flesh).first(index_at(limb.flesh, length_of(limb.flesh) / 2) + 1);
    const Grid<float> depth = window.depths(root);
    const auto shown = std::span(limb.flesh).subspan(limb.buried);
    const Rgba skin = pixel_at(figure_, shown[index_at(shown, 0.5F * shown[0].radius)].position);
    const float reach =
        length_of(std::span(limb.flesh).first(limb.buried + 1)) + limb.flesh[0].radius;
    const Grid<float> away = distance_to(
        own, std::min(static_cast<int>(reach) + 1, std::max(window.width, window.height) / 2));
    for (int y = 0; y < window.height; ++y) {
      for (int x = 0; x < window.width; ++x) {
        const Rgba pixel = figure_[window.left + x, window.top + y];
        if (owners_[window.left + x, window.top + y] != 0 || pixel.a < kOpaque) continue;
        float share = ramp(depth[x, y], 0, 0.08F) * ramp(away[x, y], reach, 0.45F * reach);
        // A collar or a line would be seen twice.
        share *= ramp(colour_gap(pixel, skin), 0.5F, 0.3F);
        if (crisp_) share = std::round(share);
        if (share > 0)
          image[x, y] = {pixel.r, pixel.g, pixel.b, static_cast<std::uint8_t>(255 * share)};
      }
    }
  }

  /// Fills the bite that a limb in front has taken out of the body.
  void mend_body(Image& body, std::size_t index, const Window& window) const {
    Image part = cropped(body, window);
    const Mask left = visible_pixels(part, 128);
    const float radius = 2.2F * radius_at_rank(anatomy_.chains[index].flesh, 0.7F) + 1;
    // A closing: what no disc of that radius can reach from outside is within the body.
    const Mask outside = grown(opposite_of(grown(left, radius)), radius - ink_.width - kUnderlap);
    Mask hidden = grown(left, ink_.width + kUnderlap);
    for (int y = 0; y < window.height; ++y) {
      for (int x = 0; x < window.width; ++x) {
        const int u = window.left + x, v = window.top + y;
        const bool is_covered = owners_[u, v] == index + 1 && figure_[u, v].a >= kOpaque;
        hidden[x, y] = is_covered && (hidden[x, y] || !outside[x, y]) ? 1 : 0;
      }
    }
    keep_attached(hidden, left);
    fill_hidden(part, hidden, ink_, crisp_);
    paste(part, window.left, window.top, body);
  }

  [[nodiscard]] CutPiece shaded_copy(CutPiece piece, std::size_t index) const {
    piece.chain = index;
    piece.order = orders_[index + 1];
    const auto shaded = [](std::uint8_t level) {
      return static_cast<std::uint8_t>(level * kFarShade);
    };
    for (int y = 0; y < piece.image.height; ++y) {
      for (int x = 0; x < piece.image.width; ++x) {
        const int u = piece.left + x, v = piece.top + y;
        Rgba& pixel = piece.image[x, y];
        const bool is_covered = figure_[u, v].a >= kOpaque && orders_[owners_[u, v]] > piece.order;
        pixel =
            is_covered ? Rgba{shaded(pixel.r), shaded(pixel.g), shaded(pixel.b), pixel.a} : Rgba{};
      }
    }
    return piece;
  }

  const Image& figure_;
  const Anatomy& anatomy_;
  bool crisp_;
  Ink ink_;
  std::vector<float> orders_;
  Owners owners_;
};

}  // namespace
}  // namespace autorig

std::vector<CutPiece> cut_pieces(const Image& figure, const Anatomy& anatomy, bool crisp,
                                 int threads) {
  const auto is_cut = [&](const ChainLayout& chain) {
    return autorig::is_cut(chain, anatomy.plan);
  };
  if (std::ranges::none_of(anatomy.chains, is_cut)) return {{.image = figure}};
  std::vector<CutPiece> pieces = autorig::Cutter(figure, anatomy, crisp).cut(threads);
  const auto is_blank = [](const CutPiece& piece) {
    return std::ranges::all_of(piece.image.cells, [](Rgba pixel) { return pixel.a == 0; });
  };
  // Lassos may have left nothing of the body.
  if (is_blank(pieces[0])) return {{.image = figure}};
  std::erase_if(pieces, is_blank);
  return pieces;
}

}  // namespace rigwright
