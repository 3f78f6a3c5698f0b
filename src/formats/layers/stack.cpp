#include "formats/layers/stack.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "formats/layers/patch.hpp"

namespace rigwright {
namespace {

Rgba& pixel_of(Patch& patch, int x, int y) { return patch.image[x - patch.left, y - patch.top]; }

template <class Share>
void fade(Patch& patch, const Share& share_at) {
  for_each_pixel(patch.box(), [&](int x, int y) {
    std::uint8_t& alpha = pixel_of(patch, x, y).a;
    alpha = static_cast<std::uint8_t>((alpha * share_at(x, y) + 127) / 255);
  });
  patch = trimmed(patch, patch.box());
}

void apply_mask(const LayerMask& mask, Patch& patch) {
  fade(patch, [&](int x, int y) {
    x -= mask.left;
    y -= mask.top;
    return mask.values.contains(x, y) ? mask.values[x, y] : mask.outside;
  });
}

/// Colours `base` where `top` lies on it, and leaves its alpha alone.
void paint_within(Patch& base, const ArtLayer& top) {
  for_each_pixel(overlap(base.box(), top.pixels.box()), [&](int x, int y) {
    Rgba& pixel = pixel_of(base, x, y);
    if (pixel.a == 0) return;
    const Rgba colour = blended({pixel.r, pixel.g, pixel.b, 255}, pixel_at(top.pixels, x, y),
                                top.opacity, top.blend);
    pixel = {colour.r, colour.g, colour.b, pixel.a};
  });
}

/// The greatest alpha that the shown ones among `layers` have at each pixel of `box`.
LayerMask cover_of(std::span<const ArtLayer> layers, const PixelBox& box) {
  LayerMask cover{box.left, box.top, {box.width, box.height}, 0};
  for (const ArtLayer& layer : layers) {
    if (!layer.shown && layers.size() > 1) continue;
    for_each_pixel(overlap(box, layer.pixels.box()), [&](int x, int y) {
      std::uint8_t& value = cover.values[x - box.left, y - box.top];
      value = std::max(value, pixel_at(layer.pixels, x, y).a);
    });
  }
  return cover;
}

/// Whether some pixel of a shown layer that `picked` chooses lies on an alpha, of those below it
/// among `layers`, for which `found` holds.
template <class Picked, class Found>
bool lies_on(std::span<const ArtLayer> layers, const Picked& picked, const Found& found) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (!layers[i].shown || !picked(layers[i])) continue;
    const Patch& patch = layers[i].pixels;
    const LayerMask cover = cover_of(layers.first(i), patch.box());
    for (std::size_t p = 0; p < patch.image.cells.size(); ++p) {
      if (patch.image.cells[p].a != 0 && found(cover.values.cells[p])) return true;
    }
  }
  return false;
}

/// The alpha of the shown ones among `layers`, drawn together.
LayerMask alpha_of(std::span<const ArtLayer> layers) {
  std::optional<PixelBox> whole;
  for (const ArtLayer& layer : layers) {
    const PixelBox box = layer.pixels.box();
    if (box.width != 0) whole = joined(box, whole.value_or(box));
  }
  const PixelBox box = whole.value_or(PixelBox{});
  LayerMask alpha{box.left, box.top, {box.width, box.height}, 0};
  for (const ArtLayer& layer : layers) {
    if (!layer.shown) continue;
    for_each_pixel(layer.pixels.box(), [&](int x, int y) {
      std::uint8_t& value = alpha.values[x - box.left, y - box.top];
      value =
          blended({0, 0, 0, value}, pixel_at(layer.pixels, x, y), layer.opacity, BlendMode::normal)
              .a;
    });
  }
  return alpha;
}

/// What an item is drawn on.
struct Backdrop {
  /// The first layer of the nearest isolated group.
  std::size_t first = 0;
  /// Whether the groups between that one and the item are visible.
  bool is_reached = true;
};

class Flattener {
 public:
  Flattener(LayeredArt& art, Warnings& warnings) : art_(art), warnings_(warnings) {}

  /// Afterwards `shown`, `opacity` and `blend` count all that lies within `siblings`.
  void add(std::vector<Stacked>& siblings, std::optional<std::uint32_t> group, Backdrop backdrop) {
    const Stacked* base = nullptr;
    std::size_t base_first = 0, base_count = 0;
    for (Stacked& item : siblings) {
      const std::size_t first = art_.layers.size();
      add_item(item, group, backdrop);
      const std::span<ArtLayer> all = art_.layers;
      if (item.compositing > Compositing::clipped) {
        work_into(all.first(first).subspan(backdrop.first), all.subspan(first), item, backdrop);
      } else if (item.compositing == Compositing::clipped && base != nullptr) {
        clip(all.subspan(first), all.subspan(base_first, base_count), base->opacity);
      } else {
        base = &item;
        base_first = first;
        base_count = all.size() - first;
      }
    }
  }

 private:
  void add_item(Stacked& item, std::optional<std::uint32_t> group, Backdrop backdrop) {
    const std::size_t first = art_.layers.size();
    path_.push_back(item.name);
    for (const std::string& shortfall : item.shortfalls) warn(item, shortfall);
    if (item.is_group) {
      art_.groups.push_back({item.name, group, item.visible});
      backdrop.is_reached = backdrop.is_reached && item.visible;
      add(item.children, art_.groups.size() - 1, item.isolated ? Backdrop{first} : backdrop);
      warn_if_drawn_differently(item, first);
    } else {
      art_.layers.push_back({.path = path_,
                             .group = group,
                             .id = item.id,
                             .stored = item.stored,
                             .visible = item.visible,
                             .pixels = std::move(item.pixels)});
    }
    for (ArtLayer& layer : std::span(art_.layers).subspan(first)) {
      layer.shown = layer.shown && item.visible;
      layer.opacity *= item.opacity;
      if (layer.blend == BlendMode::normal) layer.blend = item.blend;
      for (const LayerMask& mask : item.masks) apply_mask(mask, layer.pixels);
    }
    path_.pop_back();
  }

  /// A hidden layer stays one of its own, so that it can still be shown.
  static void clip(std::span<ArtLayer> tops, std::span<ArtLayer> bases, float base_opacity) {
    for (ArtLayer& top : tops) {
      if (top.shown) {
        for (ArtLayer& each : bases) paint_within(each.pixels, top);
        top.pixels = {};
      } else {
        apply_mask(cover_of(bases, top.pixels.box()), top.pixels);
        top.opacity *= base_opacity;
      }
    }
  }

  static void work_into(std::span<ArtLayer> below, std::span<ArtLayer> tops, const Stacked& item,
                        Backdrop backdrop) {
    for (ArtLayer& top : tops) top.shown = top.shown && backdrop.is_reached;
    if (item.compositing == Compositing::source_atop) return clip(tops, below, 1);
    if (item.visible && backdrop.is_reached) {
      LayerMask mask = alpha_of(tops);
      if (item.compositing == Compositing::destination_out) {
        for (std::uint8_t& value : mask.values.cells) value = 255 - value;
        mask.outside = 255;
      }
      for (ArtLayer& layer : below) apply_mask(mask, layer.pixels);
    }
    for (ArtLayer& top : tops) top.pixels = {};
  }

  void warn_if_drawn_differently(const Stacked& group, std::size_t first) {
    const auto members = std::span<const ArtLayer>(art_.layers).subspan(first);
    const auto any = [](const ArtLayer&) { return true; };
    const auto blends = [](const ArtLayer& layer) { return layer.blend != BlendMode::normal; };
    if ((group.opacity < 1 || group.blend != BlendMode::normal) &&
        lies_on(members, any, [](int alpha) { return alpha >= 128; })) {
      warn(
          group,
          "has an opacity or a blend mode, which each of its layers is given, so they show through "
          "each other; merge the group to keep its look");
    }
    if (group.isolated && first > 0 &&
        lies_on(members, blends, [](int alpha) { return alpha < 128; })) {
      warn(group,
           "keeps its layers' blend modes to itself, but here they reach what lies under it; clip "
           "them or merge the group to keep its look");
    }
  }

  void warn(const Stacked& item, std::string_view what) {
    warnings_.push_back(
        text("{} {} {}", item.is_group ? "group" : "layer", in_quotes(join(path_, "/")), what));
  }

  LayeredArt& art_;
  Warnings& warnings_;
  std::vector<std::string> path_;
};

}  // namespace

std::string unknown_blend(std::string_view name) {
  return text(
      "has the blend mode {}, which is drawn as normal; use multiply, screen or add, or merge it "
      "down",
      in_quotes(name));
}

LayeredArt flatten_stack(std::vector<Stacked> stack, int width, int height, Warnings& warnings) {
  LayeredArt art{.width = width, .height = height};
  Flattener(art, warnings).add(stack, std::nullopt, {});
  return art;
}

}  // namespace rigwright
