#include "kernels/skin/vertex_buffer.hpp"

#include <gtest/gtest.h>

#include <array>
#include <numeric>

#include "base/aligned.hpp"
#include "support/instruction_sets.hpp"

namespace rigwright {
namespace {

TEST(VertexBuffer, InterleavesAtAnyAlignmentAndWritesNothingElse) {
  constexpr std::size_t kVertices = 48;
  std::array<float, 6 * kVertices> numbers{};
  std::iota(numbers.begin(), numbers.end(), 1.0F);
  std::array<const float*, 6> planes{};
  for (std::size_t p = 0; p < planes.size(); ++p) planes[p] = &numbers[p * kVertices];
  on_each_instruction_set([&] {
    for (const Reuse reuse : {Reuse::soon, Reuse::late}) {
      for (const std::size_t size : {2, 3, 6}) {
        for (const std::size_t start : {0, 1, 4}) {
          AlignedFloats out(numbers.size() + 8), wanted = out;
          fill_vertex_buffer(planes.data(),
                             {std::span(out).subspan(start, size * kVertices), size, reuse});
          finish_vertex_buffers();
          for (std::size_t i = 0; i < size * kVertices; ++i) {
            wanted[start + i] = planes[i % size][i / size];
          }
          EXPECT_EQ(out, wanted);
        }
      }
    }
  });
}

}  // namespace
}  // namespace rigwright
