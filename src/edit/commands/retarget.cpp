#include "retarget/retarget.hpp"

#include <algorithm>

#include "edit/commands/arguments.hpp"
#include "edit/commands/commands.hpp"

namespace rigwright {
namespace {

struct RetargetMotion {
  std::string file;
  NameOrIndex clip;
  std::optional<std::string> name;
  MotionView view = MotionView::automatic;
  bool in_place = false;
  bool loop = false;
  float from = 0;
  std::optional<float> to;
  std::vector<JointMatch> map;

  static constexpr std::string_view kName = "retarget";
  static constexpr std::string_view kHelp =
      "Makes a clip from a humanoid's motion in another file, for a 3D humanoid or a flat biped.";
  static constexpr std::string_view kExample =
      R"({"do":"retarget","file":"stroll.bvh","name":"stroll","in_place":true})";
  static constexpr auto fields() {
    using R = RetargetMotion;
    return std::tuple{
        field("file", &R::file, "A BVH, glTF, GLB or .rigz in or below the script's folder.")
            .required(),
        field("clip", &R::clip, "The file's clip; by default, its first."),
        field("name", &R::name, "The clip to make or replace; by default, a new one."),
        field("view", &R::view, "The side from which a flat character shows the motion."),
        field("in_place", &R::in_place, "Takes the travel out, and stores it as the ground speed."),
        field("loop", &R::loop, "Plays in place, and makes the end meet the start."),
        field("from", &R::from, "Where in the motion to start, in seconds.").at_least(0),
        field("to", &R::to, "Where in the motion to stop, in seconds.").at_least(0),
        field("map", &R::map, "Joints that are not found, or are found wrongly.")};
  }

  [[nodiscard]] Result<Document> read(const EditHost& host) const {
    if (!host.files) return fail("files cannot be read from here");
    std::string path = file;
    std::ranges::replace(path, '\\', '/');
    RW_ASSIGN(const Bytes bytes, host.files(path));
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    const SideFiles beside = [&](std::string_view other) {
      return host.files(folder + std::string(other));
    };
    Warnings unheard;
    return read_motion(bytes, path, {beside, host.decode_meshopt, host.limits}, unheard);
  }

  Result<> apply(Edit& edit) const {
    RetargetOptions options{
        .from = from, .to = to, .view = view, .in_place = in_place, .loop = loop, .map = map};
    if (clip && !decode(*clip.json, options.clip.emplace())) {
      std::uint32_t index = 0;
      if (!decode(*clip.json, index)) return fail("clip: give a name or an index");
      options.clip = text("{}", index);
    }
    RW_ASSIGN(const Document motion, read(edit.host));
    RW_ASSIGN(Clip made, retarget(motion, edit.document, options, edit.host.limits));
    if (name) made.name = *name;
    RW_ASSIGN(Clip* const place, edit.clip_or_new(made.name));
    *place = std::move(made);
    return {};
  }
};

}  // namespace

void add_retarget_commands(Registry& registry) { registry.add<RetargetMotion>(); }

}  // namespace rigwright
