#include "layers/rig_layers.hpp"

#include <algorithm>
#include <array>

#include "autorig/skeleton.hpp"
#include "autorig/softness.hpp"
#include "base/parallel.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/trace/pixel_art.hpp"
#include "layers/binding.hpp"
#include "layers/cut_figure.hpp"
#include "layers/face_clips.hpp"
#include "layers/holders.hpp"
#include "layers/layout.hpp"
#include "layers/mode.hpp"
#include "layers/riders.hpp"
#include "motion/motions.hpp"

namespace rigwright::layers {
namespace {

/// No larger canvas is searched for blocks of pixels.
constexpr int kLargestPixelArt = 1024;

NodeId mesh_of(const Document& document, const Segment* segment) {
  return document.artwork->layers[segment->sheet].meshes[0];
}

Result<> bend_segments(Document& document, std::span<const Segment* const> segments,
                       std::span<const NodeId> bones) {
  std::vector<NodeId> meshes;
  for (const Segment* segment : segments) {
    meshes.push_back(mesh_of(document, segment));
    document.artwork.edit().layers[segment->sheet].mode = LayerMode::bending;
  }
  return bend_together(document, meshes, meshes, bones);
}

Result<> bind_body(Document& document, const Assembly& body, const Layout& layout) {
  const std::vector<BodyChain> chains = document.creature->chains;
  std::vector<const Segment*> trunk = body.trunk;
  if (body.neck) trunk.push_back(body.neck);
  std::vector<NodeId> bones{document.creature->body};
  for (std::size_t i = 0; i < layout.first_limb; ++i) {
    // A neck bends to meet the head. Without one, the head turns on the trunk and leaves it be.
    if ((i == layout.head && !body.neck) || layout.anatomy.chains[i].copy_of) continue;
    bones.insert(bones.end(), chains[i].bones.begin(), chains[i].bones.end());
  }
  RW_TRY(bend_segments(document, trunk, bones));
  if (layout.head) {
    ride_on(document, mesh_of(document, body.head), chains[*layout.head].bones[0]);
    document.creature.edit().chains[*layout.head].art = mesh_of(document, body.head);
  }
  for (std::size_t i = 0; i < body.limbs.size(); ++i) {
    const LayeredLimb& limb = body.limbs[i];
    const NodeId first = mesh_of(document, limb.chain[0]);
    RW_TRY(bend_segments(document, limb.chain, chains[layout.first_limb + i].bones));
    document.creature.edit().chains[layout.first_limb + i].art = first;
    if (!limb.line.butts) continue;
    const Vec2 base = limb.line.points[0];
    const Segment* host =
        limb.is_on_head ? body.head : std::ranges::min(body.trunk, {}, [&](const Segment* s) {
          return distance(s->blob.nearest_to(base), base);
        });
    weld_to(document, first, mesh_of(document, host), body.board.to_rig(base),
            limb.line.base_radius * static_cast<float>(body.board.cell));
  }
  return {};
}

/// Tails, ears and fins are soft, unless another layer is fixed to them and would be left behind.
void soften_lone_layers(Document& document, std::span<const std::size_t> parts) {
  for (const std::size_t index : parts) {
    const KeptLayer& layer = document.artwork->layers[index];
    if (layer.mode != LayerMode::bending || meaning_of(layer.path).mode) continue;
    const NodeId id = layer.meshes[0];
    soften_mesh(document, id);
    Mesh& mesh = *document.find(id)->as<Mesh>();
    if (!mesh.soft) continue;
    const Lookup lookup(flat_of(mesh));
    const auto is_fixed_to_it = [&](const Node& node) {
      const Mesh* other = node.id == id ? nullptr : piece_at(document, node.id);
      if (other == nullptr ||
          !std::ranges::contains(mesh.joints, heaviest_bone(*other), &Joint::node))
        return false;
      return std::ranges::any_of(flat_of(*other).points, [&](Vec2 point) {
        const std::optional<Spot> spot = lookup.under(point);
        Pulls pulls;
        if (spot && (*mesh.soft->softness)[spot->corners[0]] > 0.15F) add_pulls(pulls, mesh, *spot);
        return std::ranges::any_of(other->joints,
                                   [&](const Joint& joint) { return pulls[joint.node] > 0.5F; });
      });
    };
    if (std::ranges::any_of(document.nodes, is_fixed_to_it)) {
      mesh.soft.reset();
    } else {
      document.artwork.edit().layers[index].mode = LayerMode::soft;
    }
  }
}

Result<> bind_the_rest(Document& document, const Stack& stack, const Host& host) {
  std::vector<std::size_t> parts, riders;
  for (std::size_t i = 0; i < stack.sheets.size(); ++i) {
    if (stack.sheets[i].is_ignored) continue;
    const bool is_bound =
        !piece_at(document, document.artwork->layers[i].meshes[0])->joints.empty();
    (is_bound ? parts : riders).push_back(i);
  }
  for (const std::size_t i : parts) {
    if (const auto mode = stack.sheets[i].meaning.mode)
      RW_TRY(set_layer_mode(document, i, *mode, host));
  }
  attach_riders(document, riders);
  soften_lone_layers(document, parts);
  return {};
}

}  // namespace

Result<> add_sheets(Document& document, const Stack& stack, const std::vector<bool>& is_new,
                    const Host& host) {
  std::vector<Result<Piece>> pieces(stack.sheets.size());
  const Artwork canvas = *document.artwork;
  parallel_for(pieces.size(), host.threads, [&](std::size_t i) {
    if (!is_new[i]) return;
    const Patch& pixels = stack.sheets[i].pixels();
    pieces[i] = !stack.sheets[i].is_ignored ? make_piece(pixels, canvas)
                                            : encode_png(pixels.image).transform([](Bytes file) {
                                                return Piece{{.file = std::move(file)}};
                                              });
  });
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!is_new[i]) continue;
    const Sheet& sheet = stack.sheets[i];
    RW_ASSIGN(Piece piece, within(text("layer {}", in_quotes(path_text(sheet.layer->path))),
                                  std::move(pieces[i])));
    if (sheet.is_ignored) {
      document.artwork.edit().layers[i].file = piece.picture.file;
      continue;
    }
    const NodeId mesh = add_piece(document, std::move(piece), sheet.layer->path);
    set_look(document.materials.back(), sheet);
    document.find(mesh)->order = static_cast<float>(i);
    document.find(mesh)->visible = sheet.visible;
    KeptLayer& layer = document.artwork.edit().layers[i];
    layer.meshes = {mesh};
    layer.mode = LayerMode::rigid;
  }
  std::vector<NodeId> meshes;
  for (const KeptLayer& layer : document.artwork->layers) {
    meshes.push_back(layer.meshes.empty() || layer.mode == LayerMode::ignored ? NodeId::none
                                                                              : layer.meshes[0]);
  }
  hang_alternatives(document, stack, meshes);
  return {};
}

Result<Document> rig_layers(const Stack& stack, std::string name, const AnatomyHints& hints,
                            const Host& host) {
  const LayeredArt& art = *stack.art;
  Document document;
  Artwork& artwork = document.artwork.edit();
  artwork = {std::move(name), static_cast<std::uint32_t>(art.width),
             static_cast<std::uint32_t>(art.height)};
  artwork.layers.resize(stack.sheets.size());
  parallel_for(stack.sheets.size(), host.threads,
               [&](std::size_t i) { artwork.layers[i] = record_of(stack.sheets[i]); });

  std::optional<Assembly> body = assemble(stack);
  const Layout layout =
      body ? lay_out(*body, stack, hints) : Layout{{.sureness = 0, .bounds = {{}, {}}}};
  if (auto cut = body ? rig_cut_figure(stack, *body, artwork, layout.anatomy, hints, host)
                      : std::nullopt) {
    std::ranges::move(face_clips(*cut), std::back_inserter(cut->clips));
    return *std::move(cut);
  }
  add_skeleton(document, layout.anatomy);
  RW_TRY(add_sheets(document, stack, std::vector(stack.sheets.size(), true), host));
  if (body && std::max(art.width, art.height) <= kLargestPixelArt &&
      is_pixel_art(shown_picture(stack))) {
    for (Material& material : document.materials) material.filter = Filter::nearest;
  }
  if (body) RW_TRY(bind_body(document, *body, layout));
  RW_TRY(bind_the_rest(document, stack, host));
  if (body) add_motions(document, host.threads);
  std::ranges::move(face_clips(document), std::back_inserter(document.clips));
  return document;
}

bool is_one_picture(const Stack& stack) {
  const auto is_plain = [](const Sheet& sheet) { return sheet.shown && !sheet.meaning.mode; };
  return std::ranges::count(stack.sheets, false, &Sheet::is_ignored) == 1 &&
         std::ranges::any_of(stack.sheets, is_plain);
}

bool is_paint_on_one_figure(const Stack& stack) {
  int paints = 0, others = 0;
  for (const Sheet& sheet : stack.sheets) {
    if (sheet.is_ignored) continue;
    const Meaning& meaning = sheet.meaning;
    const bool names_no_part =
        meaning.kind == LayerKind::unknown || meaning.kind == LayerKind::torso;
    if (!sheet.shown || meaning.mode || !names_no_part) return false;
    ++(meaning.is_paint ? paints : others);
  }
  return paints + others > 1 && others <= 1;
}

void remember_picture(Document& document, std::string name, const Picture& source) {
  KeptLayer layer{.width = source.width, .height = source.height, .file = source.file};
  for (const Node& node : document.nodes) {
    if (!node.as<Mesh>()) continue;
    layer.meshes.push_back(node.id);
    if (node.as<Mesh>()->soft) layer.mode = LayerMode::soft;
  }
  document.artwork = Artwork{
      .name = std::move(name), .width = source.width, .height = source.height, .layers = {layer}};
}

}  // namespace rigwright::layers
