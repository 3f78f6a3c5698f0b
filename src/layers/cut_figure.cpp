#include "layers/cut_figure.hpp"

#include <algorithm>

#include "autorig/autorig.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "layers/binding.hpp"
#include "layers/riders.hpp"
#include "layers/rig_layers.hpp"
#include "motion/motions.hpp"

namespace rigwright::layers {
namespace {

/// One mesh cannot follow limbs that move apart.
bool bends_with_a_limb(const Document& document, const KeptLayer& layer) {
  if (!layer.visible || layer.meshes.empty()) return false;
  const std::vector<Joint>& joints = piece_at(document, layer.meshes[0])->joints;
  const auto pulls = [&](NodeId bone) { return std::ranges::contains(joints, bone, &Joint::node); };
  return joints.size() > 1 &&
         std::ranges::any_of(document.creature->chains, [&](const BodyChain& chain) {
           return chain.art != NodeId::none && std::ranges::any_of(chain.bones, pulls);
         });
}

/// Without a name to say so, a stick in the figure's hand looks like a limb.
bool may_be_prop(const LayeredLimb& limb) {
  const Segment& first = *limb.chain[0];
  return limb.chain.size() == 1 && first.meaning.kind == LayerKind::unknown &&
         first.blob.slenderness() > 8;
}

bool rides_on_a_hand(const Document& document, std::size_t layer) {
  const NodeId bone = heaviest_bone(*piece_at(document, document.artwork->layers[layer].meshes[0]));
  return std::ranges::any_of(document.creature->chains, [&](const BodyChain& chain) {
    return chain.part == BodyPart::arm && chain.bones.back() == bone;
  });
}

Result<Picture> picture_from(const Image& image, const Sheet& sheet) {
  const std::string label = label_of(sheet.layer->path.back());
  RW_ASSIGN(Bytes file, encode_png(image));
  return Picture{.name = label.empty() ? "figure" : label,
                 .width = static_cast<std::uint32_t>(image.width),
                 .height = static_cast<std::uint32_t>(image.height),
                 .file = std::move(file)};
}

/// The rig of the trunk's layer alone. Its bones are found with the head on.
Result<Document> rig_alone(const Stack& stack, const Assembly& body, const AnatomyHints& hints,
                           const Host& host) {
  const Image alone = alone_on_canvas(stack, body.trunk[0]->sheet);
  RW_ASSIGN(const Picture source, picture_from(alone, stack.sheets[body.trunk[0]->sheet]));
  Image whole = alone;
  for (const Segment* part : {body.neck, body.head}) {
    if (part) paint_patch(whole, stack.sheets[part->sheet].pixels());
  }
  RW_ASSIGN(Document document, rig_picture(whole, source, hints, host.threads));
  if (document.creature->picture != source.file) return fail("its cut-out would lose pixels");
  if (body.head) {
    RW_ASSIGN(const Anatomy anatomy, find_anatomy(whole, hints));
    RW_TRY(build_creature(document, alone, anatomy, host.threads));
    // Cutting it again from this picture would find no head.
    document.creature.edit().picture = {};
  }
  remember_picture(document, "", source);
  return document;
}

/// False if the figure has no bone for it.
bool put_head_on(Document& document, std::size_t layer) {
  std::vector<BodyChain>& chains = document.creature.edit().chains;
  const auto head = std::ranges::find(chains, BodyPart::head, &BodyChain::part);
  if (head == chains.end()) return false;
  ride_on(document, document.artwork->layers[layer].meshes[0], head->bones[0]);
  return true;
}

}  // namespace

std::optional<Document> rig_cut_figure(const Stack& stack, const Assembly& body,
                                       const Artwork& artwork, const Anatomy& anatomy,
                                       const AnatomyHints& hints, const Host& host) {
  const bool has_legs = std::ranges::contains(anatomy.chains, BodyPart::leg, &ChainLayout::part);
  if (!has_legs || body.trunk.size() != 1 || !std::ranges::all_of(body.limbs, may_be_prop) ||
      (body.head && body.head->meaning.mode))
    return std::nullopt;
  const std::size_t figure = body.trunk[0]->sheet;
  const Sheet& sheet = stack.sheets[figure];
  if (sheet.meaning.mode || !sheet.holders.empty()) return std::nullopt;
  // A prop that was taken for a limb may have misled the plan.
  Result<Document> made = rig_alone(
      stack, body,
      body.limbs.empty() ? AnatomyHints{.plan = anatomy.plan, .facing = anatomy.facing} : hints,
      host);
  if (!made || made->artwork->layers[0].meshes.size() < 2) return std::nullopt;

  Document& document = *made;
  const KeptLayer cut = document.artwork->layers[0];
  document.artwork = artwork;
  document.creature.edit().sureness = std::min(document.creature->sureness, anatomy.sureness);
  KeptLayer& layer = document.artwork.edit().layers[figure];
  std::tie(layer.meshes, layer.mode, layer.file) = std::tie(cut.meshes, cut.mode, cut.file);
  for (Material& material : document.materials) set_look(material, sheet);

  std::vector<bool> is_new(stack.sheets.size(), true);
  is_new[figure] = false;
  if (!add_sheets(document, stack, is_new, host)) return std::nullopt;
  std::vector<std::size_t> riders;
  for (std::size_t i = 0; i < is_new.size(); ++i) {
    if (i == figure || stack.sheets[i].is_ignored) continue;
    riders.push_back(i);
    document.find(document.artwork->layers[i].meshes[0])->order +=
        (i < figure ? -kRoomForLimbs : kRoomForLimbs) - static_cast<float>(figure);
  }
  if (body.head) {
    if (!put_head_on(document, body.head->sheet)) return std::nullopt;
    std::erase(riders, body.head->sheet);
  }
  attach_riders(document, riders);
  const bool would_tear = std::ranges::any_of(riders, [&](std::size_t i) {
    return bends_with_a_limb(document, document.artwork->layers[i]);
  });
  const auto is_held = [&](const LayeredLimb& limb) {
    return rides_on_a_hand(document, limb.chain[0]->sheet);
  };
  if (would_tear || !std::ranges::all_of(body.limbs, is_held)) return std::nullopt;
  // Motions allow for what the figure carries.
  document.clips.clear();
  add_motions(document, host.threads);
  return *std::move(made);
}

std::optional<std::size_t> cut_layer(const Document& document) {
  const std::vector<KeptLayer>& layers = document.artwork->layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (!layers[i].file->empty() && !layers[i].meshes.empty()) return i;
  }
  return std::nullopt;
}

Image alone_on_canvas(const Stack& stack, std::size_t sheet) {
  return framed(stack.sheets[sheet].pixels(), {0, 0, stack.art->width, stack.art->height}).image;
}

}  // namespace rigwright::layers
