#include <cstdlib>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "program.hpp"

namespace rigwright {
namespace {

TEST_F(Program, WithNoDriverTheGpuIsRefusedAndTheCpuStillWorks) {
  const Conditions hidden{.environment = {{"VK_DRIVER_FILES", "missing.json"}}};
  expect_refusal({"render", "square.rig", "--backend", "gpu", "-o", "out.png"}, 1,
                 "no WebGPU adapter", hidden);
  EXPECT_THAT(output_of({"pose", "square.rig"}, hidden), HasSubstr("positions"));
}

TEST_F(Program, TheGpuPosesAndDrawsASquareAsTheCpuDoes) {
  // Lavapipe's compiler leaks, and so would the globals of a driver that was unloaded.
  put("leaks.txt", bytes_of("leak:libLLVM\n"));
  const Conditions quiet{
      .environment = {{"LSAN_OPTIONS", "suppressions=leaks.txt:print_suppressions=0"},
                      {"VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING", "1"}}};

  const Outcome posed =
      run({"pose", "square.rig", "--clip", "slide", "--fps", "2", "--backend", "gpu"}, quiet);
  if (posed.status != 0 && std::getenv("VK_DRIVER_FILES") == nullptr) GTEST_SKIP() << posed.err;
  EXPECT_EQ(posed.out, output_of({"pose", "square.rig", "--clip", "slide", "--fps", "2"}));
  for (const std::string backend : {"cpu", "gpu"}) {
    output_of({"render", "square.rig", "--fps", "2", "--backend", backend, "-o", backend + ".gif"},
              quiet);
  }
  EXPECT_EQ(contents("gpu.gif"), contents("cpu.gif"));
}

TEST_F(Program, ALostGpuIsAFailureThatLeavesTheOldFile) {
  const char* manifest = std::getenv("VK_DRIVER_FILES");
  if (manifest == nullptr) GTEST_SKIP() << "VK_DRIVER_FILES names no driver to stand in front of";
  std::string json = decode_text(must(read_file(manifest)));
  const std::size_t start = json.find('"', json.find(':', json.find("library_path"))) + 1;
  const std::string driver = json.substr(start, json.find('"', start) - start);
  put("failing.json", bytes_of(json.replace(start, driver.size(), RIGWRIGHT_FAULTS)));
  put("out.gif", bytes_of("old"));
  const Files before = files();

  for (const char* call :
       {"vkAllocateMemory", "vkCreateImage", "vkQueueSubmit", "vkWaitSemaphores"}) {
    const Outcome outcome =
        run({"render", "square.rig", "--size", "16", "--backend", "gpu", "-o", "out.gif"},
            {.environment = {{"VK_DRIVER_FILES", folder / "failing.json"},
                             {"ASAN_OPTIONS", "detect_leaks=0"},
                             {"FAULT_DRIVER", driver},
                             {"FAULT", call},
                             {"FAULT_STEP", "2"}}});
    EXPECT_EQ(outcome.out, "!") << call;
    EXPECT_EQ(outcome.status, 1) << call;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("the GPU was lost[^\n]*use the CPU\n$"))
        << call;
    EXPECT_TRUE(files() == before) << call;
  }
}

}  // namespace
}  // namespace rigwright
