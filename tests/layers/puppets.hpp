#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "bake/take.hpp"
#include "compile/compile.hpp"
#include "edit/script.hpp"
#include "formats/image/image.hpp"
#include "formats/layers/patch.hpp"
#include "layers/binding.hpp"
#include "layers/resample.hpp"
#include "layers/rig_layers.hpp"
#include "support/expect.hpp"

// Layered figures made of strokes, on a canvas of 200 by 200 with y down.
namespace rigwright::layers {

struct Stroke {
  /// With `/` after each group's name.
  std::string path;
  Vec2 from, to;
  float radius = 1;
  bool visible = true;
  /// Cut square, 2 pixels past each end.
  bool is_square = false;
  Rgba colour{180, 120, 60, 255};

  [[nodiscard]] bool covers(Vec2 place) const {
    const float along = dot(place - from, normalized(to - from));
    if (is_square && (along < -2 || along > distance(from, to) + 2)) return false;
    return distance(place, nearest_on_segment(place, from, to)) <= radius;
  }
};

using Strokes = std::vector<Stroke>;

inline Stroke& stroke_named(Strokes& strokes, std::string_view path) {
  return *std::ranges::find(strokes, path, &Stroke::path);
}

/// `map` carries the strokes onto a canvas of that side.
inline LayeredArt art_of(const Strokes& strokes, CanvasMap map = {}, int side = 200) {
  LayeredArt art{.width = side, .height = side};
  const CanvasMap back = map.inverse();
  for (const Stroke& stroke : strokes) {
    ArtLayer layer{.visible = stroke.visible, .shown = stroke.visible};
    std::string_view rest = stroke.path;
    for (std::size_t end = 0; (end = rest.find('/')) != std::string_view::npos;
         rest.remove_prefix(end + 1)) {
      const std::string& name = layer.path.emplace_back(rest.substr(0, end));
      const auto known = std::ranges::find_if(art.groups, [&](const LayerGroup& group) {
        return group.name == name && group.parent == layer.group;
      });
      const auto index = static_cast<std::uint32_t>(known - art.groups.begin());
      if (known == art.groups.end()) art.groups.push_back({name, layer.group});
      layer.group = index;
    }
    layer.path.emplace_back(rest);
    const int margin = static_cast<int>(stroke.radius) + 2;
    const PixelBox box =
        map(PixelBox{static_cast<int>(std::min(stroke.from.x, stroke.to.x)) - margin,
                     static_cast<int>(std::min(stroke.from.y, stroke.to.y)) - margin,
                     static_cast<int>(std::abs(stroke.from.x - stroke.to.x)) + 2 * margin,
                     static_cast<int>(std::abs(stroke.from.y - stroke.to.y)) + 2 * margin});
    Patch patch{box.left, box.top, Image(box.width, box.height)};
    for_each_pixel(box, [&](int x, int y) {
      const Vec2 place = back(Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
      if (stroke.covers(place)) patch.image[x - box.left, y - box.top] = stroke.colour;
    });
    layer.pixels = trimmed(patch, {0, 0, side, side});
    art.layers.push_back(std::move(layer));
  }
  return art;
}

/// It faces right. Its limbs are cut square at the knees and the elbows.
inline Strokes soldier() {
  return {{"far arm/upper arm", {112, 72}, {130, 94}, 6},
          {"far arm/forearm", {130, 94}, {148, 106}, 5, true, true},
          {"far arm/hand", {151, 108}, {158, 112}, 6},
          {"far leg/thigh", {110, 118}, {114, 148}, 8},
          {"far leg/shin", {114, 148}, {112, 178}, 6, true, true},
          {"far leg/foot", {112, 183}, {128, 184}, 6},
          {"near leg/thigh", {90, 118}, {90, 148}, 8},
          {"near leg/shin", {90, 148}, {86, 178}, 6, true, true},
          {"near leg/foot", {86, 183}, {101, 184}, 6},
          {"torso", {100, 78}, {100, 106}, 20},
          {"head", {102, 36}, {102, 42}, 22},
          {"eye", {112, 34}, {112, 38}, 3, true, false, {0, 0, 0, 255}},
          {"near arm/upper arm", {86, 72}, {68, 94}, 6},
          {"near arm/forearm", {68, 94}, {62, 116}, 5, true, true},
          {"near arm/hand", {61, 120}, {60, 127}, 6}};
}

/// It faces left, and each of its limbs is one layer.
inline Strokes hound() {
  return {{"front leg 2", {72, 110}, {74, 170}, 6}, {"back leg 2", {140, 110}, {146, 170}, 6},
          {"tail", {146, 94}, {186, 60}, 4},        {"body", {66, 100}, {134, 100}, 20},
          {"front leg 1", {58, 108}, {54, 172}, 6}, {"back leg 1", {126, 108}, {124, 172}, 6},
          {"head", {30, 72}, {44, 74}, 18}};
}

/// As a hurried artist leaves them: no groups, and no names.
inline Strokes unnamed(Strokes strokes) {
  for (std::size_t i = 0; i < strokes.size(); ++i) strokes[i].path = text("Layer {}", i + 1);
  return strokes;
}

inline Host test_host() {
  return {[](ByteView file) { return decode_image(file, {}); }};
}

inline Document rigged_art(const LayeredArt& art, Warnings* notes = nullptr) {
  Warnings ignored;
  return must(rig_layers(sort_stack(art, notes ? *notes : ignored), "art.psd", {}, test_host()));
}

inline Document after_script(const Document& document, std::string_view script) {
  const Host host = test_host();
  return must(run_script(document, script, "test", {.decode_image = host.decode_image})).document;
}

/// A path that the rig lacks ends the test.
inline const KeptLayer& layer_at(const Document& document, std::string_view path) {
  for (const KeptLayer& layer : document.artwork->layers) {
    if (path_text(layer.path) == path) return layer;
  }
  throw std::runtime_error(text("no layer {}", path));
}

inline const Node& node_at(const Document& document, std::string_view path) {
  return *document.find(layer_at(document, path).meshes.at(0));
}

inline const Mesh& mesh_at(const Document& document, std::string_view path) {
  return *node_at(document, path).as<Mesh>();
}

/// The bones that move a layer, by name.
inline std::string bones_at(const Document& document, std::string_view path) {
  std::vector<std::string> names;
  for (const Joint& joint : mesh_at(document, path).joints)
    names.push_back(document.find(joint.node)->name);
  std::ranges::sort(names);
  return join(names, " ");
}

/// A clip, played.
struct Playing {
  const Document& document;
  std::shared_ptr<const Rig> rig = must(compile(document, {}));
  Take take;

  Playing(const Document& played, std::string_view clip)
      : document(played),
        take(rig,
             {.clip = static_cast<std::uint32_t>(played.find_clip(clip) - played.clips.data())}) {}

  /// Where a point of a mesh, given in its own space, is at that time.
  Vec2 place(const Node& mesh, Vec2 point, double time) {
    const Spot spot = Lookup(flat_of(*mesh.as<Mesh>())).nearest(point);
    const Surface& surface = *std::ranges::find_if(
        rig->surfaces, [&](const Surface& s) { return rig->names[s.node] == mesh.name; });
    const Frame& frame = take.at(time);
    Vec2 sum;
    for (std::size_t i = 0; i < 3; ++i) {
      sum += xy(frame.positions[surface.first_vertex + surface.engine_index[spot.corners[i]]]) *
             spot.shares[i];
    }
    return sum;
  }

  [[nodiscard]] bool shows(std::string_view path, double time) {
    return std::ranges::any_of(take.at(time).draw_list, [&](const DrawItem& item) {
      return rig->names[rig->surfaces[item.surface].node] == node_at(document, path).name;
    });
  }
};

/// A place on the 200 by 200 canvas, in the art space.
inline Vec2 y_up(Vec2 place) { return {place.x, 200 - place.y}; }

}  // namespace rigwright::layers
