#include "pipeline/summary.hpp"

#include <algorithm>
#include <utility>

#include "base/fields.hpp"
#include "formats/json/json.hpp"
#include "motion/motions.hpp"

namespace rigwright {
namespace {

struct Count {
  std::string_view name;
  std::size_t value;
};

std::vector<Count> counts_in(const Document& document) {
  std::size_t bones = 0, points = 0, meshes = 0, soft = 0, vertices = 0, triangles = 0, morphs = 0,
              expressions = 0;
  for (const Node& node : document.nodes) {
    bones += node.kind() == NodeKind::bone ? 1 : 0;
    points += node.kind() == NodeKind::point ? 1 : 0;
    expressions += node.expressions.size();
    const Mesh* mesh = node.as<Mesh>();
    if (mesh == nullptr) continue;
    ++meshes;
    soft += mesh->soft ? 1 : 0;
    morphs += mesh->morphs.size();
    for (const Primitive& primitive : mesh->primitives) {
      vertices += primitive.geometry->positions.size();
      triangles += primitive.geometry->triangles.size();
    }
  }
  return {{"nodes", document.nodes.size()},
          {"bones", bones},
          {"points", points},
          {"ranges", document.ranges.size()},
          {"expressions", expressions},
          {"meshes", meshes},
          {"soft_meshes", soft},
          {"vertices", vertices},
          {"triangles", triangles},
          {"morphs", morphs},
          {"materials", document.materials.size()},
          {"pictures", document.pictures.size()}};
}

/// The double that prints as `number` does.
double with_same_digits(float number) { return Json::parse(text("{}", number)).get<double>(); }

Json layers_json(std::span<const ArtLayer> layers) {
  Json list = Json::array();
  for (const ArtLayer& layer : layers) {
    list.push_back({{"path", layer.path},
                    {"left", layer.stored.left},
                    {"top", layer.stored.top},
                    {"width", layer.stored.width},
                    {"height", layer.stored.height},
                    {"visible", layer.visible}});
  }
  return list;
}

Json clip_json(const Clip& clip) {
  Json events = Json::array();
  for (const Event& event : clip.events) {
    events.push_back({{"name", event.name}, {"time", with_same_digits(event.time)}});
  }
  Json described{
      {"name", clip.name}, {"duration", with_same_digits(clip.duration())}, {"loop", clip.loop}};
  if (clip.recipe || clip.ground_speed > 0)
    described["ground_speed"] = with_same_digits(clip.ground_speed);
  if (!events.empty()) described["events"] = events;
  if (clip.recipe) {
    described["recipe"] = {{"motion", name_of(clip.recipe->motion)},
                           {"speed", with_same_digits(clip.recipe->speed)},
                           {"stride", with_same_digits(clip.recipe->stride)},
                           {"energy", with_same_digits(clip.recipe->energy)},
                           {"edited", is_edited(clip)}};
  }
  return described;
}

std::vector<std::string> limb_names(const Creature& creature) {
  std::vector<std::string> names;
  for (const BodyChain& chain : creature.chains) {
    if (chain.part > BodyPart::head) names.push_back(chain.name);
  }
  return names;
}

}  // namespace

std::string summary_json(const Character& character) {
  const Document& document = character.document;
  Json clips = Json::array(), pictures = Json::array(), counts = Json::object();
  for (const Clip& clip : document.clips) clips.push_back(clip_json(clip));
  for (const Picture& picture : document.pictures) {
    pictures.push_back(
        {{"name", picture.name}, {"width", picture.width}, {"height", picture.height}});
  }
  for (const Count& count : counts_in(document)) counts[count.name] = count.value;
  const Json summary{{"format", name_of(character.kind)},
                     {"space", name_of(document.space)},
                     {"body_plan", name_of(document.creature->plan)},
                     {"facing", name_of(document.creature->facing)},
                     {"limbs", limb_names(*document.creature)},
                     {"clips", clips},
                     {"layers", layers_json(character.layers)},
                     {"pictures", pictures},
                     {"counts", counts}};
  return summary.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string summary_text(const Character& character) {
  const Document& document = character.document;
  std::string lines;
  const auto add_row = [&](std::string label, const std::string& value) {
    std::ranges::replace(label, '_', ' ');
    lines += text("{:<13}{}\n", label, value);
  };
  add_row("format", text("{}, {}", name_of(character.kind), name_of(document.space)));
  if (const Creature& creature = *document.creature; creature.exists()) {
    add_row("body plan", text("{}, facing {}", name_of(creature.plan), name_of(creature.facing)));
    const std::vector<std::string> limbs = limb_names(creature);
    if (!limbs.empty()) add_row("limbs", join(limbs, ", "));
  }
  for (const Count& count : counts_in(document)) {
    if (count.value > 0 || count.name == "nodes") {
      add_row(std::string(count.name), std::to_string(count.value));
    }
  }
  for (const Picture& picture : document.pictures) {
    lines += text("  {} {}x{}\n", in_quotes(picture.name), picture.width, picture.height);
  }
  if (!character.layers.empty()) add_row("layers", std::to_string(character.layers.size()));
  for (const ArtLayer& layer : character.layers) {
    lines += text("  {} {}x{} at {},{}{}\n", in_quotes(join(layer.path, "/")), layer.stored.width,
                  layer.stored.height, layer.stored.left, layer.stored.top,
                  layer.shown ? "" : ", hidden");
  }
  add_row("clips", std::to_string(document.clips.size()));
  for (std::size_t i = 0; i < document.clips.size(); ++i) {
    const Clip& clip = document.clips[i];
    lines += text("  {} {} {:.4g} s{}{}\n", i, in_quotes(clip.name), clip.duration(),
                  clip.loop ? ", loops" : "",
                  clip.ground_speed > 0 ? text(", ground speed {:.4g}", clip.ground_speed) : "");
  }
  return lines;
}

}  // namespace rigwright
