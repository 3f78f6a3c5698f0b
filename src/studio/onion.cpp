#include "studio/onion.hpp"

#include <algorithm>
#include <cmath>

namespace rigwright::studio {
namespace {

constexpr std::uint32_t kMostGhostsEachWay = 8;
constexpr float kNearestOpacity = 0.32F;

std::shared_ptr<const Rig> repeated(const Rig& rig, std::uint32_t ghosts, std::uint32_t vertices) {
  auto ghosted = std::make_shared<Rig>(rig);
  for (std::uint32_t ghost = 1; ghost <= ghosts; ++ghost) {
    for (std::size_t s = 0; s < rig.surfaces.size(); ++s) {
      ghosted->surfaces.emplace_back(rig.surfaces[s]).first_vertex += ghost * vertices;
      ghosted->skins.surfaces.push_back(rig.skins.surfaces[s]);
    }
  }
  return ghosted;
}

void append_planes(Vec3Planes& to, const Vec3Planes& from) {
  for (const auto plane : {&Vec3Planes::x, &Vec3Planes::y, &Vec3Planes::z}) {
    (to.*plane).insert((to.*plane).end(), (from.*plane).begin(), (from.*plane).end());
  }
}

}  // namespace

Shot OnionSkin::around(const Shot& shot, std::uint32_t clip, double time, OnionOptions options) {
  const std::uint32_t before = std::min(options.before, kMostGhostsEachWay);
  const std::uint32_t after = std::min(options.after, kMostGhostsEachWay);
  if (shot.frame.positions.empty()) return shot;
  if (shot.rig != single_ || before + after != ghosts_) {
    single_ = shot.rig;
    ghosts_ = before + after;
    ghosted_ = repeated(*single_, ghosts_, shot.frame.positions.x.size());
    poser_.emplace(single_, InstanceOptions{.physics = false});
  }
  frame_ = shot.frame;
  frame_.draw_list.clear();
  for (std::uint32_t away = std::max(before, after); away > 0; --away) {
    const float opacity = kNearestOpacity / std::sqrt(static_cast<float>(away));
    if (away <= before) add_ghost(clip, time - away * options.step, {1, 0.45F, 0.4F, opacity});
    if (away <= after) add_ghost(clip, time + away * options.step, {0.4F, 0.7F, 1, opacity});
  }
  frame_.draw_list.insert(frame_.draw_list.end(), shot.frame.draw_list.begin(),
                          shot.frame.draw_list.end());
  return {ghosted_, frame_, shot.camera, shot.overlays};
}

void OnionSkin::add_ghost(std::uint32_t clip, double time, Vec4 tint) {
  const RigClip& played = single_->clips[clip];
  if (played.loop && played.duration > 0)
    time -= std::floor(time / played.duration) * played.duration;
  if (!poser_ || !(time >= 0 && time <= played.duration)) return;
  poser_->mixer().play(clip, {.start = time, .loop = false});
  poser_->reset();
  const Frame& ghost = poser_->show();
  const std::size_t first_surface =
      frame_.positions.x.size() / ghost.positions.x.size() * single_->surfaces.size();
  append_planes(frame_.positions, ghost.positions);
  append_planes(frame_.normals, ghost.normals);
  for (DrawItem item : ghost.draw_list) {
    item.surface += first_surface;
    item.tint = {tint.x, tint.y, tint.z, tint.w * item.tint.w};
    frame_.draw_list.push_back(item);
  }
}

}  // namespace rigwright::studio
