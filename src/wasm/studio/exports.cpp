// Exports, which the page runs in a worker. `options` are the `ExportOptions` of web/engine.
#include <algorithm>
#include <charconv>

#include "compile/compile.hpp"
#include "formats/rig/rig.hpp"
#include "pipeline/export.hpp"
#include "pipeline/open.hpp"
#include "wasm/studio/host.hpp"

namespace rigwright::wasm {
namespace {

/// A GLB's preview has to be ready soon after it, so it is small and short.
constexpr int kPreviewSide = 360;
constexpr double kPreviewRate = 15, kPreviewSeconds = 4;

Rgba background_of(const val& options) {
  const std::string hex = member<std::string>(options, "background").value_or("");
  std::uint32_t bits = 0;
  if (hex.size() != 7 || std::from_chars(&hex[1], &hex[7], bits, 16).ec != std::errc()) return {};
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(bits >> shift); };
  return {byte(16), byte(8), byte(0), 255};
}

class Exporter {
 public:
  Exporter(Document document, std::shared_ptr<const Rig> rig, std::string name, val options,
           val progress)
      : document_(std::move(document)),
        rig_(std::move(rig)),
        name_(std::move(name)),
        options_(std::move(options)),
        progress_(std::move(progress)) {}

  Result<val> run() {
    const auto format = options_["format"].as<std::string>();
    if (format == "png") RW_TRY(add(".png", still()));
    if (format == "gif") RW_TRY(add(".gif", movie(export_gif)));
    if (format == "apng") RW_TRY(add(".png", movie(export_apng)));
    if (format == "sheet") RW_TRY(add_sheet());
    if (format == "glb") RW_TRY(add_model());
    made_.set("notes", to_js(notes_));
    return made_;
  }

 private:
  Result<> add(std::string_view ending, const Result<Bytes>& file) {
    RW_TRY(file);
    add_named(name_ + std::string(ending), *file);
    return {};
  }

  void add_named(const std::string& name, ByteView file) {
    made_["files"].call<void>("push", object({{"name", name}, {"bytes", bytes_to_js(file)}}));
  }

  [[nodiscard]] Result<std::vector<std::uint32_t>> chosen_clips() const {
    std::vector<std::uint32_t> clips;
    const val names = member<val>(options_, "clips").value_or(val::array());
    for (const std::string& name : from_js<std::string>(names)) {
      RW_ASSIGN(const std::uint32_t clip, find_clip(*rig_, name));
      clips.push_back(clip);
    }
    return clips;
  }

  [[nodiscard]] Playback playback() const {
    return {.clip = member<std::string>(options_, "clip"),
            .fps = member<double>(options_, "fps"),
            .instance = {.physics = member<bool>(options_, "physics").value_or(true)}};
  }

  /// Which side is the longer shows only once the whole motion has been framed.
  [[nodiscard]] Result<ShootOptions> shoot_options(const Timeline& timeline, int longest) const {
    ShootOptions shoot{.framing = {.longest = longest}, .background = background_of(options_)};
    const std::optional<int> size = member<int>(options_, "size");
    if (!size) return shoot;
    Framing framing(*rig_);
    Take take(rig_, {timeline.take.clip, {.physics = false}});
    for (int i = 0; i <= 16; ++i) framing.add(take.at(duration_of(*rig_, timeline.take) * i / 16));
    RW_ASSIGN(const Camera camera, framing.camera());
    (camera.width >= camera.height ? shoot.framing.width : shoot.framing.height) = *size;
    return shoot;
  }

  [[nodiscard]] Result<Bytes> still() const {
    Playback moment = playback();
    moment.fps.reset();
    moment.time = member<double>(options_, "time");
    RW_ASSIGN(const Timeline timeline, plan_frames(rig_, moment));
    RW_ASSIGN(const ShootOptions options, shoot_options(timeline, kLongestSide));
    return export_still(rig_, moment, options, host("Drawing"));
  }

  [[nodiscard]] Result<Bytes> movie(decltype(export_gif)& encode) const {
    RW_ASSIGN(const MovieTimeline timeline, plan_movie(rig_, playback()));
    RW_ASSIGN(const ShootOptions options, shoot_options(timeline, kMovieSide));
    return encode(rig_, {.playback = playback(), .shoot = options}, host("Drawing"));
  }

  Result<> add_sheet() {
    const int side = member<int>(options_, "size").value_or(0);
    SheetOptions options{.name = name_,
                         .width = side,
                         .height = side,
                         .background = background_of(options_),
                         .instance = playback().instance};
    options.fps = playback().fps.value_or(options.fps);
    RW_ASSIGN(options.clips, chosen_clips());
    RW_ASSIGN(const ExportedSheet sheet,
              export_sheet(document_, rig_, options, host("Drawing"), notes_));
    for (const NamedFile& file : sheet.files) add_named(file.name, file.bytes);
    notes_.insert(notes_.begin(), text("Frames: {}. Pages: {}.", sheet.frames, sheet.pages));
    return {};
  }

  Result<> add_model() {
    BakeOptions options{.instance = playback().instance};
    options.tolerance = member<float>(options_, "tolerance").value_or(options.tolerance);
    options.pixels_per_unit =
        member<float>(options_, "pixelsPerUnit").value_or(options.pixels_per_unit);
    RW_ASSIGN(options.clips, chosen_clips());
    RW_ASSIGN(ExportedModel model, export_glb(document_, rig_, options, host("Baking"), notes_));
    add_named(name_ + ".glb", model.file);
    notes_.insert(
        notes_.begin(),
        text("The skin strays by at most {:.2g}% of the diagonal, on keys and between them.",
             100 * model.report.error));
    if (const Result<Bytes> preview = preview_of(std::move(model.file))) {
      made_.set("preview", bytes_to_js(*preview));
    } else {
      notes_.push_back("There is no preview: " + preview.error().message);
    }
    return {};
  }

  /// The file as it reads back, playing the clip on show if it has that.
  [[nodiscard]] Result<Bytes> preview_of(Bytes glb) const {
    Warnings unheard;
    RW_ASSIGN(const Character read,
              open_input({.name = name_ + ".glb", .file = std::move(glb)}, codecs_, {}, unheard));
    MovieOptions preview{.playback = {.fps = kPreviewRate},
                         .shoot = {.framing = {.width = kPreviewSide, .height = kPreviewSide}}};
    if (document_.space == Space::flat) preview.shoot.framing.yaw = preview.shoot.framing.pitch = 0;
    if (const std::vector<RigClip>& clips = read.rig->clips; !clips.empty()) {
      const auto shown = std::ranges::find(clips, playback().clip.value_or(""), &RigClip::name);
      const RigClip& clip = shown == clips.end() ? clips.front() : *shown;
      preview.playback.clip = clip.name;
      preview.playback.seconds = std::min<double>(clip.duration, kPreviewSeconds);
    }
    return export_apng(read.rig, preview, host("Drawing the preview"));
  }

  [[nodiscard]] ExportHost host(std::string step) const {
    const auto report = [this, step = std::move(step)](double share) { progress_(step, share); };
    return {.codecs = codecs_, .threads = 1, .progress = report};
  }

  Document document_;
  std::shared_ptr<const Rig> rig_;
  std::string name_;
  val options_, progress_;
  Codecs codecs_ = browser_codecs();
  Warnings notes_;
  val made_ = object({{"files", val::array()}});
};

Result<val> export_job(const val& rigz, const std::string& name, const val& options,
                       const val& host) {
  RW_ASSIGN(Document document, read_rigz(bytes_from(rigz), name));
  RW_ASSIGN(auto rig, compile(document));
  return Exporter(std::move(document), std::move(rig), name, options, host["progress"]).run();
}

}  // namespace

EMSCRIPTEN_BINDINGS(exports) {
  emscripten::function(
      "exportRig",
      +[](const val& rigz, const std::string& name, const val& options, const val& host) {
        return outcome_of(export_job(rigz, name, options, host));
      });
}

}  // namespace rigwright::wasm
