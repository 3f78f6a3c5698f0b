#include <algorithm>

#include "compile/mesh_checks.hpp"
#include "edit/commands/commands.hpp"
#include "edit/commands/mesh_arguments.hpp"
#include "edit/posed.hpp"
#include "edit/whole_skin.hpp"

namespace rigwright {
namespace {

/// A weight fainter than this moves nothing that can be seen, and gives up its place.
constexpr float kFaintestPaint = 1e-3F;

enum class BrushMode : std::uint8_t { add, subtract, smooth };
constexpr auto names_of(BrushMode /*unused*/) {
  return std::to_array<std::string_view>({"add", "subtract", "smooth"});
}

struct Brush : MomentArguments {
  NodeId mesh = NodeId::none;
  BrushMode mode = BrushMode::add;
  std::vector<Vec3> at;
  std::optional<float> radius;
  std::vector<std::uint32_t> vertices;
  std::vector<float> amounts;
  float strength = 0.5F;

  template <class... Fields>
  static constexpr auto brush_fields(Fields... own) {
    return fields_with(
        field("mesh", &Brush::mesh, "A mesh node.").required(), own...,
        field("at", &Brush::at, "The centre of each dab, in the rig's space."),
        field("radius", &Brush::radius, "A dab fades to nothing here.").at_least(1e-9),
        field("vertices", &Brush::vertices,
              "In place of dabs: vertex indices, counted on through all primitives."),
        field("amounts", &Brush::amounts, "For each of those, its share of `strength`.")
            .between(0, 1),
        field("mode", &Brush::mode, "Towards all, none, or the mean of the neighbours."),
        field("strength", &Brush::strength, "How far a dab's centre goes that way.").between(0, 1));
  }

  /// For each vertex of the posed mesh, the share of the way that the dabs take it.
  [[nodiscard]] Result<std::vector<float>> coverage(const Edit& edit) const {
    RW_TRY(edit.expect_kind(mesh, NodeKind::mesh));
    if (radius.has_value() == at.empty() || (radius && !vertices.empty()) ||
        vertices.size() != amounts.size())
      return fail(R"(give "at" with "radius", or as many "amounts" as "vertices")");
    if (!radius) return listed(*edit.node(mesh).as<Mesh>());
    if (clip) RW_TRY(edit.clip_named(*clip));
    RW_ASSIGN(const Posed posed, Posed::of(edit.document, *this, edit.host.limits, mesh));
    std::vector<float> shares;
    for (const Vec3 vertex : posed.vertices(edit.node(mesh))) {
      float left = 1;
      for (const Vec3 dab : at)
        left *= 1 - strength * smoothstep(1 - distance(vertex, dab) / *radius);
      shares.push_back(1 - left);
    }
    return shares;
  }

  [[nodiscard]] Result<std::vector<float>> listed(const Mesh& skin) const {
    std::vector<float> shares;
    for (const Primitive& primitive : skin.primitives) {
      RW_TRY(check_primitive(skin, primitive));
      shares.resize(shares.size() + primitive.geometry->positions.size());
    }
    RW_TRY(check_vertices(vertices, shares.size()));
    for (std::size_t i = 0; i < vertices.size(); ++i) shares[vertices[i]] = strength * amounts[i];
    return shares;
  }
};

float total_pull(const JointPulls& pulls) {
  float total = 0;
  for (const JointPull pull : pulls) total += pull.weight;
  return total;
}

/// `from`, moved a share of the way to the proportions of `towards`. Its total stays.
JointPulls mixed_pulls(JointPulls from, const JointPulls& towards, float share) {
  const float offered = total_pull(towards);
  if (offered <= 0) return from;
  const float scale = share * total_pull(from) / offered;
  for (JointPull& pull : from) pull.weight *= 1 - share;
  add_pulls(from, towards, scale);
  return from;
}

struct PaintWeights : Brush {
  NodeId joint = NodeId::none;
  std::vector<NodeId> locked;

  static constexpr std::string_view kName = "paint_weights";
  static constexpr std::string_view kHelp =
      "Paints a joint's weight with dabs of a round brush, on the mesh as it is posed. The other "
      "joints give or take the difference, so weights always sum to 1. Where there is no other, "
      "the nearest joint above takes it, or else the mesh's first that is not locked.";
  static constexpr std::string_view kExample =
      R"({"do":"paint_weights","mesh":"cape","joint":"b1","at":[[0,0],[2,0]],"radius":5})";
  static constexpr auto fields() {
    return brush_fields(
        field("joint", &PaintWeights::joint, "Whose weight. Smoothing needs none."),
        field("locked", &PaintWeights::locked, "Joints whose weights stay as they are."));
  }

  Result<> apply(Edit& edit) const {
    if (mode != BrushMode::smooth && joint == NodeId::none) return fail("name the joint to paint");
    if (mode != BrushMode::smooth && std::ranges::contains(locked, joint))
      return fail("{} is locked; unlock it to paint it", in_quotes(edit.node(joint).name));
    RW_ASSIGN(const std::vector<float> shares, coverage(edit));
    if (std::ranges::none_of(shares, [](float share) { return share > 0; })) return {};
    Mesh& skin = *edit.node(mesh).as<Mesh>();
    RW_TRY(weight_all(edit, skin));
    std::uint32_t painted = UINT32_MAX;
    std::optional<WholeSkin> smoothed;
    if (mode == BrushMode::smooth) {
      smoothed.emplace(skin).smooth(1, 1);
    } else {
      RW_ASSIGN(painted, bind_joint(edit.document, mesh, joint));
    }
    const JointPulls heir = mode == BrushMode::subtract ? heir_of(edit, skin) : JointPulls{};

    std::size_t index = 0;
    for (Primitive& primitive : skin.primitives) {
      Weights& table = primitive.weights.edit();
      for (std::size_t v = 0; v < primitive.geometry->positions.size(); ++v, ++index) {
        if (shares[index] <= 0) continue;
        JointPulls free = pulls_on(table, v);
        JointPulls held = take_locked(skin, free);
        JointPulls towards{{painted, 1}};
        if (smoothed) take_locked(skin, towards = smoothed->pulls[index]);
        if (mode == BrushMode::subtract) {
          std::erase_if(towards = free, [&](JointPull pull) { return pull.joint == painted; });
          if (towards.empty()) towards = heir;
        }
        free = mixed_pulls(std::move(free), towards, shares[index]);
        thin_out(free, std::max(table.influences, 4U) - held.size(), painted);
        held.insert(held.end(), free.begin(), free.end());
        set_pulls(table, v, std::move(held));
      }
    }
    return {};
  }

  /// Vertices that had no weights followed the mesh's own node, and they go on doing so.
  Result<> weight_all(Edit& edit, Mesh& skin) const {
    for (Primitive& primitive : skin.primitives) {
      if (primitive.weights->influences > 0) continue;
      RW_ASSIGN(const std::uint32_t own, bind_joint(edit.document, mesh, mesh));
      for (std::size_t v = 0; v < primitive.geometry->positions.size(); ++v)
        set_pulls(primitive.weights.edit(), v, {{own, 1}});
    }
    return {};
  }

  JointPulls take_locked(const Mesh& skin, JointPulls& pulls) const {
    JointPulls taken;
    std::erase_if(pulls, [&](JointPull pull) {
      if (!std::ranges::contains(locked, skin.joints[pull.joint].node)) return false;
      taken.push_back(pull);
      return true;
    });
    return taken;
  }

  /// The nearest free joint above the painted one, or else the first free one.
  [[nodiscard]] JointPulls heir_of(const Edit& edit, const Mesh& skin) const {
    for (NodeId up = joint; up != NodeId::none;) {
      up = edit.node(up).parent;
      const auto found = std::ranges::find(skin.joints, up, &Joint::node);
      if (found != skin.joints.end() && !std::ranges::contains(locked, up))
        return {{static_cast<std::uint32_t>(found - skin.joints.begin()), 1}};
    }
    for (std::uint32_t j = 0; j < skin.joints.size(); ++j) {
      const NodeId other = skin.joints[j].node;
      if (other != joint && !std::ranges::contains(locked, other)) return {{j, 1}};
    }
    return {};
  }

  /// Keeps at most `room` pulls, with the same total. The painted joint has first claim, or it
  /// could never grow on a vertex that is full.
  static void thin_out(JointPulls& pulls, std::size_t room, std::uint32_t painted) {
    JointPulls kept = pulls;
    std::erase_if(kept, [](JointPull pull) { return pull.weight < kFaintestPaint; });
    std::ranges::stable_sort(kept, std::greater(), [&](JointPull pull) {
      return pull.joint == painted ? 2 : pull.weight;
    });
    kept.resize(std::min(kept.size(), std::max<std::size_t>(room, 2)));
    pulls = mixed_pulls(std::move(pulls), kept, 1);
  }
};

struct PaintSoftness : Brush {
  static constexpr std::string_view kName = "paint_softness";
  static constexpr std::string_view kHelp =
      "Paints how far vertices trail, with dabs of a round brush, on the mesh as it is posed. A "
      "mesh that was not soft becomes so, and is firm wherever it is not painted.";
  static constexpr std::string_view kExample =
      R"({"do":"paint_softness","mesh":"cape","at":[[10,10]],"radius":5})";
  static constexpr auto fields() { return brush_fields(); }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const std::vector<float> shares, coverage(edit));
    RW_ASSIGN(Mesh* const skin, mesh_to_soften(edit, mesh));
    if (!skin->soft) skin->soft = Soft{.softness = std::vector<float>(shares.size(), 0)};
    std::vector<float>& softness = skin->soft->softness.edit();
    softness.resize(shares.size(), 1);
    const std::vector<float> towards =
        mode == BrushMode::smooth
            ? neighbour_means(softness, skin->primitives[0].geometry->triangles)
            : std::vector<float>(shares.size(), mode == BrushMode::add ? 1 : 0);
    for (std::size_t v = 0; v < shares.size(); ++v)
      softness[v] = std::clamp(lerp(softness[v], towards[v], shares[v]), 0.0F, 1.0F);
    return {};
  }

  static std::vector<float> neighbour_means(const std::vector<float>& values,
                                            const std::vector<Triangle>& triangles) {
    std::vector<float> sums(values.size()), counts(values.size());
    for (const Triangle& t : triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        sums[t[i]] += values[t[(i + 1) % 3]] + values[t[(i + 2) % 3]];
        counts[t[i]] += 2;
      }
    }
    for (std::size_t v = 0; v < sums.size(); ++v)
      sums[v] = counts[v] > 0 ? sums[v] / counts[v] : values[v];
    return sums;
  }
};

}  // namespace

void add_painting_commands(Registry& registry) {
  registry.add<PaintWeights>();
  registry.add<PaintSoftness>();
}

}  // namespace rigwright
