#include <algorithm>

#include "bake/components.hpp"
#include "bake/replay.hpp"
#include "bake/transforms.hpp"
#include "bake/work.hpp"
#include "base/parallel.hpp"

namespace rigwright::baking {
namespace {

/// The share of the tolerance that the fit may use. Keys have the rest.
constexpr float kFitShare = 0.6F;
/// With the one that `fit_components` adds, 128.
constexpr std::size_t kMostTargets = 127;

/// The `d` for which `m · d` is nearest to `miss`, damped so that it stays short where `m` is flat.
Vec3 before_skinning(const Mat3& m, Vec3 miss, float damping) {
  Mat3 normal = transpose(m) * m;
  normal.x.x += damping;
  normal.y.y += damping;
  normal.z.z += damping;
  const float size = determinant(normal);
  return std::isnormal(size) ? cofactors(normal) * (transpose(m) * miss) / size : Vec3{};
}

/// Works out what morphs would have to add to a part's vertices, a sample at a time.
class MissFinder {
 public:
  MissFinder(const Work& work, const Part& part)
      : work_(work), part_(part), replay_(work.rig, work.options.instance.skinning) {}

  /// The most that skinning has lengthened anything so far.
  [[nodiscard]] float stretch() const { return stretch_; }

  void write_row(const Sample& sample, float* row) {
    const float damping = 1e-4F * square(set_palette(sample));
    const float rounding = square(1e-3F * work_.slack());
    const float* own = sample.morphs.data() + work_.rig.first_morph[part_.node];
    for (std::size_t i = 0; i < part_.surfaces.size(); ++i) {
      const Surface& surface = work_.rig.surfaces[part_.surfaces[i]];
      const Vec3Planes& truth = replay_.show_surface(sample, world_, part_.surfaces[i]);
      const Geometry& geometry = *part_.mesh.primitives[i].geometry;
      const Weights& weights = *part_.mesh.primitives[i].weights;
      for (std::size_t v = 0; v < geometry.positions.size(); ++v) {
        Vec3 point = geometry.positions[v];
        for (std::size_t m = 0; m < geometry.morphs.size(); ++m) {
          if (!geometry.morphs[m].positions.empty())
            point += geometry.morphs[m].positions[v] * own[m];
        }
        const Affine skin = blend_at(weights, v);
        Vec3 miss = truth[surface.engine_index[v]] - skin * point;
        if (work_.is_flat()) miss.z = 0;
        const Vec3 delta =
            dot(miss, miss) < rounding ? Vec3{} : before_skinning(skin.linear, miss, damping);
        *row++ = delta.x;
        *row++ = delta.y;
        if (!work_.is_flat()) *row++ = delta.z;
      }
    }
  }

 private:
  /// Gives its stretch.
  float set_palette(const Sample& sample) {
    compose(sample.locals, work_.parents, world_);
    const auto world = [&](std::uint32_t node) {
      return work_.is_flat() ? flattened(world_[node]) : world_[node];
    };
    palette_.clear();
    for (std::size_t j = 0; j < part_.joints.size(); ++j) {
      palette_.push_back(world(part_.joints[j]) * part_.mesh.joints[j].inverse_bind);
    }
    if (palette_.empty()) palette_.push_back(world(part_.node));
    float most = 0;
    for (const Affine& m : palette_) {
      most = std::max(most,
                      stretch_of({m.linear.x, m.linear.y, work_.is_flat() ? Vec3{} : m.linear.z}));
    }
    stretch_ = std::max(stretch_, most);
    return most;
  }

  [[nodiscard]] Affine blend_at(const Weights& weights, std::size_t vertex) const {
    if (weights.influences == 0) return palette_[0];
    Affine sum{{{}, {}, {}}, {}};
    for (std::size_t i = vertex * weights.influences; i < (vertex + 1) * weights.influences; ++i) {
      if (weights.values[i] > 0) add_weighted(sum, palette_[weights.joints[i]], weights.values[i]);
    }
    return sum;
  }

  const Work& work_;
  const Part& part_;
  Replay replay_;
  std::vector<Affine> world_, palette_;
  float stretch_ = 0;
};

void add_target(Part& part, Component component, std::size_t axes) {
  const float* next = component.shape.data();
  for (Primitive& primitive : part.mesh.primitives) {
    Geometry& geometry = primitive.geometry.edit();
    geometry.morphs.resize(part.mesh.morphs.size() + 1);
    for (std::size_t v = 0; v < geometry.positions.size(); ++v, next += axes) {
      geometry.morphs.back().positions.push_back({next[0], next[1], axes == 3 ? next[2] : 0});
    }
  }
  part.mesh.morphs.push_back({.name = text("baked_{}", part.fitted.size())});
  part.fitted.push_back(std::move(component.weights));
}

Result<> fit_part(const Work& work, Part& part) {
  Misses misses{.axes = work.is_flat() ? 2U : 3U};
  for (const Primitive& each : part.mesh.primitives)
    misses.vertices += each.geometry->positions.size();
  const std::size_t width = misses.axes * misses.vertices;
  const std::size_t rows = work.samples_before(work.recordings.size());
  RW_TRY(work.host.limits.check(&Limits::bytes, std::uint64_t{rows} * width * sizeof(float)));
  misses.values.resize(rows * width);

  std::vector<float> stretches(work.recordings.size());
  parallel_for(work.recordings.size(), work.host.threads, [&](std::size_t r) {
    MissFinder finder(work, part);
    std::size_t row = work.samples_before(r);
    for (const Sample& sample : work.recordings[r].samples) {
      finder.write_row(sample, &misses.values[width * row++]);
    }
    stretches[r] = finder.stretch();
  });
  const float stretch = std::max(std::ranges::max(stretches), 1e-12F);
  const std::size_t axes = misses.axes;
  ComponentFit fit =
      fit_components(std::move(misses), kFitShare * work.slack() / stretch, kMostTargets);
  part.fit_error = fit.error * stretch;
  for (Component& component : fit.components) add_target(part, std::move(component), axes);
  return {};
}

}  // namespace

Result<> fit_morphs(Work& work) {
  for (Part& part : work.parts) {
    if (!part.is_inexact) continue;
    RW_TRY(within(text("fitting mesh {}", in_quotes(work.names[part.node])), fit_part(work, part)));
  }
  return {};
}

}  // namespace rigwright::baking
