#include "layers/riders.hpp"

#include <algorithm>
#include <cmath>

#include "document/creature.hpp"
#include "layers/binding.hpp"
#include "layers/holders.hpp"
#include "layers/mode.hpp"
#include "layers/piece.hpp"

namespace rigwright::layers {
namespace {

struct Carrier {
  std::size_t layer;
  NodeId mesh;
  LayerKind kind;
  Lookup lookup;
};

/// How much more than its overlap a bone counts for a layer of that kind.
float affinity(const Creature& creature, LayerKind kind, NodeId bone) {
  const auto chain = std::ranges::find_if(creature.chains, [&](const BodyChain& each) {
    return std::ranges::contains(each.bones, bone);
  });
  const BodyPart part = chain == creature.chains.end() ? BodyPart::spine : chain->part;
  switch (kind) {
    case LayerKind::head:
    case LayerKind::ear:
    case LayerKind::eye:
    case LayerKind::mouth:
    case LayerKind::headgear:
    case LayerKind::hair: return part == BodyPart::head ? 100 : 1;
    case LayerKind::held: return part != BodyPart::arm ? 1 : bone == chain->bones.back() ? 200 : 5;
    case LayerKind::arm: return part == BodyPart::arm ? 30 : 1;
    case LayerKind::leg: return part == BodyPart::leg ? 30 : 1;
    case LayerKind::torso:
    case LayerKind::tail:
    case LayerKind::wing:
    case LayerKind::cloth: return part == BodyPart::spine ? 30 : 1;
    default: return 1;
  }
}

/// Artists keep what belongs together in one group, and next to each other in the stack.
float kinship(const Artwork& artwork, std::size_t rider, std::size_t carrier) {
  const auto groups = [&](std::size_t layer) {
    const std::vector<std::string>& path = artwork.layers[layer].path;
    return std::span(path).first(std::max<std::size_t>(path.size(), 1) - 1);
  };
  const std::span own = groups(rider), other = groups(carrier);
  const auto shared = static_cast<float>(std::ranges::mismatch(own, other).in1 - own.begin());
  const float apart = std::abs(static_cast<float>(rider) - static_cast<float>(carrier));
  return (1 + 3 * shared) * (carrier < rider ? 1.5F : 1) / (1 + 0.3F * apart);
}

/// What lies under and over a rider.
struct Survey {
  Pulls votes;
  /// The carriers that it touches, the likeliest first; or else the nearest.
  std::vector<const Carrier*> carriers;
  /// The share of it that the first of them covers, and that any does.
  float on_first = 0;
  float on_any = 0;
};

class Attacher {
 public:
  explicit Attacher(Document& document) : document_(document) {
    for (std::size_t i = 0; i < document.artwork->layers.size(); ++i) offer(i);
  }

  void attach(std::size_t index) {
    const KeptLayer layer = document_.artwork->layers[index];
    const Meaning meaning = meaning_of(layer.path);
    const NodeId mesh = layer.meshes[0];
    const FlatMesh flat = flat_of(*piece_at(document_, mesh));
    Survey survey = survey_of(index, flat, meaning.kind);
    if (meaning.kind == LayerKind::unknown && !meaning.is_paint && survey.on_any < 0.75F &&
        !survey.votes.empty()) {
      survey = survey_of(index, flat, likely_kind(index, flat));
    }
    LayerMode mode = LayerMode::rigid;
    if (survey.votes.empty() || is_ground_shadow(meaning, flat)) {
      const Creature& creature = *document_.creature;
      const NodeId bone =
          survey.votes.empty() && creature.exists() ? creature.body : root_of(document_);
      if (bone != NodeId::none) ride_on(document_, mesh, bone);
    } else {
      mode = meaning.mode.value_or(natural_mode(meaning, flat, survey));
      // Another hand bends at the wrist as the one that it stands in for does.
      const bool stands_in = is_limb(meaning.kind) && choice_of(document_, mesh);
      if (stands_in && !meaning.mode) mode = LayerMode::bending;
      if (mode == LayerMode::bending) {
        follow(mesh, flat, survey, is_limb(meaning.kind) || survey.on_first > 0.6F);
      } else {
        ride_on(document_, mesh,
                std::ranges::max_element(survey.votes, {}, &Pulls::value_type::second)->first);
      }
    }
    document_.artwork.edit().layers[index].mode = mode;
    if (meaning.kind != LayerKind::shadow) offer(index);
  }

 private:
  void offer(std::size_t index) {
    const KeptLayer& layer = document_.artwork->layers[index];
    if (!layer.visible || layer.mode == LayerMode::ignored) return;
    for (const NodeId id : layer.meshes) {
      const Mesh* mesh = piece_at(document_, id);
      if (mesh == nullptr || mesh->primitives[0].weights->values.empty()) continue;
      carriers_.push_back({index, id, meaning_of(layer.path).kind, Lookup(flat_of(*mesh))});
    }
  }

  /// For an unnamed layer that stands out from the figure: a slender one is in a hand, if it
  /// touches one, and a large one behind all else hangs from the trunk.
  [[nodiscard]] LayerKind likely_kind(std::size_t index, const FlatMesh& flat) const {
    const Box box = flat.box();
    if (square(box.diagonal()) > 7 * flat.area()) return LayerKind::held;
    const bool is_cape = std::ranges::all_of(carriers_, [&](const Carrier& carrier) {
      return carrier.layer > index && carrier.lookup.box().diagonal() < 1.2F * box.diagonal();
    });
    return is_cape ? LayerKind::cloth : LayerKind::unknown;
  }

  [[nodiscard]] bool is_ground_shadow(const Meaning& meaning, const FlatMesh& flat) const {
    if (meaning.kind != LayerKind::shadow) return false;
    Box figure;
    for (const Carrier& carrier : carriers_) {
      figure.add(carrier.lookup.box().low);
      figure.add(carrier.lookup.box().high);
    }
    return std::ranges::max(flat.points, {}, &Vec2::y).y < lerp(figure.low.y, figure.high.y, 0.25F);
  }

  [[nodiscard]] Survey survey_of(std::size_t index, const FlatMesh& flat, LayerKind kind) const {
    std::vector<Pulls> pulls(carriers_.size());
    std::vector<float> covered(carriers_.size());
    Survey survey;
    float whole = 0;
    for (std::size_t i = 0; i < flat.triangles.size(); i += 1 + flat.triangles.size() / 400) {
      const float area = flat.area(flat.triangles[i]);
      const Vec2 middle = flat.middle(flat.triangles[i]);
      bool is_covered = false;
      for (std::size_t k = 0; k < carriers_.size(); ++k) {
        const std::optional<Spot> spot = carriers_[k].lookup.under(middle);
        if (!spot) continue;
        add_pulls(pulls[k], *piece_at(document_, carriers_[k].mesh), *spot, area);
        covered[k] += area;
        is_covered = true;
      }
      whole += area;
      survey.on_any += is_covered ? area : 0;
    }
    survey.on_any /= whole;

    std::vector<std::pair<float, std::size_t>> ranking;
    for (std::size_t k = 0; k < carriers_.size(); ++k) {
      // A cape behind a helmet does not carry it, though a sword carries its jewel.
      const bool hangs =
          carriers_[k].kind == LayerKind::cloth || carriers_[k].kind == LayerKind::hair;
      const float kin = kinship(*document_.artwork, index, carriers_[k].layer) * (hangs ? 0.1F : 1);
      float score = 0;
      for (const auto [bone, pull] : pulls[k]) {
        const float vote = pull * kin * affinity(*document_.creature, kind, bone);
        survey.votes[bone] += vote;
        score += vote;
      }
      if (score > 0) ranking.emplace_back(-score, k);
    }
    if (ranking.empty()) return nearest_carrier(flat, kind);
    std::ranges::sort(ranking);
    for (const auto& [score, k] : ranking) survey.carriers.push_back(&carriers_[k]);
    survey.on_first = covered[ranking[0].second] / whole;
    return survey;
  }

  [[nodiscard]] Survey nearest_carrier(const FlatMesh& flat, LayerKind kind) const {
    Survey survey;
    float best = 0;
    for (const Carrier& carrier : carriers_) {
      const Vec2 middle = xy(carrier.lookup.box().centre());
      const Spot spot = carrier.lookup.nearest(
          std::ranges::min(flat.points, {}, [&](Vec2 point) { return distance(point, middle); }));
      Pulls pulls;
      add_pulls(pulls, *piece_at(document_, carrier.mesh), spot);
      for (const auto [bone, pull] : pulls) {
        const float score =
            pull * std::sqrt(affinity(*document_.creature, kind, bone)) / (1 + spot.distance);
        if (score <= best) continue;
        best = score;
        survey = {{{bone, 1.0F}}, {&carrier}};
      }
    }
    return survey;
  }

  static LayerMode natural_mode(const Meaning& meaning, const FlatMesh& flat,
                                const Survey& survey) {
    const Box box = flat.box();
    const bool is_large = box.diagonal() > 0.5F * survey.carriers[0]->lookup.box().diagonal();
    const LayerKind kind = meaning.kind;
    if (kind == LayerKind::cloth) return LayerMode::soft;
    if (kind == LayerKind::hair || kind == LayerKind::tail || kind == LayerKind::ear) {
      if (survey.on_first < 0.6F && !meaning.is_paint) return LayerMode::soft;
    }
    const bool is_coat =
        (kind == LayerKind::unknown || is_body(kind)) && is_large && survey.on_any > 0.8F;
    const bool is_paint = meaning.is_paint && (kind == LayerKind::unknown || is_body(kind));
    const bool bends =
        is_coat || is_paint || kind == LayerKind::garment || kind == LayerKind::shadow;
    const bool is_on_head = survey.carriers[0]->kind == LayerKind::head && survey.on_first > 0.5F;
    return bends && !is_on_head ? LayerMode::bending : LayerMode::rigid;
  }

  /// Each vertex moves as the likeliest carrier under it does.
  void follow(NodeId mesh, const FlatMesh& flat, const Survey& survey, bool keeps_to_one_limb) {
    const Mesh& first = *piece_at(document_, survey.carriers[0]->mesh);
    std::vector<const Carrier*> carriers = survey.carriers;
    if (keeps_to_one_limb) {
      std::erase_if(carriers, [&](const Carrier* carrier) {
        return !std::ranges::contains(
            first.joints, heaviest_bone(*piece_at(document_, carrier->mesh)), &Joint::node);
      });
    }
    std::vector<Pulls> vertices;
    for (const Vec2 point : flat.points) {
      auto best = std::ranges::find_if(carriers, [&](const Carrier* carrier) {
        return carrier->lookup.under(point).has_value();
      });
      if (best == carriers.end()) {
        // The likeliest few are enough, and a search of all would be slow.
        best = std::ranges::min_element(
            carriers.begin(), carriers.begin() + std::min<std::ptrdiff_t>(std::ssize(carriers), 8),
            {}, [&](const Carrier* carrier) { return carrier->lookup.nearest(point).distance; });
      }
      add_pulls(vertices.emplace_back(), *piece_at(document_, (*best)->mesh),
                (*best)->lookup.nearest(point));
    }
    set_weights(document_, mesh, vertices);
  }

  Document& document_;
  std::vector<Carrier> carriers_;
};

}  // namespace

void attach_riders(Document& document, std::span<const std::size_t> layers) {
  // A large one may carry a small one, and paint lies on them all.
  std::vector<std::size_t> queue(layers.begin(), layers.end());
  std::ranges::stable_sort(queue, {}, [&](std::size_t index) {
    const KeptLayer& layer = document.artwork->layers[index];
    return std::pair(meaning_of(layer.path).is_paint,
                     -static_cast<double>(layer.width) * layer.height);
  });
  Attacher attacher(document);
  for (const std::size_t index : queue) attacher.attach(index);
  for (const std::size_t index : queue) {
    if (document.artwork->layers[index].mode == LayerMode::soft) soften_layer(document, index);
  }
}

}  // namespace rigwright::layers
