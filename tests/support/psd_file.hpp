#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "formats/layers/layered_art.hpp"
#include "formats/zip/adler.hpp"
#include "formats/zip/deflate.hpp"

// Writes Photoshop documents for tests, by Adobe's Photoshop File Formats Specification.
namespace rigwright {

/// A zlib stream (RFC 1950).
inline Bytes zlib_deflated(ByteView bytes) {
  Bytes packed = deflated(bytes);
  packed.insert(packed.begin(), {0x78, 0x9C});
  Adler32 sum;
  for (const std::uint8_t byte : bytes) sum.add(byte);
  for (const std::uint8_t byte : sum.stored()) packed.push_back(byte);
  return packed;
}

struct PsdLayer {
  enum class Kind : std::uint8_t { pixels, group = 1, group_start = 3 };

  std::u16string name;
  Patch pixels;
  bool visible = true;
  std::uint8_t opacity = 255;
  std::string blend = "norm";
  bool clipped = false;
  /// Its red is the mask, which hides all outside it.
  std::optional<Patch> mask;
  /// A group is a `group_start`, its layers, and then the `group` itself.
  Kind kind = Kind::pixels;
  /// Further blocks: keys and contents.
  std::vector<std::pair<std::string, std::string>> blocks;
  /// The mask's flags, and its parameters or its padding.
  std::string mask_flags = std::string(3, '\0');
};

struct PsdFile {
  enum class Packing : std::uint8_t { raw, runs, zip, zip_with_prediction };

  int width = 0;
  int height = 0;
  /// From the bottom up.
  std::vector<PsdLayer> layers;
  int bits = 8;
  Packing packing = Packing::runs;
  bool large = false;
  /// 1 is grey, which is taken from red.
  int mode = 3;

  /// Its merged picture is a plain grey of 128.
  [[nodiscard]] Bytes bytes() const {
    Bytes out, info, pixels, section;
    put(out, "8BPS");
    put(out, large ? 2 : 1, 2);
    put(out, 0, 6);
    put(out, colours(), 2);
    put(out, height, 4);
    put(out, width, 4);
    put(out, bits, 2);
    put(out, mode, 2);
    put(out, 0, 8);
    put(info, layers.size(), 2);
    for (const PsdLayer& layer : layers) put_record(info, pixels, layer);
    put(info, chars_of(pixels));
    put_block(section, bits == 8 ? info : Bytes{}, length_width());
    put(section, 0, 4);
    if (bits != 8) {
      put(section, bits == 16 ? "8BIMLr16" : "8BIMLr32");
      put_block(section, info, length_width());
    }
    put_block(out, section, length_width());
    put(out, chars_of(channel(Image(width, height * colours(), {128, 128, 128, 255}), 0)));
    return out;
  }

  [[nodiscard]] int colours() const { return mode == 1 ? 1 : 3; }
  [[nodiscard]] int length_width() const { return large ? 8 : 4; }

  static void put(Bytes& out, std::string_view chars) {
    out.insert(out.end(), chars.begin(), chars.end());
  }
  static void put(Bytes& out, std::uint64_t value, int size) {
    while (size-- > 0) out.push_back(static_cast<std::uint8_t>(value >> (8 * size)));
  }
  static void put_block(Bytes& out, const Bytes& contents, int size) {
    put(out, contents.size(), size);
    put(out, chars_of(contents));
  }
  static void put_box(Bytes& out, const PixelBox& box) {
    for (const int side : {box.top, box.left, box.top + box.height, box.left + box.width}) {
      put(out, side, 4);
    }
  }

  [[nodiscard]] Bytes row(const Image& image, int y, int id) const {
    const bool predicts = packing == Packing::zip_with_prediction;
    Bytes out;
    std::uint32_t last = 0;
    for (int x = 0; x < image.width; ++x) {
      const Rgba p = image[x, y];
      const std::uint32_t byte = id == -1 ? p.a : id == 1 ? p.g : id == 2 ? p.b : p.r;
      float level = byte / 255.0F;
      if (bits == 32 && id >= 0) {
        level = level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
      }
      const std::uint32_t sample = bits == 32 ? std::bit_cast<std::uint32_t>(level) : byte * 257;
      put(out, predicts && bits < 32 ? sample - last : sample, bits / 8);
      last = sample;
    }
    if (!predicts || bits < 32) return out;
    Bytes split(out.size());
    for (std::size_t i = 0; i < out.size(); ++i) split[i % 4 * image.width + i / 4] = out[i];
    for (std::size_t i = split.size(); i-- > 1;) split[i] -= split[i - 1];
    return split;
  }

  [[nodiscard]] Bytes channel(const Image& image, int id) const {
    Bytes out, rows;
    put(out, static_cast<int>(packing), 2);
    for (int y = 0; y < image.height; ++y) {
      const Bytes samples = row(image, y, id);
      const std::size_t before = rows.size();
      for (std::size_t at = 0; at < samples.size(); at += 4) {
        const ByteView part =
            ByteView(samples).subspan(at, std::min<std::size_t>(4, samples.size() - at));
        const bool repeats = packing == Packing::runs && part.size() > 1 &&
                             std::ranges::equal(part.first(part.size() - 1), part.subspan(1));
        if (packing == Packing::runs) put(rows, repeats ? 1 - part.size() : part.size() - 1, 1);
        put(rows, chars_of(repeats ? part.first(1) : part));
      }
      if (packing == Packing::runs) put(out, rows.size() - before, length_width() / 2);
    }
    put(out, chars_of(packing >= Packing::zip ? zlib_deflated(rows) : rows));
    return out;
  }

  void put_record(Bytes& info, Bytes& pixels, const PsdLayer& layer) const {
    put_box(info, layer.pixels.box());
    put(info, colours() + (layer.mask ? 2 : 1), 2);
    for (int id = layer.mask ? -2 : -1; id < colours(); ++id) {
      const Bytes data = channel(id == -2 ? layer.mask->image : layer.pixels.image, id);
      put(info, id, 2);
      put(info, data.size(), length_width());
      put(pixels, chars_of(data));
    }
    put(info, "8BIM" + layer.blend);
    put(info, layer.opacity, 1);
    put(info, layer.clipped ? 1 : 0, 1);
    put(info, layer.visible ? 0 : 0x0200, 2);

    Bytes extra, mask, name, kind;
    if (layer.mask) put_box(mask, layer.mask->box());
    if (layer.mask) put(mask, '\0' + layer.mask_flags);
    put_block(extra, mask, 4);
    put(extra, 0, 8);  // no blending ranges, and an empty short name
    put(name, layer.name.size(), 4);
    for (const char16_t unit : layer.name) put(name, unit, 2);
    put(kind, static_cast<int>(layer.kind), 4);
    auto blocks = layer.blocks;
    blocks.emplace_back("luni", chars_of(name));
    blocks.emplace_back("lsct", chars_of(kind));
    for (const auto& [key, contents] : blocks) {
      put(extra, "8BIM" + key);
      put_block(extra, Bytes(contents.begin(), contents.end()), 4);
    }
    put_block(info, extra, 4);
  }
};

}  // namespace rigwright
