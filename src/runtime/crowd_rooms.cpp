#include "runtime/crowd_rooms.hpp"

#include "base/parallel.hpp"

namespace rigwright {
namespace {

/// Fewer leave too many lanes empty on any processor.
constexpr std::size_t kFewestAbreast = 3;

}  // namespace

void CrowdRooms::expect_member(const Rig& rig) {
  if (rig.soft.empty()) return;
  const std::scoped_lock lock(mutex_);
  if (++members_ != kFewestAbreast + made_ * soft::kAbreast || made_ == thread_count(0)) return;
  auto room = std::make_unique<soft::MotionRows>();
  for (const SoftSurface& surface : rig.soft) room->make_room(surface.model->body);
  free_.reserve(made_ + 1);
  free_.push_back(std::move(room));
  ++made_;
}

std::unique_ptr<soft::MotionRows> CrowdRooms::borrow() {
  const std::scoped_lock lock(mutex_);
  if (free_.empty()) return nullptr;
  std::unique_ptr<soft::MotionRows> room = std::move(free_.back());
  free_.pop_back();
  return room;
}

void CrowdRooms::give_back(std::unique_ptr<soft::MotionRows> room) {
  if (room == nullptr) return;
  const std::scoped_lock lock(mutex_);
  free_.push_back(std::move(room));
}

}  // namespace rigwright
