#include "base/limits.hpp"

namespace rigwright {

Result<> Limits::check(std::uint64_t Limits::* limit, std::uint64_t count) const {
  if (count <= this->*limit) return {};
  std::string_view name;
  for_each_field<Limits>([&](const auto& each) {
    if (each.member == limit) name = each.name;
  });
  return fail(
      "{0} {1} is over the limit of {2}; use fewer{3} --limit {1}={0}", count, name, this->*limit,
      is_fixed ? ": it is fixed here, and only the command line takes" : ", or raise it with");
}

Result<> check_depth(std::size_t depth) {
  if (depth <= kDeepest) return {};
  return fail("nested more than {} deep, which is the fixed limit on depth; nest it less",
              kDeepest);
}

Result<> check_name_length(std::string_view name) {
  constexpr std::size_t kLongestName = 1000;
  if (name.size() <= kLongestName) return {};
  return fail("the name {} has {} bytes, over the fixed limit of {}; shorten it", in_quotes(name),
              name.size(), kLongestName);
}

std::uint64_t count_product(std::uint64_t a, std::uint64_t b) {
  std::uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

}  // namespace rigwright
