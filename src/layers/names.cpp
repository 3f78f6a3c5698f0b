#include "layers/names.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <vector>

#include "base/text.hpp"

namespace rigwright::layers {
namespace {

struct Entry {
  LayerKind kind;
  /// -1 if the words name no one segment.
  int rank;
  /// With a space before and after each.
  std::string_view words;
};

constexpr auto kVocabulary = std::to_array<Entry>({
    {LayerKind::torso, -1,
     " torso body chest trunk pelvis hip belly abdomen waist thorax stem cuerpo corps corpo "
     "koerper körper rumpf тело туловище 身體 体 胴体 身体 "},
    {LayerKind::neck, -1, " neck cuello cou hals шея 首 脖子 "},
    {LayerKind::head, -1, " head face skull cabeza tete tête kopf голова 頭 头 顔 脸 "},
    {LayerKind::arm, -1, " arm brazo bras рука 腕 手臂 臂 胳膊 "},
    {LayerKind::arm, 0, " bicep humerus oberarm 上腕 "},
    {LayerKind::arm, 1, " forearm antebrazo unterarm 前腕 "},
    {LayerKind::arm, 2, " hand fist glove gauntlet mano кисть 手 "},
    {LayerKind::leg, -1, " leg foreleg pierna jambe bein нога 脚 腿 "},
    {LayerKind::leg, 0, " thigh haunch femur muslo cuisse oberschenkel "},
    {LayerKind::leg, 1, " shin calf shank tibia unterschenkel "},
    {LayerKind::leg, 2, " foot feet paw hoof boot shoe pied fuss fuß стопа ступня 足 "},
    {LayerKind::wing, -1, " wing ala aile flügel крыло 翼 羽 "},
    {LayerKind::fin, -1, " fin flipper "},
    {LayerKind::tail, -1, " tail cola queue schwanz хвост 尻尾 尾巴 "},
    {LayerKind::tentacle, -1, " tentacle "},
    {LayerKind::branch, -1, " branch bough twig "},
    {LayerKind::branch, 2, " leaf leaves frond foliage "},
    {LayerKind::ear, -1, " ear oreja oreille ohr ухо уши 耳 耳朵 "},
    {LayerKind::eye, -1,
     " eye eyeball pupil iris eyelid lid blink ojo oeil yeux auge augen глаз глаза 目 眼 眼睛 瞳 "},
    {LayerKind::mouth, -1, " mouth lip viseme boca bouche mund рот 口 嘴 嘴巴 "},
    {LayerKind::headgear, -1,
     " nose brow eyebrow lash eyelash chin jaw cheek blush teeth tongue beak snout muzzle horn "
     "antenna antennae beard moustache mustache whisker hat cap helmet helm visor crown hood mask "
     "glasses goggles nariz sombrero casco nez chapeau casque nase hut нос шляпа шлем 鼻 鼻子 眉 "
     "眉毛 帽子 头盔 "},
    {LayerKind::hair, -1,
     " hair ponytail pigtail braid bang fringe mane plume pelo cabello cheveux haar haare волосы "
     "髪 前髪 头发 "},
    {LayerKind::held, -1,
     " prop item weapon sword blade dagger knife axe mace hammer club spear lance staff wand bow "
     "gun pistol rifle shield torch lantern tool espada escudo épée bouclier schwert waffe меч щит "
     "оружие 剣 剑 刀 盾 武器 "},
    {LayerKind::armour, -1,
     " armour armor plate breastplate pauldron shoulder pad bracer greave belt buckle badge "
     "backpack bag pouch quiver scabbard sheath saddle collar necklace "},
    {LayerKind::garment, -1,
     " shirt jacket coat tunic vest dress robe sleeve pants trousers shorts "},
    {LayerKind::cloth, -1,
     " cape cloak skirt scarf tabard apron sash ribbon veil umhang плащ マント 披风 "},
    {LayerKind::shadow, -1, " shadow 影 "},
    {LayerKind::background, -1, " background bg backdrop paper fondo fond hintergrund фон 背景 "},
    {LayerKind::guide, -1, " sketch guide reference ref rough 下書き "},
});

constexpr std::string_view kPaintWords =
    " line lineart outline ink colour color flat fill shade shading highlight light texture 線画 "
    "塗り 线稿 ";
constexpr std::string_view kClosedWords =
    " closed close shut blink blinking cerrado fermé ferme geschlossen geschlossene закрыт закрыты "
    "закрытые закрытый 閉じ 閉 闭 ";
constexpr std::string_view kCopyWords = " copy copia copie kopie копия コピー 副本 ";
constexpr auto kPrefixes = std::to_array<std::string_view>(
    {"left", "right", "upper", "lower", "front", "back", "hind", "左", "右", "閉じ", "閉", "闭"});
constexpr auto kSuffixes = std::to_array<std::string_view>({"閉じ", "閉", "闭", "左", "右"});

bool lists(std::string_view words, std::string_view word) {
  return !word.empty() && words.contains(text(" {} ", word));
}

bool lists_either_number(std::string_view words, std::string_view word) {
  const auto lists_without = [&](std::size_t letters) {
    return lists(words, word.substr(0, word.size() - letters));
  };
  const bool adds_es = word.ends_with("shes") || word.ends_with("ches") || word.ends_with("ses");
  return lists(words, word) || (word.ends_with('s') && lists_without(1)) ||
         (adds_es && lists_without(2));
}

/// Lowers the capitals of Latin-1 and of Russian too, each of which is two bytes of UTF-8.
std::string folded(std::string_view word) {
  std::string lowered = lower_case(word);
  for (std::size_t i = 0; i + 1 < lowered.size(); ++i) {
    const auto lead = static_cast<unsigned char>(lowered[i]);
    if (lead != 0xC3 && lead != 0xD0) continue;
    const unsigned code =
        (lead & 0x1FU) << 6 | (static_cast<unsigned char>(lowered[i + 1]) & 0x3FU);
    if ((code < 0xC0 || code > 0xDE) && (code < 0x410 || code > 0x42F)) continue;
    lowered[i] = static_cast<char>(0xC0 | (code + 0x20) >> 6);
    lowered[i + 1] = static_cast<char>(0x80 | ((code + 0x20) & 0x3F));
  }
  return lowered;
}

/// Splits at punctuation, digits and the humps of camel case, and peels `left` off `leftarm`.
std::vector<std::string> words_of(std::string_view name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const bool is_letter = is_upper(c) || is_lower(c) || static_cast<unsigned char>(c) >= 0x80;
    const bool is_hump = is_upper(c) && i > 0 &&
                         (is_lower(name[i - 1]) || (i + 1 < name.size() && is_lower(name[i + 1])));
    if ((!is_letter || is_hump) && !words.back().empty()) words.emplace_back();
    if (is_letter) words.back() += c;
  }
  std::vector<std::string> peeled;
  for (const std::string& whole : words) {
    std::string word = folded(whole);
    for (const std::string_view prefix : kPrefixes) {
      const bool is_compound = word.starts_with(prefix) && word.size() > prefix.size() + 1 &&
                               !lists(" background backdrop backpack ", word);
      if (!is_compound) continue;
      peeled.emplace_back(prefix);
      word.erase(0, prefix.size());
    }
    for (const std::string_view suffix : kSuffixes) {
      if (!word.ends_with(suffix)) continue;
      peeled.emplace_back(suffix);
      word.resize(word.size() - suffix.size());
    }
    if (!word.empty()) peeled.push_back(std::move(word));
  }
  return peeled;
}

const Entry* entry_for(std::string_view word) {
  const auto found = std::ranges::find_if(
      kVocabulary, [&](const Entry& entry) { return lists_either_number(entry.words, word); });
  return found == kVocabulary.end() ? nullptr : &*found;
}

struct Tagged {
  std::string label;
  std::vector<std::string> tags;
};

Tagged split_tags(std::string_view name) {
  constexpr std::string_view kTags = " rigid bend bending soft ignore ignored switch ";
  Tagged tagged;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char open = name[i];
    if (open == '[' || open == '(' || open == '#') {
      const std::size_t end = std::min(name.find(open == '['   ? ']'
                                                 : open == '(' ? ')'
                                                               : ' ',
                                                 i),
                                       name.size());
      std::string tag = lower_case(name.substr(i + 1, end - i - 1));
      if (!tag.contains(' ') && lists(kTags, tag)) {
        tagged.tags.push_back(std::move(tag));
        i = end;
        continue;
      }
    }
    if (open != ' ' || (!tagged.label.empty() && tagged.label.back() != ' ')) tagged.label += open;
  }
  if (tagged.label.ends_with(' ')) tagged.label.pop_back();
  return tagged;
}

std::optional<LayerMode> tagged_mode(const Tagged& name) {
  for (const std::string& tag : name.tags) {
    if (tag == "rigid") return LayerMode::rigid;
    if (tag == "soft") return LayerMode::soft;
    if (tag.starts_with("bend")) return LayerMode::bending;
    if (tag.starts_with("ignore")) return LayerMode::ignored;
  }
  return std::nullopt;
}

void read_qualifier(std::string_view word, Meaning& meaning) {
  if (lists(" l left 左 ", word)) meaning.side = -1;
  if (lists(" r right 右 ", word)) meaning.side = 1;
  if (lists(" back rear hind ", word)) meaning.depth = -1;
  if (lists(" front fore foreleg ", word)) meaning.depth = 1;
  if (lists(" upper up ", word)) meaning.rank = 0;
  if (lists(" lower low ", word)) meaning.rank = 1;
  meaning.is_paint = meaning.is_paint || lists_either_number(kPaintWords, word);
  meaning.is_closed = meaning.is_closed || lists_either_number(kClosedWords, word);
}

/// The last noun is the thing, as in "sword arm" and "arm plate", but a "tail fin" is a tail.
Meaning meaning_of_name(std::string_view name) {
  const Tagged tagged = split_tags(name);
  Meaning meaning{.mode = tagged_mode(tagged)};
  const std::vector<std::string> words = words_of(tagged.label);
  for (const std::string& word : words) {
    if (lists(" with holding ", word)) break;
    // A "paper texture" is a background, and a "paper doll" is only made of it.
    if (word == "paper" && &word != &words.back() &&
        !lists_either_number(kPaintWords, words.back()))
      continue;
    // A figure is often cut out of a photograph on a copy of its background.
    if (meaning.kind == LayerKind::background && lists(kCopyWords, word))
      meaning.kind = LayerKind::unknown;
    read_qualifier(word, meaning);
    const Entry* entry = entry_for(word);
    if (entry == nullptr || meaning.kind == LayerKind::guide) continue;
    const bool is_second = meaning.kind != LayerKind::unknown;
    if (is_second && (entry->kind == LayerKind::shadow || meaning.kind == LayerKind::shadow)) {
      meaning.is_paint = true;
    }
    if (is_second && (entry->kind == LayerKind::shadow || entry->kind == LayerKind::background))
      continue;
    if (meaning.kind == LayerKind::tail && entry->kind == LayerKind::fin) continue;
    meaning.kind = entry->kind;
    if (entry->rank >= 0) meaning.rank = entry->rank;
  }
  return meaning;
}

}  // namespace

Meaning meaning_of(std::span<const std::string> path) {
  if (path.empty()) return {};
  Meaning meaning = meaning_of_name(path.back());
  for (const std::string& name : path.first(path.size() - 1) | std::views::reverse) {
    const Meaning group = meaning_of_name(name);
    if (meaning.kind == LayerKind::shadow && is_body(group.kind)) {
      meaning.kind = LayerKind::unknown;
      meaning.is_paint = true;
    }
    // A group called "body" often holds the whole character.
    if (meaning.kind == LayerKind::unknown && group.kind != LayerKind::torso)
      meaning.kind = group.kind;
    if (meaning.kind == group.kind && !meaning.rank) meaning.rank = group.rank;
    if (meaning.side == 0) meaning.side = group.side;
    if (meaning.depth == 0) meaning.depth = group.depth;
    if (!meaning.mode || group.mode == LayerMode::ignored) meaning.mode = group.mode;
    meaning.is_closed = meaning.is_closed || group.is_closed;
  }
  return meaning;
}

std::string label_of(std::string_view name) { return split_tags(name).label; }

bool has_switch_tag(std::string_view name) {
  return std::ranges::contains(split_tags(name).tags, "switch");
}

bool names_alternatives(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const std::string& word) {
    return lists(" mouths visemes expressions faces weapons alternatives variants ", word);
  });
}

std::string path_text(std::span<const std::string> path) { return join(path, "/"); }

}  // namespace rigwright::layers
