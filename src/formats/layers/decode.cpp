#include "formats/layers/decode.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/parallel.hpp"

namespace rigwright {

std::vector<Stacked*> all_within(std::vector<Stacked>& stack) {
  std::vector<Stacked*> all;
  for (Stacked& item : stack) all.push_back(&item);
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (Stacked& child : all[i]->children) all.push_back(&child);
  }
  return all;
}

Result<> decode_layers(std::span<Stacked* const> items, const Limits& limits, int threads,
                       const std::function<Result<>(std::size_t)>& decode) {
  for (const Stacked* item : items) RW_TRY(check_name_length(item->name));
  // A batch bounds the memory that is spent before the limit is looked at.
  constexpr std::size_t kBatch = 8;
  std::uint64_t bytes = 0;
  for (std::size_t first = 0; first < items.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, items.size() - first);
    std::array<Result<>, kBatch> outcomes;
    parallel_for(count, threads, [&](std::size_t i) { outcomes[i] = decode(first + i); });
    for (std::size_t i = 0; i < count; ++i) {
      const Stacked& item = *items[first + i];
      RW_TRY(within("layer " + in_quotes(item.name), std::move(outcomes[i])));
      bytes += item.pixels.image.cells.size() * sizeof(Rgba);
      for (const LayerMask& mask : item.masks) bytes += mask.values.cells.size();
      RW_TRY(within("its layers, unpacked", limits.check(&Limits::bytes, bytes)));
    }
  }
  return {};
}

}  // namespace rigwright
