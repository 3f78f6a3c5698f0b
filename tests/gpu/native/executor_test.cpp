#include "adapter.hpp"

// Lavapipe's compiler leaks a listener for each shader.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): LeakSanitizer looks for this name
extern "C" const char* __lsan_default_suppressions() { return "leak:libLLVM"; }

namespace rigwright::gpu {
namespace {

TEST_F(Gpu, AValidationErrorIsOneLineAndEndsAllWork) {
  const std::string error = error_of(executor->run({.dispatches = {{.workgroups = 1U << 20}}}));
  EXPECT_THAT(error, HasSubstr("the GPU refused its work"));
  EXPECT_FALSE(error.contains('\n'));
  EXPECT_EQ(error_of(executor->run({})), error);
}

TEST_F(Gpu, ABufferThatCannotBeMadeIsAnError) {
  EXPECT_THAT(error_of(executor->run({.buffers = {{Buffer::state, 4 * kMostBufferWords}}})),
              HasSubstr("the GPU refused its work"));
}

}  // namespace
}  // namespace rigwright::gpu
