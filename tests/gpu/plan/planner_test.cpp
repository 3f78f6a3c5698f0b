#include "gpu/plan/session.hpp"

#include "gpu/plan/picture.hpp"
#include "gpu/scenes.hpp"

namespace rigwright::gpu {
namespace {

/// Keeps its plans, and fails from a given one on.
struct Recorder final : Executor {
  Result<Words> run(const Plan& plan) override {
    if (plans.size() >= lasts_for) return fail("the GPU was lost");
    plans.push_back(plan);
    return Words(plan.width > 0 ? 2 * plan.width * plan.height : plan.read_words);
  }

  [[nodiscard]] std::size_t count(Kernel kernel) const {
    std::size_t sum = 0;
    for (const Plan& plan : plans)
      sum += std::ranges::count(plan.dispatches, kernel, &Dispatch::kernel);
    return sum;
  }

  std::vector<Plan> plans;
  std::size_t lasts_for = 1000;
};

std::unique_ptr<Session> pulled_strip(Executor& executor) {
  rigs::PinnedStrip strip;
  strip.pull();
  return must(Session::start(must(compile(strip.document)), {.clip = 0}, executor));
}

TEST(GpuPlan, EachTickIsSimulatedOnceAndAFarSeekComesInSeveralPlans) {
  Recorder recorder;
  const auto session = pulled_strip(recorder);
  must(session->at(5));
  must(session->at(5));
  EXPECT_EQ(recorder.count(Kernel::simulate), 1 + 300);
  EXPECT_GT(recorder.plans.size(), 3);
  for (const Plan& plan : recorder.plans) {
    EXPECT_EQ(plan.buffers.empty(), &plan != &recorder.plans.front());
    for (const Dispatch& dispatch : plan.dispatches)
      EXPECT_EQ(dispatch.params % kParamAlignment, 0);
  }
}

TEST(GpuPlan, TheCpuLeavesTheVerticesAlone) {
  rigs::PinnedStrip strip;
  const auto rig = must(compile(strip.document));
  const auto planner = must(Planner::make(rig, {}, [](const Plan&) {}));
  Instance instance(rig, {.deformer = planner.get()});
  instance.advance(0.1);
  EXPECT_THAT(instance.show().positions.x, testing::Each(0));
}

TEST(GpuPlan, DrawingReadsBackNoVerticesAndTheWireframeIsASecondPass) {
  Recorder recorder;
  must(pulled_strip(recorder)->draw(0.1, {.width = 8, .height = 8}, {.overlays = {.mesh = true}}));
  const Plan& plan = recorder.plans.back();
  EXPECT_EQ(plan.read_words, 0);
  EXPECT_EQ(plan.passes[0].at(0).vertices, 3 * 2 * 20 * 4);
  EXPECT_EQ(plan.passes[1].at(0).instances, 20 * 5 + 21 * 4 + 20 * 4);
}

TEST(GpuPlan, AFailureHalfwayThroughASeekIsReturned) {
  Recorder recorder;
  recorder.lasts_for = 1;
  EXPECT_EQ(error_of(pulled_strip(recorder)->at(5)), "the GPU was lost");
}

TEST(GpuPlan, WhatIsPastWebGpusLimitsIsRefused) {
  Recorder recorder;
  const auto session = pulled_strip(recorder);
  EXPECT_THAT(error_of(session->draw(0, {.width = 8193})), HasSubstr("at most 8192"));
  EXPECT_THAT(error_of(session->load({Image(1, 8193)})), HasSubstr("picture 0 is 1 by 8193"));
}

// WebGPU's default maxComputeWorkgroupsPerDimension.
TEST(GpuPlan, ADispatchHasAtMost65535Workgroups) {
  EXPECT_EQ(workgroups_for(65), 2);
  EXPECT_EQ(workgroups_for(65535 * 64 + 1), 65535);
}

// WebGPU's default maxStorageBufferBindingSize.
TEST(GpuPlan, APictureThatNeedsABufferOver128MiBIsRefused) {
  const auto rig = must(compile(Document{}));
  const auto plan_with = [&](std::size_t bytes) {
    Plan plan{.buffers = {{Buffer::state, bytes / 4}}};
    return plan_picture(*rig, {}, Instance(rig).show(), {.width = 8, .height = 8}, {}, plan);
  };
  EXPECT_TRUE(plan_with(134'217'728));
  EXPECT_THAT(error_of(plan_with(134'217'732)), HasSubstr("128 MiB"));
}

}  // namespace
}  // namespace rigwright::gpu
