#include "edit/bake_ik.hpp"
#include "edit/commands/commands.hpp"

namespace rigwright {
namespace {

/// The fields of `Base`, for a command that derives from it.
template <class Derived, class Base>
constexpr auto inherited_fields() {
  return std::apply(
      [](const auto&... each) {
        return std::tuple{Field<Derived, typename std::remove_cvref_t<decltype(each)>::Type>{
            each.name, each.member, each.help, each.low, each.high, each.is_required}...};
      },
      Base::fields());
}

struct AddIk : Ik {
  std::string name;
  float weight = 1;

  static constexpr std::string_view kName = "ik";
  static constexpr std::string_view kHelp =
      "Adds an [IK](ik.md) node, which turns `root` and the bones below it so that `tip` reaches "
      "`target`.";
  static constexpr std::string_view kExample =
      R"({"do":"ik","name":"arm","root":"b0","tip":"b3","target":"goal","solver":"fabrik"})";
  static constexpr auto fields() {
    return std::tuple_cat(
        std::tuple{field("name", &AddIk::name, "A name that no node has.").required()},
        inherited_fields<AddIk, Ik>(),
        std::tuple{field("weight", &AddIk::weight, "0 leaves the clip's pose. It can be keyed.")
                       .between(0, 1)});
  }

  Result<> apply(Edit& edit) const {
    RW_TRY(edit.expect_kind(root, NodeKind::bone));
    RW_TRY(edit.add({.name = name, .role = static_cast<const Ik&>(*this), .weight = weight}));
    return {};
  }
};

struct SetLimit : JointLimit {
  NodeId bone = NodeId::none;

  static constexpr std::string_view kName = "limit";
  static constexpr std::string_view kHelp =
      "Bounds how far IK may turn a bone from its rest pose, in degrees, in place of any limit "
      "that it had.";
  static constexpr std::string_view kExample =
      R"({"do":"limit","bone":"b1","hinge":[0,0,1],"angle":[0,150]})";
  static constexpr auto fields() {
    return std::tuple_cat(std::tuple{field("bone", &SetLimit::bone, "The bone.").required()},
                          inherited_fields<SetLimit, JointLimit>());
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Bone * role, edit.role<Bone>(bone));
    role->limit = static_cast<const JointLimit&>(*this);
    return {};
  }
};

struct BakeIk {
  std::string clip;
  float fps = 30;

  static constexpr std::string_view kName = "bake_ik";
  static constexpr std::string_view kHelp =
      "Turns what IK does in a clip into plain keys on its bones, and keys each IK node's weight "
      "to 0 there.";
  static constexpr std::string_view kExample = R"({"do":"bake_ik","clip":"walk","fps":30})";
  static constexpr auto fields() {
    return std::tuple{field("clip", &BakeIk::clip, "The clip's name.").required(),
                      field("fps", &BakeIk::fps, "Keys a second.").between(1, 240)};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(Clip * found, edit.clip_named(clip));
    return bake_ik(edit.document, found - edit.document.clips.data(), fps, edit.host.limits);
  }
};

}  // namespace

void add_ik_commands(Registry& registry) {
  registry.add<AddIk>();
  registry.add<SetLimit>();
  registry.add<BakeIk>();
}

}  // namespace rigwright
