#include "formats/gif/gif.hpp"
#include "formats/png_writer/apng.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "pipeline/export.hpp"
#include "pipeline/movie.hpp"

namespace rigwright {

Result<Bytes> export_still(const std::shared_ptr<const Rig>& rig, const Playback& playback,
                           const ShootOptions& options, const ExportHost& host) {
  RW_ASSIGN(const Timeline timeline, plan_frames(rig, playback, host.limits));
  RW_ASSIGN(Shoot shoot, Shoot::prepare(rig, timeline, options, host));
  RW_ASSIGN(const std::vector<Image> images, shoot.draw(0, 1));
  return encode_png(images.front());
}

Result<Bytes> export_gif(const std::shared_ptr<const Rig>& rig, const MovieOptions& options,
                         const ExportHost& host) {
  RW_ASSIGN(const GifTimeline timeline, plan_gif(rig, options.playback, host.limits));
  RW_ASSIGN(const auto range, options.frames.among(timeline.times.size()));
  RW_ASSIGN(Shoot shoot, Shoot::prepare(rig, timeline, options.shoot, host));
  const auto delays = timeline.delays.begin();
  const GifMovie movie{.width = shoot.camera().width,
                       .height = shoot.camera().height,
                       .delays = {delays + range.first, delays + range.second},
                       .draw = [&](std::size_t first, std::size_t count) {
                         return shoot.draw(range.first + first, count);
                       }};
  return encode_gif(movie,
                    {.threads = host.threads, .limits = host.limits, .progress = host.progress});
}

Result<Bytes> export_apng(const std::shared_ptr<const Rig>& rig, const MovieOptions& options,
                          const ExportHost& host) {
  RW_ASSIGN(MovieShoot movie, MovieShoot::prepare(rig, options, host));
  ApngWriter writer(host.threads);
  const auto add = [&](const MovieShoot::Reel& reel) -> Result<> {
    writer.add(reel.frames, reel.ends);
    return host.limits.check(&Limits::bytes, writer.size());
  };
  RW_TRY(movie.play(host, add));
  return writer.finish();
}

}  // namespace rigwright
