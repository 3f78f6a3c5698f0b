#include "formats/gif/dither.hpp"

#include <algorithm>
#include <array>

#include "formats/gif/bayer.hpp"

namespace rigwright::gif {

Dither::Dither(Palette palette) : palette_(std::move(palette)), cells_(kCells) {}

std::uint8_t Dither::partner(Rgb colour, std::uint8_t near) const {
  constexpr std::size_t kPartners = 12;
  // An error of about one level in each channel cannot be seen, and dither would swell the file.
  constexpr int kUnseen = 12;
  // What the pattern's own variance costs, beside the error of its mean.
  constexpr float kGrain = 0.08F;
  // Entries further apart than 40 levels would show as speckle.
  constexpr int kFurthest = 9 * 40 * 40;

  const std::span<const Rgb> entries = palette_.colours();
  const int error = squared_distance(colour, entries[near]);
  if (error <= kUnseen) return near;
  const auto others = palette_.neighbours_of(near);
  std::uint8_t best = near;
  float least = error;
  for (const Palette::Neighbour far : others.first(std::min(kPartners, others.size()))) {
    if (far.distance > kFurthest) break;
    const int along = product_about(entries[near], colour, entries[far.entry]);
    if (along <= 0) continue;
    const float share = static_cast<float>(along) / far.distance;
    const float cost = error - share * along + kGrain * share * (1 - share) * far.distance;
    if (cost < least) {
      least = cost;
      best = far.entry;
    }
  }
  return best;
}

Dither::Cell Dither::cell_about(Rgb colour) {
  constexpr int kRemote = 9 * 3 * 3;
  std::atomic<Cell>& stored = cells_[cell_of(colour)];
  Cell cell = stored.load(std::memory_order_relaxed);
  if (cell.is_known) return cell;
  const Rgb centre = (colour & 0xFCFCFC) | 0x020202;
  const std::uint8_t near = palette_.nearest(centre, 0);
  cell = {.near = near,
          .far = partner(centre, near),
          .is_known = true,
          .is_remote = squared_distance(centre, palette_.colours()[near]) > kRemote};
  stored.store(cell, std::memory_order_relaxed);
  return cell;
}

Dither::Mix Dither::mix_for(Rgb colour) {
  const Cell cell = cell_about(colour);
  const std::uint8_t near = cell.is_remote ? cell.near : palette_.nearest(colour, cell.near);
  const std::uint8_t far = cell.is_remote ? cell.far : partner(colour, near);
  const Rgb from = palette_.colours()[near], to = palette_.colours()[far];
  const int share = 64 * product_about(from, colour, to) / std::max(squared_distance(from, to), 1);
  return {colour, near, far, static_cast<std::uint8_t>(std::clamp(share, 0, 64))};
}

Grid<std::uint8_t> Dither::index(std::span<const Run> runs, int width, int height) {
  constexpr int kCacheBits = 13;
  std::vector<Mix> cache(1U << kCacheBits);
  Grid<std::uint8_t> indices(width, height, kClearIndex);
  int x = 0, y = 0;
  for (const Run run : runs) {
    const int end = x + run.length;
    if (run.clear == 0) {
      const Rgb colour = run.colour;
      Mix& mix = cache[(colour * 0x9E3779B1U) >> (32 - kCacheBits)];
      if (mix.colour != colour) mix = mix_for(colour);
      for (; x < end; ++x) indices[x, y] = kBayer[y & 7][x & 7] < mix.share ? mix.far : mix.near;
    }
    x = end == width ? 0 : end;
    y += end == width ? 1 : 0;
  }
  return indices;
}

}  // namespace rigwright::gif
