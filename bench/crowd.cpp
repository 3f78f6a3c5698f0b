#include <algorithm>
#include <cmath>

#include "bench/rows.hpp"
#include "bench/scenes.hpp"
#include "bench/skeleton.hpp"
#include "compile/compile.hpp"
#include "kernels/pose/world.hpp"

namespace rigwright {
namespace {

constexpr std::size_t kCrowdMembers = 1000;
constexpr std::uint32_t kCrowdVertices = 2000;
/// The second clip's share of each pose.
constexpr float kCrowdBlend = 0.4F;

struct CrowdWork {
  std::uint32_t output = RW_OUTPUT_XYZ_NORMAL;
  std::uint32_t threads = 1;
  Scaling scaling = Scaling::even;
};

/// Each vertex follows a joint and the three that come next.
Node sleeve_for(const Document& skeleton, std::uint32_t vertices) {
  Mesh mesh;
  for (const Node& node : skeleton.nodes) mesh.joints.push_back({node.id});
  Geometry geometry;
  Weights weights{.influences = 4};
  for (std::uint32_t v = 0; v < vertices; ++v) {
    geometry.normals.push_back(xyz(direction(static_cast<float>(v))));
    geometry.positions.push_back(geometry.normals.back() + Vec3{0, 0, 1.0F * v / vertices});
    if (v >= 2) geometry.triangles.push_back({v - 2, v - 1, v});
    for (std::uint32_t i = 0; i < 4; ++i) {
      weights.joints.push_back((v * kSkeletonJoints / vertices + i) % kSkeletonJoints);
      weights.values.push_back(0.4F - 0.1F * i);
    }
  }
  mesh.primitives.push_back({std::move(geometry), std::move(weights)});
  return {.name = "sleeve", .role = std::move(mesh)};
}

float start_of(std::size_t member) { return std::fmod(0.013F * member, kSkeletonSeconds); }

Vec3 place_of(std::size_t member) {
  const std::size_t row = member / 32;
  return {1.0F + member % 32, 0, 1.0F + row};
}

/// What a crowd's step writes, by the scalar twins alone.
class ScalarCrowd {
 public:
  ScalarCrowd(const Document& document, const Rig& rig)
      : rig_(rig),
        clips_{track_views(document, rig, 0), track_views(document, rig, 1)},
        poses_{rig.rest, rig.rest},
        world_(rig.parents.size()),
        matrices_(kSkeletonJoints),
        normal_matrices_(kSkeletonJoints) {
    const Primitive& sleeve = document.find("sleeve")->as<Mesh>()->primitives[0];
    source_ = {{sleeve.geometry->positions, sleeve.geometry->normals}, &*sleeve.weights};
  }

  void write(double seconds, const CrowdWork& work, std::span<float> buffer) {
    float* out = buffer.data();
    const auto put = [&](Vec3 v) { out = std::ranges::copy(std::array{v.x, v.y, v.z}, out).out; };
    Palette palette{.matrices = matrices_};
    if (work.scaling == Scaling::uneven) palette.normal_matrices = normal_matrices_;
    for (std::size_t member = 0; member < kCrowdMembers; ++member) {
      pose(member, static_cast<float>(std::fmod(start_of(member) + seconds, kSkeletonSeconds)));
      if (work.output == RW_OUTPUT_MATRICES) {
        for (const Affine& m : matrices_) {
          for (const Vec3 column : {m.linear.x, m.linear.y, m.linear.z, m.origin}) put(column);
        }
        continue;
      }
      if (work.scaling == Scaling::uneven) {
        std::ranges::transform(matrices_, normal_matrices_.begin(),
                               [](const Affine& m) { return Affine{normal_matrix(m.linear), {}}; });
      }
      for (const std::uint32_t v : rig_.skins.surfaces[0].mesh.source_index) {
        const std::array<Vec3, 3> skinned = skin_vertex(source_, v, {}, palette);
        put(skinned[0]);
        put(skinned[1]);
      }
    }
  }

 private:
  void pose(std::size_t member, float time) {
    const PoseView mixed{poses_[0], rig_.layout};
    sample_scalar(clips_[0], time, mixed);
    sample_scalar(clips_[1], time, {poses_[1], rig_.layout});
    scalar::blend(mixed, poses_[1], kCrowdBlend);
    scalar::local_to_world(mixed, rig_.parents, 0, rig_.layout.nodes, world_);
    const Binding& binding = rig_.skins.binding_of(0);
    for (std::size_t j = 0; j < matrices_.size(); ++j) {
      matrices_[j] =
          translation(place_of(member)) * world_[binding.nodes[j]] * binding.inverse_binds[j];
    }
  }

  const Rig& rig_;
  std::array<std::vector<TrackView>, 2> clips_;
  std::array<std::vector<float>, 2> poses_;
  std::vector<Affine> world_, matrices_, normal_matrices_;
  SkinSource source_;
};

Result<std::vector<rw::Instance>> make_crowd(const Document& document) {
  RW_ASSIGN(std::vector<rw::Instance> crowd, make_instances(document, kCrowdMembers));
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    const Vec3 place = place_of(i);
    RW_TRY(
        check_calls(crowd[i].play_blend({"a", "b"}, {0, 1}, kCrowdBlend, {.start = start_of(i)}) &&
                    crowd[i].set_position(place.x, place.y, place.z)));
  }
  return crowd;
}

/// As RW_OUTPUT_XYZ_NORMAL would have them.
void copy_frames(std::span<const rw::Instance> crowd, float* out) {
  for (const rw::Instance& member : crowd) {
    const rw_frame frame = member.frame();
    for (std::uint32_t v = 0; v < frame.vertex_count; ++v) {
      for (const float* plane : frame.positions) *out++ = plane[v];
      for (const float* plane : frame.normals) *out++ = plane[v];
    }
  }
}

Result<BenchTiming> time_crowd(const CrowdWork& work) {
  Document document = swaying_skeleton(work.scaling);
  document.add(sleeve_for(document, kCrowdVertices));
  RW_ASSIGN(const auto rig, compile(document));
  RW_ASSIGN(std::vector<rw::Instance> crowd, make_crowd(document));
  const std::optional<rw::Workers> workers = rw::Workers::create(work.threads);
  if (!workers) return fail("{}", rw::last_error());

  const std::size_t each = work.output == RW_OUTPUT_MATRICES
                               ? kSkeletonJoints * RW_OUTPUT_MATRICES
                               : rig->surfaces[0].vertex_count * RW_OUTPUT_XYZ_NORMAL;
  AlignedFloats buffer(kCrowdMembers * each);
  int frames = 0;
  bool stepped = true;
  const double fast = fastest_ns([&] {
    stepped = stepped && rw::step(crowd, 1.0F / 60, {&*workers, work.output, buffer});
    ++frames;
  });
  RW_TRY(check_calls(stepped));
  if (work.output == RW_OUTPUT_FRAMES) copy_frames(crowd, buffer.data());

  AlignedFloats twin(buffer.size());
  ScalarCrowd plain(document, *rig);
  const double scalar = fastest_ns([&] { plain.write(frames / 60.0, work, twin); }, 0);
  RW_TRY(check_against_twin(widest_gap(buffer, twin), 1e-3));
  BenchTiming timing{fast, scalar};
  if (work.threads == 1) timing.floor = floor_ns({.written = size_of(buffer)});
  return timing.per(1e6);
}

}  // namespace

void add_crowd_rows(BenchRows& rows) {
  const auto add = [&](const char* name, const char* words, CrowdWork work) {
    rows.push_back({name, "ms", words, [work] { return time_crowd(work); }});
  };
  add("crowd", "1,000 characters of 64 joints and 2,000 vertices: sample, blend, world, skin", {});
  add("crowd.threads", "the same, on a thread for each core", {.threads = 0});
  add("crowd.frames", "on one thread, each into its own frame, not one buffer",
      {.output = RW_OUTPUT_FRAMES});
  add("crowd.stretched", "joints scale unevenly, so normals have matrices of their own",
      {.scaling = Scaling::uneven});
  add("crowd.matrices", "skinning matrices alone, for a GPU", {.output = RW_OUTPUT_MATRICES});
}

}  // namespace rigwright
