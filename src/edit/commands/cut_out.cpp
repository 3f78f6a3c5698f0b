#include <algorithm>

#include "compile/mesh_checks.hpp"
#include "document/creature.hpp"
#include "edit/commands/commands.hpp"
#include "edit/influences.hpp"
#include "edit/reparent.hpp"
#include "edit/rig_again.hpp"
#include "edit/surgery.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "geometry/trace/opacity.hpp"
#include "geometry/triangulate/figure_mesh.hpp"

namespace rigwright {
namespace {

// Places in a picture are in its pixels from the bottom left, as `mesh_figure` gives them.

Result<Picture*> picture_shown(Edit& edit, NodeId node, std::optional<std::uint32_t> material) {
  if (!edit.host.decode_image) return fail("pictures cannot be read from here");
  Document& document = edit.document;
  const bool known = material && *material < document.materials.size();
  const auto index = known ? document.materials[*material].picture : std::nullopt;
  if (index && *index < document.pictures.size()) return &document.pictures[*index];
  return fail("{} shows no picture; give it a material that has one",
              in_quotes(edit.node(node).name));
}

/// A snug mesh round all that can be seen.
Result<Geometry> traced_geometry(const Image& image, const Affine& picture_to_mesh) {
  const Mask seen = seen_pixels(image);
  if (!std::ranges::contains(seen.cells, 1))
    return fail("nothing of the picture would be left; remove the node instead");
  RW_ASSIGN(FlatMesh flat, mesh_figure(seen, fringe_width(seen, solid_pixels(image))));
  Geometry geometry{.triangles = std::move(flat.triangles)};
  for (const Vec2 point : flat.points) {
    geometry.positions.push_back(picture_to_mesh * xyz(point));
    geometry.uvs.push_back({point.x / image.width, 1 - point.y / image.height});
  }
  if (determinant(picture_to_mesh.linear) < 0) {
    for (Triangle& triangle : geometry.triangles) std::swap(triangle[1], triangle[2]);
  }
  return geometry;
}

/// As the largest triangle lays the picture out.
std::optional<Affine> picture_layout(const Geometry& geometry, const Image& image) {
  if (geometry.uvs.empty() || geometry.triangles.empty()) return std::nullopt;
  const auto pixel = [&](std::uint32_t v) {
    return Vec3{geometry.uvs[v].x * image.width, (1 - geometry.uvs[v].y) * image.height, 0};
  };
  const auto place = [&](std::uint32_t v) { return geometry.positions[v]; };
  const auto frame = [](const Triangle& t, const auto& at) {
    return Affine{{at(t[1]) - at(t[0]), at(t[2]) - at(t[0]), {0, 0, 1}}, at(t[0])};
  };
  const Triangle largest = std::ranges::max(geometry.triangles, {}, [&](const Triangle& t) {
    return std::abs(determinant(frame(t, pixel).linear));
  });
  const std::optional<Affine> from_picture = inverse(frame(largest, pixel));
  if (!from_picture || !inverse(frame(largest, place))) return std::nullopt;
  return frame(largest, place) * *from_picture;
}

enum class CutOutMode : std::uint8_t { keep, remove };
constexpr auto names_of(CutOutMode /*unused*/) {
  return std::to_array<std::string_view>({"keep", "remove"});
}

struct CorrectCutOut {
  NodeId mesh = NodeId::none;
  CutOutMode mode = CutOutMode::remove;
  std::vector<Vec2> path;
  float radius = 1;
  float tolerance = 1;

  static constexpr std::string_view kName = "correct_cut_out";
  static constexpr std::string_view kHelp =
      "Corrects what was cut out of a picture, by one stroke of a round brush over the art as it "
      "was drawn. The mesh is traced again, and takes over the old one's weights, softness and "
      "pins. Bones and clips are kept. A creature whose limbs are apart is rigged again, as by "
      "`cut_limb`.";
  static constexpr std::string_view kExample =
      R"({"do":"correct_cut_out","mesh":"cape","mode":"remove","path":[[0,0],[4,0]],"radius":2})";
  static constexpr auto fields() {
    using C = CorrectCutOut;
    return std::tuple{
        field("mesh", &C::mesh, "A flat mesh that shows a picture.").required(),
        field("mode", &C::mode, "Whether it brings the original's pixels back, or clears them.")
            .required(),
        field("path", &C::path, "The stroke's points, in the rig's space.")
            .between(-1e9, 1e9)
            .required(),
        field("radius", &C::radius, "Half of its width.").between(1e-9, 1e9).required(),
        field("tolerance", &C::tolerance,
              "Spares colours further than this from the one where it starts. 1 spares none.")
            .between(0, 1)};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Mesh * skin, edit.role<Mesh>(mesh));
    const std::string name = in_quotes(edit.node(mesh).name);
    if (edit.document.space != Space::flat || skin->primitives.size() != 1)
      return fail("{} is not flat art of one primitive, so it has no cut-out", name);
    if (path.empty()) return fail("the path is empty; give it a point or more");
    RW_TRY(within(name, check_primitive(*skin, skin->primitives[0])));
    RW_ASSIGN(Picture * picture, picture_shown(edit, mesh, skin->primitives[0].material));
    if (is_one_of_pieces(*edit.document.creature, *picture)) return correct_whole(edit);
    RW_ASSIGN(Image image, edit.host.decode_image(*picture->file));
    Image original = image;
    if (!picture->original->empty()) {
      RW_ASSIGN(original, edit.host.decode_image(*picture->original));
    }
    if (original.width != image.width || original.height != image.height) original = image;
    const auto layout = picture_layout(*skin->primitives[0].geometry, image);
    if (!layout) return fail("{} has no triangle that shows its picture; give it uvs", name);

    const Document& document = edit.document;
    const Affine world = mesh_to_world(document, mesh);
    const std::optional<Affine> into_picture = inverse(world * *layout);
    if (!into_picture) return zero_scale_above(document, mesh);
    if (!stroke(image, original, *into_picture)) return {};

    RW_ASSIGN(Geometry traced, traced_geometry(image, *layout));
    retile(*skin, traced.positions, std::move(traced.triangles));
    skin->primitives[0].geometry.edit().uvs = std::move(traced.uvs);
    if (picture->original->empty()) picture->original = picture->file;
    RW_ASSIGN(picture->file, encode_png(image));
    if (mesh == document.creature->skin && !document.creature->picture->empty()) {
      edit.document.creature.edit().picture = picture->file;
    }
    return {};
  }

  [[nodiscard]] bool is_one_of_pieces(const Creature& creature, const Picture& shown) const {
    return !creature.picture->empty() && creature.skin != NodeId::none &&
           shown.file != creature.picture &&
           (mesh == creature.skin || std::ranges::contains(creature.chains, mesh, &BodyChain::art));
  }

  /// The stroke goes on the picture that the pieces were cut from, and they are cut again.
  Result<> correct_whole(Edit& edit) const {
    RW_ASSIGN(const Affine into_picture, into_creature_picture(edit));
    const Document before = edit.document;
    const Creature& creature = *before.creature;
    RW_ASSIGN(const Mesh* body, edit.role<Mesh>(creature.skin));
    const auto material = body->primitives.empty() ? std::nullopt : body->primitives[0].material;
    RW_ASSIGN(Picture * picture, picture_shown(edit, creature.skin, material));
    RW_ASSIGN(Image image, edit.host.decode_image(*creature.picture));
    const Shared<Bytes> drawn = picture->original->empty() ? creature.picture : picture->original;
    RW_ASSIGN(Image original, edit.host.decode_image(*drawn));
    if (original.width != image.width || original.height != image.height) original = image;
    if (!stroke(image, original, into_picture)) return {};
    picture->original = drawn;
    RW_ASSIGN(edit.document.creature.edit().picture, encode_png(image));
    return rig_again(edit, before);
  }

  /// Whether any pixel changed.
  bool stroke(Image& image, const Image& original, const Affine& into_picture) const {
    const float reach = radius * std::sqrt(std::abs(determinant(into_picture.linear)));
    const auto pixel_of = [&](Vec2 point) {
      const Vec3 place = into_picture * xyz(point);
      return Vec2{place.x, image.height - place.y};
    };
    const auto cell = [](float at, int count) {
      return static_cast<int>(std::clamp(at, 0.0F, count - 1.0F));
    };
    const Vec2 start = pixel_of(path[0]);
    const Rgba first = original[cell(start.x, image.width), cell(start.y, image.height)];
    bool changed = false;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Vec2 a = pixel_of(path[i == 0 ? 0 : i - 1]), b = pixel_of(path[i]);
      const int right = cell(std::max(a.x, b.x) + reach, image.width);
      const int bottom = cell(std::max(a.y, b.y) + reach, image.height);
      for (int y = cell(std::min(a.y, b.y) - reach, image.height); y <= bottom; ++y) {
        for (int x = cell(std::min(a.x, b.x) - reach, image.width); x <= right; ++x) {
          const Vec2 centre{x + 0.5F, y + 0.5F};
          const float cover = reach + 0.5F - distance(centre, nearest_on_segment(centre, a, b));
          if (cover > 0 && is_like(original[x, y], first))
            changed |= touch(image[x, y], original[x, y], std::min(cover, 1.0F));
        }
      }
    }
    return changed;
  }

  [[nodiscard]] bool is_like(Rgba a, Rgba b) const {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <=
           255 * tolerance;
  }

  /// Going over a pixel twice does no more than going over it once.
  bool touch(Rgba& pixel, Rgba original, float cover) const {
    const bool keeps = mode == CutOutMode::keep;
    const auto alpha =
        static_cast<std::uint8_t>(std::lround(keeps ? original.a * cover : 255 * (1 - cover)));
    if (keeps ? alpha <= pixel.a : alpha >= pixel.a) return false;
    if (keeps) pixel = original;
    pixel.a = alpha;
    return true;
  }
};

struct TracePicture {
  NodeId node = NodeId::none;

  static constexpr std::string_view kName = "trace";
  static constexpr std::string_view kHelp =
      "Turns a picture node into a mesh that hugs its art and looks the same, so that bones can "
      "bend it.";
  static constexpr std::string_view kExample = R"({"do":"trace","node":"portrait"})";
  static constexpr auto fields() {
    return std::tuple{field("node", &TracePicture::node, "A picture node.").required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Sprite* sprite, edit.role<Sprite>(node));
    RW_ASSIGN(const Picture* picture, picture_shown(edit, node, sprite->material));
    RW_ASSIGN(const Image image, edit.host.decode_image(*picture->file));
    const Vec3 pivot{sprite->pivot.x * image.width, sprite->pivot.y * image.height, 0};
    RW_ASSIGN(Geometry traced, traced_geometry(image, translation(-pivot)));
    edit.node(node).role =
        Mesh{.primitives = {{.geometry = std::move(traced), .material = sprite->material}}};
    return {};
  }
};

}  // namespace

void add_cut_out_commands(Registry& registry) {
  registry.add<TracePicture>();
  registry.add<CorrectCutOut>();
}

}  // namespace rigwright
