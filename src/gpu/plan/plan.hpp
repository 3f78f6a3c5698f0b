#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

// Work for a GPU, as plain data that stays within WebGPU's default limits. docs/gpu.md says how an
// executor replays it. Offsets and sizes count 32-bit words.
namespace rigwright::gpu {

/// An offset that points at nothing.
inline constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();
inline constexpr std::uint32_t kLanes = 64;
inline constexpr std::size_t kMostWorkgroups = 65535;
inline constexpr std::size_t kMostBufferWords = std::size_t{32} << 20;
inline constexpr int kLongestTextureSide = 8192;

/// A command's parameters are a window of this size on the plan's inputs, at binding 0.
inline constexpr std::uint32_t kParamWords = 128;
inline constexpr std::uint32_t kParamAlignment = 64;

using Words = std::vector<std::uint32_t>;

/// Adds values that are made of whole words, and returns where they start.
template <class T>
std::uint32_t append_all(Words& words, std::span<const T> values) {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(T) % 4 == 0);
  const std::size_t first = words.size();
  words.resize(first + values.size_bytes() / 4);
  if (!values.empty()) std::memcpy(&words[first], values.data(), values.size_bytes());
  return static_cast<std::uint32_t>(first);
}

template <class... T>
void append(Words& words, const T&... values) {
  (append_all<T>(words, {&values, 1}), ...);
}

/// The buffers that outlive a plan, at bindings 2 to 5. Only compute passes write `state` and
/// `order`, and nothing writes the others.
enum class Buffer : std::uint32_t { rig, state, art, order };
inline constexpr std::size_t kBufferCount = 4;

enum class Kernel : std::uint32_t {
  morph,
  skin,
  read_pose,
  simulate,
  lift_cage,
  repair,
  show,
  teleport,
  close_loop,
  measure_depths,
  sort_step
};

/// A render pipeline. Each draws premultiplied colour, where it is no further than what is there.
/// No pair of blend factors multiplies or adds as a paint program does, so those take two draws.
enum class Program : std::uint32_t {
  surface,
  surface_with_depth,
  surface_multiply,
  surface_behind,
  surface_screen,
  surface_add,
  surface_clamp,
  /// Over the whole picture: these make each colour its alpha less itself, and no less than zero.
  invert,
  floor,
  figure,
  wire,
  mark
};

/// WebGPU's blend factors.
enum class Factor : std::uint8_t {
  zero,
  one,
  one_minus_src,
  one_minus_src_alpha,
  dst,
  dst_alpha,
  one_minus_dst_alpha
};

/// WebGPU's blend operations. With `min` and `max`, both factors must be `one`.
enum class Operation : std::uint8_t { add, subtract, min, max };

struct Blending {
  Factor source = Factor::one;
  Factor destination = Factor::one_minus_src_alpha;
  Operation operation = Operation::add;
};

struct KernelSource {
  std::string wgsl;
  std::string_view entry;
};

struct ProgramSource {
  std::string wgsl;
  std::string_view vertex, fragment;
  bool writes_depth = false;
  Blending colour, alpha;
};

[[nodiscard]] KernelSource source_of(Kernel kernel);
[[nodiscard]] ProgramSource source_of(Program program);

/// Replaces a buffer with one of `size`: `contents`, and then zeros.
struct BufferUpload {
  Buffer buffer = Buffer::rig;
  std::size_t size = 0;
  Words contents;
};

/// An `rgba16uint` texture, as its mip levels one after another. Textures are numbered in the order
/// that they arrive, and those of a plan replace any earlier.
struct TextureUpload {
  std::uint32_t width = 0, height = 0, levels = 0;
  Words texels;
};

struct Dispatch {
  Kernel kernel = Kernel::skin;
  std::uint32_t params = 0;
  std::uint32_t workgroups = 1;
  /// How many times in a row it is issued.
  std::uint32_t repeats = 1;
};

struct Draw {
  Program program = Program::surface;
  std::uint32_t params = 0;
  std::uint32_t texture = kNone;
  /// Where its indices start in `Buffer::art`, if it has any.
  std::uint32_t indices = kNone;
  std::uint32_t vertices = 0;
  std::uint32_t instances = 1;
};

/// Replayed in the order of its members.
struct Plan {
  std::vector<BufferUpload> buffers;
  std::vector<TextureUpload> textures;
  /// At binding 1.
  Words inputs;
  std::vector<Dispatch> dispatches;

  /// Of the picture, which is not drawn if they are 0.
  std::uint32_t width = 0, height = 0;
  /// Surfaces, and then overlays.
  std::array<std::vector<Draw>, 2> passes;

  /// How much to read back from the start of `Buffer::state`, when there is no picture.
  std::uint32_t read_words = 0;

  template <class Params>
  [[nodiscard]] std::uint32_t add_params(const Params& params) {
    static_assert(sizeof(Params) <= 4 * kParamWords);
    inputs.resize((inputs.size() + kParamAlignment - 1) / kParamAlignment * kParamAlignment);
    return append_all<Params>(inputs, {&params, 1});
  }
};

/// A lane to an item, as far as one dispatch has them. Past that, each lane takes several.
[[nodiscard]] constexpr std::uint32_t workgroups_for(std::size_t items) {
  return static_cast<std::uint32_t>(std::min((items + kLanes - 1) / kLanes, kMostWorkgroups));
}

/// Replays plans on a device, for one character at a time.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Returns the words that were asked for, or the picture as `rgba16float`, with no gap between
  /// rows. After one failure, every call fails.
  [[nodiscard]] virtual Result<Words> run(const Plan& plan) = 0;
};

}  // namespace rigwright::gpu
