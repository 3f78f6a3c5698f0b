#include "layers/stack.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "formats/layers/patch.hpp"
#include "math/box.hpp"

namespace rigwright::layers {
namespace {

/// The share of the canvas that a layer hides.
float canvas_share(const LayeredArt& art, const Patch& patch) {
  const double canvas = static_cast<double>(art.width) * art.height;
  if (static_cast<double>(patch.image.cells.size()) < canvas / 2) return 0;
  const auto solid = std::ranges::count_if(patch.image.cells, [](Rgba p) { return p.a >= 128; });
  return static_cast<float>(static_cast<double>(solid) / canvas);
}

/// A background lies under all else, and fills the canvas or is called one. The last layer that
/// shows is never a background.
void leave_out_backgrounds(Stack& stack, Warnings& notes) {
  auto showing = std::ranges::count_if(stack.sheets, &Sheet::shown);
  for (Sheet& sheet : stack.sheets) {
    if (sheet.is_ignored) continue;
    const bool is_named = sheet.meaning.kind == LayerKind::background;
    const bool is_background =
        !sheet.meaning.mode && (is_named || canvas_share(*stack.art, sheet.pixels()) > 0.98F);
    if (sheet.shown && (!is_background || showing == 1)) return;
    if (!is_background) continue;
    if (sheet.shown) {
      --showing;
      notes.push_back(
          text("layer {} is a background, and is left out; to keep it, put [rigid] in its name",
               in_quotes(path_text(sheet.layer->path))));
    }
    sheet.is_ignored = true;
    sheet.shown = false;
  }
}

/// A layer, or a group of layers, directly in a group.
struct Option {
  std::optional<std::uint32_t> group;
  std::vector<std::size_t> sheets;
  bool visible = true;
  LayerKind kind = LayerKind::unknown;
  Box box;
};

std::vector<std::vector<Option>> options_by_group(const Stack& stack) {
  const std::vector<LayerGroup>& groups = stack.art->groups;
  std::vector<std::vector<Option>> options(groups.size());
  for (std::size_t i = 0; i < stack.sheets.size(); ++i) {
    const Sheet& sheet = stack.sheets[i];
    if (sheet.is_ignored) continue;
    const auto [left, top, width, height] = sheet.pixels().box();
    std::optional<std::uint32_t> inner;
    for (auto group = sheet.layer->group; group; inner = group, group = groups[*group].parent) {
      std::vector<Option>& list = options[*group];
      if (!inner || list.empty() || list.back().group != inner) {
        list.push_back({.group = inner,
                        .visible = inner ? groups[*inner].visible : sheet.layer->visible,
                        .kind = sheet.meaning.kind});
      }
      list.back().sheets.push_back(i);
      list.back().box.add({static_cast<float>(left), static_cast<float>(top), 0});
      list.back().box.add({static_cast<float>(left + width), static_cast<float>(top + height), 0});
    }
  }
  return options;
}

bool could_stand_in(const Option& a, const Option& b) {
  const float small = std::min(a.box.diagonal(), b.box.diagonal());
  const float large = std::max(a.box.diagonal(), b.box.diagonal());
  const bool is_alike = a.kind == b.kind && a.kind != LayerKind::unknown;
  if (!is_alike && a.kind != LayerKind::unknown && b.kind != LayerKind::unknown) return false;
  return distance(a.box.centre(), b.box.centre()) < (is_alike ? 0.7F : 0.5F) * large &&
         large < (is_alike ? 6 : 3) * small;
}

bool are_alternatives(const LayerGroup& group, const std::vector<Option>& options) {
  if (has_switch_tag(group.name)) return !options.empty();
  if (options.size() < 2) return false;
  const auto showing = std::ranges::count_if(options, &Option::visible);
  const bool is_named = names_alternatives(group.name);
  if (is_named && showing <= 1) return true;
  return (is_named || showing <= 1) && std::ranges::all_of(options, [&](const Option& option) {
           return could_stand_in(options[0], option);
         });
}

void find_switches(Stack& stack, Warnings& notes) {
  const std::vector<std::vector<Option>> options = options_by_group(stack);
  for (std::size_t group = 0; group < options.size(); ++group) {
    const LayerGroup& stored = stack.art->groups[group];
    stack.is_switch[group] = are_alternatives(stored, options[group]);
    if (!stack.is_switch[group]) continue;
    const auto is_shut_mouth = [&](const Option& option) {
      return option.visible && option.kind == LayerKind::mouth &&
             stack.sheets[option.sheets[0]].meaning.is_closed;
    };
    const bool can_be_silent = std::ranges::any_of(options[group], is_shut_mouth);
    for (const Option& option : options[group] | std::views::reverse) {
      if (!stack.chosen[group] && (can_be_silent ? is_shut_mouth(option) : option.visible)) {
        stack.chosen[group] = option.sheets[0];
        continue;
      }
      for (const std::size_t sheet : option.sheets) stack.sheets[sheet].shown = false;
    }
    if (std::ranges::count_if(options[group], &Option::visible) > 1) {
      notes.push_back(text("group {} is a switch, so only one of its visible layers shows",
                           in_quotes(stored.name)));
    }
  }
}

void find_holders(const Stack& stack, Sheet& sheet) {
  const std::vector<LayerGroup>& groups = stack.art->groups;
  const auto is_switch = [&](std::optional<std::uint32_t> group) {
    return group && stack.is_switch[*group];
  };
  sheet.visible = sheet.layer->visible || is_switch(sheet.layer->group);
  for (auto group = sheet.layer->group; group; group = groups[*group].parent) {
    if (is_switch(group) || is_switch(groups[*group].parent)) {
      sheet.holders.insert(sheet.holders.begin(), *group);
    } else {
      sheet.visible = sheet.visible && groups[*group].visible;
    }
  }
}

/// A folder of PNGs cannot hide a layer, so its closed eyes come drawn over the open ones.
void open_the_eyes(Stack& stack, Warnings& notes) {
  const auto shows_eyes = [](const Sheet& sheet, bool closed) {
    return sheet.shown && sheet.meaning.kind == LayerKind::eye && sheet.meaning.is_closed == closed;
  };
  for (Sheet& lid : stack.sheets) {
    const auto is_under_it = [&](const Sheet& eye) {
      return shows_eyes(eye, false) && overlap(eye.pixels().box(), lid.pixels().box()).width > 0;
    };
    if (!shows_eyes(lid, true) || std::ranges::none_of(stack.sheets, is_under_it)) continue;
    lid.shown = lid.visible = false;
    notes.push_back(
        text("layer {} shows closed eyes on open ones, so it is hidden until they blink",
             in_quotes(path_text(lid.layer->path))));
  }
}

}  // namespace

Stack sort_stack(const LayeredArt& art, Warnings& notes) {
  Stack stack{.art = &art};
  stack.is_switch.resize(art.groups.size());
  stack.chosen.resize(art.groups.size());
  for (const ArtLayer& layer : art.layers) {
    if (layer.pixels.image.cells.empty()) continue;
    Sheet sheet{&layer, meaning_of(layer.path)};
    const auto& [kind, mode] = std::tie(sheet.meaning.kind, sheet.meaning.mode);
    const bool is_scaffolding =
        !layer.shown && (kind == LayerKind::guide || kind == LayerKind::background);
    sheet.is_ignored = mode ? mode == LayerMode::ignored : is_scaffolding;
    sheet.shown = layer.shown && !sheet.is_ignored;
    if (layer.shown && sheet.is_ignored) {
      notes.push_back(
          text("layer {} is left out, as its tag asks", in_quotes(path_text(layer.path))));
    }
    stack.sheets.push_back(std::move(sheet));
  }
  leave_out_backgrounds(stack, notes);
  find_switches(stack, notes);
  for (Sheet& sheet : stack.sheets) find_holders(stack, sheet);
  open_the_eyes(stack, notes);
  return stack;
}

Image shown_picture(const Stack& stack) {
  Image canvas(stack.art->width, stack.art->height);
  for (const Sheet& sheet : stack.sheets) {
    if (sheet.shown) paint_patch(canvas, sheet.pixels(), sheet.layer->opacity, sheet.layer->blend);
  }
  return canvas;
}

}  // namespace rigwright::layers
