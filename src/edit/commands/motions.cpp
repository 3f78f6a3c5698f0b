#include "motion/motions.hpp"

#include <utility>

#include "base/fields.hpp"
#include "compile/compile.hpp"
#include "edit/commands/commands.hpp"

namespace rigwright {
namespace {

struct MakeMotion {
  std::optional<Motion> motion;
  std::optional<std::string> clip;
  std::optional<float> speed;
  std::optional<float> stride;
  std::optional<float> energy;
  std::optional<bool> sideways;
  bool replace = false;

  static constexpr std::string_view kName = "motion";
  static constexpr std::string_view kHelp =
      "Generates a clip for the rig's creature, or tunes one. Settings left out stay as they were.";
  static constexpr std::string_view kExample =
      R"({"do":"motion","motion":"walk","clip":"stroll","speed":0.8,"stride":0.7})";
  static constexpr auto fields() {
    using C = MakeMotion;
    return std::tuple{
        field("motion", &C::motion, "What it shows; by default, what the clip already does."),
        field("clip", &C::clip, "The clip's name; by default, the motion's."),
        field("speed", &C::speed, "Its tempo: 2 is twice as fast.").between(0.1, 10),
        field("stride", &C::stride, "Scales steps, strokes, leaps and lunges.").between(0.1, 2),
        field("energy", &C::energy, "Scales bounce, lean and swing.").between(0, 2),
        field("sideways", &C::sideways,
              "Whether a figure that faces the viewer walks to the right, or on the spot."),
        field("replace", &C::replace, "Whether it may replace a clip that has been edited.")};
  }

  Result<> apply(Edit& edit) const {
    if (!motion && !clip) return fail(R"(give a "motion" to make, or a "clip" to tune)");
    const std::string name = clip ? *clip : std::string(name_of(*motion));
    if (name.empty()) return fail("a clip's name cannot be empty; give it one");
    Clip* old = edit.document.find_clip(name);
    if (!motion) RW_TRY(edit.clip_named(name));
    if (!motion && !old->recipe) {
      return fail(R"(clip {} was not generated, so it has nothing to tune; give a "motion")",
                  in_quotes(name));
    }
    if (old != nullptr && !replace && is_edited(*old)) {
      return fail(
          R"(clip {} has edits that would be lost; name another "clip", or add "replace":true)",
          in_quotes(name));
    }
    Recipe recipe = old != nullptr ? old->recipe.value_or(Recipe{}) : Recipe{};
    recipe.motion = motion.value_or(recipe.motion);
    recipe.speed = speed.value_or(recipe.speed);
    recipe.stride = stride.value_or(recipe.stride);
    recipe.energy = energy.value_or(recipe.energy);
    if (sideways) recipe.sideways = sideways;
    // Earlier lines of the script may have left meshes that are not yet sound.
    RW_TRY(compile(edit.document, edit.host.limits));
    RW_ASSIGN(Clip made, make_motion(edit.document, recipe, name));
    (old != nullptr ? *old : edit.document.clips.emplace_back()) = std::move(made);
    return {};
  }
};

}  // namespace

void add_motion_commands(Registry& registry) { registry.add<MakeMotion>(); }

}  // namespace rigwright
