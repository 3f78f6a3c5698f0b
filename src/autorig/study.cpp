#include "autorig/study.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "base/parallel.hpp"
#include "geometry/trace/opacity.hpp"

namespace rigwright::autorig {
namespace {

constexpr float kStudyCells = 224;

/// Each cell's colour is the mean of four samples, weighted by their alpha.
Image sampled_colours(const Image& figure, const medial::Silhouette& shape) {
  Image colours(shape.solid.width, shape.solid.height);
  for (medial::Cell cell = 0; cell < std::ssize(colours.cells); ++cell) {
    if (shape.solid.cells[cell] == 0) continue;
    std::array<int, 4> sum{};
    for (const Vec2 corner : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{1, -1}, Vec2{-1, -1}}) {
      const Vec2 place = shape.position(cell) + corner * (shape.cell_size / 4);
      const int x = std::clamp(static_cast<int>(place.x), 0, figure.width - 1);
      const int y = std::clamp(static_cast<int>(place.y), 0, figure.height - 1);
      const Rgba pixel = figure[x, figure.height - 1 - y];
      sum = {sum[0] + pixel.r * pixel.a, sum[1] + pixel.g * pixel.a, sum[2] + pixel.b * pixel.a,
             sum[3] + pixel.a};
    }
    const auto mean = [&](int total) {
      return static_cast<std::uint8_t>(total / std::max(sum[3], 1));
    };
    colours.cells[cell] = {mean(sum[0]), mean(sum[1]), mean(sum[2]), 255};
  }
  return colours;
}

/// A loop of limbs parts most easily where two colours meet.
Grid<float> toughness_of(const Image& colours) {
  Grid<float> toughness(colours.width, colours.height, 1);
  for (int y = 1; y + 1 < colours.height; ++y) {
    for (int x = 1; x + 1 < colours.width; ++x) {
      const auto gap = [&](int dx, int dy) {
        const Rgba a = colours[x - dx, y - dy], b = colours[x + dx, y + dy];
        return a.a > 0 && b.a > 0 ? colour_gap(a, b) : 0;
      };
      // Limbs lie side by side, while cuffs and hems run across them.
      const float edge = ramp(std::max(gap(1, 0), 0.3F * gap(0, 1)), 0.04F, 0.2F);
      // They hang from above, so a hand parts from a hip before an arm does from its shoulder.
      const float height = 1 - static_cast<float>(y) / static_cast<float>(colours.height);
      toughness[x, y] = (1 - 0.65F * edge) * (0.3F + square(height));
    }
  }
  return toughness;
}

void trace_axis(Study& study) {
  medial::untangle(study.shape, toughness_of(study.colours));
  study.ridges = medial::trace_ridges(
      study.shape, {.reach = 0.028F, .reach_over_radius = 0.14F, .area = 0.0015F});
}

}  // namespace

float Study::area() const {
  return static_cast<float>(std::ranges::count(shape.solid.cells, 1)) * square(shape.cell_size);
}

Rgba Study::colour_at(Vec2 place) const {
  const auto [x, y] = shape.cell_at(place);
  return colours.contains(x, y) ? colours[x, y] : Rgba{};
}

Vec2 Study::walk_out(Vec2 from, Vec2 way, float limit, float thin) const {
  const float step = shape.cell_size;
  float gone = step;
  const auto walk = [&](float most, float depth) {
    while (gone < most && shape.depth_at(from + way * (gone + step)) > depth) gone += step;
  };
  walk(limit, std::max(thin, 1.5F * step));
  walk(std::min(limit, gone + 1.5F * thin), 1.5F * step);
  return from + way * gone;
}

Study Study::with_cells(Mask kept) const {
  Study cut = *this;
  cut.shape.solid = std::move(kept);
  trace_axis(cut);
  return cut;
}

std::optional<Study> study_figure(const Image& figure, int threads) {
  std::optional<medial::Silhouette> shape =
      medial::sample_silhouette(solid_pixels(figure), kStudyCells);
  if (!shape) return std::nullopt;
  Study study{.drawn = shape->solid, .shape = *std::move(shape)};
  study.colours = sampled_colours(figure, study.shape);
  const Box bounds = study.shape.bounds;
  const auto read_colours = [&] {
    study.ink = find_ink(study.colours);
    study.eyes = find_eyes(figure, bounds);
  };
  side_by_side(threads, {[&] { trace_axis(study); }, read_colours});
  return study;
}

}  // namespace rigwright::autorig
