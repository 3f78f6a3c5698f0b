#pragma once

#include <cmath>
#include <optional>
#include <type_traits>

#include "base/fields.hpp"
#include "base/result.hpp"
#include "math/vec.hpp"

namespace rigwright {

/// Holds each number and vector among the fields of `settings` to its bounds.
template <Described T>
[[nodiscard]] Result<> check_bounds(const T& settings) {
  Result<> result;
  for_each_field<T>([&](const auto& field) {
    const auto check = [&](double number) {
      if (!result || (std::isfinite(number) && number >= field.low && number <= field.high)) return;
      result = fail("{} is {}; use a finite number from {} to {}", field.name, number, field.low,
                    field.high);
    };
    const auto& value = settings.*field.member;
    using Member = std::remove_cvref_t<decltype(value)>;
    if constexpr (std::is_arithmetic_v<Member>) {
      check(value);
    } else if constexpr (std::is_same_v<Member, std::optional<float>>) {
      if (value) check(*value);
    } else if constexpr (std::is_same_v<Member, Vec2>) {
      for (const float number : {value.x, value.y}) check(number);
    } else if constexpr (std::is_same_v<Member, Vec3>) {
      for (const float number : {value.x, value.y, value.z}) check(number);
    }
  });
  return result;
}

}  // namespace rigwright
