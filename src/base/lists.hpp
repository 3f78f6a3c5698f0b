#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace rigwright {

/// The index of `item`, which is appended if the list lacks it.
template <class T>
std::uint32_t find_or_add(std::vector<T>& list, const T& item) {
  const auto index = static_cast<std::uint32_t>(std::ranges::find(list, item) - list.begin());
  if (index == list.size()) list.push_back(item);
  return index;
}

/// Into rising order, with each value once.
template <class T>
void sort_unique(std::vector<T>& list) {
  std::ranges::sort(list);
  list.erase(std::ranges::unique(list).begin(), list.end());
}

/// The value that a share of the `values` lie below; 0 if there are none.
[[nodiscard]] inline float quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto at = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::ranges::nth_element(values, at);
  return *at;
}

}  // namespace rigwright
