#pragma once

#include "runtime/evaluation.hpp"
#include "runtime/frame.hpp"

namespace rigwright {

/// Morphs, skins and simulates one character's vertices somewhere else, such as on a GPU. An
/// Instance that has one leaves its Frame's vertices alone, and a copy of it no longer holds the
/// state of its soft meshes: `save` and `restore` do.
class Deformer {
 public:
  virtual ~Deformer() = default;

  /// As those of `SoftStage`. `show` comes last, and also says which surfaces are mirrored.
  virtual void step(const Evaluation& now) = 0;
  virtual void show(const Evaluation& now, Frame& frame) = 0;
  virtual void teleport(const Affine& jump) = 0;

  /// There is one checkpoint.
  virtual void save() = 0;
  virtual void restore() = 0;

  /// Takes the checkpoint's last tick and the frame just shown as the two ends of a loop.
  virtual void measure_seam() = 0;
  /// Adds a share of what parts them to the frame just shown, and repairs it.
  virtual void close_seam(float share, const Frame& frame) = 0;
};

}  // namespace rigwright
