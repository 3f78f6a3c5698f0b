#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace rigwright {

/// Whether what is written will leave the caches before it is read. If so it goes round them, which
/// spares reading each line from memory before overwriting it.
enum class Reuse : std::uint8_t { soon, late };

/// The engine's order is padded to whole blocks. The source's is the mesh's own, as it was read.
enum class VertexOrder : std::uint8_t { engine, source };

/// Room for a mesh's vertices. It is never read, so it may be a GPU's mapped memory.
struct VertexBuffer {
  std::span<float> floats;
  /// The floats of a vertex: 2 or 3 of its position, or 6 with its normal.
  std::size_t width = 3;
  /// Only the engine's order is written from start to end, as going round the caches needs.
  Reuse reuse = Reuse::soon;
  VertexOrder order = VertexOrder::engine;

  [[nodiscard]] VertexBuffer part(std::size_t first_vertex, std::size_t vertices) const {
    return {floats.subspan(first_vertex * width, vertices * width), width, reuse, order};
  }
};

/// `out.floats[v * out.width + p] = planes[p][v]`, for the engine's order.
void fill_vertex_buffer(const float* const* planes, const VertexBuffer& out);

/// Call it after writing with `Reuse::late`, before another thread or a GPU is told to read.
void finish_vertex_buffers();

}  // namespace rigwright
