#include <algorithm>
#include <cstring>

#include "gpu/plan/session.hpp"
#include "raster/renderer.hpp"
#include "wasm/bridge/plans.hpp"
#include "wasm/lessons/loosen.hpp"
#include "wasm/lessons/scripts.hpp"

namespace rigwright::wasm {
namespace {

using emscripten::val;

std::vector<Image> images_of(const val& list) {
  std::vector<Image> images;
  for (const val& each : from_js<val>(list)) {
    Image& image = images.emplace_back(each["width"].as<int>(), each["height"].as<int>());
    const auto bytes = emscripten::convertJSArrayToNumberVector<std::uint8_t>(each["data"]);
    std::memcpy(static_cast<void*>(image.cells.data()), bytes.data(),
                std::min(bytes.size(), sizeof(Rgba) * image.cells.size()));
  }
  return images;
}

Camera camera_of(const val& view) {
  return {.width = view["width"].as<int>(),
          .height = view["height"].as<int>(),
          .zoom = view["zoom"].as<float>()};
}

Overlays overlays_of(const val& view) { return {.mesh = view["wireframe"].as<bool>()}; }

/// A script's rig, played live. Its vertices are on the CPU, or on a GPU that replays its plans.
class Playback {
 public:
  Playback(const std::string& script, const val& options) : edited_(from_script(script)) {
    edited_.rig = loosen(*edited_.rig, {.edges = options["edges"].as<bool>(),
                                        .areas = options["areas"].as<bool>(),
                                        .repair = options["repair"].as<bool>()});
    std::vector<Image> pictures = images_of(options["pictures"]);
    if (options["gpu"].as<bool>()) {
      planner_ = or_throw(
          gpu::Planner::make(edited_.rig, {}, [this](const gpu::Plan& plan) { queue(plan); }));
      gpu::Plan uploads;
      art_ = or_throw(gpu::upload_art(*edited_.rig, std::move(pictures), uploads));
      queue(uploads);
    } else {
      renderer_.emplace(edited_.rig, std::move(pictures));
    }
    instance_.emplace(edited_.rig, InstanceOptions{.deformer = planner_.get()});
  }

  bool play(std::uint32_t clip, double start) {
    return instance_->mixer().play(clip, {.start = start});
  }

  void hold(const std::string& point, Vec2 at) {
    const std::uint32_t node = edited_.rig->number_of(point);
    if (node < edited_.rig->names.size()) instance_->move(node, xyz(at));
  }

  void tick(int count) {
    instance_->advance_to(instance_->time() + static_cast<double>(count) / kTicksPerSecond);
  }

  val paint(const val& view) {
    show(view);
    const Image image =
        renderer_.value().draw(frame_, camera_of(view), {.overlays = overlays_of(view)});
    return to_typed_array(reinterpret_cast<const std::uint8_t*>(image.cells.data()),
                          sizeof(Rgba) * image.cells.size());
  }

  val plan(const val& view) {
    show(view);
    gpu::Plan last = planner_->take_plan();
    last.read_words = gpu::kVertexWords * planner_->vertex_count();
    or_throw(
        gpu::plan_picture(*edited_.rig, art_, frame_, camera_of(view), overlays_of(view), last));
    queue(last);
    return std::exchange(plans_, val::array());
  }

  void read_back(const val& state) {
    gpu::Words words = emscripten::convertJSArrayToNumberVector<std::uint32_t>(state);
    words.resize(gpu::kVertexWords * frame_.positions.x.size());
    gpu::read_vertices(words, frame_);
  }

  val snapshot() { return snapshot_of(edited_, instance_->pose(), frame_); }

  [[nodiscard]] val meshes() const {
    std::vector<val> meshes;
    for (const SoftSurface& soft : edited_.rig->soft) meshes.push_back(describe(soft));
    return to_js(meshes);
  }

 private:
  void queue(const gpu::Plan& plan) { plans_.call<void>("push", describe_plan(plan)); }

  void show(const val& view) {
    frame_ = instance_->show();
    if (view["textured"].as<bool>()) return;
    for (DrawItem& item : frame_.draw_list) item.tint.w = 0;
  }

  [[nodiscard]] val describe(const SoftSurface& soft) const {
    const Surface& surface = edited_.rig->surfaces[soft.surface];
    std::vector<Vec2> rest(surface.vertex_count), vertices(surface.engine_index.size());
    for (std::size_t v = 0; v < vertices.size(); ++v) {
      rest[surface.engine_index[v]] = soft.model->drawn.rest[v];
    }
    read_flat(surface, frame_.positions, surface.first_vertex, vertices);

    const auto now = [&](std::uint32_t v) {
      return xy(frame_.positions[surface.first_vertex + v]);
    };
    std::vector<val> flipped;
    for (const auto [a, b, c] : surface.triangles) {
      if (signed_area(now(a), now(b), now(c)) * signed_area(rest[a], rest[b], rest[c]) > 0)
        continue;
      flipped.push_back(to_js(std::array{now(a), now(b), now(c)}));
    }
    val out = val::object();
    out.set("name", edited_.rig->names[surface.node]);
    out.set("vertices", to_js(vertices));
    out.set("triangles", surface.triangles.size());
    out.set("flipped", to_js(flipped));
    return out;
  }

  Edited edited_;
  std::optional<Renderer> renderer_;
  std::unique_ptr<gpu::Planner> planner_;
  std::vector<gpu::SurfaceArt> art_;
  val plans_ = val::array();
  std::optional<Instance> instance_;
  Frame frame_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(playback) {
  emscripten::class_<Playback>("Playback")
      .constructor<const std::string&, const val&>()
      .function("play", &Playback::play)
      .function("hold", &Playback::hold)
      .function("tick", &Playback::tick)
      .function("paint", &Playback::paint)
      .function("plan", &Playback::plan)
      .function("readBack", &Playback::read_back)
      .function("snapshot", &Playback::snapshot)
      .function("meshes", &Playback::meshes);
}

}  // namespace rigwright::wasm
