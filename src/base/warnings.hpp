#pragma once

#include <string_view>

#include "base/result.hpp"

namespace rigwright {

/// Appends `notes`, each starting with the place that it came from, as `within` does for a failure.
inline void warn_within(std::string_view place, const Warnings& notes, Warnings& warnings) {
  for (const std::string& note : notes) warnings.push_back(text("{}: {}", place, note));
}

}  // namespace rigwright
