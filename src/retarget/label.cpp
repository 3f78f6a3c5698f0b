#include "retarget/label.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace rigwright::retargeting {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small(char c) { return c >= 'a' && c <= 'z'; }

/// `rig:LHipJoint_01` is `l`, `hip` and `joint`.
std::vector<std::string> words_in(std::string_view name) {
  name = name.substr(name.find_last_of(":|") + 1);
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (!is_capital(name[i]) && !is_small(name[i])) continue;
    const char before = i > 0 ? name[i - 1] : ' ', after = i + 1 < name.size() ? name[i + 1] : ' ';
    const bool starts = (!is_capital(before) && !is_small(before)) ||
                        (is_capital(name[i]) && (is_small(before) || is_small(after)));
    if (starts) words.emplace_back();
    words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

NamedSide side_in(std::string_view word) {
  if (word == "l" || word == "lf" || word.starts_with("left")) return NamedSide::left;
  if (word == "r" || word == "rt" || word.starts_with("right")) return NamedSide::right;
  if (word == "near" || word == "front") return NamedSide::near;
  if (word == "far" || word == "back" || word == "rear") return NamedSide::far;
  return NamedSide::none;
}

struct Term {
  std::string_view text;
  LimbKind limb;
  int place;
};

/// The first that a name contains decides. `Shoulder` and `Leg` mean different bones in different
/// programs, so they give no place.
constexpr auto kTerms = std::to_array<Term>({
    {"forearm", LimbKind::arm, 1},  {"lowerarm", LimbKind::arm, 1},
    {"armlower", LimbKind::arm, 1}, {"lowarm", LimbKind::arm, 1},
    {"elbow", LimbKind::arm, 1},    {"radius", LimbKind::arm, 1},
    {"upperarm", LimbKind::arm, 0}, {"armupper", LimbKind::arm, 0},
    {"uparm", LimbKind::arm, 0},    {"humerus", LimbKind::arm, 0},
    {"shldr", LimbKind::arm, 0},    {"wrist", LimbKind::arm, 2},
    {"hand", LimbKind::arm, 2},     {"clavicle", LimbKind::arm, -1},
    {"collar", LimbKind::arm, -1},  {"shoulder", LimbKind::arm, -1},
    {"thigh", LimbKind::leg, 0},    {"upperleg", LimbKind::leg, 0},
    {"legupper", LimbKind::leg, 0}, {"upleg", LimbKind::leg, 0},
    {"femur", LimbKind::leg, 0},    {"lowerleg", LimbKind::leg, 1},
    {"leglower", LimbKind::leg, 1}, {"lowleg", LimbKind::leg, 1},
    {"shin", LimbKind::leg, 1},     {"calf", LimbKind::leg, 1},
    {"knee", LimbKind::leg, 1},     {"tibia", LimbKind::leg, 1},
    {"ankle", LimbKind::leg, 2},    {"foot", LimbKind::leg, 2},
    {"toe", LimbKind::leg, -1},     {"leg", LimbKind::leg, -1},
});

}  // namespace

Label label_of(std::string_view name) {
  const std::vector<std::string> words = words_in(name);
  const auto has_word = [&](Words any) {
    return std::ranges::find_first_of(words, any) != words.end();
  };
  Label label;
  std::string rest;
  for (const std::string& word : words) {
    const NamedSide side = side_in(word);
    if (label.side == NamedSide::none) label.side = side;
    if (side == NamedSide::none || word.size() > 5) rest += word;
  }
  const auto term = std::ranges::find_if(kTerms, [&](Term t) { return rest.contains(t.text); });
  if (term != kTerms.end()) {
    label.limb = term->limb;
    label.place = term->place;
    // As in `lthigh`.
    if (label.side == NamedSide::none && rest.substr(1) == term->text)
      label.side = side_in(rest.substr(0, 1));
  } else if (has_word({"arm", "leftarm", "rightarm"})) {
    label.limb = LimbKind::arm;
    label.place = rest.ends_with("arm") ? 0 : -1;
  }
  if (has_word({"twist", "roll", "thumb", "index", "middle", "ring", "pinky", "finger"})) {
    label.place = -1;
  }
  label.is_head = has_word({"head"}) && !has_word({"end", "top", "tip", "nub"});
  label.is_helper = has_word({"ik", "pole", "target", "ctrl", "control", "goal"});
  label.is_extra = has_word({"tail", "wing", "hair", "cape", "cloak", "skirt", "coat", "ear"});
  return label;
}

}  // namespace rigwright::retargeting
