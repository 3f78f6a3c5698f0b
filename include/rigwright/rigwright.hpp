// Rigwright's runtime for C++20: owning wrappers of the handles in rigwright.h, which describes
// each call. Nothing throws. A call that can fail gives a `Status`, or an empty `std::optional`,
// and then `rw::last_error()` says why.
#pragma once

#include <rigwright/rigwright.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace rw {

using Vec3 = std::array<float, 3>;
/// Column-major.
using Matrix = std::array<float, 16>;
using PlayOptions = rw_play_options;

inline std::string_view last_error() { return rw_last_error(); }

/// True if the call succeeded.
struct Status {
  rw_status code;

  explicit operator bool() const { return code == RW_OK; }
};

namespace detail {

template <class Handle, rw_status (*kDestroy)(Handle)>
class Owner {
 public:
  explicit Owner(Handle handle) : handle_(handle) {}
  Owner(Owner&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Owner& operator=(Owner&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owner() {
    if (handle_.id != 0) kDestroy(handle_);
  }

  /// For the C API. It stays this object's.
  [[nodiscard]] Handle handle() const { return handle_; }

 private:
  Handle handle_;
};

/// What `get` writes through its last argument, as a `Made`.
template <class Made, class Written = Made, class Get, class... Arguments>
std::optional<Made> got(Get get, Arguments... arguments) {
  Written written{};
  if (get(arguments..., &written) != RW_OK) return std::nullopt;
  return Made(written);
}

}  // namespace detail

class Rig : public detail::Owner<rw_rig, rw_rig_destroy> {
 public:
  using Owner::Owner;

  [[nodiscard]] static std::optional<Rig> open(const char* path) {
    return detail::got<Rig, rw_rig>(rw_rig_open, path);
  }
  [[nodiscard]] static std::optional<Rig> load(std::span<const rw_file> files) {
    return detail::got<Rig, rw_rig>(rw_rig_load, files.data(), files.size());
  }

  [[nodiscard]] rw_rig_info info() const {
    return detail::got<rw_rig_info>(rw_rig_get_info, handle()).value_or(rw_rig_info{});
  }
  [[nodiscard]] std::optional<rw_clip_info> clip(uint32_t index) const {
    return detail::got<rw_clip_info>(rw_rig_get_clip, handle(), index);
  }
  [[nodiscard]] std::optional<rw_node_info> node(uint32_t index) const {
    return detail::got<rw_node_info>(rw_rig_get_node, handle(), index);
  }
  [[nodiscard]] std::optional<rw_mesh_info> mesh(uint32_t index) const {
    return detail::got<rw_mesh_info>(rw_rig_get_mesh, handle(), index);
  }
  [[nodiscard]] std::optional<rw_picture_info> picture(uint32_t index) const {
    return detail::got<rw_picture_info>(rw_rig_get_picture, handle(), index);
  }
};

class Instance : public detail::Owner<rw_instance, rw_instance_destroy> {
 public:
  using Owner::Owner;

  [[nodiscard]] static std::optional<Instance> create(const Rig& rig, uint32_t flags = 0) {
    return detail::got<Instance, rw_instance>(rw_instance_create, rig.handle(), flags);
  }

  Status step(float seconds) {
    const rw_instance self = handle();
    return {rw_step(&self, 1, seconds)};
  }

  Status play(const char* clip, const PlayOptions& options = {}) {
    return {rw_play(handle(), clip, &options)};
  }
  template <size_t kCount>
  Status play_blend(const char* const (&clips)[kCount], const float (&positions)[kCount],
                    float value, const PlayOptions& options = {}) {
    return {rw_play_blend(handle(), clips, positions, kCount, value, &options)};
  }
  Status set_blend_value(uint32_t layer, float value) {
    return {rw_set_blend_value(handle(), layer, value)};
  }
  Status set_speed(uint32_t layer, float speed) { return {rw_set_speed(handle(), layer, speed)}; }
  Status stop(uint32_t layer = 0, float fade = 0) { return {rw_stop(handle(), layer, fade)}; }
  Status set_layer_weight(uint32_t layer, float weight, float fade = 0) {
    return {rw_set_layer_weight(handle(), layer, weight, fade)};
  }
  Status set_layer_mask(uint32_t layer, const char* node, float weight = 1) {
    return {rw_set_layer_mask(handle(), layer, node, weight)};
  }
  Status set_root_motion(const char* node, uint32_t flags = 0) {
    return {rw_set_root_motion(handle(), node, flags)};
  }

  Status set_position(float x, float y, float z = 0) {
    return {rw_set_position(handle(), x, y, z)};
  }
  Status set_transform(const Matrix& matrix) { return {rw_set_transform(handle(), matrix.data())}; }
  Status teleport() { return {rw_teleport(handle())}; }
  /// Only its sign counts, so a speed will do.
  Status set_facing(double direction) {
    return {rw_set_facing(handle(), direction < 0 ? -1 : static_cast<int>(direction > 0))};
  }
  Status move(const char* node, const std::optional<Vec3>& position) {
    return {rw_move(handle(), node, position ? position->data() : nullptr)};
  }
  Status set_switch(const char* node, const char* child) {
    return {rw_set_switch(handle(), node, child)};
  }
  Status set_property(const char* node, const char* property, std::span<const float> values) {
    return {rw_set_property(handle(), node, property, values.data(), values.size())};
  }
  Status set_tint(float red, float green, float blue, float alpha = 1) {
    return {rw_set_tint(handle(), red, green, blue, alpha)};
  }

  [[nodiscard]] rw_frame frame() const {
    return detail::got<rw_frame>(rw_get_frame, handle()).value_or(rw_frame{});
  }
  [[nodiscard]] std::span<const rw_draw> draws() const {
    const rw_frame now = frame();
    return {now.draws, now.draw_count};
  }
  [[nodiscard]] std::span<const rw_event> events() const {
    const rw_frame now = frame();
    return {now.events, now.event_count};
  }
  Status copy_positions(uint32_t mesh, uint32_t dimensions, std::span<float> positions) const {
    return {rw_copy_positions(handle(), mesh, dimensions, positions.data(), positions.size())};
  }
  [[nodiscard]] std::optional<Matrix> transform(const char* node) const {
    Matrix matrix{};
    if (rw_get_transform(handle(), node, matrix.data()) != RW_OK) return std::nullopt;
    return matrix;
  }
};

class Workers : public detail::Owner<rw_workers, rw_workers_destroy> {
 public:
  using Owner::Owner;

  [[nodiscard]] static std::optional<Workers> create(uint32_t threads = 0) {
    return detail::got<Workers, rw_workers>(rw_workers_create, threads);
  }
};

struct CrowdOptions {
  const Workers* workers = nullptr;
  uint32_t output = RW_OUTPUT_FRAMES;
  std::span<float> buffer{};
  bool source_order = false;
};

/// `rw_step_crowd`.
inline Status step(std::span<Instance> instances, float seconds, const CrowdOptions& options = {}) {
  // An Instance is its handle and nothing more, so an array of one is an array of the other.
  static_assert(std::is_standard_layout_v<Instance> && sizeof(Instance) == sizeof(rw_instance));
  const rw_crowd_options plain{options.workers ? options.workers->handle() : rw_workers{},
                               options.output, options.buffer.data(), options.buffer.size(),
                               options.source_order};
  return {rw_step_crowd(reinterpret_cast<const rw_instance*>(instances.data()), instances.size(),
                        seconds, &plain)};
}

}  // namespace rw
