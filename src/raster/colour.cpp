#include "raster/colour.hpp"

#include "math/srgb.hpp"

namespace rigwright::raster {

const SrgbCurve& SrgbCurve::get() {
  static const SrgbCurve kCurve;
  return kCurve;
}

SrgbCurve::SrgbCurve() {
  for (std::size_t i = 0; i < linear_.size(); ++i) {
    const double x = static_cast<double>(i) / (linear_.size() - 1);
    linear_[i] = static_cast<float>(linear_from_srgb(x));
  }
  for (std::size_t i = 0; i < srgb_.size(); ++i) {
    const double x = static_cast<double>(i) / (srgb_.size() - 1);
    srgb_[i] = static_cast<float>(srgb_from_linear(x));
  }
}

}  // namespace rigwright::raster
