#include "runtime/crowd.hpp"

#include <utility>

namespace rigwright {
namespace {

/// A buffer larger than this would push the crowd's own state out of a usual last cache.
constexpr std::size_t kCachedBytes = std::size_t{8} << 20;

}  // namespace

std::size_t floats_each(const Rig& rig, CrowdOutput output, VertexOrder order) {
  std::size_t items = 0;
  for (std::uint32_t s = 0; s < rig.surfaces.size(); ++s) {
    if (output != CrowdOutput::matrices) {
      items += rig.surfaces[s].vertices_in(order);
    } else if (!rig.skins.shares_joints(s)) {
      items += rig.skins.binding_of(s).nodes.size();
    }
  }
  return items * std::to_underlying(output);
}

CrowdStep::CrowdStep(double seconds, CrowdOutput output, VertexOrder order, std::span<float> buffer)
    : seconds_(seconds),
      output_(output),
      order_(order),
      buffer_(buffer),
      reuse_(buffer.size_bytes() > kCachedBytes ? Reuse::late : Reuse::soon) {}

CrowdStep::~CrowdStep() {
  if (reuse_ == Reuse::late) finish_vertex_buffers();
}

std::size_t CrowdStep::most_at_once(const Rig& rig) const {
  return rig.soft.empty() || output_ == CrowdOutput::matrices ? 1 : soft::kAbreast;
}

void CrowdStep::step(std::span<Instance* const> members, std::size_t index, CrowdRooms& rooms) {
  if (members.size() == 1) return step_alone(*members[0], index);
  last_ = nullptr;
  for (Instance* member : members) member->pause_soft_meshes(false);
  std::unique_ptr<soft::MotionRows> room = rooms.borrow();
  Instance::step_abreast(members, seconds_, room.get());
  rooms.give_back(std::move(room));
  if (output_ == CrowdOutput::frames) return;
  floats_each_ = floats_each(members[0]->rig(), output_, order_);
  for (const Instance* member : members) member->copy_vertices(part_of(index++));
}

void CrowdStep::step_alone(Instance& member, std::size_t index) {
  const bool matrices = output_ == CrowdOutput::matrices;
  member.pause_soft_meshes(matrices);
  if (last_ != nullptr && &last_->rig() == &member.rig()) {
    member.trade_room(*last_, output_ != CrowdOutput::frames);
  } else {
    floats_each_ = floats_each(member.rig(), output_, order_);
  }
  last_ = &member;
  member.advance(seconds_);

  if (matrices) {
    member.show_joints(part_of(index).floats);
  } else if (output_ == CrowdOutput::frames) {
    member.show();
  } else {
    member.show_into(part_of(index));
  }
}

VertexBuffer CrowdStep::part_of(std::size_t index) const {
  return {buffer_.subspan(index * floats_each_, floats_each_), std::to_underlying(output_), reuse_,
          order_};
}

}  // namespace rigwright
