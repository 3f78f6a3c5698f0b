#include <algorithm>

#include "apps/cli/job.hpp"
#include "base/encoding.hpp"

namespace rigwright::cli {
namespace {

/// What was made, and how to tell it to a person and to a program.
struct Exported {
  std::vector<NamedFile> files;
  std::string words;
  /// The members of an object.
  std::string json;
};

std::string counted(std::size_t count, std::string_view thing) {
  return text("{} {}{}", count, thing, count == 1 ? "" : "s");
}

Result<std::vector<std::uint32_t>> chosen_clips(const Job& job, const Rig& rig) {
  std::vector<std::uint32_t> clips;
  // Then the option chose among the clips of the motion's file.
  if (!job.request.motion.empty()) return clips;
  for (const std::string& name : job.request.clips) {
    RW_ASSIGN(const std::uint32_t clip, find_clip(rig, name));
    if (!std::ranges::contains(clips, clip)) clips.push_back(clip);
  }
  return clips;
}

Result<Exported> make_glb(const Job& job, const Character& character, const ExportHost& host,
                          Warnings& warnings) {
  BakeOptions options = job.settings.bake;
  RW_ASSIGN(options.clips, chosen_clips(job, *character.rig));
  RW_ASSIGN(ExportedModel model,
            export_glb(character.document, character.rig, options, host, warnings));
  const BakeReport& report = model.report;
  Exported made;
  made.files.push_back(
      {std::filesystem::path(job.request.output).filename().string(), std::move(model.file)});
  made.words =
      text("{}, {}, {}; error {:.2g}% of the diagonal, on keys and between them (tolerance {:g}%)",
           counted(report.clips, "clip"), counted(report.keys, "key"),
           counted(report.morph_targets, "fitted morph target"), 100 * report.error,
           100 * options.tolerance);
  made.json =
      text(R"("clips":{},"keys":{},"morph_targets":{},"error":{},"tolerance":{},"diagonal":{})",
           report.clips, report.keys, report.morph_targets, report.error, options.tolerance,
           report.diagonal);
  return made;
}

Result<Exported> make_sheet(const Job& job, const Character& character, const ExportHost& host,
                            Warnings& warnings) {
  const std::filesystem::path output = job.request.output;
  SheetOptions options = job.settings.sheet;
  options.name = output.stem().string();
  if (decode_text(bytes_of(options.name)) != options.name) {
    return fail("a sheet names its pictures in UTF-8, which the name after -o is not; change it");
  }
  options.frames = job.settings.frames;
  if (same_ignoring_case(output.extension().string(), ".png"))
    options.image = output.filename().string();
  RW_ASSIGN(options.clips, chosen_clips(job, *character.rig));
  RW_ASSIGN(ExportedSheet sheet,
            export_sheet(character.document, character.rig, options, host, warnings));
  if (options.image.empty()) sheet.files[0].name = output.filename().string();
  return Exported{std::move(sheet.files),
                  text("{} of {}x{}, on {}", counted(sheet.frames, "frame"), sheet.width,
                       sheet.height, counted(sheet.pages, "page")),
                  text(R"("frames":{},"width":{},"height":{},"pages":{})", sheet.frames,
                       sheet.width, sheet.height, sheet.pages)};
}

Result<Exported> make_bvh(const Job& job, const Character& character, const ExportHost& host) {
  const Settings& settings = job.settings;
  const BvhOptions options{settings.playback.clip, settings.playback.fps, settings.frames,
                           settings.bake.pixels_per_unit, settings.playback.instance};
  RW_ASSIGN(const std::string file, export_bvh(character.document, character.rig, options, host));
  const auto frames =
      std::ranges::count(std::string_view(file).substr(file.rfind("Frame Time")), '\n') - 1;
  return Exported{{{std::filesystem::path(job.request.output).filename().string(),
                    Bytes(file.begin(), file.end())}},
                  counted(frames, "frame"),
                  text(R"("frames":{})", frames)};
}

Result<Exported> make_export(Job& job, const Character& character) {
  ProgressBar bar("Baking");
  const ExportHost host = job.host(bar);
  if (job.settings.output == OutputKind::bvh) return make_bvh(job, character, host);
  Warnings warnings;
  Result<Exported> made = job.settings.output == OutputKind::glb
                              ? make_glb(job, character, host, warnings)
                              : make_sheet(job, character, host, warnings);
  job.warn(warnings);
  return made;
}

}  // namespace

Result<> run_export(Job& job) {
  if (is_movie(job.settings.output)) return run_render(job);
  const std::filesystem::path output = job.request.output;
  RW_ASSIGN(const Character character, job.open());
  RW_TRY(job.check_output(output));
  RW_ASSIGN(const Exported made, within(job.request.input, make_export(job, character)));
  RW_TRY(job.save(output.parent_path(), made.files));

  std::string lines;
  std::size_t bytes = 0;
  for (const NamedFile& file : made.files) {
    lines += text("{} ({} KB)\n", (output.parent_path() / file.name).string(),
                  (file.bytes.size() + 1023) / 1024);
    bytes += file.bytes.size();
  }
  print_saved(job.request.json ? text("{{\"bytes\":{},{}}}\n", bytes, made.json)
                               : lines + made.words + '\n');
  return {};
}

}  // namespace rigwright::cli
