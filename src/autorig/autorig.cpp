#include "autorig/autorig.hpp"

#include <algorithm>
#include <utility>

#include "autorig/bind.hpp"
#include "autorig/firm.hpp"
#include "autorig/pieces.hpp"
#include "autorig/skeleton.hpp"
#include "autorig/softness.hpp"
#include "base/parallel.hpp"
#include "document/artwork.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/trace/cut_out.hpp"
#include "geometry/trace/opacity.hpp"
#include "geometry/triangulate/figure_mesh.hpp"
#include "motion/motions.hpp"

namespace rigwright {
namespace {

/// The least spacing of a limb's vertices, as a share of the figure's diagonal.
constexpr float kLimbSpacing = 0.02F;

/// The mesh covers all that can be seen of the piece, in the space of the whole picture.
Result<Geometry> mesh_of(const CutPiece& piece, int canvas_height, float least_spacing) {
  const Image& image = piece.image;
  const Mask seen = seen_pixels(image);
  RW_ASSIGN(FlatMesh flat,
            mesh_figure(seen, fringe_width(seen, solid_pixels(image)), least_spacing));
  const auto width = static_cast<float>(image.width), height = static_cast<float>(image.height);
  const Vec2 corner(piece.left, canvas_height - piece.top - image.height);
  Geometry geometry{.triangles = std::move(flat.triangles)};
  for (const Vec2 point : flat.points) {
    geometry.positions.push_back(xyz(corner + point));
    geometry.uvs.push_back({point.x / width, 1 - point.y / height});
  }
  return geometry;
}

/// The material of a mesh node, if it shows a picture.
std::optional<std::uint32_t> material_of(const Document& document, NodeId id) {
  const Node* node = document.find(id);
  if (node == nullptr || !node->as<Mesh>() || node->as<Mesh>()->primitives.empty()) return {};
  const std::optional<std::uint32_t> material = node->as<Mesh>()->primitives[0].material;
  return material && document.materials[*material].picture ? material : std::nullopt;
}

/// A material like the body's, with a picture of its own.
std::uint32_t add_material(Document& document, std::uint32_t body, std::string_view limb) {
  Material material = document.materials[body];
  material.name = text("{} {}", material.name, limb);
  material.picture = static_cast<std::uint32_t>(document.pictures.size());
  document.pictures.push_back({.name = material.name});
  document.materials.push_back(std::move(material));
  return static_cast<std::uint32_t>(document.materials.size() - 1);
}

/// The body follows every bone but those of limbs that are apart from it. Its bones reach out to
/// those limbs' sockets and into the skull, so that no ear or tail takes the flesh there.
Result<> bind_body(Document& document, const Anatomy& anatomy) {
  const Creature& creature = *document.creature;
  std::vector<NodeId> bones{creature.body};
  std::vector<BoneReach> further;
  const Affine world = document.rest_world(creature.skin);
  const auto in_world = [&](Vec2 place) { return xy(world * xyz(place)); };
  for (std::size_t i = 0; i < creature.chains.size(); ++i) {
    const BodyChain& chain = creature.chains[i];
    const ChainLayout& layout = anatomy.chains[i];
    if (chain.art != NodeId::none || layout.copy_of) {
      further.push_back({document.find(chain.bones[0])->parent, in_world(layout.joints[0])});
      continue;
    }
    bones.insert(bones.end(), chain.bones.begin(), chain.bones.end());
    further.push_back({chain.bones.back(), in_world(layout.joints.back())});
    if (chain.part == BodyPart::head && anatomy.skull) {
      further.push_back({chain.bones.back(), in_world(anatomy.skull->position)});
    }
  }
  return bind_flat_mesh(document, creature.skin, bones, further);
}

Result<> bind_pieces(Document& document, const Anatomy& anatomy) {
  RW_TRY(bind_body(document, anatomy));
  autorig::firm_up(document, anatomy);
  soften_mesh(document, document.creature->skin);
  for (const BodyChain& chain : document.creature->chains) {
    if (chain.art == NodeId::none) continue;
    std::vector<NodeId> bones = chain.bones;
    bones.push_back(chain.tip);
    RW_TRY(bind_flat_mesh(document, chain.art, bones));
    soften_mesh(document, chain.art);
  }
  return {};
}

/// A repaint that grew or rescaled the canvas has left the meshes' own space as it was.
Anatomy in_art_space(Anatomy anatomy, const Artwork& artwork) {
  const auto place = [&](Vec2& point) { point = point * artwork.pixel + artwork.origin; };
  place(anatomy.body);
  if (anatomy.skull) place(anatomy.skull->position);
  for (ChainLayout& chain : anatomy.chains) std::ranges::for_each(chain.joints, place);
  return anatomy;
}

Result<> build_on(Document& document, std::uint32_t body_material, const Image& figure,
                  const Anatomy& anatomy, int threads) {
  const Artwork& artwork = *document.artwork;
  const Anatomy placed = in_art_space(anatomy, artwork);
  add_skeleton(document, placed);
  const bool crisp = document.materials[body_material].filter == Filter::nearest;
  const std::vector<CutPiece> pieces = cut_pieces(figure, anatomy, crisp, threads);
  const Creature old = *document.creature;
  std::vector<Result<Geometry>> meshes(pieces.size());
  std::vector<Result<Bytes>> files(pieces.size());
  std::vector<std::function<void()>> tasks;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const float spacing = pieces[i].chain ? kLimbSpacing * anatomy.bounds.diagonal() : 0;
    tasks.emplace_back([&, i, spacing] { meshes[i] = mesh_of(pieces[i], figure.height, spacing); });
    if (pieces.size() > 1) tasks.emplace_back([&, i] { files[i] = encode_png(pieces[i].image); });
  }
  side_by_side(threads, tasks);
  Creature creature = old;
  for (BodyChain& chain : creature.chains) chain.art = NodeId::none;
  // A mesh hangs from the root, but its offset keeps its own space that of the picture.
  const Node* old_skin = document.find(old.skin);
  const Vec3 offset = old_skin ? old_skin->offset : Vec3{} - document.find(old.root)->offset;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const CutPiece& piece = pieces[i];
    const std::string name = piece.chain ? old.chains[*piece.chain].name : "";
    const NodeId known = piece.chain ? old.chains[*piece.chain].art : old.skin;
    std::optional<std::uint32_t> material = material_of(document, known);
    if (!piece.chain) material = body_material;
    if (!material) material = add_material(document, body_material, name);
    Picture& picture = document.pictures[*document.materials[*material].picture];
    picture.width = static_cast<std::uint32_t>(piece.image.width);
    picture.height = static_cast<std::uint32_t>(piece.image.height);
    picture.file = old.picture;
    if (pieces.size() > 1) {
      RW_ASSIGN(picture.file, std::move(files[i]));
    }
    RW_ASSIGN(Geometry geometry, std::move(meshes[i]));
    for (Vec3& position : geometry.positions) {
      position = position * artwork.pixel + xyz(artwork.origin);
    }
    Mesh mesh{.primitives = {{.geometry = std::move(geometry), .material = material}}};
    (piece.chain ? creature.chains[*piece.chain].art : creature.skin) =
        put_node(document, known,
                 {.name = piece.chain ? name + "_skin" : "skin",
                  .parent = old.root,
                  .role = std::move(mesh),
                  .offset = offset,
                  .order = piece.order});
  }
  document.creature = std::move(creature);
  return bind_pieces(document, placed);
}

}  // namespace

Result<Document> rig_picture(Image image, Picture picture, const AnatomyHints& hints, int threads) {
  RW_ASSIGN(const CutOut cut, cut_out(std::move(image), threads));
  RW_ASSIGN(const Anatomy anatomy, find_anatomy(cut.image, hints, threads));
  if (cut.changed) {
    picture.original = picture.file;
    RW_ASSIGN(picture.file, encode_png(cut.image));
  }
  Document document;
  document.creature = Creature{.picture = picture.file};
  document.materials.push_back({.name = picture.name,
                                .picture = 0,
                                .filter = cut.pixel_art ? Filter::nearest : Filter::smooth});
  document.pictures.push_back(std::move(picture));
  RW_TRY(build_on(document, 0, cut.image, anatomy, threads));
  add_motions(document, threads);
  return document;
}

Result<> build_creature(Document& document, const Image& figure, const Anatomy& anatomy,
                        int threads) {
  const std::optional<std::uint32_t> material = material_of(document, document.creature->skin);
  if (!material) return fail("the mesh of the creature's body is gone; rig the picture anew");
  return build_on(document, *material, figure, anatomy, threads);
}

}  // namespace rigwright
