#include "player/loaded_rig.hpp"

#include "compile/compile.hpp"
#include "document/creature.hpp"
#include "runtime/instance.hpp"
#include "runtime/material.hpp"

namespace rigwright::player {

Result<std::shared_ptr<const LoadedRig>> load(const Document& document) {
  auto loaded = std::make_shared<LoadedRig>();
  RW_ASSIGN(loaded->rig, compile(document, kLimits));
  const Rig& rig = *loaded->rig;
  for (std::uint32_t i = 0; i < rig.names.size(); ++i) loaded->nodes[rig.names[i]] = i;
  for (std::uint32_t i = 0; i < rig.clips.size(); ++i) loaded->clips[rig.clips[i].name] = i;
  for (const Surface& surface : rig.surfaces) {
    const Affine to_texture = uv_transform(surface.material);
    for (Vec2& uv : loaded->uvs.emplace_back(surface.uvs)) uv = xy(to_texture * xyz(uv));
  }
  loaded->skins = static_skins(rig);
  if (rig.space == Space::flat && loaded->nodes.contains("root")) {
    loaded->origin = rig.rest_world[loaded->nodes["root"]].origin;
  }
  loaded->faces_left = document.creature->facing == Facing::left;

  Instance at_rest(loaded->rig, {.physics = false});
  const Frame& frame = at_rest.show();
  for (const DrawItem& item : frame.draw_list) {
    const Surface& surface = rig.surfaces[item.surface];
    for (const std::uint32_t vertex : surface.engine_index) {
      loaded->bounds.add(frame.positions[surface.first_vertex + vertex] - loaded->origin);
    }
  }
  return loaded;
}

}  // namespace rigwright::player
