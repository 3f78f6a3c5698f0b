#include "edit/rig_again.hpp"

#include <algorithm>
#include <functional>

#include "autorig/autorig.hpp"
#include "autorig/lasso.hpp"
#include "autorig/skeleton.hpp"
#include "document/artwork.hpp"
#include "edit/art.hpp"
#include "edit/remove.hpp"
#include "edit/reparent.hpp"
#include "layers/cut_figure.hpp"
#include "motion/motions.hpp"

namespace rigwright {
namespace {

/// In pixels: a joint further than this from where the rigger puts it was moved by the user.
constexpr float kMovedJoint = 0.05F;

void keep_moved_joints(Anatomy& anatomy, const Anatomy& guessed, const Document& before,
                       const Affine& into_picture) {
  const auto keep = [&](Vec2& joint, Vec2 guess, NodeId node) {
    if (node == NodeId::none) return;
    const Vec2 place = xy(into_picture * before.rest_world(node).origin);
    if (distance(place, guess) > kMovedJoint) joint = place;
  };
  keep(anatomy.body, guessed.body, before.creature->body);
  const std::vector<std::string> names = chain_names(anatomy), old_names = chain_names(guessed);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto old = std::ranges::find(old_names, names[i]);
    const BodyChain* chain = before.creature->find(names[i]);
    if (old == old_names.end() || chain == nullptr) continue;
    const std::vector<Vec2>& guesses = guessed.chains[old - old_names.begin()].joints;
    std::vector<Vec2>& joints = anatomy.chains[i].joints;
    if (joints.size() != guesses.size() || joints.size() != chain->bones.size() + 1) continue;
    for (std::size_t j = 0; j < joints.size(); ++j) {
      keep(joints[j], guesses[j], j < chain->bones.size() ? chain->bones[j] : chain->tip);
    }
  }
}

/// The user's nodes stay where they were, on the same bone or on the nearest above it that is left.
Result<> restate_riders(Document& document, const Document& before, std::span<const NodeId> old,
                        std::span<const NodeId> kept) {
  for (const Node& rider : before.nodes) {
    if (std::ranges::contains(old, rider.id) || !std::ranges::contains(old, rider.parent)) continue;
    NodeId parent = rider.parent;
    while (parent != NodeId::none && !std::ranges::contains(kept, parent)) {
      parent = before.find(parent)->parent;
    }
    const Affine was = before.rest_world(rider.parent), is = document.rest_world(parent);
    if (parent == rider.parent && was == is) continue;
    const std::optional<Affine> into_parent = inverse(is);
    if (!into_parent) return zero_scale_above(document, parent);
    RW_TRY(reparent(document, rider.id, parent, *into_parent * was));
  }
  return {};
}

/// So do other meshes, such as props, that are bound to bones which have moved.
void restate_binds(Document& document, const Document& before, std::span<const NodeId> own) {
  for (Node& node : document.nodes) {
    Mesh* mesh = node.as<Mesh>();
    if (mesh == nullptr || std::ranges::contains(own, node.id)) continue;
    for (Joint& joint : mesh->joints) {
      const Affine was = before.rest_world(joint.node), is = document.rest_world(joint.node);
      if (was != is) joint.inverse_bind = inverse(is).value_or(Affine{}) * was * joint.inverse_bind;
    }
  }
}

Result<> remove_leftovers(Document& document, const Document& before) {
  std::vector<NodeId> old = nodes_of(before, *before.creature);
  const std::vector<NodeId> kept = nodes_of(document, *document.creature);
  RW_TRY(restate_riders(document, before, old, kept));
  restate_binds(document, before, kept);
  // A constraint needs its bones, and a mesh would hand their weights on, so those go first.
  std::ranges::stable_partition(old, [&](NodeId id) {
    return before.find(id)->as<Ik>() != nullptr || before.find(id)->as<Mesh>() != nullptr;
  });
  std::vector<std::uint32_t> materials;
  for (const NodeId id : old) {
    Node* node = document.find(id);
    if (node == nullptr || std::ranges::contains(kept, id)) continue;
    for (const std::uint32_t* material : materials_of(*node)) materials.push_back(*material);
    RW_TRY(remove_subtree(document, id));
  }
  remove_unused(document, std::move(materials));
  return {};
}

/// A repaint finds a picture's meshes through its layer.
void note_new_meshes(Document& document) {
  const std::optional<std::size_t> layer = layers::cut_layer(document);
  if (!layer) return;
  std::vector<NodeId>& meshes = document.artwork.edit().layers[*layer].meshes;
  for (const BodyChain& chain : document.creature->chains) {
    if (chain.art != NodeId::none && !std::ranges::contains(meshes, chain.art)) {
      meshes.push_back(chain.art);
    }
  }
}

}  // namespace

Result<Affine> into_creature_picture(const Edit& edit) {
  const Creature& creature = *edit.document.creature;
  if (!creature.exists() || creature.picture->empty()) {
    return fail("this rig was not made from one picture, so it has no limbs to cut");
  }
  if (creature.skin == NodeId::none) {
    return fail("the mesh of the creature's body is gone; rig the picture anew");
  }
  if (!edit.host.decode_image) return fail("pictures cannot be read from here");
  const std::optional<Affine> map = inverse(edit.document.rest_world(creature.skin));
  if (!map) return zero_scale_above(edit.document, creature.skin);
  // After a repaint the mesh's own space may no longer be that of the canvas.
  return layers::art_to_picture(*edit.document.artwork) * *map;
}

Result<> rig_again(Edit& edit, const Document& before) {
  Document& document = edit.document;
  RW_ASSIGN(const Affine into_picture, into_creature_picture(edit));
  const Creature wanted = *document.creature;
  RW_ASSIGN(const Image figure, edit.host.decode_image(*wanted.picture));
  RW_ASSIGN(Anatomy anatomy, find_anatomy(figure, hints_of(wanted, figure)));
  anatomy.sureness = wanted.sureness;
  if (wanted.plan == before.creature->plan) {
    RW_ASSIGN(const Image old, edit.host.decode_image(*before.creature->picture));
    RW_ASSIGN(const Anatomy guessed, find_anatomy(old, hints_of(*before.creature, old)));
    keep_moved_joints(anatomy, guessed, before, into_picture);
  }
  RW_TRY(build_creature(document, figure, anatomy, edit.host.threads));
  RW_TRY(remove_leftovers(document, before));
  note_new_meshes(document);
  remake_motions(document, before);
  return {};
}

void follow_joint(Document& document, const Document& before, NodeId joint) {
  if (std::ranges::contains(nodes_of(before, *before.creature), joint)) {
    remake_motions(document, before);
  }
}

}  // namespace rigwright
