#include "runtime/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "kernels/pose/world.hpp"

namespace rigwright {
namespace {

/// A driven `rotate` sheds this many degrees at a time, so that a float still holds it to 0.03°.
/// Every number up to 10 divides its 2,520 turns, so a gear that reads it seldom jumps.
constexpr double kShedDegrees = 2520 * 360;

}  // namespace

ScheduleState::ScheduleState(const Schedule& schedule)
    : constraints_(schedule.constraints), previous_(schedule.drivers.size()) {
  for (const Driver& driver : schedule.drivers) {
    registers_.resize(std::max<std::size_t>(registers_.size(), driver.program.register_count));
  }
}

void ScheduleState::run(const Schedule& schedule, std::span<const std::int32_t> parents,
                        const Evaluation& now, std::span<Affine> world) {
  for (const auto [kind, first, count] : schedule.steps) {
    if (kind == Step::Kind::world) {
      local_to_world(now.pose, parents, first, count, world);
      continue;
    }
    for (std::uint32_t i = first; i < first + count; ++i) {
      if (kind == Step::Kind::driver) {
        drive(schedule.drivers[i], previous_[i], now);
      } else {
        std::visit([&](auto& constraint) { constraint.apply(now); }, constraints_[i]);
      }
    }
  }
}

void ScheduleState::drive(const Driver& driver, std::array<double, 4>& previous,
                          const Evaluation& now) {
  const std::uint32_t size = driver.program.result.size;
  const auto slot = [&](std::uint32_t i) -> float& {
    return now.pose.values[driver.slot + i * now.pose.layout.stride()];
  };
  if (now.moment == Moment::start) {
    for (std::uint32_t i = 0; i < driver.components; ++i) previous[i] = slot(i);
  }
  const double ticks = now.moment == Moment::tick ? 1 : now.fraction;
  auto result = expr::run(driver.program,
                          {now.pose.values, now.world, previous, now.time, ticks / kTicksPerSecond},
                          registers_);
  if (driver.components == 4) {
    // Not `normalized`, which would pass off what is no rotation as the identity.
    double squared = 0;
    for (const double each : result) squared += each * each;
    for (double& each : result) each /= std::isfinite(squared) ? std::sqrt(squared) : 0;
  } else if (std::abs(result[0]) > kShedDegrees / 2 &&
             driver.slot / now.pose.layout.stride() == std::to_underlying(Plane::rotate)) {
    result[0] -= kShedDegrees * std::rint(result[0] / kShedDegrees);
  }
  // A result that is no number leaves the property as it was keyed.
  if (!std::all_of(result.begin(), result.begin() + size,
                   [](double x) { return std::isfinite(static_cast<float>(x)); }))
    return;
  for (std::uint32_t i = 0; i < size; ++i) slot(i) = static_cast<float>(result[i]);
  if (now.moment == Moment::between) return;
  for (std::uint32_t i = 0; i < driver.components; ++i)
    previous[i] = i < size ? result[i] : slot(i);
}

void ScheduleState::teleport(const Affine& jump) {
  for (Constraint& constraint : constraints_) {
    if (auto* spring = std::get_if<SpringConstraint>(&constraint)) spring->teleport(jump);
  }
}

}  // namespace rigwright
