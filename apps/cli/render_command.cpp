#include "apps/cli/console.hpp"
#include "apps/cli/job.hpp"
#include "base/parallel.hpp"
#include "formats/gif/gif.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/video/video.hpp"
#include "motion/motions.hpp"
#include "pipeline/movie.hpp"

namespace rigwright::cli {
namespace {

Result<Shoot> prepare_shoot(const Job& job, const std::shared_ptr<const Rig>& rig,
                            const Timeline& timeline) {
  ShootOptions options = job.settings.shoot;
  options.gpu = job.gpu;
  return Shoot::prepare(rig, timeline, options, job.codecs, job.settings.limits);
}

Result<Bytes> make_still(const Job& job, const std::shared_ptr<const Rig>& rig) {
  const Settings& settings = job.settings;
  RW_ASSIGN(const Timeline timeline, plan_frames(rig, settings.playback, settings.limits));
  RW_ASSIGN(Shoot shoot, prepare_shoot(job, rig, timeline));
  RW_ASSIGN(const std::vector<Image> images, shoot.draw(0, 1));
  return encode_png(images.front());
}

/// A movie that names no clip shows the one that best shows the creature.
Playback movie_playback(const Settings& settings, const Character& character) {
  Playback playback = settings.playback;
  if (!playback.clip) playback.clip = signature_clip(character.document);
  return playback;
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
  if (settings.output == OutputKind::still) return alone(make_still(job, rig));
  if (settings.output == OutputKind::gif) return alone(make_gif(job, character));

  if (rig->clips.empty()) job.warn({"it has no clips, so the movie shows its rest pose"});
  MovieOptions options{movie_playback(settings, character), settings.shoot, settings.frames};
  options.shoot.gpu = job.gpu;
  if (Rgba& behind = options.shoot.background; settings.output == OutputKind::mp4) {
    // MP4 has no alpha.
    behind = behind.a == 0 ? Rgba{255, 255, 255, 255} : Rgba{behind.r, behind.g, behind.b, 255};
  }
  ProgressBar bar("Drawing");
  const ExportHost host = job.host(bar);
  if (settings.output == OutputKind::apng) return alone(export_apng(rig, options, host));
  RW_ASSIGN(MovieShoot movie, MovieShoot::prepare(rig, options, host));
  if (settings.output == OutputKind::sequence) return make_sequence(job, movie, host);
  return alone(make_video(job, movie, host));
}

}  // namespace

Result<Bytes> make_gif(Job& job, const Character& character) {
  const std::shared_ptr<const Rig>& rig = character.rig;
  const Settings& settings = job.settings;
  ProgressBar bar("Drawing");
  RW_ASSIGN(const GifTimeline timeline,
            plan_gif(rig, movie_playback(settings, character), settings.limits));
  RW_ASSIGN(const auto range, settings.frames.among(timeline.times.size()));
  if (!timeline.take.clip) job.warn({"it has no clips, so the GIF shows its rest pose"});
  if (settings.playback.fps > 50.0) {
    job.warnings.emplace_back(
        "--fps: a GIF shows at most 50 frames a second, so some are left out");
  }
  RW_ASSIGN(Shoot shoot, prepare_shoot(job, rig, timeline));
  const auto delays = timeline.delays.begin();
  const GifMovie movie{.width = shoot.camera().width,
                       .height = shoot.camera().height,
                       .delays = {delays + range.first, delays + range.second},
                       .draw = [&](std::size_t first, std::size_t count) {
                         return shoot.draw(range.first + first, count);
                       }};
  return encode_gif(movie, {.threads = settings.shoot.threads,
                            .limits = settings.limits,
                            .progress = job.host(bar).progress});
}

Result<> run_render(Job& job) {
  const std::string& output = job.request.output;
  RW_ASSIGN(const Character character, job.open());
  RW_TRY(job.check_output(frame_path(output, job.settings.frames.first).value_or(output)));
  RW_ASSIGN(const auto files, within(job.request.input, make_pictures(job, character)));
  return job.save({}, files);
}

}  // namespace rigwright::cli
