#include "formats/gif/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::gif {
namespace {

struct Swatch {
  Rgb colour = 0;
  double weight = 0;
  const Histogram::Bin* bin = nullptr;
  std::uint8_t cluster = 0;
};

Rgb rounded_mean(const auto& sums, double weight) {
  Rgb colour = 0;
  for (int i = 0; i < 3; ++i) colour |= static_cast<Rgb>(std::lround(sums[i] / weight)) << (8 * i);
  return colour;
}

struct Moments {
  double weight = 0;
  std::array<double, 3> sums{};
  std::array<double, 3> squares{};

  void add(const Swatch& swatch) {
    weight += swatch.weight;
    for (int i = 0; i < 3; ++i) {
      const double level = channel(swatch.colour, i);
      sums[i] += swatch.weight * level;
      squares[i] += swatch.weight * level * level;
    }
  }
  [[nodiscard]] double error(int i) const {
    return kChannelWeights[i] * (squares[i] - sums[i] * sums[i] / weight);
  }
};

struct Cluster {
  std::span<Swatch> swatches;
  Moments moments;
  int widest = 0;

  explicit Cluster(std::span<Swatch> members) : swatches(members) {
    for (const Swatch& swatch : swatches) moments.add(swatch);
    for (int i = 1; i < 3; ++i) {
      if (moments.error(i) > moments.error(widest)) widest = i;
    }
  }
  [[nodiscard]] double error() const { return swatches.size() > 1 ? moments.error(widest) : -1; }
};

/// Halves the cluster with the most error, at its mean, until the palette is full.
std::vector<Rgb> split_by_variance(std::span<Swatch> swatches) {
  std::vector<Cluster> clusters{Cluster(swatches)};
  while (clusters.size() < kClearIndex) {
    Cluster& worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
    if (worst.error() < 0) break;
    const double mean = worst.moments.sums[worst.widest] / worst.moments.weight;
    const auto above = std::ranges::stable_partition(worst.swatches, [&](const Swatch& swatch) {
      return channel(swatch.colour, worst.widest) <= mean;
    });
    const std::span<Swatch> all = worst.swatches;
    worst = Cluster(all.first(all.size() - above.size()));
    clusters.emplace_back(all.last(above.size()));
  }
  std::vector<Rgb> centres;
  for (const Cluster& cluster : clusters) {
    for (Swatch& swatch : cluster.swatches) swatch.cluster = centres.size();
    centres.push_back(rounded_mean(cluster.moments.sums, cluster.moments.weight));
  }
  return centres;
}

void move_to_means(std::vector<Rgb>& centres, std::span<Swatch> swatches) {
  const Palette palette(centres);
  std::vector<Moments> members(centres.size());
  for (Swatch& swatch : swatches) {
    swatch.cluster = palette.nearest(swatch.colour, swatch.cluster);
    members[swatch.cluster].add(swatch);
  }
  for (std::size_t i = 0; i < centres.size(); ++i) {
    if (members[i].weight > 0) centres[i] = rounded_mean(members[i].sums, members[i].weight);
  }
}

/// Gives a cluster the exact colour that at least a third of its pixels have, if one does.
void snap_to_fills(std::vector<Rgb>& centres, std::span<const Swatch> swatches) {
  std::vector<std::uint64_t> pixels(centres.size());
  for (const Swatch& swatch : swatches) pixels[swatch.cluster] += swatch.bin->pixels;
  std::vector<std::uint64_t> best(centres.size());
  for (const Swatch& swatch : swatches) {
    const std::uint64_t lead = swatch.bin->lead;
    if (3 * lead < pixels[swatch.cluster] || lead <= best[swatch.cluster]) continue;
    best[swatch.cluster] = lead;
    centres[swatch.cluster] = swatch.bin->commonest;
  }
}

}  // namespace

void Histogram::add(std::span<const Run> frame) {
  for (const Run run : frame) {
    if (run.clear != 0) continue;
    const Rgb colour = run.colour;
    const std::uint64_t length = run.length;
    if (distinct_.size() <= kClearIndex) {
      const auto place = std::ranges::lower_bound(distinct_, colour);
      if (place == distinct_.end() || *place != colour) distinct_.insert(place, colour);
    }
    std::uint32_t& slot = slots_[cell_of(colour)];
    if (slot == 0) {
      bins_.emplace_back();
      slot = bins_.size();
    }
    Bin& bin = bins_[slot - 1];
    bin.pixels += length;
    for (int i = 0; i < 3; ++i) bin.sums[i] += length * channel(colour, i);
    if (bin.commonest == colour) {
      bin.lead += length;
    } else if (bin.lead >= length) {
      bin.lead -= length;
    } else {
      bin.commonest = colour;
      bin.lead = length - bin.lead;
    }
  }
}

Palette Histogram::palette() const {
  if (distinct_.size() <= kClearIndex) return Palette(distinct_);
  std::vector<Swatch> swatches;
  swatches.reserve(bins_.size());
  for (const Bin& bin : bins_) {
    // Less than in proportion to area, so that a small bright eye is not lost to a large body.
    swatches.push_back({rounded_mean(bin.sums, bin.pixels), std::pow(bin.pixels, 0.7), &bin});
  }
  std::vector<Rgb> centres = split_by_variance(swatches);
  for (int round = 0; round < 6; ++round) move_to_means(centres, swatches);
  snap_to_fills(centres, swatches);
  return Palette(std::move(centres));
}

}  // namespace rigwright::gif
