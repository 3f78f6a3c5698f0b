#include "autorig/firm.hpp"

#include <algorithm>
#include <map>

#include "autorig/ramp.hpp"
#include "base/islands.hpp"

namespace rigwright::autorig {
namespace {

/// As a share of the figure's diagonal: an island this far from the body is no part of a limb.
constexpr float kLooseGap = 0.03F;

/// The vertices of each connected piece.
std::vector<std::vector<std::uint32_t>> islands_of(const Geometry& geometry) {
  const auto leaders = island_leaders(geometry.positions.size(), geometry.triangles);
  std::map<std::uint32_t, std::vector<std::uint32_t>> led;
  for (std::uint32_t vertex = 0; vertex < leaders.size(); ++vertex)
    led[leaders[vertex]].push_back(vertex);
  std::vector<std::vector<std::uint32_t>> islands;
  for (auto& entry : led) islands.push_back(std::move(entry.second));
  return islands;
}

class Firmer {
 public:
  Firmer(Document& document, const Anatomy& anatomy)
      : creature_(*document.creature),
        anatomy_(anatomy),
        mesh_(*document.find(creature_.skin)->as<Mesh>()),
        geometry_(*mesh_.primitives[0].geometry),
        weights_(mesh_.primitives[0].weights.edit()),
        head_(std::ranges::find(anatomy.chains, BodyPart::head, &ChainLayout::part) -
              anatomy.chains.begin()) {}

  void firm_skull() {
    if (!anatomy_.skull || head_ == anatomy_.chains.size()) return;
    const auto [centre, radius] = *anatomy_.skull;
    const Vec2 joint = anatomy_.chains[head_].joints[0], up = normalized(centre - joint, {0, 1});
    const NodeId head = creature_.chains[head_].bones[0];
    for (std::uint32_t vertex = 0; vertex < geometry_.positions.size() && radius > 0; ++vertex) {
      const float share = ramp(dot(place(vertex) - joint, up) / radius, 0.05F, 0.55F) *
                          ramp(distance(place(vertex), centre) / radius, 1.6F, 1.15F);
      if (share > 0) hand_over(vertex, head, share);
    }
  }

  void settle_islands() {
    const auto islands = islands_of(geometry_);
    const auto& largest =
        *std::ranges::max_element(islands, {}, [](const auto& each) { return each.size(); });
    for (const std::vector<std::uint32_t>& island : islands) {
      if (&island == &largest) continue;
      Box box;
      for (const std::uint32_t vertex : island) box.add(geometry_.positions[vertex]);
      const Vec2 middle = xy(box.centre());
      const auto is_near = [&](Vec2 other) {
        return distance(other, middle) <
               box.diagonal() / 2 + kLooseGap * anatomy_.bounds.diagonal();
      };
      const auto has_bone = [&](const ChainLayout& chain) {
        return std::ranges::any_of(chain.joints, is_near);
      };
      if (std::ranges::any_of(anatomy_.chains, has_bone) ||
          std::ranges::any_of(largest,
                              [&](std::uint32_t vertex) { return is_near(place(vertex)); })) {
        continue;
      }
      const bool is_by_head =
          anatomy_.skull && head_ < anatomy_.chains.size() &&
          distance(middle, anatomy_.skull->position) < distance(middle, anatomy_.body);
      for (const std::uint32_t vertex : island) {
        give_wholly(vertex, is_by_head ? creature_.chains[head_].bones[0] : creature_.body);
      }
    }
  }

 private:
  [[nodiscard]] Vec2 place(std::uint32_t vertex) const { return xy(geometry_.positions[vertex]); }

  [[nodiscard]] bool is_trunk(NodeId bone) const {
    return bone == creature_.body ||
           std::ranges::any_of(creature_.chains, [&](const BodyChain& chain) {
             return chain.part < BodyPart::head && std::ranges::contains(chain.bones, bone);
           });
  }

  /// Moves a share of the trunk's pull on a vertex to a bone that has some already.
  void hand_over(std::uint32_t vertex, NodeId bone, float share) {
    const std::size_t first = std::size_t{vertex} * weights_.influences,
                      last = first + weights_.influences;
    std::size_t own = first;
    while (own < last && mesh_.joints[weights_.joints[own]].node != bone) ++own;
    for (std::size_t i = first; i < last && own < last; ++i) {
      if (!is_trunk(mesh_.joints[weights_.joints[i]].node)) continue;
      weights_.values[own] += share * weights_.values[i];
      weights_.values[i] *= 1 - share;
    }
  }

  void give_wholly(std::uint32_t vertex, NodeId bone) {
    const auto joint = std::ranges::find(mesh_.joints, bone, &Joint::node);
    if (joint == mesh_.joints.end()) return;
    const std::size_t first = std::size_t{vertex} * weights_.influences;
    for (std::size_t i = 0; i < weights_.influences; ++i)
      weights_.values[first + i] = i == 0 ? 1 : 0;
    weights_.joints[first] =
        static_cast<decltype(Weights::joints)::value_type>(joint - mesh_.joints.begin());
  }

  const Creature& creature_;
  const Anatomy& anatomy_;
  Mesh& mesh_;
  const Geometry& geometry_;
  Weights& weights_;
  /// An index into the chains, or their number.
  std::size_t head_;
};

}  // namespace

void firm_up(Document& document, const Anatomy& anatomy) {
  Firmer firmer(document, anatomy);
  firmer.firm_skull();
  firmer.settle_islands();
}

}  // namespace rigwright::autorig
