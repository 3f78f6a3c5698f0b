#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rigwright {

enum class IkSolver : std::uint8_t {
  automatic,
  two_bone,
  aim,
  fabrik,
  ccd,
  transpose,
  pseudoinverse,
  damped,
};

constexpr auto names_of(IkSolver /*unused*/) {
  return std::to_array<std::string_view>(
      {"auto", "two_bone", "aim", "fabrik", "ccd", "transpose", "pseudoinverse", "damped"});
}

}  // namespace rigwright
