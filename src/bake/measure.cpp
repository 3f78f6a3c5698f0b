#include <algorithm>
#include <cmath>

#include "bake/replay.hpp"
#include "bake/work.hpp"
#include "compile/compile.hpp"

namespace rigwright::baking {
namespace {

/// Compares frames of the plain rig with the recording that it was fitted to.
class Ruler {
 public:
  Ruler(const Work& work, const Rig& plain)
      : work_(work), plain_(plain), replay_(work.rig, work.options.instance.skinning) {
    for (const Part& part : work.parts) {
      const auto first = std::ranges::find(plain.surfaces, number_of(part.holder), &Surface::node);
      first_surfaces_.push_back(first - plain.surfaces.begin());
    }
    if (!work.parts.empty()) return;
    for (const std::string& name : work.rig.names) nodes_.push_back(plain.number_of(name));
  }

  [[nodiscard]] float furthest() const { return std::sqrt(squared_); }

  void compare(const Sample& sample, const Frame& baked) {
    const Frame& truth = replay_.show(sample);
    for (std::size_t n = 0; n < nodes_.size(); ++n) {
      note(truth.world[n].origin - baked.world[nodes_[n]].origin);
    }
    for (std::size_t p = 0; p < work_.parts.size(); ++p) {
      const Part& part = work_.parts[p];
      // A fade becomes a switch on the nearest sample, so the two can disagree just before that.
      const bool is_gated =
          part.is_switched && stretch_of(baked.world[number_of(part.gate)].linear) == 0;
      if (is_gated || !sample.looks[part.surfaces[0]].shown) continue;
      for (std::size_t i = 0; i < part.surfaces.size(); ++i) {
        const Surface& a = work_.rig.surfaces[part.surfaces[i]];
        const Surface& b = plain_.surfaces[first_surfaces_[p] + i];
        for (std::size_t v = 0; v < a.engine_index.size(); ++v) {
          note(truth.positions[a.first_vertex + a.engine_index[v]] -
               baked.positions[b.first_vertex + b.engine_index[v]]);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::uint32_t number_of(NodeId id) const {
    return plain_.number_of(work_.plain.nodes[position_of(id)].name);
  }

  void note(Vec3 miss) {
    if (work_.is_flat()) miss.z = 0;
    squared_ = std::max(squared_, dot(miss, miss));
  }

  const Work& work_;
  const Rig& plain_;
  Replay replay_;
  /// In the plain rig: each part's first surface, or if there are none, each of the source's nodes.
  std::vector<std::size_t> first_surfaces_;
  std::vector<std::uint32_t> nodes_;
  float squared_ = 0;
};

}  // namespace

Result<float> measure(const Work& work, std::size_t recording, std::vector<Track> tracks) {
  Document trial = work.plain;
  trial.clips = {{.name = "trial", .tracks = std::move(tracks)}};
  RW_ASSIGN(const std::shared_ptr<const Rig> plain, compile(trial, work.host.limits));
  Ruler ruler(work, *plain);
  const Recording& recorded = work.recordings[recording];
  for (const std::vector<Sample>* samples : {&recorded.samples, &recorded.between}) {
    Take take(plain, {.clip = 0});
    for (const Sample& sample : *samples) ruler.compare(sample, take.at(sample.time));
  }
  return ruler.furthest();
}

}  // namespace rigwright::baking
