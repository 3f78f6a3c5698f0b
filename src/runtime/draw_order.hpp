#pragma once

#include <cstdint>
#include <vector>

#include "kernels/pose/pose.hpp"
#include "runtime/frame.hpp"

namespace rigwright {

struct Rig;

/// Passes visibility, tint, opacity and draw order down the tree, and lists what is to be drawn.
class DrawOrder {
 public:
  explicit DrawOrder(const Rig& rig);

  /// Fills `list` from back to front. It allocates only if `list` has no room for every surface.
  void list(const Rig& rig, const PoseView& pose, std::vector<DrawItem>& list);

 private:
  struct Look {
    Vec4 tint{1, 1, 1, 1};
    float order = 0;
    bool visible = true;
  };

  /// A node that has a surface, or has one below it. Most bones are neither.
  struct Stop {
    std::uint32_t node = 0;
    /// Its number among the children of a switch, or -1 under any other node.
    std::int32_t choice = -1;
  };

  std::vector<Stop> stops_;
  std::vector<Look> looks_;
};

}  // namespace rigwright
