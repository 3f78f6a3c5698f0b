#pragma once

#include <limits>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace rigwright {

/// A struct lists its members once, in `static constexpr auto fields()`, and the file format, its
/// schema, the commands' arguments, validation and the reference pages are all made from that list.
/// An enum names its values, in order, with a `constexpr auto names_of(Enum)` beside it.
template <class Owner, class T>
struct Field {
  using Type = T;

  std::string_view name;
  T Owner::* member;
  std::string_view help;
  /// Bounds on the member's numbers.
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  /// Whether a file or a command must give it. Otherwise it keeps its default.
  bool is_required = false;

  [[nodiscard]] constexpr Field at_least(double least) const { return between(least, high); }
  [[nodiscard]] constexpr Field between(double least, double most) const {
    return {name, member, help, least, most, is_required};
  }
  [[nodiscard]] constexpr Field required() const { return {name, member, help, low, high, true}; }
};

template <class Owner, class T>
[[nodiscard]] constexpr Field<Owner, T> field(std::string_view name, T Owner::* member,
                                              std::string_view help) {
  return {name, member, help};
}

template <class T>
concept Described = requires { T::fields(); };

/// Calls `visit(field)` for each field of `T`, in order.
template <Described T, class Visit>
constexpr void for_each_field(const Visit& visit) {
  std::apply([&](const auto&... each) { (visit(each), ...); }, T::fields());
}

/// What files, scripts and messages call a value of an enum that has a `names_of`.
template <class Enum>
  requires std::is_enum_v<Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return names_of(value)[std::to_underlying(value)];
}

}  // namespace rigwright
