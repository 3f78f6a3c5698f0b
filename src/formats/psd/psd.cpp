// The layout is that of Adobe's Photoshop File Formats Specification.
#include "formats/psd/psd.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "formats/layers/decode.hpp"
#include "formats/layers/patch.hpp"
#include "formats/psd/cursor.hpp"
#include "formats/psd/records.hpp"

namespace rigwright {
namespace psd {
namespace {

using Plane = Grid<std::uint8_t>;

struct Header {
  Format format;
  PixelBox canvas;
  int channels = 0;
};

Result<int> colours_of_mode(std::uint64_t mode) {
  constexpr std::uint64_t kGrey = 1, kRgb = 3;
  constexpr auto kModes = std::to_array<std::string_view>(
      {"bitmap", "", "indexed", "", "CMYK", "", "", "multichannel", "duotone", "Lab"});
  if (mode == kGrey || mode == kRgb) return static_cast<int>(mode);
  if (mode >= kModes.size() || kModes[mode].empty()) return damaged();
  return fail(
      "its colour mode is {}, which Rigwright does not read; convert it to RGB (in Photoshop: "
      "Image > Mode > RGB Color, without merging) and save it again",
      kModes[mode]);
}

Result<Header> read_header(Cursor& in, const Limits& limits) {
  constexpr std::uint64_t kLongestSide = 300'000, kMostChannels = 56;
  const bool is_signed = in.key() == "8BPS";
  const std::uint64_t version = in.number(2);
  in.take(6);
  const std::uint64_t channels = in.number(2), height = in.number(4), width = in.number(4);
  const std::uint64_t bits = in.number(2), mode = in.number(2);
  if (in.overran() || !is_signed || (version != 1 && version != 2)) return damaged();
  RW_ASSIGN(const int colours, colours_of_mode(mode));
  RW_TRY(limits.check(&Limits::pixels, width * height));
  if ((bits != 8 && bits != 16 && bits != 32) || std::cmp_less(channels, colours) ||
      channels > kMostChannels || width * height == 0 || std::max(width, height) > kLongestSide) {
    return damaged();
  }
  RW_TRY(within("its merged picture, unpacked",
                limits.check(&Limits::bytes, width * height * channels * (bits / 8))));
  return Header{{version == 2, static_cast<int>(bits / 8), colours},
                {0, 0, static_cast<int>(width), static_cast<int>(height)},
                static_cast<int>(channels)};
}

/// Deeper documents keep their layers in a block after the place for those of 8 bits.
Result<ByteView> find_layer_info(Cursor in, const Format& format) {
  if (in.rest().empty()) return ByteView{};
  ByteView info = in.block(format.length_width());
  if (in.overran()) return damaged();
  in.block(4);
  for_each_block(in.rest(), format, [&](std::string_view key, ByteView contents) {
    if (key == "Lr16" || key == "Lr32" || key == "Layr") info = contents;
  });
  return info;
}

/// Unpacks only what lies on the canvas and is not clear, as layers may each be canvas-sized.
class Unpacker {
 public:
  Unpacker(const Header& header, const Limits& limits) : header_(header), limits_(limits) {}

  Result<> unpack(const Record& record, Stacked& item) const {
    for (const MaskRecord& mask : record.masks) RW_TRY(add_mask(record, mask, item));
    const PixelBox seen = overlap(item.stored, header_.canvas);
    if (seen.width == 0 || item.is_group) return {};

    PixelBox kept = seen;
    Plane alpha;
    if (const ByteView data = record.channel(kAlphaChannel); !data.empty()) {
      RW_ASSIGN(alpha, plane(data, item.stored, seen, false));
      kept =
          bounds_where(seen, [&](int x, int y) { return alpha[x - seen.left, y - seen.top] != 0; });
    }
    if (kept.width == 0) return {};
    std::array<Plane, 3> colours;
    for (int c = 0; c < header_.format.colours; ++c) {
      RW_ASSIGN(colours[c], plane(record.channel(c), item.stored, kept, true));
    }
    item.pixels = {kept.left, kept.top, joined(colours)};
    if (alpha.cells.empty()) return {};
    for_each_pixel(kept, [&](int x, int y) {
      Rgba& pixel = item.pixels.image[x - kept.left, y - kept.top];
      pixel.a = alpha[x - seen.left, y - seen.top];
      if (pixel.a == 0) pixel = {};
    });
    return {};
  }

  /// Further channels of a document without layers are selections, and not its alpha.
  Result<Image> merged_picture(const Rows& rows) const {
    std::array<Plane, 3> colours;
    for (int c = 0; c < header_.format.colours; ++c) {
      PixelBox part = header_.canvas;
      part.top = c * part.height;
      std::optional<Plane> values = rows.read(part, true);
      if (!values) return damaged();
      colours[c] = *std::move(values);
    }
    return joined(colours);
  }

 private:
  Result<Plane> plane(ByteView data, const PixelBox& stored, PixelBox part, bool is_colour) const {
    RW_TRY(limits_.check(&Limits::pixels, std::uint64_t{1} * stored.width * stored.height));
    part.left -= stored.left;
    part.top -= stored.top;
    const std::optional<Rows> rows = Rows::open(data, header_.format, stored.width, stored.height);
    std::optional<Plane> values = rows ? rows->read(part, is_colour) : std::nullopt;
    if (!values) return damaged();
    return *std::move(values);
  }

  [[nodiscard]] Image joined(const std::array<Plane, 3>& colours) const {
    const int step = header_.format.colours / 3;
    Image image(colours[0].width, colours[0].height);
    for (std::size_t i = 0; i < image.cells.size(); ++i) {
      image.cells[i] = {colours[0].cells[i], colours[step].cells[i], colours[2 * step].cells[i],
                        255};
    }
    return image;
  }

  Result<> add_mask(const Record& record, const MaskRecord& stored, Stacked& item) const {
    const ByteView data = record.channel(stored.channel);
    if (data.empty()) return {};
    const PixelBox seen = overlap(stored.box, header_.canvas);
    LayerMask mask{.left = seen.left, .top = seen.top, .outside = stored.outside};
    if (seen.width > 0) {
      RW_ASSIGN(mask.values, plane(data, stored.box, seen, false));
    }
    const auto weaken = [&](std::uint8_t& value) {
      value = static_cast<std::uint8_t>(255 - ((255 - value) * stored.density + 127) / 255);
    };
    std::ranges::for_each(mask.values.cells, weaken);
    weaken(mask.outside);
    item.masks.push_back(std::move(mask));
    return {};
  }

  const Header& header_;
  const Limits& limits_;
};

Result<std::vector<Stacked>> nested(std::vector<Record>& records) {
  std::vector<std::vector<Stacked>> open(1);
  for (Record& record : records) {
    if (record.starts_group) {
      RW_TRY(within("its groups", check_depth(open.size())));
      open.emplace_back();
      continue;
    }
    if (record.item.is_group && open.size() > 1) {
      record.item.children = std::move(open.back());
      open.pop_back();
    }
    open.back().push_back(std::move(record.item));
  }
  if (open.size() > 1) return damaged();
  return std::move(open.front());
}

}  // namespace
}  // namespace psd

Result<LayeredArt> read_psd(ByteView file, const Limits& limits, Warnings& warnings, int threads) {
  psd::Cursor in(file);
  RW_ASSIGN(const psd::Header header, psd::read_header(in, limits));
  const PixelBox canvas = header.canvas;
  in.block(4);  // the colour table
  in.block(4);  // image resources
  const psd::Cursor layers(in.block(header.format.length_width()));
  // The merged picture ends the file, so a file that is cut short anywhere lacks some of it.
  const auto merged = psd::Rows::open(in.rest(), header.format, canvas.width,
                                      std::int64_t{canvas.height} * header.channels);
  if (!merged) return psd::damaged();
  RW_ASSIGN(const ByteView info, psd::find_layer_info(layers, header.format));
  RW_ASSIGN(std::vector<psd::Record> records, psd::read_records(info, header.format, limits));

  const psd::Unpacker unpacker(header, limits);
  if (records.empty()) {
    LayeredArt art{canvas.width, canvas.height, {}, {{.path = {""}, .stored = canvas}}, true};
    RW_ASSIGN(art.layers[0].pixels.image, unpacker.merged_picture(*merged));
    return art;
  }
  std::vector<Stacked*> items;
  for (psd::Record& record : records) items.push_back(&record.item);
  RW_TRY(decode_layers(items, limits, threads,
                       [&](std::size_t i) { return unpacker.unpack(records[i], *items[i]); }));
  RW_ASSIGN(std::vector<Stacked> stack, psd::nested(records));
  if (header.format.depth == 4 && records.size() > 1) {
    warnings.emplace_back(
        "Photoshop blends 32-bit layers in linear light and Rigwright blends them in sRGB, so "
        "see-through parts may differ; convert it to 16 bits to see them alike");
  }
  return flatten_stack(std::move(stack), canvas.width, canvas.height, warnings);
}

}  // namespace rigwright
