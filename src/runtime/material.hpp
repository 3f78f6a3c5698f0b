#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/blend.hpp"
#include "base/fields.hpp"
#include "math/matrix.hpp"

namespace rigwright {

enum class AlphaMode : std::uint8_t { blend, opaque, mask };
constexpr auto names_of(AlphaMode /*unused*/) {
  return std::to_array<std::string_view>({"blend", "opaque", "mask"});
}

enum class Filter : std::uint8_t { smooth, nearest };
constexpr auto names_of(Filter /*unused*/) {
  return std::to_array<std::string_view>({"smooth", "nearest"});
}

/// What lies past a picture's edge. `clear` is nothing, which gives 2D art a soft border.
enum class Wrap : std::uint8_t { clear, clamp, repeat, mirror };
constexpr auto names_of(Wrap /*unused*/) {
  return std::to_array<std::string_view>({"clear", "clamp", "repeat", "mirror"});
}

/// How a primitive is drawn. The defaults suit 2D art.
struct Material {
  std::string name;
  std::optional<std::uint32_t> picture;
  Vec4 colour{1, 1, 1, 1};
  Filter filter = Filter::smooth;
  Wrap wrap_u = Wrap::clear;
  Wrap wrap_v = Wrap::clear;
  Vec2 uv_offset;
  float uv_rotate = 0;
  Vec2 uv_scale{1, 1};
  AlphaMode alpha = AlphaMode::blend;
  float cutoff = 0.5F;
  BlendMode blend = BlendMode::normal;
  bool lit = false;
  bool double_sided = true;
  std::string gltf;

  friend bool operator==(const Material&, const Material&) = default;
  static constexpr auto fields() {
    using M = Material;
    return std::tuple{
        field("name", &M::name, "A label, which need not be unique."),
        field("picture", &M::picture, "The index of its picture. Without one it is a flat colour."),
        field("colour", &M::colour, "Multiplies the picture: linear red, green, blue and alpha."),
        field("filter", &M::filter, "`nearest` keeps pixel art crisp."),
        field("wrap_u", &M::wrap_u, "What lies past the picture's left and right edges."),
        field("wrap_v", &M::wrap_v, "What lies past its top and bottom edges."),
        field("uv_offset", &M::uv_offset, "Shifts texture coordinates, after turning and scaling."),
        field("uv_rotate", &M::uv_rotate, "Turns texture coordinates, as glTF does, in degrees."),
        field("uv_scale", &M::uv_scale, "Scales texture coordinates."),
        field("alpha", &M::alpha, "Whether alpha blends, is ignored, or cuts at `cutoff`."),
        field("cutoff", &M::cutoff, "The alpha under which `mask` draws nothing."),
        field("blend", &M::blend, "How it meets what lies behind it, if its alpha blends."),
        field("lit", &M::lit, "Whether light shades it."),
        field("double_sided", &M::double_sided, "Whether its back is drawn."),
        field("gltf", &M::gltf, "The rest of an imported material, as JSON text, for export.")};
  }
};

/// What a material does to texture coordinates, as `KHR_texture_transform` defines it.
[[nodiscard]] inline Affine uv_transform(const Material& material) {
  const Vec2 turn = direction(radians(material.uv_rotate));
  return {{Vec3{turn.x, -turn.y, 0} * material.uv_scale.x,
           Vec3{turn.y, turn.x, 0} * material.uv_scale.y},
          xyz(material.uv_offset)};
}

}  // namespace rigwright
