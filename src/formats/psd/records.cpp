// The layout is that of Adobe's Photoshop File Formats Specification, "Layer and Mask Information".
#include "formats/psd/records.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/encoding.hpp"
#include "formats/psd/cursor.hpp"
#include "formats/psd/shortfalls.hpp"

namespace rigwright::psd {
namespace {

/// Far past the largest canvas, yet small enough that no sum of two overflows.
constexpr std::int64_t kFurthest = 1 << 24;

Result<PixelBox> read_box(Cursor& in) {
  std::array<std::int32_t, 4> sides{};
  for (std::int32_t& side : sides) {
    side = static_cast<std::int32_t>(in.number(4));
    if (std::abs(std::int64_t{side}) > kFurthest) return damaged();
  }
  const auto [top, left, bottom, right] = sides;
  return PixelBox{left, top, std::max(right - left, 0), std::max(bottom - top, 0)};
}

std::string read_unicode(Cursor in) {
  const ByteView units = in.take(2 * in.number(4));
  Bytes marked(2 + units.size(), 0xFF);
  marked[0] = 0xFE;
  std::ranges::copy(units, marked.begin() + 2);
  std::string name = decode_text(marked);
  while (name.ends_with('\0')) name.pop_back();
  return name;
}

/// What a record's blocks and masks say that matters only once all are read.
struct Traits {
  std::string_view blend;
  bool is_fill = false;
  bool has_path = false;
  bool path_is_drawn = false;
  bool blends_clipped_apart = false;
};

/// A layer with both a painted mask and a path has the two together in channel -2, and the painted
/// one alone in channel -3.
Result<> read_masks(Cursor in, Record& record, Traits& traits) {
  constexpr unsigned kDisabled = 2, kFromPath = 8, kHasParameters = 16;
  if (in.rest().empty()) return {};
  MaskRecord mask{.channel = -2};
  RW_ASSIGN(mask.box, read_box(in));
  mask.outside = in.byte();
  unsigned flags = in.byte();
  traits.path_is_drawn = (flags & kFromPath) != 0;
  const bool has_parameters = (flags & kHasParameters) != 0;
  const bool has_both = std::ranges::contains(record.channels, -3, &ChannelData::id);
  if (has_both) {
    const unsigned painted_flags = in.byte();
    MaskRecord painted{.channel = -3, .outside = in.byte()};
    RW_ASSIGN(painted.box, read_box(in));
    // A shape's pixels are cut to its path already.
    if (traits.is_fill || (flags & kDisabled) != 0) {
      mask = painted;
      flags = painted_flags & ~kFromPath;
    }
  }
  if (has_parameters) {
    constexpr unsigned kDensity = 1, kFeather = 2, kPathDensity = 4, kPathFeather = 8;
    const unsigned present = in.byte();
    const std::uint8_t density = (present & kDensity) != 0 ? in.byte() : 255;
    if ((present & kFeather) != 0) in.take(8);
    const std::uint8_t path_density = (present & kPathDensity) != 0 ? in.byte() : 255;
    std::vector<std::string>& shortfalls = record.item.shortfalls;
    if ((present & (kFeather | kPathFeather)) != 0) {
      shortfalls.push_back(left_out("a mask's feather"));
    }
    if (!has_both || mask.channel == -3) {
      mask.density = (flags & kFromPath) != 0 ? path_density : density;
    } else if (std::min(density, path_density) < 255) {
      shortfalls.push_back(left_out("a density on one of two masks"));
    }
  }
  const bool is_own_outline = traits.is_fill && (flags & kFromPath) != 0;
  if ((flags & kDisabled) == 0 && !is_own_outline) record.masks.push_back(mask);
  return {};
}

void read_block(std::string_view key, Cursor in, Record& record, Traits& traits) {
  Stacked& item = record.item;
  if (key == "luni") {
    item.name = read_unicode(in);
  } else if (key == "lyid") {
    item.id = static_cast<std::uint32_t>(in.number(4));
  } else if (key == "iOpa") {
    item.opacity *= in.byte() / 255.0F;
  } else if (key == "clbl") {
    traits.blends_clipped_apart = in.byte() == 0;
  } else if (key == "lsct" || key == "lsdk") {
    const std::uint64_t kind = in.number(4);
    item.is_group = kind == 1 || kind == 2;
    record.starts_group = kind == 3;
    if (in.key() == "8BIM") traits.blend = in.key();
  } else if (key == "vmsk" || key == "vsms") {
    constexpr unsigned kDisabled = 4;
    in.take(4);
    // A path's records are 26 bytes each, and the first two hold no points.
    traits.has_path = (in.number(4) & kDisabled) == 0 && in.rest().size() >= 3 * 26;
  } else if (key == "SoCo" || key == "GdFl" || key == "PtFl" || key == "vscg") {
    traits.is_fill = true;
  } else if (const std::optional<std::string> shortfall = shortfall_of_block(key, in.rest())) {
    item.shortfalls.push_back(*shortfall);
  }
}

Result<Record> read_record(Cursor& in, const Format& format) {
  constexpr std::uint64_t kMostChannels = 64;
  constexpr unsigned kHidden = 2;
  Record record;
  Stacked& item = record.item;
  RW_ASSIGN(item.stored, read_box(in));
  const std::uint64_t channels = in.number(2);
  if (channels > kMostChannels) return damaged();
  record.channels.resize(channels);
  for (ChannelData& channel : record.channels) {
    channel.id = static_cast<std::int16_t>(in.number(2));
    channel.size = in.number(format.length_width());
  }
  if (in.key() != "8BIM") return damaged();
  Traits traits{.blend = in.key()};
  item.opacity = in.byte() / 255.0F;
  if (in.byte() != 0) item.compositing = Compositing::clipped;
  item.visible = (in.byte() & kHidden) == 0;
  in.take(1);

  Cursor extra(in.block(4));
  const Cursor masks(extra.block(4));
  if (has_blend_ranges(extra.block(4))) item.shortfalls.push_back(left_out("\"Blend If\" ranges"));
  item.name = decode_text(extra.block(1));
  if (in.overran() || extra.overran()) return damaged();
  for_each_block(extra.rest(), format, [&](std::string_view key, ByteView contents) {
    read_block(key, Cursor(contents), record, traits);
  });
  RW_TRY(read_masks(masks, record, traits));

  set_blend(traits.blend, item);
  if (traits.blends_clipped_apart && item.blend != BlendMode::normal) {
    item.shortfalls.push_back(left_out("\"Blend Clipped Layers as Group\" switched off"));
  }
  if (traits.is_fill && item.stored.width == 0) {
    item.shortfalls.push_back(left_out("a fill that is saved without pixels"));
  } else if (traits.has_path && !traits.is_fill && !traits.path_is_drawn) {
    item.shortfalls.push_back(left_out("a vector mask"));
  }
  return record;
}

bool has_long_length(std::string_view key) {
  constexpr std::string_view kKeys =
      "LMsk Lr16 Lr32 Layr Mt16 Mt32 Mtrn Alph FMsk lnk2 lnk3 lnkE FEid FXid PxSD "
      "FELS artd cinf extd extn pths";
  return kKeys.contains(key);
}

}  // namespace

ByteView Record::channel(int id) const {
  const auto found = std::ranges::find(channels, id, &ChannelData::id);
  return found == channels.end() ? ByteView{} : found->bytes;
}

std::unexpected<Error> damaged() {
  return fail("the Photoshop document is damaged or cut short; copy or save it again");
}

void for_each_block(ByteView blocks, const Format& format,
                    const std::function<void(std::string_view, ByteView)>& visit) {
  Cursor in(blocks);
  while (true) {
    // Writers disagree on padding, both of a block and of the name before the first.
    for (int i = 0; i < 3 && !chars_of(in.rest()).starts_with("8B"); ++i) in.take(1);
    const std::string_view signature = in.key();
    if (signature != "8BIM" && signature != "8B64") return;
    const std::string_view key = in.key();
    const bool is_long = format.large && (signature == "8B64" || has_long_length(key));
    const ByteView contents = in.block(is_long ? 8 : 4);
    if (in.overran()) return;
    visit(key, contents);
  }
}

Result<std::vector<Record>> read_records(ByteView section, const Format& format,
                                         const Limits& limits) {
  std::vector<Record> records;
  if (section.empty()) return records;
  Cursor in(section);
  // The sign says only whether the merged picture has alpha.
  const int count = std::abs(static_cast<std::int16_t>(in.number(2)));
  RW_TRY(limits.check(&Limits::layers, count));
  for (int i = 0; i < count; ++i) {
    RW_ASSIGN(Record record, read_record(in, format));
    records.push_back(std::move(record));
  }
  for (Record& record : records) {
    for (ChannelData& channel : record.channels) channel.bytes = in.take(channel.size);
  }
  if (in.overran()) return damaged();
  return records;
}

}  // namespace rigwright::psd
