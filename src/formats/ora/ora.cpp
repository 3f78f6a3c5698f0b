// The layout is that of the OpenRaster specification, "File Layout" and "Layer Stack".
#include "formats/ora/ora.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/encoding.hpp"
#include "base/number.hpp"
#include "formats/layers/decode.hpp"
#include "formats/layers/patch.hpp"
#include "formats/ora/tags.hpp"
#include "formats/zip/zip.hpp"

namespace rigwright {
namespace ora {
namespace {

constexpr std::string_view kStackFile = "stack.xml";

Result<Bytes> unzip_named(ByteView file, std::span<const ZipEntry> entries, std::string_view path,
                          const Limits& limits) {
  const auto entry = std::ranges::find(entries, path, &ZipEntry::path);
  if (entry == entries.end()) return fail("the file lacks {}; save it again", in_quotes(path));
  return unzip(file, *entry, limits);
}

Result<double> number_of(const Tag& tag, std::string_view key, std::string_view fallback) {
  constexpr double kFurthest = 1 << 24;
  const std::string_view word = tag.attribute(key, fallback);
  const std::optional<double> number = parse_number(word);
  if (number && std::abs(*number) <= kFurthest) return *number;
  return fail("<{}> has {}={}, which is not a number in range", tag.name, key, in_quotes(word));
}

void set_operation(std::string_view operation, Stacked& item) {
  if (operation == "svg:multiply") {
    item.blend = BlendMode::multiply;
  } else if (operation == "svg:screen") {
    item.blend = BlendMode::screen;
  } else if (operation == "svg:plus" || operation == "krita:add" ||
             operation == "krita:linear_dodge") {
    item.blend = BlendMode::add;
  } else if (operation == "svg:src-atop") {
    item.compositing = Compositing::source_atop;
  } else if (operation == "svg:dst-in") {
    item.compositing = Compositing::destination_in;
  } else if (operation == "svg:dst-out") {
    item.compositing = Compositing::destination_out;
  } else if (operation != "svg:src-over") {
    item.shortfalls.push_back(unknown_blend(operation));
  }
}

/// A stack's own `x` and `y` are ignored. So is the operation of one that is not isolated, whose
/// opacity goes to each item in it.
Result<Stacked> item_of(const Tag& tag, const Stacked& parent) {
  Stacked item{.name = std::string(tag.attribute("name")),
               .visible = tag.attribute("visibility") != "hidden",
               .is_group = tag.name == "stack",
               .isolated = tag.name != "stack" || tag.attribute("isolation") != "auto"};
  RW_ASSIGN(const double opacity, number_of(tag, "opacity", "1"));
  RW_ASSIGN(const double x, number_of(tag, "x", "0"));
  RW_ASSIGN(const double y, number_of(tag, "y", "0"));
  item.opacity = static_cast<float>(std::clamp(opacity, 0.0, 1.0));
  if (!parent.isolated) item.opacity *= parent.opacity;
  item.stored = {static_cast<int>(x), static_cast<int>(y)};
  if (item.isolated) set_operation(tag.attribute("composite-op", "svg:src-over"), item);
  return item;
}

struct Outline {
  PixelBox canvas;
  /// Each layer's `id` is one more than its index in `sources`, or 0 if it has no picture.
  std::vector<Stacked> stack;
  std::vector<std::string> sources;
};

Result<PixelBox> canvas_of(const Tag& image, const Limits& limits) {
  RW_ASSIGN(const double width, number_of(image, "w", ""));
  RW_ASSIGN(const double height, number_of(image, "h", ""));
  if (width < 1 || height < 1) return fail("the image has no size");
  RW_TRY(limits.check(&Limits::pixels, static_cast<std::uint64_t>(width * height)));
  return PixelBox{0, 0, static_cast<int>(width), static_cast<int>(height)};
}

Result<Outline> read_outline(std::string_view xml, const Limits& limits) {
  Outline outline;
  std::vector<Stacked> open;
  for (std::uint64_t count = 0;;) {
    RW_ASSIGN(const std::optional<Tag> tag, take_tag(xml));
    if (!tag) return fail("it has no whole <stack>; save the file again");
    if (tag->opens && tag->name == "image") {
      RW_ASSIGN(outline.canvas, canvas_of(*tag, limits));
    } else if (tag->opens && tag->name == "stack") {
      RW_TRY(within("its groups", check_depth(open.size())));
      RW_ASSIGN(Stacked group,
                open.empty() ? Stacked{.isolated = true} : item_of(*tag, open.back()));
      open.push_back(std::move(group));
    } else if (tag->opens && !open.empty()) {
      Stacked& item = open.back().children.emplace_back();
      RW_ASSIGN(item, item_of(*tag, open.back()));
      const std::string_view source = tag->attribute("src");
      if (tag->name == "layer" && !lower_case(source).ends_with(".svg")) {
        outline.sources.emplace_back(source);
        item.id = outline.sources.size();
      } else {
        item.shortfalls.emplace_back("is not pixels, so it is not drawn; rasterise it");
      }
    }
    if (tag->opens && !open.empty()) RW_TRY(limits.check(&Limits::layers, count++));
    if (!tag->closes || tag->name != "stack" || open.empty()) continue;
    Stacked group = std::move(open.back());
    open.pop_back();
    std::ranges::reverse(group.children);
    if (!group.isolated) group.opacity = 1;
    if (open.empty()) {
      if (outline.canvas.width == 0) return fail("it has no <image>; save the file again");
      outline.stack = std::move(group.children);
      return outline;
    }
    open.back().children.push_back(std::move(group));
  }
}

}  // namespace
}  // namespace ora

bool is_ora(ByteView file) {
  const std::string_view first = first_zip_path(file);
  if (first.empty()) return false;
  if (first == "mimetype" && chars_of(file).substr(0, 128).contains("image/openraster"))
    return true;
  const auto entries = list_zip(file);
  return entries && std::ranges::contains(*entries, ora::kStackFile, &ZipEntry::path);
}

Result<LayeredArt> read_ora(ByteView file, const PngDecoder& decode, const Limits& limits,
                            Warnings& warnings, int threads) {
  RW_ASSIGN(const std::vector<ZipEntry> entries, list_zip(file));
  RW_TRY(check_unzipped_size(entries, limits));
  RW_ASSIGN(const Bytes xml, ora::unzip_named(file, entries, ora::kStackFile, limits));
  RW_ASSIGN(ora::Outline outline,
            within(ora::kStackFile, ora::read_outline(decode_text(xml), limits)));
  const std::vector<Stacked*> items = all_within(outline.stack);
  RW_TRY(decode_layers(items, limits, threads, [&](std::size_t i) -> Result<> {
    Stacked& item = *items[i];
    if (item.id == 0) return {};
    const std::string& source = outline.sources[std::exchange(item.id, 0) - 1];
    RW_ASSIGN(const Bytes png, ora::unzip_named(file, entries, source, limits));
    Patch whole{item.stored.left, item.stored.top};
    RW_ASSIGN(whole.image, decode(png, limits));
    item.stored = whole.box();
    item.pixels = trimmed(whole, outline.canvas);
    return {};
  }));
  return flatten_stack(std::move(outline.stack), outline.canvas.width, outline.canvas.height,
                       warnings);
}

}  // namespace rigwright
