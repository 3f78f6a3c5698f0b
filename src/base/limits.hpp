#pragma once

#include <cstdint>

#include "base/fields.hpp"
#include "base/result.hpp"

namespace rigwright {

/// Sizes well above real use, past which an input is refused before memory is spent on it.
struct Limits {
  std::uint64_t pixels = 8192ULL * 8192;
  std::uint64_t layers = 8000;
  std::uint64_t vertices = 10'000'000;
  std::uint64_t nodes = 100'000;
  std::uint64_t keys = 20'000'000;
  std::uint64_t frames = 100'000;
  std::uint64_t bytes = 1ULL << 30;
  std::uint64_t characters = 20'000;

  /// The studio and the runtime take no `--limit`, so a refusal there must not offer it.
#ifdef __EMSCRIPTEN__
  bool is_fixed = true;
#else
  bool is_fixed = false;
#endif

  static constexpr auto fields() {
    return std::tuple{
        field("pixels", &Limits::pixels, "Pixels in one picture, read or drawn."),
        field("layers", &Limits::layers, "Layers and groups in layered art."),
        field("vertices", &Limits::vertices, "Vertices in a character."),
        field("nodes", &Limits::nodes, "Nodes in a character."),
        field("keys", &Limits::keys, "Keys in all of a character's clips."),
        field("frames", &Limits::frames, "Frames written, or 60 Hz ticks played, by one command."),
        field("bytes", &Limits::bytes, "Bytes in one file, packed or unpacked."),
        field("characters", &Limits::characters, "Characters in one expression.")};
  }

  /// `limits.check(&Limits::pixels, count)` fails past that limit, and says how to raise it.
  [[nodiscard]] Result<> check(std::uint64_t Limits::* limit, std::uint64_t count) const;
};

/// How deep brackets, expressions and groups of layers may nest. What reads them recurses, so this
/// limit guards the call stack and cannot be raised.
inline constexpr std::size_t kDeepest = 100;

/// Fails past `kDeepest`.
[[nodiscard]] Result<> check_depth(std::size_t depth);

/// A name is copied for all that refers to it or lies under it, so a long one would multiply.
[[nodiscard]] Result<> check_name_length(std::string_view name);

/// `a * b`, or the largest count if that overflows, which is past every limit.
[[nodiscard]] std::uint64_t count_product(std::uint64_t a, std::uint64_t b);

}  // namespace rigwright
