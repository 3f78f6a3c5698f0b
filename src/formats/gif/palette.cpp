#include "formats/gif/palette.hpp"

#include <array>
#include <numeric>
#include <tuple>

namespace rigwright::gif {
namespace {

/// A stable radix sort, since no squared distance has more than 21 bits.
void sort_by_distance(std::vector<Palette::Neighbour>& list) {
  constexpr int kBits = 7, kDigits = 1 << kBits;
  std::vector<Palette::Neighbour> sorted(list.size());
  for (const int shift : {0, kBits, 2 * kBits}) {
    const auto digit = [shift](Palette::Neighbour each) {
      return each.distance >> shift & (kDigits - 1);
    };
    std::array<int, kDigits> places{};
    for (const Palette::Neighbour each : list) ++places[digit(each)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    for (const Palette::Neighbour each : list) sorted[places[digit(each)]++] = each;
    list.swap(sorted);
  }
}

}  // namespace

Palette::Palette(std::vector<Rgb> colours) : colours_(std::move(colours)) {
  neighbours_.reserve(colours_.size() * colours_.size());
  std::vector<Neighbour> others;
  for (std::size_t from = 0; from < colours_.size(); ++from) {
    others.resize(colours_.size() - 1);
    for (std::size_t i = 0; i < others.size(); ++i) {
      const std::size_t to = i < from ? i : i + 1;
      others[i] = {squared_distance(colours_[from], colours_[to]), static_cast<std::uint8_t>(to)};
    }
    sort_by_distance(others);
    neighbours_.insert(neighbours_.end(), others.begin(), others.end());
  }
}

std::span<const Palette::Neighbour> Palette::neighbours_of(std::uint8_t entry) const {
  const std::size_t others = colours_.size() - 1;
  return std::span(neighbours_).subspan(entry * others, others);
}

std::uint8_t Palette::nearest(Rgb colour, std::uint8_t guess) const {
  int least = squared_distance(colour, colours_[guess]);
  for (bool moved = true; moved;) {
    moved = false;
    for (const Neighbour other : neighbours_of(guess)) {
      // By the triangle inequality, nothing twice as far from the guess as the colour is can win.
      if (other.distance > 4 * least) break;
      const int distance = squared_distance(colour, colours_[other.entry]);
      moved = std::tie(distance, other.entry) < std::tie(least, guess);
      if (moved) {
        least = distance;
        guess = other.entry;
        break;
      }
    }
  }
  return guess;
}

}  // namespace rigwright::gif
