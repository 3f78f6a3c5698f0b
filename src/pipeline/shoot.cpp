#include "pipeline/shoot.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/lists.hpp"

namespace rigwright {
namespace {

/// The moments shown, and enough of the others to know the clip's reach.
std::vector<double> moments_to_frame(std::vector<double> shown, double duration) {
  const int steps = static_cast<int>(std::clamp(std::ceil(duration * 30), 1.0, 600.0));
  for (int i = 0; i <= steps; ++i) shown.push_back(duration * i / steps);
  sort_unique(shown);
  return shown;
}

}  // namespace

Result<std::vector<Image>> decode_pictures(const Rig& rig, const Codecs& codecs,
                                           const Limits& limits) {
  std::set<std::uint32_t> shown;
  for (const Surface& surface : rig.surfaces) {
    if (surface.material.picture) shown.insert(*surface.material.picture);
  }
  const auto read = [&](const auto& codec, std::uint32_t index) {
    const Picture& picture = rig.pictures[index];
    return within(text("picture {} {}", index, in_quotes(picture.name)),
                  codec(*picture.file, limits));
  };
  std::uint64_t bytes = 0;
  for (const std::uint32_t index : shown) {
    RW_ASSIGN(const auto size, read(codecs.measure_image, index));
    bytes += sizeof(Rgba) * count_product(size.first, size.second);
  }
  RW_TRY(within("its pictures, unpacked", limits.check(&Limits::bytes, bytes)));
  std::vector<Image> images(rig.pictures.size());
  for (const std::uint32_t index : shown) {
    RW_ASSIGN(images[index], read(codecs.decode_image, index));
  }
  return images;
}

Shoot::Shoot(std::unique_ptr<Backend> backend, std::vector<double> times, const Camera& camera,
             const DrawOptions& options)
    : backend_(std::move(backend)), times_(std::move(times)), camera_(camera), options_(options) {}

Result<Shoot> Shoot::prepare(const std::shared_ptr<const Rig>& rig, const Timeline& timeline,
                             const ShootOptions& options, const ExportHost& host) {
  const double duration = duration_of(*rig, timeline.take);
  RW_TRY(check_ticks(rig, timeline.take, duration, host.limits));
  FramingOptions framing_options = options.framing;
  framing_options.bones = options.overlays.bones;
  Framing framing(*rig, framing_options);
  RW_ASSIGN(std::unique_ptr<Backend> backend, make_backend(rig, timeline.take, host.gpu));
  for (const double time : moments_to_frame(timeline.times, duration)) {
    RW_ASSIGN(const Frame* frame, backend->at(time));
    framing.add(*frame);
  }
  RW_ASSIGN(const Camera camera, framing.camera(host.limits));
  RW_ASSIGN(std::vector<Image> pictures, decode_pictures(*rig, host.codecs, host.limits));
  RW_TRY(backend->load(std::move(pictures)));
  return Shoot(std::move(backend), timeline.times, camera,
               {options.background, options.overlays, host.threads});
}

Result<std::vector<Image>> Shoot::draw(std::size_t first, std::size_t count) {
  return backend_->draw(std::span(times_).subspan(first, count), camera_, options_);
}

}  // namespace rigwright
