#include <algorithm>
#include <ranges>

#include "formats/png_writer/png_writer.hpp"
#include "layers/binding.hpp"
#include "layers/cut_figure.hpp"
#include "layers/face_clips.hpp"
#include "layers/holders.hpp"
#include "layers/mode.hpp"
#include "layers/riders.hpp"
#include "layers/rig_layers.hpp"
#include "repaint/canvas.hpp"
#include "repaint/match.hpp"
#include "repaint/pixels.hpp"
#include "repaint/rebind.hpp"
#include "repaint/remove_pieces.hpp"
#include "repaint/repaint.hpp"

namespace rigwright::layers {
namespace {

class LayerRepainter {
 public:
  LayerRepainter(Document& document, const Stack& stack, const Host& host, Warnings& warnings)
      : document_(document),
        before_(document),
        stack_(stack),
        host_(host),
        warnings_(warnings),
        is_new_(stack.sheets.size()) {}

  Result<RepaintReport> run() && {
    const LayeredArt& art = *stack_.art;
    Artwork after{.width = static_cast<std::uint32_t>(art.width),
                  .height = static_cast<std::uint32_t>(art.height)};
    for (const Sheet& sheet : stack_.sheets) after.layers.push_back(record_of(sheet));
    const Artwork& before = *before_.artwork;
    matching_ = match_layers(before, after);
    RW_TRY(follow_the_canvas(after));
    report_ = {.resized = after.width != before.width || after.height != before.height,
               .scale = matching_.map.scale,
               .shift = matching_.map.shift};
    remove_the_lost();
    document_.artwork.edit().layers = std::move(after.layers);
    for (std::size_t i = 0; i < is_new_.size(); ++i) {
      RW_TRY(within(text("layer {}", in_quotes(name_of(i))), carry_over(i)));
    }
    RW_TRY(add_sheets(document_, stack_, is_new_, host_));
    restack();
    bind_the_new_and_the_moved();
    RW_TRY(mark_and_show());
    if (2 * report_.added.size() > is_new_.size() &&
        2 * report_.removed.size() > before.layers.size()) {
      warnings_.emplace_back(
          "few of its layers are those of the rig; if it is another character, rig it afresh");
    }
    return std::move(report_);
  }

 private:
  [[nodiscard]] std::string name_of(std::size_t layer) const {
    return path_text(stack_.sheets[layer].layer->path);
  }

  /// A figure that was cut into limbs is repainted here too, as it decides where the canvas has
  /// gone.
  Result<> follow_the_canvas(const Artwork& after) {
    const std::optional<std::size_t> old = cut_layer(before_);
    const auto now = std::ranges::find(matching_.origins, old);
    if (!old || now == matching_.origins.end()) {
      move_to_canvas(document_, matching_.map, stack_.art->width, stack_.art->height);
      return {};
    }
    const auto index = static_cast<std::size_t>(now - matching_.origins.begin());
    const auto stands_still = [&](std::size_t i) {
      const std::optional<std::size_t> origin = matching_.origins[i];
      return origin &&
             misfit(box_of(before_.artwork->layers[*origin]), box_of(after.layers[i]), {}) == 0;
    };
    const bool is_in_place =
        movement(box_of(before_.artwork->layers[*old]), box_of(after.layers[index]), {}) ==
            Vec2{} &&
        std::ranges::any_of(std::views::iota(0UZ, is_new_.size()), stands_still) &&
        after.width == before_.artwork->width && after.height == before_.artwork->height;
    const Image image = alone_on_canvas(stack_, index);
    RW_ASSIGN(const Bytes file, encode_png(image));
    RW_ASSIGN(const RepaintReport found,
              repaint_picture(document_, image, file, host_, warnings_,
                              is_in_place ? std::optional(CanvasMap{}) : std::nullopt));
    matching_.map = {found.scale, found.shift};
    figure_ = {index, document_.artwork->layers[*old].file, !found.changed.empty()};
    return {};
  }

  void remove_the_lost() {
    std::vector<NodeId> meshes;
    const std::vector<KeptLayer>& layers = before_.artwork->layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (std::ranges::contains(matching_.origins, std::optional(i))) continue;
      report_.removed.push_back(path_text(layers[i].path));
      meshes.insert(meshes.end(), layers[i].meshes.begin(), layers[i].meshes.end());
    }
    remove_pieces(document_, meshes);
  }

  Result<> carry_over(std::size_t index) {
    const Sheet& sheet = stack_.sheets[index];
    const std::optional<std::size_t> origin = matching_.origins[index];
    is_new_[index] = !origin;
    if (!origin) {
      report_.added.push_back(name_of(index));
      return {};
    }
    const KeptLayer& old = before_.artwork->layers[*origin];
    KeptLayer& layer = document_.artwork.edit().layers[index];
    layer.mode = old.mode;
    layer.meshes = old.meshes;
    layer.file = old.file;
    std::erase_if(layer.meshes, [&](NodeId id) { return piece_at(document_, id) == nullptr; });
    if (old.path != layer.path)
      report_.renamed.push_back(path_text(old.path) + " -> " + name_of(index));

    const bool is_retagged = meaning_of(old.path).mode != sheet.meaning.mode;
    if (is_retagged) retagged_.push_back(index);
    bool is_changed = is_retagged || old.visible != layer.visible || look_of(old) != look_of(layer);
    const Vec2 moved = movement(box_of(old), box_of(layer), matching_.map);
    if (look_of(old) != look_of(layer)) {
      for (const NodeId id : layer.meshes) {
        set_look(document_.materials[piece_at(document_, id)->primitives[0].material.value_or(0)],
                 sheet);
      }
    }
    if (figure_ && figure_->layer == index) {
      layer.file = figure_->file;
      is_changed = is_changed || figure_->is_repainted;
    } else if (!layer.meshes.empty()) {
      RW_ASSIGN(const bool is_repainted, update_mesh(index, old, moved));
      is_changed = is_changed || is_repainted;
      if (moved != Vec2{}) {
        report_.moved.push_back(name_of(index));
        moved_.push_back(index);
      }
    } else if (!old.file->empty()) {
      // It was left out. It comes in if that was only for its tag or its name, and they have gone.
      const bool was_told =
          meaning_of(old.path).mode == LayerMode::ignored || old.path != layer.path;
      is_new_[index] = !sheet.is_ignored && was_told;
      if (old.fingerprint != layer.fingerprint && !is_new_[index]) {
        RW_ASSIGN(layer.file, encode_png(sheet.pixels().image));
        is_changed = is_changed || !report_.resized;
      }
      if (is_new_[index]) layer.file = {};
    }
    if (is_changed) report_.changed.push_back(name_of(index));
    return {};
  }

  /// Whether its pixels were repainted.
  Result<bool> update_mesh(std::size_t index, const KeptLayer& old, Vec2 moved) {
    const Sheet& sheet = stack_.sheets[index];
    const KeptLayer& layer = document_.artwork->layers[index];
    const NodeId id = layer.meshes[0];
    Mesh& mesh = *document_.find(id)->as<Mesh>();

    if (moved != Vec2{}) {
      const Vec3 step = Vec3{moved.x, -moved.y, 0} * document_.artwork->pixel;
      for (Vec3& position : mesh.primitives[0].geometry.edit().positions) position += step;
    }
    const CanvasMap map{matching_.map.scale, matching_.map.shift + moved};
    if (map.scale == 1 && pixels_of(old) == pixels_of(layer)) return false;

    RW_ASSIGN(const Patch shown, shown_pixels(before_, id, host_));
    const Patch carried = resampled(shown, map);
    const bool is_repainted =
        map.scale == 1 || changed_share(carried, sheet.pixels()) > kResamplingNoise;
    RW_TRY(replace_pixels(document_, id, {shown.box(), map, &sheet.pixels(), &carried}, host_));
    return is_repainted;
  }

  /// Only layers that are new or have moved in the stack get a new order, so the user's own lasts.
  void restack() {
    const std::vector<std::optional<std::size_t>>& origins = matching_.origins;
    std::vector<bool> is_unplaced = restacked(origins);
    // The limbs of a cut figure keep their orders, and the layers that it has passed make way.
    if (figure_ && is_unplaced[figure_->layer]) {
      for (std::size_t i = 0; i < origins.size(); ++i) {
        const bool was_passed = (i < figure_->layer) != (origins[i] < origins[figure_->layer]);
        is_unplaced[i] = i != figure_->layer && origins[i] && (is_unplaced[i] || was_passed);
      }
    }
    for (std::size_t i = 0; i < is_unplaced.size(); ++i) {
      if (is_unplaced[i]) report_.reordered.push_back(name_of(i));
      is_unplaced[i] = is_unplaced[i] || is_new_[i];
    }
    for (std::size_t i = 0; i < is_unplaced.size(); ++i) {
      if (!is_unplaced[i]) continue;
      const float order = order_between_neighbours(document_, i, is_unplaced);
      for (const NodeId id : document_.artwork->layers[i].meshes) document_.find(id)->order = order;
      is_unplaced[i] = false;
    }
  }

  /// The rest pose follows the art where the art has changed what it shows.
  void show_as_drawn(std::size_t index) {
    const KeptLayer& layer = document_.artwork->layers[index];
    const std::optional<std::size_t> origin = matching_.origins[index];
    const bool was_shown = origin && before_.artwork->layers[*origin].visible;
    if (layer.meshes.empty() || layer.mode == LayerMode::ignored || layer.visible == was_shown)
      return;
    const NodeId id = layer.meshes[0];
    for (const NodeId mesh : layer.meshes)
      document_.find(mesh)->visible = stack_.sheets[index].visible;
    for (NodeId below = id; const std::optional<Choice> choice = choice_of(document_, below);
         below = choice->node) {
      Node& holder = *document_.find(choice->node);
      if (stack_.sheets[index].shown) {
        holder.choice = choice->number;
        holder.visible = true;
      } else if (holder.choice == choice->number && document_.find(id)->parent == holder.id) {
        holder.choice = -1;
      }
    }
  }

  void bind_the_new_and_the_moved() {
    const std::vector<std::size_t> heirs = inherit_weights(document_, before_, matching_.origins);
    std::vector<std::size_t> riders;
    for (std::size_t i = 0; i < is_new_.size(); ++i) {
      if (!is_new_[i] || stack_.sheets[i].is_ignored) continue;
      if (!std::ranges::contains(heirs, i)) {
        riders.push_back(i);
      } else if (stack_.sheets[i].meaning.mode) {
        retagged_.push_back(i);
      }
    }
    attach_riders(document_, riders);
    for (const std::size_t i : moved_) {
      if (const std::optional<std::string> bone = reseat_prop(document_, before_, i)) {
        warnings_.push_back(text("layer {} was moved off its bone, and now rides on {}",
                                 in_quotes(name_of(i)), in_quotes(*bone)));
      }
    }
  }

  Result<> mark_and_show() {
    for (const std::size_t i : retagged_) {
      const KeptLayer& layer = document_.artwork->layers[i];
      if (layer.meshes.empty()) continue;
      const bool was_ignored = layer.mode == LayerMode::ignored;
      const Mesh& mesh = *piece_at(document_, layer.meshes[0]);
      const LayerMode as_bound = mesh.soft                ? LayerMode::soft
                                 : mesh.joints.size() > 1 ? LayerMode::bending
                                                          : LayerMode::rigid;
      const std::optional<LayerMode> mode = stack_.sheets[i].meaning.mode;
      if (mode || was_ignored) RW_TRY(set_layer_mode(document_, i, mode.value_or(as_bound), host_));
    }
    for (std::size_t i = 0; i < is_new_.size(); ++i) show_as_drawn(i);
    // A clip that the old layers allowed too is there already, or the user has removed it.
    const std::vector<Clip> earlier = face_clips(before_);
    for (Clip& clip : face_clips(document_)) {
      const auto old = std::ranges::find(earlier, clip.name, &Clip::name);
      Clip* kept = document_.find_clip(clip.name);
      if (old == earlier.end()) {
        if (kept == nullptr) document_.clips.push_back(std::move(clip));
      } else if (kept && *before_.find_clip(kept->name) == *old && !report_.empty()) {
        *kept = std::move(clip);
      }
    }
    return {};
  }

  Document& document_;
  const Document before_;
  const Stack& stack_;
  const Host& host_;
  Warnings& warnings_;
  Matching matching_;
  RepaintReport report_;
  /// For each sheet: whether it is made as it would be in a fresh rig.
  std::vector<bool> is_new_;
  std::vector<std::size_t> retagged_, moved_;
  struct CutFigure {
    std::size_t layer;
    Shared<Bytes> file;
    bool is_repainted;
  };
  std::optional<CutFigure> figure_;
};

}  // namespace

Result<RepaintReport> repaint_layers(Document& document, const Stack& stack, const Host& host,
                                     Warnings& warnings) {
  const auto lacks_mesh = [](const KeptLayer& layer) { return layer.meshes.empty(); };
  if (std::ranges::all_of(stack.sheets, &Sheet::is_ignored) &&
      !std::ranges::all_of(document.artwork->layers, lacks_mesh)) {
    return fail(
        "it has no layer to rig, so the rig would lose every mesh; save it with its layers");
  }
  return LayerRepainter(document, stack, host, warnings).run();
}

}  // namespace rigwright::layers
