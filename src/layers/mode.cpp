#include "layers/mode.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "document/creature.hpp"
#include "layers/binding.hpp"
#include "layers/cut_figure.hpp"
#include "layers/holders.hpp"
#include "layers/riders.hpp"

namespace rigwright::layers {
namespace {

/// The bones that bend as one with `bone`: its limb's, or the body's, the spine's and the neck's.
std::vector<NodeId> bones_with(const Creature& creature, NodeId bone) {
  std::vector<NodeId> trunk{creature.body};
  bool is_head = false;
  for (const BodyChain& chain : creature.chains) {
    const bool holds = std::ranges::contains(chain.bones, bone);
    const bool is_trunk = chain.part == BodyPart::spine || chain.part == BodyPart::neck;
    is_head = is_head || (holds && chain.part == BodyPart::head);
    if (holds && !is_trunk && !is_head) return chain.bones;
    if (is_trunk || holds) trunk.insert(trunk.end(), chain.bones.begin(), chain.bones.end());
  }
  return std::ranges::contains(trunk, bone) ? trunk : std::vector{bone};
}

/// The other pieces in sight that `bones` move most of.
std::vector<NodeId> pieces_on(const Document& document, std::span<const NodeId> bones,
                              NodeId except) {
  std::vector<NodeId> pieces;
  for (const KeptLayer& layer : document.artwork->layers) {
    if (!layer.visible || layer.mode == LayerMode::ignored || layer.mode == LayerMode::soft)
      continue;
    for (const NodeId id : layer.meshes) {
      const Mesh* mesh = piece_at(document, id);
      if (mesh && id != except && std::ranges::contains(bones, heaviest_bone(*mesh)))
        pieces.push_back(id);
    }
  }
  return pieces;
}

/// For each vertex, how far it is from what holds the mesh.
std::vector<float> slack_of(const Document& document, NodeId id, LayerKind kind) {
  const Mesh& mesh = *piece_at(document, id);
  const std::vector<Vec2> points = flat_of(mesh).points;
  const std::vector<NodeId> bones = bones_with(*document.creature, heaviest_bone(mesh));
  std::vector<float> slack;
  if (mesh.joints.size() > 1) {
    const Vec2 base = bound_place(document, bones[0]);
    for (const Vec2 point : points) slack.push_back(distance(point, base));
    return slack;
  }
  std::vector<NodeId> holders = pieces_on(document, std::array{heaviest_bone(mesh)}, id);
  if (holders.empty()) holders = pieces_on(document, bones, id);
  if (kind != LayerKind::cloth && !holders.empty()) {
    slack.assign(points.size(), Box::kFar);
    for (const NodeId holder : holders) {
      const Lookup lookup(flat_of(*piece_at(document, holder)));
      for (std::size_t v = 0; v < points.size(); ++v) {
        slack[v] = std::min(slack[v], lookup.nearest(points[v]).distance);
      }
    }
    const auto outside = std::ranges::count_if(slack, [](float far) { return far > 0; });
    if (5 * outside > std::ssize(slack)) return slack;
    slack.clear();
  }
  const float top = std::ranges::max(points, {}, &Vec2::y).y;
  for (const Vec2 point : points) slack.push_back(top - point.y);
  return slack;
}

Result<> restore_layer(Document& document, std::size_t index, const Host& host) {
  const KeptLayer layer = document.artwork->layers[index];
  if (layer.file->empty() || layer.path.empty()) {
    return fail("layer {} has no mesh any more; undo its removal, or rig the art afresh",
                in_quotes(path_text(layer.path)));
  }
  if (!host.decode_image) return fail("pictures cannot be read from here");
  RW_ASSIGN(Image image, host.decode_image(*layer.file));
  // A figure that was cut into limbs keeps the whole canvas.
  const bool is_trimmed =
      std::cmp_equal(image.width, layer.width) && std::cmp_equal(image.height, layer.height);
  RW_ASSIGN(Piece piece,
            make_piece({is_trimmed ? layer.left : 0, is_trimmed ? layer.top : 0, std::move(image)},
                       *document.artwork));
  const float order =
      order_between_neighbours(document, index, std::vector<bool>(document.artwork->layers.size()));
  const NodeId mesh = add_piece(document, std::move(piece), layer.path);
  document.find(mesh)->order = order;
  KeptLayer& restored = document.artwork.edit().layers[index];
  restored.meshes = {mesh};
  restored.file = {};
  attach_riders(document, std::array{index});
  return {};
}

Result<> rebind(Document& document, NodeId id, LayerMode mode) {
  const Mesh& mesh = *piece_at(document, id);
  const NodeId bone = heaviest_bone(mesh);
  if (bone == NodeId::none) {
    return fail("{} follows no bone; bind it first", in_quotes(document.find(id)->name));
  }
  if (mode == LayerMode::rigid) ride_on(document, id, bone);
  if (mode != LayerMode::bending || mesh.joints.size() > 1) return {};
  const std::vector<NodeId> bones = bones_with(*document.creature, bone);
  std::vector<NodeId> shape = pieces_on(document, bones, id);
  std::erase_if(shape, [&](NodeId other) { return piece_at(document, other)->joints.size() < 2; });
  shape.push_back(id);
  return bend_together(document, std::array{id}, shape, bones);
}

}  // namespace

Result<std::size_t> find_layer(const Document& document, std::string_view name) {
  const std::vector<KeptLayer>& layers = document.artwork->layers;
  if (layers.empty()) return fail("this rig was not made from art, so it has no layers");
  const Node* node = document.find(name);
  std::vector<std::size_t> by_path, by_label;
  std::vector<std::string> paths;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (node && std::ranges::contains(layers[i].meshes, node->id)) return i;
    paths.push_back(path_text(layers[i].path));
    if (paths.back() == name) by_path.push_back(i);
    if (!layers[i].path.empty() && label_of(layers[i].path.back()) == name) by_label.push_back(i);
  }
  const std::vector<std::size_t>& found = by_path.empty() ? by_label : by_path;
  if (found.empty())
    return fail("there is no layer {}{}", in_quotes(name), suggestion(name, paths));
  if (found.size() == 1) return found[0];
  return fail("{} layers are named {}; give the name of one's mesh", found.size(), in_quotes(name));
}

Result<> set_layer_mode(Document& document, std::size_t layer, LayerMode mode, const Host& host) {
  const bool was_ignored = document.artwork->layers[layer].mode == LayerMode::ignored;
  if (document.artwork->layers[layer].meshes.empty() && mode != LayerMode::ignored) {
    RW_TRY(restore_layer(document, layer, host));
  }
  const KeptLayer kept = document.artwork->layers[layer];
  bool is_soft = true;
  for (const NodeId id : kept.meshes) {
    if (piece_at(document, id) == nullptr) continue;
    if (mode == LayerMode::ignored) {
      document.find(id)->visible = false;
      continue;
    }
    if (was_ignored) document.find(id)->visible = kept.visible || choice_of(document, id);
    RW_TRY(rebind(document, id, mode));
    std::optional<Soft>& soft = document.find(id)->as<Mesh>()->soft;
    is_soft = is_soft && soft;
    if (mode != LayerMode::soft) soft.reset();
  }
  document.artwork.edit().layers[layer].mode = mode;
  if (mode == LayerMode::soft && !is_soft) soften_layer(document, layer);
  return {};
}

void soften_layer(Document& document, std::size_t layer) {
  const KeptLayer& kept = document.artwork->layers[layer];
  for (const NodeId id : kept.meshes) {
    if (piece_at(document, id) == nullptr) continue;
    std::vector<float> softness = slack_of(document, id, meaning_of(kept.path).kind);
    const auto [least, most] = std::ranges::minmax(softness);
    for (float& value : softness) {
      value = smoothstep(((value - least) / std::max(most - least, 1e-6F) - 0.15F) / 0.85F);
    }
    document.find(id)->as<Mesh>()->soft = Soft{.softness = std::move(softness),
                                               .stiffness = 10,
                                               .frequency = 2.8F,
                                               .damping = 12,
                                               .particles = 96};
  }
}

float order_between_neighbours(const Document& document, std::size_t layer,
                               const std::vector<bool>& is_unplaced) {
  const std::vector<KeptLayer>& layers = document.artwork->layers;
  std::optional<float> below, above;
  for (std::size_t i = 0; i < layers.size() && !above; ++i) {
    if (i == layer || is_unplaced[i] || layers[i].meshes.empty()) continue;
    const Node* node = document.find(layers[i].meshes[0]);
    if (node == nullptr) continue;
    const float room = layers[i].meshes.size() > 1 ? kRoomForLimbs : 0;
    (i < layer ? below : above) = node->order + (i < layer ? room : -room);
  }
  if (below && above && *below < *above) return (*below + *above) / 2;
  return below ? *below + (above ? 0.5F : 1) : above.value_or(1) - 1;
}

}  // namespace rigwright::layers
