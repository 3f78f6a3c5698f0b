#include "wasm/lessons/scripts.hpp"

#include "document/range_systems.hpp"
#include "edit/commands/commands.hpp"

namespace rigwright::wasm {
namespace {

using emscripten::val;

val describe_node(const Node& node, std::uint32_t number, const PoseView& pose,
                  const Frame& frame) {
  val expressions = val::object();
  for (const Expression& each : node.expressions) {
    expressions.set(std::string(info_of(each.property).name()), each.source);
  }
  val out = val::object();
  out.set("offset", xy(pose.local(number).offset));
  out.set("rotate", pose.at(Plane::rotate, number));
  out.set("local", to_mat4(to_affine(pose.local(number))));
  out.set("world", to_mat4(frame.world[number]));
  out.set("place", xy(frame.world[number].origin));
  out.set("expressions", expressions);
  return out;
}

val describe_ranges(const Edited& edited, const Frame& frame) {
  const auto place = [&](NodeId id) {
    return xy(frame.world[edited.rig->number_of(edited.document.find(id)->name)].origin);
  };
  const std::vector<NodeId> leads = lead_points(edited.document);
  std::vector<val> ranges;
  for (std::size_t i = 0; i < leads.size(); ++i) {
    const Range& range = edited.document.ranges[i];
    const Vec2 from = place(range.from), to = place(range.to);
    const float lead = leads[i] == NodeId::none ? 0 : degrees(heading(from - place(leads[i])));
    const float zero = lead + range.zero_angle;
    val& out = ranges.emplace_back(val::object());
    out.set("from", from);
    out.set("to", to);
    out.set("zero", zero);
    out.set("length", distance(from, to));
    out.set("turn", std::remainder(degrees(heading(to - from)) - zero, 360.0F));
    if (range.distance) out.set("distance", *range.distance);
    if (range.angle) out.set("angle", *range.angle);
  }
  return to_js(ranges);
}

val shown_script(const std::string& script) {
  const Edited edited = from_script(script);
  Instance instance(edited.rig, {.physics = false});
  const Frame& frame = instance.show();
  return snapshot_of(edited, instance.pose(), frame);
}

val picture_files(const std::string& script) {
  const Edited edited = from_script(script);
  std::vector<val> files;
  for (const Picture& picture : edited.rig->pictures) {
    files.push_back(to_typed_array(picture.file->data(), picture.file->size()));
  }
  return to_js(files);
}

/// Without those that rig pictures and make motions, which would be a third of the download.
const Registry& lesson_commands() {
  static const Registry kRegistry = [] {
    Registry registry;
    for (const auto add :
         {add_node_commands, add_property_commands, add_key_commands, add_clip_commands,
          add_mesh_commands, add_point_commands, add_attach_commands, add_ik_commands,
          add_shape_commands, add_soft_commands, add_spring_commands}) {
      add(registry);
    }
    return registry;
  }();
  return kRegistry;
}

}  // namespace

Edited from_script(const std::string& script) {
  return or_throw(
      run_script(Document{}, script, "script", {.threads = 1, .commands = lesson_commands}));
}

val snapshot_of(const Edited& edited, const PoseView& pose, const Frame& frame) {
  val nodes = val::object();
  for (const Node& node : edited.document.nodes) {
    nodes.set(node.name, describe_node(node, edited.rig->number_of(node.name), pose, frame));
  }
  val out = val::object();
  out.set("nodes", nodes);
  out.set("ranges", describe_ranges(edited, frame));
  return out;
}

EMSCRIPTEN_BINDINGS(scripts) {
  emscripten::function("runScript", &shown_script);
  emscripten::function("pictureFiles", &picture_files);
}

}  // namespace rigwright::wasm
