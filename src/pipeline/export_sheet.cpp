#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/sheet/pack.hpp"
#include "pipeline/sheet_frames.hpp"

namespace rigwright {
namespace {

/// Shares a sheet's frames out among pages. A frame that repeats is stored once on a page.
class Paginator {
 public:
  Paginator(LooseSheet& loose, const SheetOptions& options) : loose_(loose), options_(options) {
    std::unordered_map<std::string_view, std::size_t> seen;
    for (const Image& image : loose.images) {
      const std::string_view pixels(reinterpret_cast<const char*>(image.cells.data()),
                                    image.cells.size() * sizeof(Rgba));
      const std::size_t twin = seen.try_emplace(pixels, twins_.size()).first->second;
      twins_.push_back(loose.images[twin].width == image.width ? twin : twins_.size());
    }
    for (Sheet::Animation& animation : loose.sheet.animations) {
      for (Sheet::Cell& cell : animation.cells) cells_.push_back(&cell);
      clip_ends_.push_back(cells_.size());
    }
  }

  /// Gives the cells their places. The pages get their sizes, but not their names.
  Result<> place_all() {
    for (std::size_t first = 0; first < cells_.size();) {
      const std::size_t end = end_of_page(first);
      if (end == first) {
        const Image& image = loose_.images[first];
        return fail(
            "a frame of {} by {} does not fit on a page of {}; ask for a smaller size or a larger "
            "page",
            image.width, image.height, options_.page);
      }
      const PackedPage page = *pack(first, end);
      for (std::size_t i = first; i < end; ++i) {
        cells_[i]->page = loose_.sheet.pages.size();
        cells_[i]->place = page.places[i - first];
      }
      loose_.sheet.pages.push_back({.width = page.width, .height = page.height});
      first = end;
    }
    return {};
  }

  [[nodiscard]] Image draw(std::size_t page) const {
    Image image(loose_.sheet.pages[page].width, loose_.sheet.pages[page].height);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const PixelBox& place = cells_[i]->place;
      if (cells_[i]->page == page) paste(loose_.images[i], place.left, place.top, image);
    }
    bleed_colours(image, 2);
    return image;
  }

 private:
  /// It has a place for each frame from `first` to before `end`.
  [[nodiscard]] std::optional<PackedPage> pack(std::size_t first, std::size_t end) const {
    std::unordered_map<std::size_t, std::size_t> slots;
    std::vector<PixelBox> sizes;
    for (std::size_t i = first; i < end; ++i) {
      if (slots.try_emplace(twins_[i], sizes.size()).second) sizes.push_back(cells_[i]->trimmed);
    }
    std::optional<PackedPage> page = pack_page(sizes, options_.padding, options_.page);
    if (!page) return page;
    const std::vector<PixelBox> places = std::exchange(page->places, {});
    for (std::size_t i = first; i < end; ++i) page->places.push_back(places[slots[twins_[i]]]);
    return page;
  }

  /// A page ends where a clip does if it can, since engines look for an animation on one page.
  [[nodiscard]] std::size_t end_of_page(std::size_t first) const {
    if (pack(first, cells_.size())) return cells_.size();
    std::size_t fits = first;
    for (std::size_t too_many = cells_.size(); too_many - fits > 1;) {
      const std::size_t middle = (fits + too_many) / 2;
      (pack(first, middle) ? fits : too_many) = middle;
    }
    const auto after = std::ranges::upper_bound(clip_ends_, fits);
    const std::size_t whole = after == clip_ends_.begin() ? 0 : after[-1];
    return whole > first && pack(first, whole) ? whole : fits;
  }

  LooseSheet& loose_;
  const SheetOptions& options_;
  /// For each frame, the first with the same pixels.
  std::vector<std::size_t> twins_;
  std::vector<Sheet::Cell*> cells_;
  std::vector<std::size_t> clip_ends_;
};

void name_pages(Sheet& sheet, const SheetOptions& options) {
  for (std::size_t p = 0; p < sheet.pages.size(); ++p) {
    const std::string stem = p == 0 ? options.name : text("{}-{}", options.name, p + 1);
    sheet.pages[p].image = p == 0 && !options.image.empty() ? options.image : stem + ".sheet.png";
    sheet.pages[p].json = stem + ".json";
  }
}

void warn_of_losses(const Document& document, const Sheet& sheet, SheetFormat format,
                    Warnings& warnings) {
  for (const Sheet::Animation& animation : sheet.animations) {
    if (format == SheetFormat::godot || animation.cells.front().page == animation.cells.back().page)
      continue;
    warnings.push_back(text(
        "clip {}: it is spread over several pages; a smaller size or rate would keep it on one",
        in_quotes(animation.name)));
  }
  for (const Material& material : document.materials) {
    if (material.blend == BlendMode::normal) continue;
    warnings.push_back(
        text("material {}: in a sheet it blends with the character, but not with the game behind",
             in_quotes(material.name)));
  }
}

}  // namespace

Result<ExportedSheet> export_sheet(const Document& document, const std::shared_ptr<const Rig>& rig,
                                   const SheetOptions& options, const ExportHost& host,
                                   Warnings& warnings) {
  if (!std::isnormal(options.fps) || options.fps < 0 || options.padding < 0 ||
      options.padding >= options.page || options.page > kLongestSide) {
    return fail(
        "a sheet needs a rate over 0, and a page of at most {} that is larger than its padding",
        kLongestSide);
  }
  RW_ASSIGN(LooseSheet loose, draw_sheet_frames(document, rig, options, host));
  Sheet& sheet = loose.sheet;
  Paginator paginator(loose, options);
  RW_TRY(paginator.place_all());
  for (const Sheet::Page& page : sheet.pages) {
    RW_TRY(
        host.limits.check(&Limits::pixels, static_cast<std::uint64_t>(page.width) * page.height));
  }
  name_pages(sheet, options);
  warn_of_losses(document, sheet, options.format, warnings);
  if (loose.shrunk < 1) {
    warnings.push_back(text(
        "it is drawn at {:.0f}% of its size, to fit on one page; choose a size, or fewer clips",
        100 * loose.shrunk));
  }

  ExportedSheet made{{}, loose.images.size(), sheet.pages.size(), sheet.width, sheet.height};
  const auto add_text = [&](std::string name, std::string_view words) {
    made.files.push_back({std::move(name), Bytes(words.begin(), words.end())});
  };
  if (options.format == SheetFormat::godot)
    add_text(options.name + ".tres", godot_sprite_frames(sheet));
  for (std::size_t p = 0; options.format == SheetFormat::json && p < made.pages; ++p) {
    add_text(sheet.pages[p].json, sheet_json(sheet, p));
  }
  std::vector<Result<Bytes>> pictures(made.pages);
  parallel_for(made.pages, host.threads,
               [&](std::size_t p) { pictures[p] = encode_png(paginator.draw(p)); });
  for (std::size_t p = 0; p < made.pages; ++p) {
    RW_ASSIGN(Bytes picture, std::move(pictures[p]));
    made.files.push_back({sheet.pages[p].image, std::move(picture)});
  }
  if (host.progress) host.progress(1);
  return made;
}

}  // namespace rigwright
