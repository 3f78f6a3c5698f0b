#include <algorithm>
#include <array>

#include "compile/slots.hpp"
#include "player/calls.hpp"

namespace rigwright::player {
namespace {

void write_matrix(const Affine& m, float* out) {
  const std::array columns{m.linear.x, m.linear.y, m.linear.z, m.origin};
  for (int i = 0; i < 16; ++i) out[i] = i % 4 < 3 ? columns[i / 4][i % 4] : i == 15 ? 1.0F : 0.0F;
}

/// Where a property's numbers are in a pose.
struct Slots {
  std::uint32_t first, stride, count;
  bool is_rotation = false;
};

Outcome<Slots> slots_of(const Rig& rig, std::uint32_t node, std::string_view name) {
  const std::optional<Property> property = property_named(name);
  if (!property || info_of(*property).only.value_or(rig.kinds[node]) != rig.kinds[node]) {
    return refuse(RW_NOT_FOUND,
                  text("{} has no property {}", in_quotes(rig.names[node]), in_quotes(name)));
  }
  const PropertyInfo& info = info_of(*property);
  const PoseLayout& layout = rig.layout;
  const std::uint32_t first = slot_of(rig, node, *property);
  if (info.plane) {
    return Slots{first, layout.stride(), info.components, *property == Property::orientation};
  }
  const std::uint32_t end = node + 1 < layout.nodes ? rig.first_morph[node + 1] : layout.morphs;
  return Slots{first, 1, end - rig.first_morph[node]};
}

}  // namespace

extern "C" {

rw_status rw_instance_create(rw_rig rig, uint32_t flags, rw_instance* instance) {
  return guarded([&]() -> Outcome<> {
    RW_ASSIGN(const auto* loaded, rig_of(rig));
    RW_TRY(require(instance != nullptr, "the instance to fill is null"));
    RW_TRY(require(flags <= RW_NO_PHYSICS, "the flags are unknown"));
    const std::uint32_t id = actors().add(std::make_unique<Actor>(*loaded, flags != RW_NO_PHYSICS));
    if (id == 0) return refuse(RW_NO_MEMORY, "there are too many instances");
    *instance = {id};
    return {};
  });
}

rw_status rw_instance_destroy(rw_instance instance) {
  return guarded([&]() -> Outcome<> {
    if (!actors().remove(instance.id)) RW_TRY(actor_of(instance));
    return {};
  });
}

rw_status rw_set_position(rw_instance instance, float x, float y, float z) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_TRY(require_finite(x, y, z));
    actor.transform.origin = {x, y, z};
    return {};
  });
}

rw_status rw_set_transform(rw_instance instance, const float matrix[16]) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_TRY(require(matrix != nullptr, "the matrix is null"));
    const float* m = matrix;
    Affine transform{{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                     {m[12], m[13], m[14]}};
    RW_TRY(require(is_finite(transform), "a number is not finite"));
    RW_TRY(require(m[3] == 0 && m[7] == 0 && m[11] == 0 && m[15] == 1,
                   "the matrix's last row is not 0 0 0 1; pass it column by column"));
    // A 2D engine may leave z empty, and held nodes and soft parts need an inverse.
    if (actor.rig().space == Space::flat && transform.linear.z == Vec3{}) transform.linear.z.z = 1;
    actor.transform = transform;
    return {};
  });
}

rw_status rw_teleport(rw_instance instance) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    actor.teleporting = true;
    return {};
  });
}

rw_status rw_set_facing(rw_instance instance, int direction) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_TRY(require(actor.rig().space == Space::flat, "a 3D character is turned by its transform"));
    actor.mirrored = actor.loaded().faces_left ? direction > 0 : direction < 0;
    return {};
  });
}

rw_status rw_move(rw_instance instance, const char* node, const float position[3]) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_ASSIGN(const std::uint32_t number, node_named(actor.loaded(), node));
    std::optional<Vec3> place;
    if (position != nullptr) {
      RW_TRY(require_finite(position[0], position[1], position[2]));
      place = {position[0], position[1], position[2]};
    }
    actor.hold(number, place);
    return {};
  });
}

rw_status rw_set_switch(rw_instance instance, const char* node, const char* child) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    const Rig& rig = actor.rig();
    RW_ASSIGN(const std::uint32_t number, node_named(actor.loaded(), node));
    RW_TRY(require(rig.kinds[number] == NodeKind::switch_, "the node is not a switch"));
    std::optional<float> choice;
    if (child != nullptr) {
      RW_ASSIGN(const std::uint32_t chosen, node_named(actor.loaded(), child));
      const auto parent = static_cast<std::int32_t>(number);
      RW_TRY(require(rig.parents[chosen] == parent, "the node is not a child of the switch"));
      choice = std::ranges::count(std::span(rig.parents).first(chosen), parent);
    }
    actor.instance().set(rig.layout.slot(Plane::choice, number), choice);
    return {};
  });
}

rw_status rw_set_property(rw_instance instance, const char* node, const char* property,
                          const float* values, size_t count) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_ASSIGN(const std::uint32_t number, node_named(actor.loaded(), node));
    RW_TRY(require(property != nullptr && (values != nullptr || count == 0),
                   "the property or its values are null"));
    RW_ASSIGN(const Slots slots, slots_of(actor.rig(), number, property));
    RW_TRY(require(count <= slots.count, "the property has fewer numbers than that"));
    for (const float value : std::span(values, count)) RW_TRY(require_finite(value));
    std::array<float, 4> unit{};
    if (slots.is_rotation && count > 0) {
      // Any other would scale and shear the node.
      RW_TRY(require(count == unit.size(), "an orientation is a quaternion of four numbers"));
      const Quat given{values[0], values[1], values[2], values[3]};
      RW_TRY(require(std::isnormal(square(dot(given, given))), "the quaternion is no rotation"));
      const Quat turn = normalized(given);
      unit = {turn.x, turn.y, turn.z, turn.w};
      values = unit.data();
    }
    for (std::uint32_t i = 0; i < slots.count; ++i) {
      actor.instance().set(slots.first + i * slots.stride,
                           i < count ? std::optional(values[i]) : std::nullopt);
    }
    return {};
  });
}

rw_status rw_set_tint(rw_instance instance, float red, float green, float blue, float alpha) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    for (const float each : {red, green, blue, alpha}) {
      RW_TRY(require(each >= 0 && each <= 1, "a tint's numbers run from 0 to 1"));
    }
    actor.tint = {red, green, blue, alpha};
    return {};
  });
}

rw_status rw_get_frame(rw_instance instance, rw_frame* frame) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_TRY(require(frame != nullptr, "the frame to fill is null"));
    const Vec3Planes& p = actor.frame().positions;
    const Vec3Planes& n = actor.frame().normals;
    *frame = {.draw_count = static_cast<std::uint32_t>(actor.draws().size()),
              .draws = actor.draws().data(),
              .event_count = static_cast<std::uint32_t>(actor.events().size()),
              .events = actor.events().data()};
    if (actor.has_vertices()) {
      frame->vertex_count = static_cast<std::uint32_t>(p.x.size());
      std::ranges::copy(std::array{p.x.data(), p.y.data(), p.z.data()}, frame->positions);
    }
    if (actor.has_vertices() && !n.empty())
      std::ranges::copy(std::array{n.x.data(), n.y.data(), n.z.data()}, frame->normals);
    write_matrix(actor.root_motion(), frame->root_motion);
    return {};
  });
}

rw_status rw_copy_positions(rw_instance instance, uint32_t mesh, uint32_t dimensions,
                            float* positions, size_t count) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_TRY(require(mesh < actor.rig().surfaces.size(), "the rig has fewer meshes than that"));
    RW_TRY(require(dimensions == 2 || dimensions == 3, "a position has 2 or 3 dimensions"));
    RW_TRY(require(actor.has_vertices(), "its last step wrote to a crowd's buffer; read that"));
    const Surface& surface = actor.rig().surfaces[mesh];
    RW_TRY(require(positions != nullptr && count / dimensions >= surface.vertex_count,
                   "there is no room for all of the mesh's vertices"));
    const Vec3Planes& planes = actor.frame().positions;
    for (std::size_t v = surface.first_vertex; v < surface.first_vertex + surface.vertex_count;
         ++v) {
      *positions++ = planes.x[v];
      *positions++ = planes.y[v];
      if (dimensions == 3) *positions++ = planes.z[v];
    }
    return {};
  });
}

rw_status rw_get_transform(rw_instance instance, const char* node, float matrix[16]) {
  return with_actor(instance, [&](Actor& actor) -> Outcome<> {
    RW_ASSIGN(const std::uint32_t number, node_named(actor.loaded(), node));
    RW_TRY(require(matrix != nullptr, "the matrix to fill is null"));
    write_matrix(actor.frame().world[number], matrix);
    return {};
  });
}

}  // extern "C"
}  // namespace rigwright::player
