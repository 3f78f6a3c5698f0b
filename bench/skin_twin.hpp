#pragma once

#include <array>
#include <vector>

#include "bench/floor.hpp"
#include "document/document.hpp"
#include "runtime/instance.hpp"

namespace rigwright {

/// Skins a whole character a vertex at a time, from its Document's own lists, to check a Frame by.
/// The Document and its Rig must outlive it.
class SkinTwin {
 public:
  SkinTwin(const Document& document, const Rig& rig, const InstanceOptions& options = {});

  void run(const PoseView& pose, std::span<const Affine> world);

  /// Holds `frame` to the last `run`. If it has been through the soft stage, with physics or
  /// without, its soft meshes are held instead to what they promise: no fold.
  [[nodiscard]] Result<> check(const Frame& frame, bool softened) const;

  /// Without padding.
  [[nodiscard]] std::size_t vertices() const;

  /// Each vertex, and the weights of any that has several joints, in; each vertex out.
  [[nodiscard]] Traffic traffic() const;

 private:
  struct Part {
    Primitive primitive;
    std::vector<Vec3> tangents;
    bool soft = false;
    std::vector<std::array<Vec3, 3>> skinned;
  };

  [[nodiscard]] Result<> check_skinned(std::uint32_t surface, const Frame& frame) const;

  const Rig* rig_;
  SkinStage stage_;
  /// One for each of the Rig's surfaces.
  std::vector<Part> parts_;
};

}  // namespace rigwright
