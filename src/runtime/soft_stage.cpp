#include "runtime/soft_stage.hpp"

#include <algorithm>
#include <array>

#include "kernels/pose/world.hpp"
#include "runtime/rig.hpp"

namespace rigwright {
namespace {

static_assert(soft::kTick == kTickSeconds);

template <class T>
void make_room(std::vector<T>& room, std::size_t count) {
  room.resize(std::max(room.size(), count));
}

}  // namespace

bool mirrors_plane(const Rig& rig, std::uint32_t surface, std::span<const Affine> world) {
  const Binding& binding = rig.skins.binding_of(surface);
  const std::vector<float>& shares = rig.skins.surfaces[surface].joint_shares;
  float balance = 0;
  for (std::size_t j = 0; j < shares.size(); ++j) {
    const Mat3 m = world[binding.nodes[j]].linear * binding.inverse_binds[j].linear;
    const float growth = cross(xy(m.x), xy(m.y));
    if (growth != 0) balance += growth < 0 ? -shares[j] : shares[j];
  }
  return balance < 0;
}

void read_flat(const Surface& surface, const Vec3Planes& planes, std::size_t first,
               std::span<Vec2> points) {
  for (std::size_t v = 0; v < surface.engine_index.size(); ++v) {
    const std::size_t at = first + surface.engine_index[v];
    points[v] = {planes.x[at], planes.y[at]};
  }
}

void write_flat(const Surface& surface, std::span<const Vec2> points, Vec3Planes& planes) {
  for (std::size_t v = 0; v < surface.engine_index.size(); ++v) {
    const std::size_t at = surface.first_vertex + surface.engine_index[v];
    planes.x[at] = points[v].x;
    planes.y[at] = points[v].y;
  }
}

SoftStage::SoftStage(const Rig& rig) : world_(rig.soft.empty() ? 0 : rig.parents.size()) {
  std::size_t most_vertices = 0;
  for (const SoftSurface& soft : rig.soft) {
    meshes_.emplace_back(soft.model, soft.colliders.size());
    make_room(pins_, soft.pins.size());
    make_room(obstacles_, soft.colliders.size());
    make_room(vertices_, rig.surfaces[soft.surface].engine_index.size());
    most_vertices = std::max<std::size_t>(most_vertices, rig.surfaces[soft.surface].vertex_count);
  }
  skinned_.resize(most_vertices);
}

void SoftStage::step(const Rig& rig, std::span<const Member> members, soft::MotionRows* room) {
  for (std::size_t i = 0; i < rig.soft.size(); ++i) {
    std::array<soft::SoftMesh::Turn, soft::kAbreast> turns;
    std::size_t ticking = 0;
    for (const auto& [stage, now, skin, frame] : members) {
      if (!now.physics) continue;
      if (i == 0) place_all(now.placement, now.world, stage->world_);
      skin->skin_surface(rig, rig.soft[i].surface, now.pose, stage->world_, stage->skinned_);
      const soft::Pose pose =
          stage->pose_of(rig, rig.soft[i], now, stage->world_, stage->skinned_, 0);
      if (now.moment == Moment::start) {
        stage->meshes_[i].start(pose);
      } else {
        turns[ticking++] = {&stage->meshes_[i], pose};
      }
    }
    soft::SoftMesh::advance_abreast({turns.data(), ticking}, room);
  }
}

void SoftStage::show(const Rig& rig, std::span<const Member> members, soft::MotionRows* room) {
  for (std::size_t i = 0; i < rig.soft.size(); ++i) {
    const Surface& surface = rig.surfaces[rig.soft[i].surface];
    std::array<soft::SoftMesh::Turn, soft::kAbreast> turns;
    std::array<Frame*, soft::kAbreast> frames{};
    std::size_t between = 0;
    for (const auto& [stage, now, skin, frame] : members) {
      soft::SoftMesh& mesh = stage->meshes_[i];
      if (now.physics && now.moment != Moment::between) {
        write_flat(surface, mesh.last_tick(), frame->positions);
        continue;
      }
      const soft::Pose pose = stage->pose_of(rig, rig.soft[i], now, frame->world, frame->positions,
                                             surface.first_vertex);
      if (now.physics) {
        frames[between] = frame;
        turns[between++] = {&mesh, pose, now.fraction};
      } else {
        write_flat(surface, mesh.posed(pose), frame->positions);
      }
    }
    soft::SoftMesh::advance_abreast({turns.data(), between}, room);
    for (std::size_t t = 0; t < between; ++t) {
      write_flat(surface, turns[t].result, frames[t]->positions);
    }
  }
}

void SoftStage::teleport(const Affine& jump) {
  for (soft::SoftMesh& mesh : meshes_) mesh.teleport(jump);
}

soft::Pose SoftStage::pose_of(const Rig& rig, const SoftSurface& soft, const Evaluation& now,
                              std::span<const Affine> world, const Vec3Planes& skinned,
                              std::size_t first) {
  const Surface& surface = rig.surfaces[soft.surface];
  read_flat(surface, skinned, first, vertices_);
  for (std::size_t i = 0; i < soft.pins.size(); ++i) {
    pins_[i] = world[soft.pins[i].node] * soft.pins[i].inverse_bind;
  }
  const std::span obstacles = std::span(obstacles_).first(soft.colliders.size());
  place_colliders(soft.colliders, now, obstacles);
  // Depth only orders flat art, so it does not part a mesh from a collider.
  for (soft::Obstacle& obstacle : obstacles) obstacle.a.z = obstacle.b.z = 0;
  return {.vertices = std::span(vertices_).first(surface.engine_index.size()),
          .pins = std::span(pins_).first(soft.pins.size()),
          .obstacles = obstacles,
          .mirrored = mirrors_plane(rig, soft.surface, world),
          .time = soft::gust_time(now.time)};
}

}  // namespace rigwright
