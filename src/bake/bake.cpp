#include "bake/bake.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "bake/replay.hpp"
#include "bake/work.hpp"
#include "base/parallel.hpp"
#include "math/box.hpp"

namespace rigwright {
namespace baking {
namespace {

// Shares of the tolerance. The aim leaves room for the moments that were not measured.
constexpr float kAim = 0.92F;
constexpr float kSamplingShare = 0.25F;
constexpr float kFirstKeyShare = 0.25F;
constexpr int kMostRounds = 7;

float diagonal_of(const Rig& rig, const Frame& rest) {
  Box box;
  for (const Surface& surface : rig.surfaces) {
    for (const std::uint32_t v : surface.engine_index)
      box.add(rest.positions[surface.first_vertex + v]);
  }
  if (box.empty()) {
    for (const Affine& world : rest.world) box.add(world.origin);
  }
  return std::isnormal(box.diagonal()) ? box.diagonal() : 1;
}

/// Runs `job` for each index on all threads, and gives the first failure in their order.
Result<> for_each_index(std::size_t count, int threads,
                        const std::function<Result<>(std::size_t)>& job) {
  std::vector<Result<>> outcomes(count);
  parallel_for(count, threads, [&](std::size_t i) { outcomes[i] = job(i); });
  for (const Result<>& outcome : outcomes) RW_TRY(outcome);
  return {};
}

Result<> record_all(Work& work, const std::shared_ptr<const Rig>& rig) {
  const InstanceOptions& instance = work.options.instance;
  std::vector<std::uint32_t> clips = work.options.clips;
  if (clips.empty()) {
    clips.resize(rig->clips.size());
    std::iota(clips.begin(), clips.end(), 0);
  }
  const auto place_of = [&](std::uint32_t clip) {
    return text("baking clip {}", in_quotes(rig->clips[clip].name));
  };
  std::uint64_t bytes = 0;
  for (const std::uint32_t clip : clips) {
    if (clip >= rig->clips.size()) return fail("there is no clip {}", clip);
    RW_ASSIGN(
        const std::uint64_t size,
        within(place_of(clip), recording_size(*rig, work.source.clips[clip], work.host.limits)));
    RW_TRY(within(place_of(clip), work.host.limits.check(&Limits::bytes, bytes += size)));
  }

  work.recordings.resize(1 + clips.size());
  RW_ASSIGN(work.recordings[0], record_rest(rig, instance));
  work.diagonal = diagonal_of(*rig, Replay(*rig, instance.skinning).show(work.rest()));
  return for_each_index(clips.size(), work.host.threads, [&](std::size_t i) -> Result<> {
    RW_ASSIGN(
        work.recordings[1 + i],
        within(place_of(clips[i]), record(rig, {clips[i], instance}, work.source.clips[clips[i]],
                                          kSamplingShare * work.slack())));
    return {};
  });
}

struct Keyed {
  std::vector<Track> tracks;
  float error = 0;
};

/// The errors of tracks add up along a limb, by how much only the skin can tell. So keys start
/// sparse, and are made denser until the skin is measured to be close enough.
Result<Keyed> key_recording(const Work& work, std::size_t recording) {
  float aim = kAim * work.slack();
  for (const Part& part : work.parts) aim = std::max(aim, 1.1F * part.fit_error);
  Keyed keyed;
  float slack = kFirstKeyShare * work.slack();
  for (int round = 0; round < kMostRounds; ++round, slack /= 2) {
    std::vector<Track> tracks = make_tracks(work, recording, slack);
    RW_ASSIGN(const float error, measure(work, recording, tracks));
    if (error <= aim) return Keyed{std::move(tracks), error};
    // Where something other than the keys is at fault, more of them would only swell the file.
    if (round == 0 || error < 0.95F * keyed.error ||
        (error <= work.slack() && keyed.error > work.slack())) {
      keyed = {std::move(tracks), error};
    }
  }
  return keyed;
}

/// Most engines leave a channel where the last clip put it, so one that any clip moves is kept in
/// all of them.
void drop_idle_tracks(Document& plain) {
  const NodeIndex index(plain);
  const auto whole = [](const Channel& channel) { return Channel{channel.node, channel.property}; };
  std::set<Channel> moved;
  for (const Clip& clip : plain.clips) {
    for (const auto& [channel, keys] : clip.tracks) {
      const Value rest =
          plain.nodes[*index.find(channel.node)].get(channel.property, channel.index);
      if (keys->size() > 1 || keys->front().value != rest) moved.insert(whole(channel));
    }
  }
  for (Clip& clip : plain.clips) {
    std::erase_if(clip.tracks,
                  [&](const Track& track) { return !moved.contains(whole(track.channel)); });
  }
}

Result<BakeReport> key_all(Work& work) {
  std::vector<Keyed> keyed(work.recordings.size());
  RW_TRY(for_each_index(keyed.size(), work.host.threads, [&](std::size_t r) -> Result<> {
    RW_ASSIGN(keyed[r], key_recording(work, r));
    return {};
  }));
  BakeReport report{.diagonal = work.diagonal, .clips = keyed.size() - 1};
  for (std::size_t r = 0; r < keyed.size(); ++r) {
    const float error = keyed[r].error / work.diagonal;
    report.error = std::max(report.error, error);
    if (r == 0) continue;
    Clip& clip = work.plain.clips.emplace_back(work.source.clips[*work.recordings[r].clip]);
    clip.length = clip.duration();
    clip.recipe.reset();
    clip.tracks = std::move(keyed[r].tracks);
    if (error <= work.options.tolerance) continue;
    work.warnings.push_back(
        text("clip {}: it strays by {:.2g}% of the diagonal, which is past the tolerance; a sprite "
             "sheet would show it exactly",
             in_quotes(clip.name), 100 * error));
  }
  drop_idle_tracks(work.plain);
  for (const Clip& clip : work.plain.clips) {
    for (const Track& track : clip.tracks)
      report.keys += track.channel.index == 0 ? track.keys->size() : 0;
  }
  for (const Part& part : work.parts) report.morph_targets += part.fitted.size();
  return report;
}

void restate_mesh(Mesh& mesh, Vec3 origin, float scale) {
  if (mesh.joints.empty()) origin = {};
  for (Joint& joint : mesh.joints) joint.inverse_bind.origin = joint.inverse_bind * origin * scale;
  for (Primitive& primitive : mesh.primitives) {
    Geometry& geometry = primitive.geometry.edit();
    for (Vec3& position : geometry.positions) position = (position - origin) * scale;
    for (MorphDeltas& morph : geometry.morphs) {
      for (Vec3& delta : morph.positions) delta *= scale;
    }
  }
}

/// Moves `origin` to zero and scales about it. It changes the lengths themselves, so that no node
/// is left with a scale for a game to trip over.
void restate(Document& plain, Vec3 origin, float scale) {
  const NodeIndex index(plain);
  const auto moved = [&](const Node& node, Vec3 offset) {
    return (node.parent == NodeId::none ? offset - origin : offset) * scale;
  };
  for (Node& node : plain.nodes) {
    Mesh* mesh = node.as<Mesh>();
    if (mesh != nullptr) restate_mesh(*mesh, origin, scale);
    if (mesh == nullptr || mesh->joints.empty()) node.offset = moved(node, node.offset);
  }
  for (Clip& clip : plain.clips) {
    clip.ground_speed *= scale;
    for (Track& track : clip.tracks) {
      if (track.channel.property != Property::offset) continue;
      const Node& node = plain.nodes[*index.find(track.channel.node)];
      for (Key& key : track.keys.edit()) {
        const Vec3 offset = moved(node, {key.value[0], key.value[1], key.value[2]});
        key.value = {offset.x, offset.y, offset.z, 0};
      }
    }
  }
}

}  // namespace
}  // namespace baking

Vec3 origin_of(const Rig& rig) {
  const std::uint32_t root = rig.number_of("root");
  if (rig.space != Space::flat || root == rig.names.size()) return {};
  return xyz(xy(rig.rest_world[root].origin));
}

Result<Baked> bake(const Document& document, const std::shared_ptr<const Rig>& rig,
                   const BakeOptions& options, const BakeHost& host, Warnings& warnings) {
  if (!std::isnormal(options.tolerance) || !std::isnormal(options.pixels_per_unit) ||
      options.tolerance < 0 || options.pixels_per_unit < 0) {
    return fail("the tolerance and the pixels to a unit must be numbers over 0");
  }
  const auto progress = [&](double share) {
    if (host.progress) host.progress(share);
  };
  baking::Work work{document, *rig, options, host, warnings};
  work.names = rig->names;
  work.parents = rig->parents;
  const NodeIndex index(document);
  for (const std::string& name : rig->names)
    work.nodes.push_back(&document.nodes[*index.find(name)]);
  work.plain = {.space = document.space, .pictures = document.pictures, .gltf = document.gltf};

  RW_TRY(baking::record_all(work, rig));
  progress(0.6);
  baking::make_parts(work);
  baking::settle_looks(work);
  RW_TRY(baking::fit_morphs(work));
  progress(0.8);
  baking::build_tree(work);
  RW_ASSIGN(BakeReport report, baking::key_all(work));
  progress(1);
  if (work.is_flat()) {
    baking::restate(work.plain, origin_of(*rig), 1 / options.pixels_per_unit);
    report.diagonal /= options.pixels_per_unit;
  }
  return Baked{std::move(work.plain), report};
}

}  // namespace rigwright
