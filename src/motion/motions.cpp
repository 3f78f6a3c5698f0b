#include "motion/motions.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/fields.hpp"
#include "base/parallel.hpp"
#include "document/creature.hpp"
#include "motion/perform.hpp"

namespace rigwright {
namespace {

/// FNV-1a, over all that playing the clip depends on. Node ids are left out, as a file need not
/// keep them.
std::uint32_t checksum_of(const Clip& clip) {
  std::uint32_t sum = 2'166'136'261;
  const auto add = [&](std::uint32_t word) { sum = (sum ^ word ^ (word >> 15U)) * 16'777'619; };
  const auto add_number = [&](float number) { add(std::bit_cast<std::uint32_t>(number + 0.0F)); };
  add(clip.loop ? 1 : 0);
  add_number(clip.length);
  add_number(clip.ground_speed);
  for (const Event& event : clip.events) {
    add_number(event.time);
    for (const char letter : event.name) add(static_cast<unsigned char>(letter));
  }
  for (const Track& track : clip.tracks) {
    add(std::to_underlying(track.channel.property));
    for (const Key& key : *track.keys) {
      add_number(key.time);
      add(std::to_underlying(key.curve));
      for (const Value& numbers : {key.value, key.ease, key.in, key.out}) {
        std::ranges::for_each(numbers, add_number);
      }
    }
  }
  return sum;
}

Clip signed_clip(const motion::Performer& performer, const Recipe& recipe, std::string name) {
  Clip clip = performer.perform(recipe);
  clip.name = std::move(name);
  clip.recipe = recipe;
  clip.recipe->checksum = checksum_of(clip);
  return clip;
}

void add_missing(Document& document, const motion::Performer& performer,
                 std::vector<Motion> motions, int threads) {
  std::erase_if(motions, [&](Motion wanted) {
    return std::ranges::any_of(document.clips, [&](const Clip& clip) {
      return clip.name == name_of(wanted) || (clip.recipe && clip.recipe->motion == wanted);
    });
  });
  std::vector<Clip> made(motions.size());
  parallel_for(made.size(), threads, [&](std::size_t i) {
    made[i] = signed_clip(performer, {.motion = motions[i]}, std::string(name_of(motions[i])));
  });
  std::ranges::move(made, std::back_inserter(document.clips));
}

/// Its settings are the user's work, even though its keys are not.
bool is_tuned(const Recipe& recipe) {
  return recipe != Recipe{.motion = recipe.motion, .checksum = recipe.checksum};
}

bool has_part(const Creature& creature, BodyPart part) {
  return std::ranges::contains(creature.chains, part, &BodyChain::part);
}

/// The motions that suit a creature: `idle`, and then how it gets about.
std::vector<Motion> motions_for(const Creature& creature) {
  using enum Motion;
  if (!creature.exists()) return {};
  const bool has_legs = has_part(creature, BodyPart::leg);
  std::vector<Motion> motions{idle};
  const auto add = [&](std::initializer_list<Motion> more) { motions.insert(motions.end(), more); };
  switch (creature.plan) {
    case BodyPlan::biped: add({walk, run, jump, wave}); break;
    case BodyPlan::quadruped: add({walk, run, jump}); break;
    case BodyPlan::bird:
      add({fly});
      if (has_legs) add({walk, run, jump});
      break;
    case BodyPlan::fish: add({swim}); break;
    case BodyPlan::serpent: add({slither}); break;
    case BodyPlan::radial:
      add({crawl});
      if (has_legs) add({walk, run, jump});
      if (has_part(creature, BodyPart::tentacle)) add({swim});
      break;
    case BodyPlan::plant: add({sway}); break;
    case BodyPlan::other: add({walk, run, jump}); break;
  }
  if (creature.plan != BodyPlan::bird && has_part(creature, BodyPart::wing)) add({fly});
  add({attack, hit, die});
  return motions;
}

Motion signature_motion(const Creature& creature) {
  // Of a shape that is no known creature, a guess at how it travels would show least well.
  if (creature.plan == BodyPlan::other && !has_part(creature, BodyPart::leg)) return Motion::idle;
  if (!creature.exists()) return Motion::idle;
  const bool is_grounded =
      creature.plan == BodyPlan::bird && has_part(creature, BodyPart::leg) &&
      std::ranges::count(creature.chains, BodyPart::wing, &BodyChain::part) < 2;
  return is_grounded ? Motion::walk : motions_for(creature)[1];
}

}  // namespace

std::optional<std::string> signature_clip(const Document& document) {
  const Motion wanted = signature_motion(*document.creature);
  for (const Clip& clip : document.clips) {
    if (clip.recipe && clip.recipe->motion == wanted) return clip.name;
  }
  return std::nullopt;
}

bool is_edited(const Clip& clip) {
  return !clip.recipe || clip.recipe->checksum != checksum_of(clip);
}

void scale_ground_speed(Clip& clip, float scale) {
  const bool was_edited = is_edited(clip);
  clip.ground_speed *= scale;
  if (clip.recipe && !was_edited) clip.recipe->checksum = checksum_of(clip);
}

Result<Clip> make_motion(const Document& document, const Recipe& recipe, std::string name) {
  const std::optional<motion::Performer> performer = motion::Performer::of(document);
  if (!performer) {
    return fail(
        "this rig has no creature to move; motions are made for rigs of pictures and of layered "
        "art");
  }
  return signed_clip(*performer, recipe, std::move(name));
}

void add_motions(Document& document, int threads) {
  if (const auto performer = motion::Performer::of(document)) {
    add_missing(document, *performer, motions_for(*document.creature), threads);
  }
}

void remake_motions(Document& document, const Document& before) {
  const std::optional<motion::Performer> performer = motion::Performer::of(document);
  if (!performer) return;
  const std::vector<Motion> suited = motions_for(*before.creature);
  std::vector<Motion> suit = motions_for(*document.creature);
  for (const Clip& old : before.clips) {
    Clip* clip = document.find_clip(old.name);
    if (is_edited(old) || (clip != nullptr && !clip->recipe)) continue;
    const Motion shown = old.recipe->motion;
    if (std::ranges::contains(suited, shown) && !std::ranges::contains(suit, shown) &&
        !is_tuned(*old.recipe)) {
      std::erase_if(document.clips, [&](const Clip& each) { return each.name == old.name; });
      continue;
    }
    Clip made = signed_clip(*performer, *old.recipe, old.name);
    (clip != nullptr ? *clip : document.clips.emplace_back()) = std::move(made);
  }
  std::erase_if(suit, [&](Motion each) { return std::ranges::contains(suited, each); });
  add_missing(document, *performer, std::move(suit), 1);
}

}  // namespace rigwright
