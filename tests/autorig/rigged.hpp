#pragma once

#include "autorig/autorig.hpp"
#include "base/files.hpp"
#include "formats/image/image.hpp"
#include "geometry/medial/sketch.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {

inline constexpr Rgba kFur{220, 170, 140, 255};

inline Document rigged(Image image) {
  return must(rig_picture(std::move(image), {.name = "art", .file = Bytes{1, 2, 3}}));
}

/// One pixel to a unit of the sketch.
inline Document rigged(const Sketch& sketch) { return rigged(inked(sketch, 100, kFur)); }

/// A dark dot, three pixels square, on a picture with one pixel to a unit.
inline Image with_eye(Image image, Vec2 place) {
  const auto x = static_cast<int>(place.x), y = image.height - static_cast<int>(place.y);
  for (int i = 0; i < 9; ++i) image[x - 1 + i % 3, y - 1 + i / 3] = {0, 0, 0, 255};
  return image;
}

inline Image dog_picture() { return with_eye(inked(dog_sketch(), 100, kFur), {86, 79}); }

inline Image example_art(std::string_view name) {
  return must(decode_image(must(read_file(source_path("examples/art") / text("{}.png", name)))));
}

/// Where a node is at rest. A name that the rig lacks ends the test.
inline Vec2 place_of(const Document& document, std::string_view name) {
  const Node* node = document.find(name);
  if (node == nullptr) throw std::runtime_error(text("no node named {}", name));
  return xy(document.rest_world(node->id).origin);
}

inline const Mesh& skin_of(const Document& document) { return *document.find("skin")->as<Mesh>(); }

}  // namespace rigwright
