#include "apps/cli/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"

namespace rigwright::cli {
namespace {

/// The position of `word` among `choices`.
Result<std::size_t> one_of(std::string_view word, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower_case(word));
  if (found != choices.end()) return found - choices.begin();
  return fail("{} is not one of {}{}", in_quotes(word), join(choices, ", "),
              suggestion(word, choices));
}

/// Nothing for an option that was left out.
template <class Enum>
Result<std::optional<Enum>> named_value(std::string_view word) {
  if (word.empty()) return std::nullopt;
  const auto names = names_of(Enum{});
  RW_ASSIGN(const std::size_t index,
            one_of(word, std::vector<std::string>(names.begin(), names.end())));
  return static_cast<Enum>(index);
}

Result<> read_limit(std::string_view pair, Limits& limits) {
  std::vector<std::string> names;
  std::vector<std::uint64_t*> values;
  for_each_field<Limits>([&](const auto& each) {
    names.emplace_back(each.name);
    values.push_back(&(limits.*each.member));
  });
  const std::size_t equals = pair.find('=');
  const auto number = equals == pair.npos ? std::nullopt : parse_whole(pair.substr(equals + 1));
  if (!number) return fail("{} is not NAME=N, such as frames=200000", in_quotes(pair));
  RW_ASSIGN(const std::size_t index, one_of(pair.substr(0, equals), names));
  *values[index] = *number;
  return {};
}

Result<> read_size(std::string_view size, FramingOptions& framing) {
  const std::size_t cross = std::min(size.find_first_of("xX"), size.size());
  const std::string_view width = size.substr(0, cross);
  const std::string_view height = size.substr(std::min(cross + 1, size.size()));
  const auto read_side = [](std::string_view digits, int& side) {
    const std::uint64_t pixels = parse_whole(digits).value_or(0);
    if (pixels <= kLongestSide) side = static_cast<int>(pixels);
    return digits.empty() || side > 0;
  };
  if (read_side(width, framing.width) && read_side(height, framing.height) &&
      framing.width + framing.height > 0) {
    return {};
  }
  return fail("{} is not a size such as 640x480, 640 or x480, with sides from 1 to {}",
              in_quotes(size), kLongestSide);
}

Result<Rgba> colour_of(std::string_view words) {
  const std::string name = lower_case(words);
  if (name == "transparent") return Rgba{};
  if (name == "white") return Rgba{255, 255, 255, 255};
  if (name == "black") return Rgba{0, 0, 0, 255};
  if (name == "grey" || name == "gray") return Rgba{128, 128, 128, 255};
  std::string hex = name.substr(name.starts_with('#') ? 1 : 0);
  if (hex.size() == 3) hex = {hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]};
  if (hex.size() == 6) hex += "ff";
  const std::optional<std::uint64_t> bits = parse_whole(hex, 16);
  if (hex.size() != 8 || !bits) {
    return fail("{} is not a colour; use white, black, grey, transparent or hex such as 87ceeb",
                in_quotes(words));
  }
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(*bits >> shift); };
  return Rgba{byte(24), byte(16), byte(8), byte(0)};
}

Result<ShootOptions> shoot_options_of(const Request& request) {
  ShootOptions shoot;
  if (!request.size.empty()) RW_TRY(within("--size", read_size(request.size, shoot.framing)));
  if (!request.background.empty()) {
    RW_ASSIGN(shoot.background, within("--background", colour_of(request.background)));
  }
  const std::array shown{&shoot.overlays.mesh, &shoot.overlays.bones, &shoot.overlays.weights};
  for (const std::string& name : request.overlays) {
    RW_ASSIGN(const auto index, within("--overlay", one_of(name, {"mesh", "bones", "weights"})));
    *shown[index] = true;
  }
  return shoot;
}

Result<RetargetOptions> motion_options_of(const Request& request) {
  if (request.motion.empty() &&
      (request.in_place || !request.view.empty() || !request.map.empty())) {
    return fail("--in-place, --view and --map need --motion");
  }
  RetargetOptions options{.clip = request.clip, .in_place = request.in_place};
  if (!request.clips.empty()) options.clip = request.clips[0];
  RW_ASSIGN(const auto view, within("--view", named_value<MotionView>(request.view)));
  options.view = view.value_or(options.view);
  return options;
}

Result<Playback> playback_of(const Request& request, OutputKind output) {
  if (!std::isfinite(request.time.value_or(0))) return fail("--time: give a number of seconds");
  if (request.fps && !(std::isfinite(*request.fps) && *request.fps > 0)) {
    return fail("--fps: give a number over 0");
  }
  if (request.seconds && !(std::isfinite(*request.seconds) && *request.seconds >= 0)) {
    return fail("--seconds: give a number that is not negative");
  }
  if (request.time && (request.fps || request.seconds)) {
    return fail("--time: it gives one moment, so it cannot go with --fps or --seconds");
  }
  if (output == OutputKind::still && (request.fps || request.seconds || !request.frames.empty())) {
    return fail(
        "-o: a PNG holds one frame; choose it with --time, or write a movie or NAME_###.png");
  }
  if (request.seconds && !request.fps && !is_movie(output))
    return fail("--seconds: it needs --fps too");

  Playback playback{
      request.clip, request.time, request.fps, request.seconds, {.physics = !request.no_physics}};
  if (request.clips.size() == 1) playback.clip = request.clips[0];
  RW_ASSIGN(playback.instance.skinning,
            within("--skinning", named_value<Skinning>(request.skinning)));
  return playback;
}

Result<FrameRange> frame_range_of(std::string_view words) {
  const std::size_t colon = std::min(words.find(':'), words.size());
  const auto side = [](std::string_view digits, std::uint64_t otherwise) {
    return digits.empty() ? otherwise : parse_whole(digits);
  };
  const auto first = side(words.substr(0, colon), 0);
  const auto end = colon < words.size() ? side(words.substr(colon + 1), SIZE_MAX) : std::nullopt;
  if (first && end && *first < *end) return FrameRange{*first, *end};
  return fail("{} is not a range such as 0:12, which is the first 12 frames", in_quotes(words));
}

Result<float> tolerance_of(std::string_view words) {
  const bool is_percent = words.ends_with('%');
  if (is_percent) words.remove_suffix(1);
  const double share = parse_number(words).value_or(0) / (is_percent ? 100 : 1);
  // The upper bound also catches a percentage that has lost its sign.
  if (share >= 1e-6 && share <= 0.1) return static_cast<float>(share);
  return fail(
      "give a share of the character's diagonal, such as 0.2% or 0.002, from 0.0001% to 10%");
}

Result<> read_export_options(const Request& request, Settings& settings) {
  settings.bake.instance = settings.playback.instance;
  if (!request.tolerance.empty()) {
    RW_ASSIGN(settings.bake.tolerance, within("--tolerance", tolerance_of(request.tolerance)));
  }
  const double pixels = request.pixels_per_unit.value_or(settings.bake.pixels_per_unit);
  if (!(pixels >= 1e-6 && pixels <= 1e6)) return fail("--pixels-per-unit: give from 1e-6 to 1e6");
  settings.bake.pixels_per_unit = static_cast<float>(pixels);

  SheetOptions& sheet = settings.sheet;
  sheet.format = settings.output == OutputKind::godot ? SheetFormat::godot : SheetFormat::json;
  sheet.fps = request.fps.value_or(sheet.fps);
  sheet.width = settings.shoot.framing.width;
  sheet.height = settings.shoot.framing.height;
  sheet.background = settings.shoot.background;
  sheet.points = request.points;
  sheet.padding = request.padding.value_or(sheet.padding);
  sheet.page = request.page.value_or(sheet.page);
  sheet.instance = settings.playback.instance;
  if (sheet.padding < 0 || sheet.padding > 64) return fail("--padding: give from 0 to 64");
  if (sheet.page < 16 || sheet.page > kLongestSide)
    return fail("--page: give from 16 to {}", kLongestSide);
  return {};
}

}  // namespace

Result<Settings> settings_of(const Request& request) {
  Settings settings;
  RW_ASSIGN(settings.output, output_kind_of(request));
  settings.limits.is_fixed = request.command == Command::studio;
  for (const std::string& pair : request.limits) {
    RW_TRY(within("--limit", read_limit(pair, settings.limits)));
  }
  if (request.threads < 0 || request.threads > 1024) {
    return fail("--threads: give from 1 to 1024, or 0 for one on each core");
  }
  settings.threads = request.threads;
  if (!request.backend.empty()) {
    RW_ASSIGN(const auto index, within("--backend", one_of(request.backend, {"cpu", "gpu"})));
    settings.use_gpu = index == 1;
  }
  RW_ASSIGN(settings.plan, within("--plan", named_value<BodyPlan>(request.plan)));
  RW_ASSIGN(settings.facing, within("--facing", named_value<Facing>(request.facing)));
  RW_ASSIGN(settings.motion, motion_options_of(request));
  RW_ASSIGN(settings.playback, playback_of(request, settings.output));
  RW_ASSIGN(settings.shoot, shoot_options_of(request));
  if (is_movie(settings.output)) settings.shoot.framing.longest = kMovieSide;
  if (!request.frames.empty()) {
    RW_ASSIGN(settings.frames, within("--frames", frame_range_of(request.frames)));
  }
  RW_TRY(read_export_options(request, settings));
  return settings;
}

}  // namespace rigwright::cli
