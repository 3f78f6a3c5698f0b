#include "bake/replay.hpp"

#include <algorithm>

namespace rigwright::baking {

Replay::Replay(const Rig& rig, std::optional<Skinning> skinning)
    : rig_(&rig), skin_(rig, skinning, frame_), pose_(rig.rest) {}

const Frame& Replay::show(const Sample& sample) {
  compose(std::span(sample.locals).first(rig_->parents.size()), rig_->parents, frame_.world);
  std::ranges::copy(sample.morphs, pose_.begin() + rig_->layout.morph_slot(0));
  skin_.run(*rig_, {pose_, rig_->layout}, frame_);
  std::span<const Vec2> left = sample.soft;
  for (const SoftSurface& soft : rig_->soft) {
    const Surface& surface = rig_->surfaces[soft.surface];
    write_flat(surface, left.first(surface.engine_index.size()), frame_.positions);
    left = left.subspan(surface.engine_index.size());
  }
  return frame_;
}

std::vector<Vec2> Replay::soft_as_skinned(const Sample& sample) {
  std::vector<Vec2> points;
  if (rig_->soft.empty()) return points;
  compose(std::span(sample.locals).first(rig_->parents.size()), rig_->parents, frame_.world);
  std::ranges::copy(sample.morphs, pose_.begin() + rig_->layout.morph_slot(0));
  for (const SoftSurface& soft : rig_->soft) {
    const Surface& surface = rig_->surfaces[soft.surface];
    skin_.skin_surface(*rig_, soft.surface, {pose_, rig_->layout}, frame_.world, frame_.positions);
    points.resize(points.size() + surface.engine_index.size());
    read_flat(surface, frame_.positions, 0, std::span(points).last(surface.engine_index.size()));
  }
  return points;
}

const Vec3Planes& Replay::show_surface(const Sample& sample, std::span<const Affine> world,
                                       std::uint32_t surface) {
  std::size_t first = 0;
  for (const SoftSurface& soft : rig_->soft) {
    const std::vector<std::uint32_t>& index = rig_->surfaces[soft.surface].engine_index;
    if (soft.surface == surface) {
      for (std::size_t v = 0; v < index.size(); ++v) {
        frame_.positions.x[index[v]] = sample.soft[first + v].x;
        frame_.positions.y[index[v]] = sample.soft[first + v].y;
      }
      return frame_.positions;
    }
    first += index.size();
  }
  std::ranges::copy(sample.morphs, pose_.begin() + rig_->layout.morph_slot(0));
  skin_.skin_surface(*rig_, surface, {pose_, rig_->layout}, world, frame_.positions);
  return frame_.positions;
}

void compose(std::span<const Transform> locals, std::span<const std::int32_t> parents,
             std::vector<Affine>& world) {
  world.resize(locals.size());
  for (std::size_t n = 0; n < locals.size(); ++n) {
    world[n] = world_of(world, parents[n]) * to_affine(locals[n]);
  }
}

}  // namespace rigwright::baking
