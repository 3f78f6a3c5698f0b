#include "formats/psd/shortfalls.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/encoding.hpp"
#include "formats/psd/cursor.hpp"

namespace rigwright::psd {
namespace {

struct Named {
  std::string_view key;
  std::string_view name;
};

constexpr auto kOtherModes =
    std::to_array<Named>({{"diss", "dissolve"},      {"dark", "darken"},
                          {"idiv", "colour burn"},   {"lbrn", "linear burn"},
                          {"dkCl", "darker colour"}, {"lite", "lighten"},
                          {"div ", "colour dodge"},  {"lgCl", "lighter colour"},
                          {"over", "overlay"},       {"sLit", "soft light"},
                          {"hLit", "hard light"},    {"vLit", "vivid light"},
                          {"lLit", "linear light"},  {"pLit", "pin light"},
                          {"hMix", "hard mix"},      {"diff", "difference"},
                          {"smud", "exclusion"},     {"fsub", "subtract"},
                          {"fdiv", "divide"},        {"hue ", "hue"},
                          {"sat ", "saturation"},    {"colr", "colour"},
                          {"lum ", "luminosity"}});

constexpr auto kAdjustments = std::to_array<Named>({{"brit", "brightness"},
                                                    {"levl", "levels"},
                                                    {"curv", "curves"},
                                                    {"expA", "exposure"},
                                                    {"vibA", "vibrance"},
                                                    {"hue ", "hue"},
                                                    {"hue2", "hue"},
                                                    {"blnc", "colour balance"},
                                                    {"blwh", "black and white"},
                                                    {"phfl", "photo filter"},
                                                    {"mixr", "channel mixer"},
                                                    {"clrL", "colour lookup"},
                                                    {"nvrt", "invert"},
                                                    {"post", "posterise"},
                                                    {"thrs", "threshold"},
                                                    {"grdm", "gradient map"},
                                                    {"selc", "selective colour"}});

std::optional<std::string_view> name_among(std::span<const Named> names, std::string_view key) {
  const auto found = std::ranges::find(names, key, &Named::key);
  return found == names.end() ? std::nullopt : std::optional(found->name);
}

/// Effects are a tree of keyed values, in which each has a flag `enab`, and all have one switch.
bool has_effect_on(std::string_view descriptor) {
  using namespace std::string_view_literals;
  return descriptor.contains("enabbool\1") && !descriptor.contains("masterFXSwitchbool\0"sv);
}

}  // namespace

std::string left_out(std::string_view what) {
  return text("has {}, which is not drawn; rasterise it to keep its look", what);
}

std::optional<std::string> shortfall_of_block(std::string_view key, ByteView contents) {
  if (const auto name = name_among(kAdjustments, key)) {
    return text("is an adjustment ({}), which is not drawn; merge it down to keep its look", *name);
  }
  if ((key == "lfx2" || key == "lmfx" || key == "lfxs") && has_effect_on(chars_of(contents))) {
    return left_out("an effect (a layer style)");
  }
  if (key == "knko" && Cursor(contents).byte() != 0) return left_out("a knockout");
  if (key == "brst" && !contents.empty()) return left_out("a channel that is switched off");
  if (key == "artb") {
    return "is an artboard, whose background and edges are not drawn; ungroup it, and crop to it";
  }
  return std::nullopt;
}

bool has_blend_ranges(ByteView ranges) {
  constexpr std::uint64_t kBlackToWhite = 0x0000FFFF;
  for (Cursor in(ranges); in.rest().size() >= 4;) {
    const std::uint64_t range = in.number(4);
    if (range != kBlackToWhite && range != 0) return true;
  }
  return false;
}

void set_blend(std::string_view key, Stacked& item) {
  item.isolated = key != "pass";
  if (key == "mul ") {
    item.blend = BlendMode::multiply;
  } else if (key == "scrn") {
    item.blend = BlendMode::screen;
  } else if (key == "lddg") {
    item.blend = BlendMode::add;
  } else if (key != "norm" && key != "pass") {
    const std::string spelled = decode_text(bytes_of(key));
    item.shortfalls.push_back(unknown_blend(name_among(kOtherModes, key).value_or(spelled)));
  }
}

}  // namespace rigwright::psd
