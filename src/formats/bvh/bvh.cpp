#include "formats/bvh/bvh.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "formats/bvh/capture.hpp"
#include "kernels/clip/curve.hpp"

namespace rigwright {
namespace bvh {
namespace {

std::string clip_name(std::string_view file) {
  file = file.substr(file.find_last_of("/\\") + 1);
  file = file.substr(0, file.rfind('.'));
  return file.empty() ? "motion" : decode_text(bytes_of(file));
}

/// Joints are named before tips, so that a joint called `Head_end` keeps its name.
std::vector<std::string> bone_names(std::span<const Joint> joints) {
  std::vector<std::size_t> order;
  std::vector<std::string> names;
  for (const bool tips : {false, true}) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
      if (joints[i].end_site != tips) continue;
      order.push_back(i);
      names.push_back(tips ? joints[joints[i].parent].name + "_end" : joints[i].name);
    }
  }
  make_unique_names(names, "joint");
  std::vector<std::string> by_joint(joints.size());
  for (std::size_t i = 0; i < order.size(); ++i) by_joint[order[i]] = std::move(names[i]);
  return by_joint;
}

void add_tracks(const Capture& capture, const Joint& joint, Positions positions, NodeId node,
                Clip& clip) {
  if (capture.frames == 0 || joint.columns.empty()) return;
  std::vector<Transform> locals(capture.frames);
  for (std::size_t frame = 0; frame < capture.frames; ++frame) {
    locals[frame] = capture.local(joint, frame, positions);
  }
  const auto add = [&](Quantity quantity, Property property, const auto& value_in) {
    if (!joint.has(quantity)) return;
    const bool still = std::ranges::all_of(
        locals, [&](const Transform& local) { return value_in(local) == value_in(locals[0]); });
    std::vector<Key> keys(still ? 1 : locals.size());
    for (std::size_t frame = 0; frame < keys.size(); ++frame) {
      keys[frame].time = static_cast<float>(frame * capture.frame_time);
      keys[frame].value = value_in(locals[frame]);
    }
    clip.tracks.push_back({{node, property}, std::move(keys)});
  };
  add(Quantity::position, Property::offset, [](const Transform& t) { return as_value(t.offset); });
  add(Quantity::rotation, Property::orientation,
      [](const Transform& t) { return as_value(t.rotation); });
  add(Quantity::scale, Property::scale, [](const Transform& t) { return as_value(t.scale); });
}

Document to_document(const Capture& capture, std::string_view file) {
  Document document{.space = Space::solid};
  const std::size_t steps = std::max<std::size_t>(capture.frames, 1) - 1;
  Clip clip{.name = clip_name(file), .length = static_cast<float>(steps * capture.frame_time)};
  const Positions positions = infer_positions(capture);
  std::vector<std::string> names = bone_names(capture.joints);
  document.nodes.reserve(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Joint& joint = capture.joints[i];
    const NodeId parent =
        joint.parent == kNoParent ? NodeId::none : document.nodes[joint.parent].id;
    const NodeId node = document.add(
        {.name = std::move(names[i]), .parent = parent, .role = Bone{}, .offset = joint.offset});
    add_tracks(capture, joint, positions, node, clip);
  }
  document.clips.push_back(std::move(clip));
  return document;
}

}  // namespace
}  // namespace bvh

Result<Document> read_bvh(ByteView bytes, std::string_view name, const Limits& limits,
                          Warnings& warnings) {
  RW_TRY(within(name, limits.check(&Limits::bytes, bytes.size())));
  const std::string source = decode_text(bytes);
  bvh::Scanner scanner(source, name);
  bvh::Capture capture;
  RW_TRY(bvh::read_hierarchy(scanner, limits, capture));
  RW_TRY(bvh::read_motion(scanner, limits, capture, warnings));
  return bvh::to_document(capture, name);
}

}  // namespace rigwright
