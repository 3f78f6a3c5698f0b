#pragma once

#include "edit/registry.hpp"

namespace rigwright {

void add_node_commands(Registry& registry);
void add_property_commands(Registry& registry);
void add_picture_commands(Registry& registry);
void add_layer_commands(Registry& registry);
void add_key_commands(Registry& registry);
void add_clip_commands(Registry& registry);
void add_retarget_commands(Registry& registry);
void add_creature_commands(Registry& registry);
void add_motion_commands(Registry& registry);
void add_mesh_commands(Registry& registry);
void add_joint_commands(Registry& registry);
void add_weight_commands(Registry& registry);
void add_skeleton_commands(Registry& registry);
void add_painting_commands(Registry& registry);
void add_cut_out_commands(Registry& registry);
void add_posing_commands(Registry& registry);
void add_point_commands(Registry& registry);
void add_attach_commands(Registry& registry);
void add_ik_commands(Registry& registry);
void add_shape_commands(Registry& registry);
void add_soft_commands(Registry& registry);
void add_spring_commands(Registry& registry);

}  // namespace rigwright
