#include "apps/cli/console.hpp"
#include "apps/cli/job.hpp"
#include "base/parallel.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/video/video.hpp"
#include "motion/motions.hpp"
#include "pipeline/movie.hpp"

namespace rigwright::cli {
namespace {

/// A movie that names no clip shows the one that best shows the creature.
MovieOptions movie_options(Job& job, const Character& character) {
  if (character.rig->clips.empty()) job.warn({"it has no clips, so the movie shows its rest pose"});
  MovieOptions options{job.settings.playback, job.settings.shoot, job.settings.frames};
  if (!options.playback.clip) options.playback.clip = signature_clip(character.document);
  return options;
}

Result<Bytes> make_video(const Job& job, MovieShoot& movie, const ExportHost& host) {
  const OutputKind kind = job.settings.output;
  const int width = movie.camera().width, height = movie.camera().height;
  const VideoFormat format = kind == OutputKind::mp4 ? VideoFormat::mp4 : VideoFormat::webm;
  RW_ASSIGN(const std::unique_ptr<VideoWriter> writer,
            kind == OutputKind::webp
                ? start_webp(width, height)
                : start_ffmpeg({format, width, height, movie.fps(), host.limits}));
  const auto add = [&](const MovieShoot::Reel& reel) -> Result<> {
    for (std::size_t i = 0; i < reel.frames.size(); ++i) {
      RW_TRY(writer->add(reel.frames[i], reel.ends[i]));
    }
    return {};
  };
  RW_TRY(movie.play(host, add));
  return writer->finish();
}

Result<std::vector<NamedFile>> make_sequence(const Job& job, MovieShoot& movie,
                                             const ExportHost& host) {
  std::vector<NamedFile> files;
  std::uint64_t bytes = 0;
  RW_TRY(movie.play(host, [&](const MovieShoot::Reel& reel) -> Result<> {
    std::vector<Result<Bytes>> pngs(reel.frames.size());
    parallel_for(pngs.size(), host.threads,
                 [&](std::size_t i) { pngs[i] = encode_png(reel.frames[i]); });
    for (std::size_t i = 0; i < pngs.size(); ++i) {
      RW_ASSIGN(Bytes png, std::move(pngs[i]));
      bytes += png.size();
      files.push_back({*frame_path(job.request.output, reel.first + i), std::move(png)});
    }
    return within("its frames together, which --frames can share out",
                  host.limits.check(&Limits::bytes, bytes));
  }));
  return files;
}

Result<std::vector<NamedFile>> make_pictures(Job& job, const Character& character) {
  const std::shared_ptr<const Rig>& rig = character.rig;
  const Settings& settings = job.settings;
  const auto alone = [&](Result<Bytes> file) -> Result<std::vector<NamedFile>> {
    if (!file) return std::unexpected(file.error());
    std::vector<NamedFile> files{{job.request.output}};
    files[0].bytes.swap(*file);
    return files;
  };
  if (settings.output == OutputKind::gif) return alone(make_gif(job, character));
  ProgressBar bar("Drawing");
  const ExportHost host = job.host(bar);
  if (settings.output == OutputKind::still)
    return alone(export_still(rig, settings.playback, settings.shoot, host));

  MovieOptions options = movie_options(job, character);
  if (Rgba& behind = options.shoot.background; settings.output == OutputKind::mp4) {
    // MP4 has no alpha.
    behind = behind.a == 0 ? Rgba{255, 255, 255, 255} : Rgba{behind.r, behind.g, behind.b, 255};
  }
  if (settings.output == OutputKind::apng) return alone(export_apng(rig, options, host));
  RW_ASSIGN(MovieShoot movie, MovieShoot::prepare(rig, options, host));
  if (settings.output == OutputKind::sequence) return make_sequence(job, movie, host);
  return alone(make_video(job, movie, host));
}

}  // namespace

Result<Bytes> make_gif(Job& job, const Character& character) {
  if (job.settings.playback.fps > 50.0) {
    job.warnings.emplace_back(
        "--fps: a GIF shows at most 50 frames a second, so some are left out");
  }
  ProgressBar bar("Drawing");
  return export_gif(character.rig, movie_options(job, character), job.host(bar));
}

Result<> run_render(Job& job) {
  const std::string& output = job.request.output;
  RW_ASSIGN(const Character character, job.open());
  RW_TRY(job.check_output(frame_path(output, job.settings.frames.first).value_or(output)));
  RW_ASSIGN(const auto files, within(job.request.input, make_pictures(job, character)));
  return job.save({}, files);
}

}  // namespace rigwright::cli
