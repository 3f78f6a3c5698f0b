#include <algorithm>

#include "autorig/lasso.hpp"
#include "edit/commands/commands.hpp"
#include "edit/rig_again.hpp"
#include "motion/motions.hpp"

namespace rigwright {
namespace {

constexpr std::size_t kMostLassos = 64;

struct CorrectCreature {
  std::optional<BodyPlan> plan;
  std::optional<Facing> facing;

  static constexpr std::string_view kName = "creature";
  static constexpr std::string_view kHelp =
      "Corrects what the art was taken for. A picture is rigged again, with new meshes and "
      "weights; layered art keeps its bones. Clips that have not been edited are made again.";
  static constexpr std::string_view kExample =
      R"({"do":"creature","plan":"quadruped","facing":"left"})";
  static constexpr auto fields() {
    return std::tuple{field("plan", &CorrectCreature::plan, "Its kind of body."),
                      field("facing", &CorrectCreature::facing,
                            "Which way it looks. Left out with a new plan, it is guessed again.")};
  }

  Result<> apply(Edit& edit) const {
    if (!plan && !facing) return fail(R"(give a "plan", a "facing", or both)");
    if (!edit.document.creature->exists()) {
      return fail("this rig has no creature; one is found in pictures and in layered art");
    }
    const Document before = edit.document;
    const Creature& old = *before.creature;
    Creature& creature = edit.document.creature.edit();
    creature.plan = plan.value_or(old.plan);
    creature.facing = facing.value_or(old.facing);
    if (plan) creature.sureness = 1;
    if (creature.plan == old.plan && creature.facing == old.facing) return {};
    if (creature.picture->empty()) {
      remake_motions(edit.document, before);
      return {};
    }
    RW_TRY(into_creature_picture(edit));
    if (!facing) {
      RW_ASSIGN(const Image figure, edit.host.decode_image(*creature.picture));
      RW_ASSIGN(const Anatomy guess, find_anatomy(figure, {.plan = plan}));
      creature.facing = guess.facing;
    }
    return rig_again(edit, before);
  }
};

struct CutLimb {
  std::string limb;
  std::vector<Vec2> outline;

  static constexpr std::string_view kName = "cut_limb";
  static constexpr std::string_view kHelp =
      "Says which pixels of a creature's picture are one limb, which is added if it was missed. "
      "The picture is rigged again, with new meshes and weights. Moved joints are kept, and clips "
      "that have not been edited are made again.";
  static constexpr std::string_view kExample =
      R"({"do":"cut_limb","limb":"tail","outline":[[0,0],[4,0],[4,5],[0,5]]})";
  static constexpr auto fields() {
    return std::tuple{
        field("limb", &CutLimb::limb, "A chain's name, such as `leg_fore_near` or `arm_left`.")
            .required(),
        field("outline", &CutLimb::outline,
              "A polygon round it, in the rig's space. An empty one goes back to the guess.")
            .between(-1e9, 1e9)
            .required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const Affine into_picture, into_creature_picture(edit));
    const Document before = edit.document;
    Creature& creature = edit.document.creature.edit();
    RW_TRY(limb_named(limb, creature.plan, creature.facing));
    std::erase_if(creature.lassos, [&](const Lasso& old) { return old.limb == limb; });
    if (outline.empty()) return rig_again(edit, before);
    if (creature.lassos.size() >= kMostLassos) {
      return fail("there are {} lassos already; empty one of them first", kMostLassos);
    }
    Lasso lasso{.limb = limb};
    for (const Vec2 point : outline) lasso.outline.push_back(xy(into_picture * xyz(point)));
    RW_ASSIGN(const Image figure, edit.host.decode_image(*creature.picture));
    if (!std::ranges::contains(pixels_within(figure, lasso.outline).cells, 1)) {
      return fail("the outline holds none of the picture; draw it right round the limb");
    }
    creature.lassos.push_back(std::move(lasso));
    return rig_again(edit, before);
  }
};

}  // namespace

void add_creature_commands(Registry& registry) {
  registry.add<CorrectCreature>();
  registry.add<CutLimb>();
}

}  // namespace rigwright
