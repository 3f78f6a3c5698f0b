#include "support/property.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace rigwright {

// The public `rc::check` takes its seed and count only from the environment, once for a program.
void for_all(const std::function<void()>& property, int cases) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, parameters);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  ADD_FAILURE() << report.str();
}

int any_int(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

float any_float(float low, float high) {
  constexpr int kSteps = 1 << 20;
  return lerp(low, high, static_cast<float>(any_int(0, kSteps)) / kSteps);
}

Vec2 any_vec2(float reach) { return {any_float(-reach, reach), any_float(-reach, reach)}; }

Vec3 any_vec3(float reach) {
  return {any_float(-reach, reach), any_float(-reach, reach), any_float(-reach, reach)};
}

Quat any_rotation() {
  const Vec3 v = any_vec3(1);
  return normalized(Quat{v.x, v.y, v.z, any_float(-1, 1)});
}

Transform any_transform(bool flat) {
  const auto stretch = [] {
    const float size = any_float(0.5F, 2);
    return any_int(0, 3) == 3 ? -size : size;
  };
  if (!flat)
    return {any_vec3(50), any_rotation(), {stretch(), stretch(), stretch()}, any_vec3(0.5F)};
  return {xyz(any_vec2(50)),
          about_z(any_float(-kPi, kPi)),
          {stretch(), stretch(), 1},
          {any_float(-0.5F, 0.5F), 0, 0}};
}

}  // namespace rigwright
