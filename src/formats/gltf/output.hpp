#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "formats/json/json.hpp"
#include "math/vec.hpp"

namespace rigwright::gltf {

/// What a buffer view is for: it may hold only one kind of data. Those for drawing have glTF's
/// codes. Each other kind is pooled in one view.
enum class Target : std::uint16_t { keys, matrices, sparse, vertices = 34962, indices = 34963 };

/// A GLB being written. Data that is given twice is stored once.
class Output {
 public:
  Json root = Json::object();

  /// Appends to the list `root[list]`, and gives the index.
  std::size_t append(const char* list, Json item);
  /// The same, unless the list has such an item from this function already.
  std::size_t share(const char* list, Json item);

  /// These give an accessor. `width` is 1, 2, 3, 4 or 16.
  std::size_t floats(std::span<const float> values, std::size_t width, Target target,
                     bool with_bounds = false);
  /// In the smallest type that suits them.
  std::size_t integers(std::span<const std::uint32_t> values, std::size_t width, Target target);
  /// A morph target's, which is sparse if that is smaller.
  std::size_t deltas(std::span<const Vec3> values);

  /// Gives a buffer view of its own.
  std::size_t view(ByteView bytes);

  [[nodiscard]] Result<Bytes> finish(const Limits& limits) &&;

 private:
  std::size_t store(Json accessor, ByteView bytes, Target target);
  /// Gives the members that say where `bytes` are.
  Json pool(ByteView bytes, Target target);

  struct Pool {
    std::optional<std::size_t> view;
    Bytes bytes;
    std::unordered_map<std::string, std::size_t> offsets;
  };

  Bytes binary_;
  std::array<Pool, 3> pools_;
  std::unordered_map<std::string, std::size_t> items_;
};

template <class Vec>
[[nodiscard]] std::span<const float> floats_of(const std::vector<Vec>& list) {
  return {reinterpret_cast<const float*>(list.data()), list.size() * sizeof(Vec) / sizeof(float)};
}

/// A number that prints in as few digits as the float needs.
[[nodiscard]] Json number_json(float value);
[[nodiscard]] Json numbers_json(std::span<const float> values);

}  // namespace rigwright::gltf
