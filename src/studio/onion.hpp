#pragma once

#include <optional>

#include "runtime/instance.hpp"
#include "studio/painter.hpp"

namespace rigwright::studio {

struct OnionOptions {
  std::uint32_t before = 0, after = 0;
  /// Seconds between ghosts.
  double step = 0.1;
};

/// Adds faint copies of a character behind it: red from earlier in its clip, and blue from later.
/// They show the keyed pose, without physics, and wrap round the ends of a loop.
class OnionSkin {
 public:
  /// The result borrows from this, until the next call.
  [[nodiscard]] Shot around(const Shot& shot, std::uint32_t clip, double time,
                            OnionOptions options);

 private:
  void add_ghost(std::uint32_t clip, double time, Vec4 tint);

  std::shared_ptr<const Rig> single_;
  std::uint32_t ghosts_ = 0;
  /// `single_`, with its surfaces repeated for each ghost.
  std::shared_ptr<const Rig> ghosted_;
  std::optional<Instance> poser_;
  Frame frame_;
};

}  // namespace rigwright::studio
