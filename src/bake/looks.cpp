#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "bake/work.hpp"
#include "base/fields.hpp"
#include "base/lists.hpp"
#include "math/srgb.hpp"

namespace rigwright::baking {
namespace {

/// Neighbours in the draw order are this share of the diagonal apart, unless there are so many that
/// the character would be thicker than `kThickest` of it.
constexpr float kDepthStep = 0.001F;
constexpr float kThickest = 0.05F;

template <class Visit>
void for_each_sample(Work& work, const Visit& visit) {
  for (Recording& recording : work.recordings) {
    for (Sample& sample : recording.samples) visit(sample);
  }
}

/// glTF cannot key a colour, so a part keeps one tint: the rest pose's, or else its most opaque.
/// It is then hidden wherever it has faded to under half of that.
Vec4 settle_tint(Work& work, const Part& part) {
  const std::uint32_t surface = part.surfaces[0];
  Look kept = work.rest().looks[surface];
  float strongest = 0;
  for_each_sample(work, [&](const Sample& sample) {
    const Look& look = sample.looks[surface];
    if (look.shown) strongest = std::max(strongest, look.tint.w);
    if (look.shown && (!kept.shown || look.tint.w > kept.tint.w)) kept = look;
  });
  const Look& rest = work.rest().looks[surface];
  if (rest.shown && rest.tint.w >= strongest / 2) kept = rest;

  bool tints = false, fades = false;
  const auto settle = [&](Sample& sample) {
    Look& look = sample.looks[surface];
    if (!look.shown) return;
    tints = tints || distance(xyz(look.tint), xyz(kept.tint)) > 0.004F;
    fades = fades || std::abs(look.tint.w - kept.tint.w) > 0.004F;
    look.shown = look.tint.w >= kept.tint.w / 2;
  };
  for (Recording& recording : work.recordings) {
    std::ranges::for_each(recording.samples, settle);
    std::ranges::for_each(recording.between, settle);
  }
  const std::string name = in_quotes(work.names[part.node]);
  if (tints)
    work.warnings.push_back(text("{}: glTF cannot animate its tint, so it keeps one", name));
  if (fades) {
    work.warnings.push_back(
        text("{}: glTF cannot animate its opacity, so it switches on and off instead", name));
  }
  return kept.tint;
}

std::uint32_t material_for(Work& work, const Surface& surface, Vec4 tint, bool both_sides) {
  Material material = surface.material;
  if (material.blend != BlendMode::normal) {
    work.warnings.push_back(text("{}: glTF has no {} blending, so plain alpha stands in for it",
                                 in_quotes(work.names[surface.node]), name_of(material.blend)));
    material.blend = BlendMode::normal;
  }
  if (work.is_flat()) material.lit = false;
  if (both_sides) material.double_sided = true;
  if (tint != Vec4{1, 1, 1, 1}) {
    const Vec4 own = material.colour;
    material.colour = {own.x * linear_from_srgb(tint.x), own.y * linear_from_srgb(tint.y),
                       own.z * linear_from_srgb(tint.z), own.w * tint.w};
    if (tint.w < 1) material.alpha = AlphaMode::blend;
  }
  return find_or_add(work.plain.materials, material);
}

/// Every place in the draw order that a part ever takes gets a depth of its own, so that one whose
/// order never changes never moves.
void settle_depths(Work& work) {
  std::map<std::pair<float, std::size_t>, std::size_t> ranks;
  const auto place_of = [&](const Sample& sample, std::size_t part) {
    return std::pair(sample.looks[work.parts[part].surfaces[0]].order, part);
  };
  for_each_sample(work, [&](const Sample& sample) {
    for (std::size_t p = 0; p < work.parts.size(); ++p) ranks.try_emplace(place_of(sample, p));
  });
  std::size_t count = 0, rank = 0, previous = work.parts.size();
  for (auto& [place, own] : ranks) {
    if (place.second != std::exchange(previous, place.second)) {
      rank = std::exchange(count, count + work.parts[place.second].surfaces.size());
    }
    own = rank;
  }
  const float step = work.diagonal * std::min(kDepthStep, kThickest / std::max<float>(count, 1));

  for (std::size_t p = 0; p < work.parts.size(); ++p) {
    Part& part = work.parts[p];
    const auto rest = static_cast<float>(ranks[place_of(work.rest(), p)]);
    for_each_sample(work, [&](const Sample& sample) {
      part.lift.push_back(step * (static_cast<float>(ranks[place_of(sample, p)]) - rest));
      part.is_switched = part.is_switched || part.lift.back() != 0;
    });
    for (std::size_t i = 0; i < part.surfaces.size(); ++i) {
      for (Vec3& position : part.mesh.primitives[i].geometry.edit().positions) {
        position.z = step * (rest + static_cast<float>(i));
      }
    }
  }
}

}  // namespace

void settle_looks(Work& work) {
  // A model's materials stay in their order, even those that nothing uses.
  if (!work.is_flat()) work.plain.materials = work.source.materials;
  for (Part& part : work.parts) {
    const Vec4 tint = settle_tint(work, part);
    // Engines flip a mesh's faces with its node, and never with its joints.
    bool both_sides = false;
    for_each_sample(work, [&](const Sample& sample) {
      const Look& look = sample.looks[part.surfaces[0]];
      part.is_switched = part.is_switched || !look.shown;
      both_sides = both_sides || (look.mirrored && !part.joints.empty());
    });
    for (std::size_t i = 0; i < part.surfaces.size(); ++i) {
      part.mesh.primitives[i].material =
          material_for(work, work.rig.surfaces[part.surfaces[i]], tint, both_sides);
    }
  }
  if (work.is_flat()) settle_depths(work);
}

}  // namespace rigwright::baking
