#include <algorithm>
#include <array>
#include <utility>

#include "player/calls.hpp"

namespace rigwright::player {
namespace {

constexpr std::uint32_t kMostThreads = 256;

Outcome<ThreadPool*> pool_of(rw_workers workers) {
  if (ThreadPool* found = pools().find(workers.id)) return found;
  return refuse(RW_BAD_HANDLE, "the workers were never created, or have been destroyed");
}

Outcome<CrowdOutput> output_numbered(std::uint32_t number) {
  switch (number) {
    case RW_OUTPUT_FRAMES: return CrowdOutput::frames;
    case RW_OUTPUT_XY: return CrowdOutput::xy;
    case RW_OUTPUT_XYZ: return CrowdOutput::xyz;
    case RW_OUTPUT_XYZ_NORMAL: return CrowdOutput::xyz_normal;
    case RW_OUTPUT_MATRICES: return CrowdOutput::matrices;
    default: return refuse(RW_BAD_ARGUMENT, "the output is none of the RW_OUTPUT_ numbers");
  }
}

/// Each must be live and there once, since two threads may not step the same one.
Outcome<> check_members(std::span<const rw_instance> crowd, bool of_one_rig) {
  const Rig* rig = nullptr;
  for (const rw_instance each : crowd) {
    RW_ASSIGN(Actor * actor, actor_of(each));
    if (rig == nullptr) rig = &actor->rig();
    RW_TRY(require(!of_one_rig || &actor->rig() == rig,
                   "instances that share a buffer must be of one rig"));
    actor->listed = false;
  }
  for (const rw_instance each : crowd) {
    if (std::exchange(actors().find(each.id)->listed, true)) {
      return refuse(RW_BAD_ARGUMENT, "an instance is listed twice");
    }
  }
  return {};
}

VertexOrder order_of(const rw_crowd_options& options) {
  return options.source_order ? VertexOrder::source : VertexOrder::engine;
}

/// The part of the game's buffer that the crowd fills.
Outcome<std::span<float>> buffer_for(std::span<const rw_instance> crowd, CrowdOutput output,
                                     const rw_crowd_options& options) {
  if (crowd.empty() || output == CrowdOutput::frames) return {};
  const Actor& first = *actors().find(crowd.front().id);
  RW_TRY(require(output != CrowdOutput::xyz_normal || !first.frame().normals.empty(),
                 "the rig has no normals"));
  const std::size_t each = floats_each(first.rig(), output, order_of(options));
  if (each > 0 && (options.buffer == nullptr || options.room / crowd.size() < each)) {
    return refuse(RW_BAD_ARGUMENT, text("the buffer needs room for {} floats for each of {} "
                                        "instances",
                                        each, crowd.size()));
  }
  return std::span(options.buffer, each * crowd.size());
}

/// Steps members from `first` on: as many as follow it of its rig, and can go together. Returns the
/// number of the next.
std::size_t step_from(std::span<const rw_instance> crowd, std::size_t first, CrowdStep& step) {
  std::array<Actor*, soft::kAbreast> group;
  std::array<Instance*, soft::kAbreast> instances;
  Actor* next = actors().find(crowd[first].id);
  const LoadedRig& loaded = next->loaded();
  const std::size_t most = step.most_at_once(*loaded.rig);
  std::size_t count = 0;
  while (count < most && next != nullptr && &next->loaded() == &loaded) {
    group[count] = next;
    instances[count++] = &next->instance();
    next = first + count < crowd.size() ? actors().find(crowd[first + count].id) : nullptr;
  }
  if (next != nullptr) next->prefetch();
  for (Actor* actor : std::span(group).first(count)) actor->begin_step();
  step.step(std::span(instances).first(count), first, loaded.rooms);
  for (Actor* actor : std::span(group).first(count)) actor->end_step(step.output());
  return first + count;
}

}  // namespace

extern "C" {

rw_status rw_workers_create(uint32_t threads, rw_workers* workers) {
  return guarded([&]() -> Outcome<> {
    RW_TRY(require(workers != nullptr, "the workers to fill are null"));
    RW_TRY(require(threads <= kMostThreads, "there may be 256 threads at most"));
    const std::uint32_t id = pools().add(std::make_unique<ThreadPool>(static_cast<int>(threads)));
    if (id == 0) return refuse(RW_NO_MEMORY, "there are too many workers");
    *workers = {id};
    return {};
  });
}

rw_status rw_workers_destroy(rw_workers workers) {
  return guarded([&]() -> Outcome<> {
    if (!pools().remove(workers.id)) RW_TRY(pool_of(workers));
    return {};
  });
}

rw_status rw_step(const rw_instance* instances, size_t count, float seconds) {
  return rw_step_crowd(instances, count, seconds, nullptr);
}

rw_status rw_step_crowd(const rw_instance* instances, size_t count, float seconds,
                        const rw_crowd_options* options) {
  return guarded([&]() -> Outcome<> {
    RW_TRY(require(instances != nullptr || count == 0, "the instances are null"));
    RW_TRY(require(seconds >= 0 && std::isfinite(seconds), "a step is 0 seconds or more"));
    const rw_crowd_options wanted = options != nullptr ? *options : rw_crowd_options{};
    const std::span crowd(instances, count);
    RW_ASSIGN(ThreadPool * pool, wanted.workers.id != 0 ? pool_of(wanted.workers) : nullptr);
    RW_ASSIGN(const CrowdOutput output, output_numbered(wanted.output));
    RW_TRY(check_members(crowd, output != CrowdOutput::frames));
    RW_ASSIGN(const std::span<float> buffer, buffer_for(crowd, output, wanted));

    const auto step_range = [&](std::size_t first, std::size_t end) {
      CrowdStep step(seconds, output, order_of(wanted), buffer);
      while (first < end) first = step_from(crowd.first(end), first, step);
    };
    if (pool != nullptr) {
      pool->share(count, step_range, soft::kAbreast);
    } else {
      step_range(0, count);
    }
    return {};
  });
}

}  // extern "C"
}  // namespace rigwright::player
