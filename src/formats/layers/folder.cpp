#include "formats/layers/folder.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "base/encoding.hpp"
#include "formats/layers/decode.hpp"
#include "formats/layers/patch.hpp"

namespace rigwright {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// Sorts as people expect: without case, and with `2` before `10`.
std::string sort_key(std::string_view path) {
  constexpr std::size_t kWidth = 20;
  std::string key;
  for (std::size_t at = 0; at < path.size();) {
    const std::size_t run = std::min(path.find_first_not_of(kDigits, at), path.size()) - at;
    if (run > 0) key.append(kWidth - std::min(run, kWidth), '0').append(path.substr(at, run));
    // What a folder holds must stand together.
    if (run == 0) key += path[at] == '/' ? '\1' : path[at];
    at += std::max<std::size_t>(run, 1);
  }
  return lower_case(key);
}

/// What follows the last `_0000_` in a name, if there is one.
std::optional<std::string_view> after_photoshop_number(std::string_view name) {
  constexpr std::size_t kSize = 6;
  for (std::size_t end = name.size(); end >= kSize; --end) {
    const std::string_view part = name.substr(end - kSize, kSize);
    if (part.starts_with("_0") && part.find_first_not_of(kDigits, 1) == kSize - 1 &&
        part.ends_with('_')) {
      return name.substr(end);
    }
  }
  return std::nullopt;
}

/// Each layer's `id` is its index in `files`.
Result<std::vector<Stacked>> stack_of(std::span<const FolderFile> files, Warnings& warnings) {
  std::vector<std::tuple<std::string, std::string_view, std::uint32_t>> order;
  bool from_photoshop = true, numbered = false;
  for (std::uint32_t i = 0; i < files.size(); ++i) {
    std::string_view path = files[i].path;
    if (!names_a_layer(path)) continue;
    path.remove_suffix(std::string_view(".png").size());
    order.emplace_back(sort_key(path), path, i);
    from_photoshop = from_photoshop && after_photoshop_number(path).has_value();
    numbered = numbered || path.find_first_of(kDigits) != std::string_view::npos;
  }
  if (order.empty()) return fail("the folder holds no PNG; save each layer in it as one");
  if (!numbered && order.size() > 1) {
    warnings.emplace_back(
        "the layers are stacked in the order of their names; to choose the order, number the files "
        "from the back to the front");
  }
  std::ranges::sort(order);
  if (from_photoshop) std::ranges::reverse(order);

  std::vector<Stacked> stack;
  for (auto [key, path, index] : order) {
    RW_TRY(within("its groups", check_depth(std::ranges::count(path, '/'))));
    std::vector<Stacked>* siblings = &stack;
    for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
      const std::string name = decode_text(bytes_of(path.substr(0, slash)));
      if (siblings->empty() || !siblings->back().is_group || siblings->back().name != name) {
        siblings->push_back({.name = name, .is_group = true});
      }
      siblings = &siblings->back().children;
      path.remove_prefix(slash + 1);
    }
    if (from_photoshop) path = after_photoshop_number(path).value_or(path);
    siblings->push_back({.name = decode_text(bytes_of(path)), .id = index});
  }
  return stack;
}

}  // namespace

bool names_a_layer(std::string_view path) {
  return lower_case(path).ends_with(".png") && !path.starts_with('.') && !path.contains("/.");
}

Result<LayeredArt> read_layer_folder(std::span<const FolderFile> files, const PngDecoder& decode,
                                     const Limits& limits, Warnings& warnings, int threads) {
  RW_ASSIGN(std::vector<Stacked> stack, stack_of(files, warnings));
  std::vector<Stacked*> layers = all_within(stack);
  RW_TRY(limits.check(&Limits::layers, layers.size()));
  std::erase_if(layers, [](const Stacked* item) { return item->is_group; });
  RW_TRY(decode_layers(layers, limits, threads, [&](std::size_t i) -> Result<> {
    Stacked& layer = *layers[i];
    Patch whole;
    RW_ASSIGN(whole.image, decode(files[std::exchange(layer.id, 0)].bytes, limits));
    layer.stored = whole.box();
    layer.pixels = trimmed(whole, whole.box());
    return {};
  }));
  const Stacked& first = *layers.front();
  const PixelBox canvas = first.stored;
  for (const Stacked* layer : layers) {
    if (layer->stored == canvas) continue;
    return fail(
        "{} is {}x{} and {} is {}x{}, so their places are unknown; export every layer at the size "
        "of the whole canvas, untrimmed",
        in_quotes(first.name), canvas.width, canvas.height, in_quotes(layer->name),
        layer->stored.width, layer->stored.height);
  }
  return flatten_stack(std::move(stack), canvas.width, canvas.height, warnings);
}

}  // namespace rigwright
