#pragma once

#include "apps/cli/outputs.hpp"
#include "apps/cli/request.hpp"
#include "document/creature.hpp"
#include "pipeline/export.hpp"
#include "retarget/options.hpp"

namespace rigwright::cli {

/// A request's options, checked and in the engine's terms.
struct Settings {
  std::optional<BodyPlan> plan;
  std::optional<Facing> facing;
  RetargetOptions motion;
  Limits limits;
  /// 0 means one for each core.
  int threads = 0;
  Playback playback;
  ShootOptions shoot;
  bool use_gpu = false;
  /// What `render` or `export` writes. `animate` has a GIF, and the others nothing.
  OutputKind output = OutputKind::none;
  FrameRange frames;
  /// The clips of these two are left to be found in the rig.
  BakeOptions bake;
  SheetOptions sheet;
};

/// A failure is wrong usage, and starts with the option at fault.
[[nodiscard]] Result<Settings> settings_of(const Request& request);

}  // namespace rigwright::cli
