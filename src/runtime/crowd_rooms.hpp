#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "runtime/rig.hpp"

namespace rigwright {

/// Room in which the soft meshes of one Rig's instances move abreast: enough for each thread that
/// can be kept busy. It is made with the instances, so that stepping allocates nothing. Any thread
/// may call any of this.
class CrowdRooms {
 public:
  /// Another Instance of `rig` has been made.
  void expect_member(const Rig& rig);

  /// Null if all are in use. Members then step alone, to the same result.
  [[nodiscard]] std::unique_ptr<soft::MotionRows> borrow();
  void give_back(std::unique_ptr<soft::MotionRows> room);

 private:
  std::mutex mutex_;
  std::size_t members_ = 0, made_ = 0;
  /// The last is the likeliest to be in a cache.
  std::vector<std::unique_ptr<soft::MotionRows>> free_;
};

}  // namespace rigwright
