#include "edit/registry.hpp"

#include "edit/commands/commands.hpp"

namespace rigwright {

void Registry::add(const Command& command) { commands_.push_back(command); }

Result<const Command*> Registry::find(std::string_view name) const {
  for (const Command& command : commands_) {
    if (command.name == name) return &command;
  }
  std::vector<std::string> names{"undo", "redo"};
  for (const Command& command : commands_) names.emplace_back(command.name);
  const std::string near = suggestion(name, names);
  return fail("there is no command {}{}", in_quotes(name),
              near.empty() ? "; use one of " + join(names, ", ") : near);
}

const Registry& command_registry() {
  static const Registry kRegistry = [] {
    Registry registry;
    add_node_commands(registry);
    add_property_commands(registry);
    add_picture_commands(registry);
    add_layer_commands(registry);
    add_key_commands(registry);
    add_clip_commands(registry);
    add_retarget_commands(registry);
    add_creature_commands(registry);
    add_motion_commands(registry);
    add_mesh_commands(registry);
    add_joint_commands(registry);
    add_weight_commands(registry);
    add_skeleton_commands(registry);
    add_painting_commands(registry);
    add_cut_out_commands(registry);
    add_posing_commands(registry);
    add_point_commands(registry);
    add_attach_commands(registry);
    add_ik_commands(registry);
    add_shape_commands(registry);
    add_soft_commands(registry);
    add_spring_commands(registry);
    return registry;
  }();
  return kRegistry;
}

}  // namespace rigwright
