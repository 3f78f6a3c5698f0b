#include "gpu/plan/picture.hpp"

#include <algorithm>
#include <bit>

#include "gpu/plan/draw_params.hpp"
#include "gpu/plan/layout.hpp"
#include "raster/figure.hpp"
#include "raster/fill.hpp"
#include "raster/overlay.hpp"
#include "raster/skeleton.hpp"

namespace rigwright::gpu {
namespace {

/// What fits in the largest buffer that can be read back, with the padding of its rows.
constexpr std::uint64_t kMostPixels = 32'000'000;
constexpr std::uint32_t kQuadVertices = 6;

Vec4 row_of(const Affine& m, std::size_t r) {
  return {m.linear.x[r], m.linear.y[r], m.linear.z[r], m.origin[r]};
}

Vec4 to_vec4(raster::Colour c) { return {c[0], c[1], c[2], c[3]}; }

/// From half precision. No colour is negative or infinite, so scaling the exponent is all it takes.
float from_half(std::uint32_t bits) {
  return std::bit_cast<float>((bits & 0x7FFF) << 13) * 0x1p112F;
}

bool fits_its_buffers(const Plan& plan) {
  const auto fits = [](const BufferUpload& upload) { return upload.size <= kMostBufferWords; };
  return plan.inputs.size() + kParamWords <= kMostBufferWords &&
         std::ranges::all_of(plan.buffers, fits);
}

class PicturePlanner {
 public:
  PicturePlanner(const Rig& rig, std::span<const SurfaceArt> art, const Frame& frame,
                 const Camera& camera, Plan& plan)
      : rig_(rig),
        art_(art),
        frame_(frame),
        camera_(camera),
        plan_(plan),
        view_{.view = {row_of(camera.view, 0), row_of(camera.view, 1), row_of(camera.view, 2)},
              .size = {static_cast<float>(camera.width), static_cast<float>(camera.height)},
              .zoom = camera.zoom,
              .near_plane = camera.near_plane,
              .solid = camera.space == Space::solid,
              .unit = raster::mark_unit(camera)} {}

  /// In the order of `raster::make_scene`.
  void add_surfaces(bool weights) {
    std::vector<Layer> layers;
    for (const DrawItem& item : frame_.draw_list) {
      const Surface& surface = rig_.surfaces[item.surface];
      const raster::Paint paint = paint_of(item, weights);
      DrawParams params = params_of(item, paint);
      if (weights) {
        params.joint_colours =
            append_all<Vec4>(plan_.inputs, raster::weight_colours(rig_, item.surface));
      }
      if (camera_.space == Space::flat) {
        add_blended(paint.blend, item.surface, params);
        continue;
      }
      params.depth_gain = view_.depth_gain *= 1 + raster::kDepthTolerance;
      const raster::Cover cover = raster::cover_of(paint);
      if (cover != raster::Cover::all && !surface.triangles.empty()) {
        layers.push_back({middle_depth(item.surface), item.surface, params, paint.blend});
      }
      if (cover == raster::Cover::some) params.least_alpha = raster::kNearlyOpaque;
      if (cover != raster::Cover::none) {
        add_triangles(Program::surface_with_depth, item.surface, params);
      }
    }
    std::ranges::stable_sort(layers, {}, &Layer::z);
    for (Layer& layer : layers) {
      layer.params.order = sort_triangles(layer.surface);
      add_blended(layer.blend, layer.surface, layer.params);
    }
    if (std::ranges::contains(plan_.passes[0], Program::surface_add, &Draw::program)) {
      hold_colour_to_alpha();
    }
  }

  void add_figure() {
    const raster::Figure figure = raster::make_figure(rig_, frame_);
    const Surface& surface = figure.surface;
    DrawParams params = painted(surface, raster::make_paint(surface, nullptr, {1, 1, 1, 1}, false));
    params.indices = append_all<Triangle>(plan_.inputs, surface.triangles);
    params.vertices = plan_.inputs.size();
    for (std::size_t v = 0; v < surface.vertex_count; ++v) {
      append(plan_.inputs, figure.positions[v], figure.normals[v], surface.colours[v]);
    }
    plan_.passes[0].push_back({.program = Program::figure,
                               .params = plan_.add_params(params),
                               .vertices = corner_count(surface)});
  }

  void add_wires() {
    for (const DrawItem& item : frame_.draw_list) {
      DrawParams params = view_;
      params.vertices = kVertexWords * rig_.surfaces[item.surface].first_vertex;
      params.indices = art_[item.surface].wires;
      for (const bool outline : {true, false}) {
        params.outline = outline;
        add_quads(Program::wire, params, art_[item.surface].wire_count);
      }
    }
  }

  void add_marks(std::span<const raster::Mark> marks) {
    DrawParams params = view_;
    params.vertices = append_all(plan_.inputs, marks);
    add_quads(Program::mark, params, marks.size());
  }

 private:
  struct Layer {
    float z = 0;
    std::uint32_t surface = 0;
    DrawParams params;
    BlendMode blend = BlendMode::normal;
  };

  static std::uint32_t corner_count(const Surface& surface) { return 3 * surface.triangles.size(); }

  [[nodiscard]] raster::Paint paint_of(const DrawItem& item, bool weights) const {
    // A Paint asks only whether there is a texture. The texels are on the GPU.
    static const raster::Texture kElsewhere;
    const bool textured = art_[item.surface].texture != kNone;
    return raster::make_paint(rig_.surfaces[item.surface], textured ? &kElsewhere : nullptr,
                              item.tint, weights);
  }

  [[nodiscard]] DrawParams painted(const Surface& surface, const raster::Paint& paint) const {
    const Affine to_texture = uv_transform(surface.material);
    DrawParams params = view_;
    params.to_texture = {row_of(to_texture, 0), row_of(to_texture, 1)};
    params.colour = to_vec4(paint.colour);
    params.tint = to_vec4(paint.tint);
    params.textured = paint.sampler.texture != nullptr;
    params.nearest = paint.sampler.filter == Filter::nearest;
    params.wrap_u = static_cast<std::uint32_t>(paint.sampler.wrap_u);
    params.wrap_v = static_cast<std::uint32_t>(paint.sampler.wrap_v);
    params.alpha = static_cast<std::uint32_t>(paint.alpha);
    params.cutoff = paint.cutoff;
    params.lit = paint.lit;
    params.plain = paint.plain;
    params.double_sided = surface.material.double_sided;
    return params;
  }

  [[nodiscard]] DrawParams params_of(const DrawItem& item, const raster::Paint& paint) const {
    const Surface& surface = rig_.surfaces[item.surface];
    const SurfaceArt& art = art_[item.surface];
    DrawParams params = painted(surface, paint);
    params.vertices = kVertexWords * surface.first_vertex;
    params.indices = art.triangles;
    params.uvs = art.uvs;
    params.colours = art.colours;
    params.mirrored = item.mirrored;
    return params;
  }

  [[nodiscard]] float middle_depth(std::uint32_t surface) const {
    const Binding& binding = rig_.skins.binding_of(surface);
    const std::vector<Box>& reaches = art_[surface].reaches;
    Box box;
    for (std::size_t j = 0; j < reaches.size(); ++j) {
      if (reaches[j].empty()) continue;
      const Affine map = camera_.view * frame_.world[binding.nodes[j]] * binding.inverse_binds[j];
      const Vec3 centre = reaches[j].centre(), half = reaches[j].size() / 2;
      const Vec3 along{0, 0,
                       std::abs(map.linear.x.z) * half.x + std::abs(map.linear.y.z) * half.y +
                           std::abs(map.linear.z.z) * half.z};
      box.add(map * centre - along);
      box.add(map * centre + along);
    }
    return std::isfinite(box.centre().z) ? box.centre().z : 0;
  }

  /// Returns where the order starts.
  std::uint32_t sort_triangles(std::uint32_t surface) {
    SortParams params{.view_z = view_.view[2],
                      .count = corner_count(rig_.surfaces[surface]) / 3,
                      .triangles = art_[surface].triangles,
                      .vertices = kVertexWords * rig_.surfaces[surface].first_vertex,
                      .first = art_[surface].order};
    const auto run = [&](Kernel kernel, std::uint32_t partner) {
      params.partner = partner;
      plan_.dispatches.push_back({kernel, plan_.add_params(params), workgroups_for(params.count)});
    };
    run(Kernel::measure_depths, 0);
    for (std::uint32_t sorted = 1; sorted < params.count; sorted *= 2) {
      run(Kernel::sort_step, 2 * sorted - 1);
      for (std::uint32_t gap = sorted / 2; gap > 0; gap /= 2) run(Kernel::sort_step, gap);
    }
    return params.first;
  }

  void add_triangles(Program program, std::uint32_t surface, const DrawParams& params) {
    plan_.passes[0].push_back({.program = program,
                               .params = plan_.add_params(params),
                               .texture = art_[surface].texture,
                               .indices = params.order == kNone ? params.indices : kNone,
                               .vertices = corner_count(rig_.surfaces[surface])});
  }

  void add_blended(BlendMode blend, std::uint32_t surface, const DrawParams& params) {
    const auto draw = [&](auto... programs) { (add_triangles(programs, surface, params), ...); };
    switch (blend) {
      case BlendMode::normal: return draw(Program::surface);
      case BlendMode::multiply: return draw(Program::surface_multiply, Program::surface_behind);
      case BlendMode::screen: return draw(Program::surface_screen);
      case BlendMode::add: return draw(Program::surface_add, Program::surface_clamp);
    }
  }

  /// A sum can pass its alpha, and WebGPU does not define how a canvas shows that. The lesser of
  /// the two is alpha - max(alpha - colour, 0).
  void hold_colour_to_alpha() {
    const std::uint32_t params = plan_.add_params(view_);
    for (const Program program : {Program::invert, Program::floor, Program::invert}) {
      plan_.passes[0].push_back({.program = program, .params = params, .vertices = 3});
    }
  }

  void add_quads(Program program, const DrawParams& params, std::uint32_t count) {
    if (count == 0) return;
    plan_.passes[1].push_back({.program = program,
                               .params = plan_.add_params(params),
                               .vertices = kQuadVertices,
                               .instances = count});
  }

  const Rig& rig_;
  std::span<const SurfaceArt> art_;
  const Frame& frame_;
  const Camera& camera_;
  Plan& plan_;
  DrawParams view_;
};

}  // namespace

Result<> plan_picture(const Rig& rig, std::span<const SurfaceArt> art, const Frame& frame,
                      const Camera& camera, Overlays overlays, Plan& plan) {
  if (camera.width <= 0 || camera.height <= 0) return {};
  if (std::max(camera.width, camera.height) > kLongestTextureSide ||
      std::uint64_t{1} * camera.width * camera.height > kMostPixels) {
    return fail(
        "a GPU draws at most {} pixels a side and {} in all, not {} by {}; ask for a "
        "smaller picture, or use the CPU",
        kLongestTextureSide, kMostPixels, camera.width, camera.height);
  }
  const std::size_t inputs = plan.inputs.size(), dispatches = plan.dispatches.size();
  PicturePlanner planner(rig, art, frame, camera, plan);
  if (raster::needs_figure(rig)) {
    planner.add_figure();
  } else {
    planner.add_surfaces(overlays.weights);
    overlays.bones = overlays.bones || rig.surfaces.empty();
  }
  if (overlays.mesh) planner.add_wires();
  overlays.mesh = false;
  planner.add_marks(raster::make_marks(rig, frame, camera, overlays));
  if (!fits_its_buffers(plan)) {
    plan.inputs.resize(inputs);
    plan.dispatches.resize(dispatches);
    plan.passes = {};
    return fail("drawing it needs more than the 128 MiB of a GPU buffer; use the CPU");
  }
  plan.width = camera.width;
  plan.height = camera.height;
  return {};
}

Image develop(const Words& pixels, const Camera& camera, Rgba background) {
  if (pixels.empty()) return {};
  Image image(camera.width, camera.height, background);
  const raster::Colour under = raster::premultiplied(background);
  for (std::size_t i = 0; i < image.cells.size(); ++i) {
    const std::uint32_t red_green = pixels[2 * i], blue_alpha = pixels[2 * i + 1];
    const raster::Colour colour{from_half(red_green), from_half(red_green >> 16),
                                from_half(blue_alpha), from_half(blue_alpha >> 16)};
    if (colour[3] > 0) image.cells[i] = raster::to_rgba(raster::over(colour, under));
  }
  return image;
}

}  // namespace rigwright::gpu
