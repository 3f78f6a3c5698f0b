#include "repaint/rebind.hpp"

#include <algorithm>
#include <array>

#include "document/creature.hpp"
#include "layers/binding.hpp"
#include "layers/mode.hpp"
#include "layers/riders.hpp"

namespace rigwright::layers {
namespace {

/// An old mesh whose layer has gone, or has shrunk.
struct Donor {
  NodeId id;
  const KeptLayer* layer;
  const Mesh* mesh;
  Lookup lookup;
};

/// The triangles that a layer's mesh has gained.
struct Gain {
  std::size_t layer;
  NodeId mesh;
  std::uint32_t first_vertex;
  Lookup lookup;
};

/// The share of a mesh's area for whose places `is_covered` holds.
template <class Test>
float share_where(const FlatMesh& flat, const Test& is_covered) {
  float covered = 0;
  for (const Triangle& t : flat.triangles) covered += is_covered(flat.middle(t)) ? flat.area(t) : 0;
  return covered > 0 ? covered / flat.area() : 0;
}

float box_area_in(const Artwork& artwork, const KeptLayer& layer) {
  return static_cast<float>(layer.width) * static_cast<float>(layer.height) * square(artwork.pixel);
}

std::vector<Gain> gains_of(const Document& document, const Document& before) {
  std::vector<Gain> gains;
  for (std::size_t i = 0; i < document.artwork->layers.size(); ++i) {
    for (const NodeId id : document.artwork->layers[i].meshes) {
      const Mesh* old = piece_at(before, id);
      if (old != nullptr && old->joints.empty()) continue;
      const auto first =
          static_cast<std::uint32_t>(old ? old->primitives[0].geometry->positions.size() : 0);
      FlatMesh flat = flat_of(*piece_at(document, id));
      std::erase_if(flat.triangles, [&](const Triangle& t) { return std::ranges::max(t) < first; });
      if (!flat.triangles.empty()) gains.push_back({i, id, first, Lookup(std::move(flat))});
    }
  }
  return gains;
}

/// Those most of whose loss is made up for by `gains`. A cape that was simply removed gives nothing
/// to a belt that is drawn where it hung.
std::vector<Donor> donors_of(const Document& document, const Document& before,
                             std::span<const std::optional<std::size_t>> origins,
                             std::span<const Gain> gains) {
  const auto is_gained = [&](Vec2 place) {
    return std::ranges::any_of(
        gains, [&](const Gain& gain) { return gain.lookup.under(place).has_value(); });
  };
  const auto is_left = [&](const Joint& joint) { return document.find(joint.node) != nullptr; };
  std::vector<Donor> donors;
  for (std::size_t i = 0; i < before.artwork->layers.size(); ++i) {
    const KeptLayer& layer = before.artwork->layers[i];
    float loss = 1;
    if (const auto now = std::ranges::find(origins, std::optional(i)); now != origins.end()) {
      loss -= box_area_in(*document.artwork, document.artwork->layers[now - origins.begin()]) /
              std::max(box_area_in(*before.artwork, layer), 1e-6F);
    }
    if (loss < 0.2F || layer.mode == LayerMode::ignored) continue;
    for (const NodeId id : layer.meshes) {
      const Mesh* mesh = piece_at(before, id);
      if (!mesh || mesh->joints.empty() || !std::ranges::all_of(mesh->joints, is_left)) continue;
      FlatMesh flat = flat_of(*mesh);
      if (share_where(flat, is_gained) < 0.5F * loss) continue;
      donors.push_back({id, &layer, mesh, Lookup(std::move(flat))});
    }
  }
  return donors;
}

/// The donors that a gain lies on, the likeliest first; none unless they hold most of it.
std::vector<const Donor*> donors_under(const Gain& gain, const KeptLayer& layer,
                                       std::span<const Donor> donors) {
  const LayerKind kind = meaning_of(layer.path).kind;
  std::vector<std::pair<float, const Donor*>> ranking;
  for (const Donor& donor : donors) {
    // A name such as "sword" says how a new layer moves better than what was there before does.
    const bool is_alike = gain.first_vertex > 0 || kind == LayerKind::unknown || is_body(kind) ||
                          kind == meaning_of(donor.layer->path).kind;
    if (!is_alike || donor.id == gain.mesh) continue;
    const float share = share_where(
        gain.lookup.mesh(), [&](Vec2 place) { return donor.lookup.under(place).has_value(); });
    if (share > 0.05F) ranking.emplace_back(share, &donor);
  }
  std::ranges::stable_sort(ranking, std::greater(), &std::pair<float, const Donor*>::first);
  std::vector<const Donor*> chosen;
  float held = 0;
  for (const auto& [share, donor] : ranking) {
    if (held < 0.85F) chosen.push_back(donor);
    held += share;
  }
  if (held < 0.7F) chosen.clear();
  return chosen;
}

void take_weights(Document& document, const Gain& gain, std::span<const Donor* const> donors) {
  const Mesh& mesh = *piece_at(document, gain.mesh);
  const std::vector<Vec2>& points = gain.lookup.mesh().points;
  std::vector<Pulls> vertices(points.size());
  for (std::uint32_t v = 0; v < points.size(); ++v) {
    if (v < gain.first_vertex) {
      add_pulls(vertices[v], mesh, {{v, v, v}});
      continue;
    }
    const Donor* nearest = std::ranges::min(
        donors, {}, [&](const Donor* donor) { return donor->lookup.nearest(points[v]).distance; });
    add_pulls(vertices[v], *nearest->mesh, nearest->lookup.nearest(points[v]));
  }
  if (std::ranges::any_of(vertices, [](const Pulls& pulls) { return pulls.empty(); })) return;
  set_weights(document, gain.mesh, vertices);
  // The donor may have been the last mesh to know where these bones were when the art was bound.
  for (Joint& joint : document.find(gain.mesh)->as<Mesh>()->joints) {
    for (const Donor* donor : donors) {
      const auto old = std::ranges::find(donor->mesh->joints, joint.node, &Joint::node);
      if (old != donor->mesh->joints.end()) joint = *old;
    }
  }
}

/// Whether a mesh lies on another layer's that is in sight, and that `bone` moves if one is given.
bool lies_on_another(const Document& document, NodeId id, NodeId bone) {
  const std::vector<Vec2> points = flat_of(*piece_at(document, id)).points;
  for (const KeptLayer& layer : document.artwork->layers) {
    for (const NodeId other : layer.meshes) {
      const Mesh* mesh = other != id && layer.visible ? piece_at(document, other) : nullptr;
      if (mesh == nullptr) continue;
      if (bone != NodeId::none && !std::ranges::contains(mesh->joints, bone, &Joint::node))
        continue;
      const Lookup lookup(flat_of(*mesh));
      if (std::ranges::any_of(points, [&](Vec2 p) { return lookup.under(p).has_value(); })) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

std::vector<std::size_t> inherit_weights(Document& document, const Document& before,
                                         std::span<const std::optional<std::size_t>> origins) {
  const std::vector<Gain> gains = gains_of(document, before);
  const std::vector<Donor> donors = donors_of(document, before, origins, gains);
  std::vector<std::size_t> heirs;
  for (const Gain& gain : gains) {
    const std::vector<const Donor*> under =
        donors_under(gain, document.artwork->layers[gain.layer], donors);
    if (under.empty()) continue;
    take_weights(document, gain, under);
    if (gain.first_vertex > 0 || piece_at(document, gain.mesh)->joints.empty()) continue;
    heirs.push_back(gain.layer);
    const LayerMode mode = under[0]->layer->mode;
    document.artwork.edit().layers[gain.layer].mode = mode;
    if (mode == LayerMode::soft) soften_layer(document, gain.layer);
    for (BodyChain& chain : document.creature.edit().chains) {
      const BodyChain* old = before.creature->find(chain.name);
      if (chain.art == NodeId::none && old && old->art == under[0]->id) chain.art = gain.mesh;
    }
  }
  return heirs;
}

std::optional<std::string> reseat_prop(Document& document, const Document& before,
                                       std::size_t layer) {
  const KeptLayer kept = document.artwork->layers[layer];
  if (kept.mode != LayerMode::rigid || is_body(meaning_of(kept.path).kind)) return std::nullopt;
  const NodeId id = kept.meshes[0];
  const std::vector<Joint> joints = piece_at(document, id)->joints;
  if (joints.size() != 1 || std::ranges::contains(document.creature->chains, id, &BodyChain::art) ||
      !lies_on_another(before, id, joints[0].node) ||
      lies_on_another(document, id, joints[0].node) ||
      !lies_on_another(document, id, NodeId::none)) {
    return std::nullopt;
  }
  // Unbound, so that it is not found to lie on itself.
  document.find(id)->as<Mesh>()->primitives[0].weights = Weights{};
  attach_riders(document, std::array{layer});
  const NodeId bone = heaviest_bone(*piece_at(document, id));
  ride_on(document, id, bone == NodeId::none ? joints[0].node : bone);
  document.find(id)->as<Mesh>()->soft.reset();
  document.artwork.edit().layers[layer].mode = LayerMode::rigid;
  if (bone == NodeId::none || bone == joints[0].node) return std::nullopt;
  return document.find(bone)->name;
}

}  // namespace rigwright::layers
