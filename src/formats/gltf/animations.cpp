#include "formats/gltf/animations.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
#include "formats/gltf/accessor.hpp"
#include "formats/gltf/codes.hpp"

namespace rigwright::gltf {
namespace {

std::optional<Property> property_at(std::string_view path) {
  if (path == "translation") return Property::offset;
  if (path == "rotation") return Property::orientation;
  if (path == "scale") return Property::scale;
  if (path == "extensions/KHR_node_visibility/visible") return Property::visible;
  return path == "weights" ? std::optional(Property::morph) : std::nullopt;
}

struct Animated {
  std::uint32_t node = 0;
  Property property = Property::offset;
};

/// Nothing unless it is a property of a node, named by a path or by `KHR_animation_pointer`.
std::optional<Animated> read_target(const Model& model, const Element& target) {
  constexpr std::string_view kNodes = "/nodes/";
  const Element pointer = target["extensions"]["KHR_animation_pointer"]["pointer"];
  if (!pointer) {
    const std::optional<Property> property = property_at(target["path"].string());
    if (!property || !target["node"]) return std::nullopt;
    return Animated{target["node"].index_into(model["nodes"]), *property};
  }
  const std::string_view path = pointer.string();
  const std::size_t slash = path.find('/', kNodes.size());
  if (!path.starts_with(kNodes) || slash == std::string_view::npos) return std::nullopt;
  const std::optional<Property> property = property_at(path.substr(slash + 1));
  if (!property) return std::nullopt;
  const auto node = parse_whole(path.substr(kNodes.size(), slash - kNodes.size()));
  if (!node || *node >= model["nodes"].size()) {
    pointer.refuse(text("is {}, which names no node", in_quotes(path)));
  }
  return Animated{static_cast<std::uint32_t>(*node), *property};
}

std::vector<float> read_times(Model& model, const Element& input) {
  std::vector<float> times = read_floats(model, input, 1).values;
  if (!std::ranges::is_sorted(times)) input.refuse("has times that go backwards");
  if (!times.empty() && times[0] < 0) input.refuse(text("starts at {} s, before zero", times[0]));
  // Some exporters write a jump as two keys at one time. The first moves to just before it.
  for (std::size_t i = times.size(); i-- > 1;)
    times[i - 1] = std::min(times[i - 1], std::nextafter(times[i], -1.0F));
  return times;
}

/// The keys of each of the `lanes` values that a sampler holds at every time.
std::vector<std::vector<Key>> read_sampler(Model& model, const Element& sampler, Property property,
                                           std::size_t lanes) {
  const Curve curve = std::array{
      Curve::step, Curve::linear,
      Curve::cubic}[sampler["interpolation"].one_of({"STEP", "LINEAR", "CUBICSPLINE"}, "LINEAR")];
  model.spend(&Limits::keys, count_of(model, sampler["input"]) * lanes, sampler);
  model.spend(&Limits::bytes, lanes * sizeof(Track), sampler);
  const std::vector<float> times = read_times(model, sampler["input"]);
  const Items<float> output = read_floats(model, sampler["output"], info_of(property).components);
  const std::size_t parts = curve == Curve::cubic ? 3 : 1;
  if (output.size() != times.size() * parts * lanes) {
    sampler.refuse(text("has {} outputs, but its {} times need {}", output.size(), times.size(),
                        times.size() * parts * lanes));
  }

  std::vector<std::vector<Key>> tracks(lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t k = 0; k < times.size(); ++k) {
      const auto part = [&](std::size_t which) {
        Value value{};
        std::copy_n(output[(k * parts + which) * lanes + lane], output.width, value.begin());
        return value;
      };
      Key key{.time = times[k], .value = part(parts / 2), .curve = curve};
      if (curve == Curve::cubic) std::tie(key.in, key.out) = std::pair(part(0), part(2));
      if (property == Property::visible) key.value[0] = key.value[0] != 0 ? 1 : 0;
      if (property == Property::orientation && key.value == Value{})
        sampler["output"].refuse(text("has a zero rotation, at key {}", k));
      if (key.time >= 0) tracks[lane].push_back(key);
    }
  }
  return tracks;
}

/// Moves what `write_glb` puts in an animation's extras into the clip, where it can be edited.
void take_own_extras(Json& extras, Clip& clip) {
  if (!extras.is_object()) return;
  const auto number_in = [](const Json& object, const char* key) -> std::optional<float> {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_number()) return std::nullopt;
    const auto number = found->get<double>();
    return number >= 0 && number < 1e30 ? std::optional(static_cast<float>(number)) : std::nullopt;
  };
  clip.loop = extras.contains("loop") && extras["loop"] == true;
  clip.ground_speed = number_in(extras, "groundSpeed").value_or(0);
  for (const Json& event : extras.value("events", Json())) {
    const std::optional<float> time = number_in(event, "time");
    if (time && event.contains("name") && event["name"].is_string()) {
      clip.events.push_back({*time, event["name"].get<std::string>()});
    }
  }
  for (const char* key : {"loop", "groundSpeed", "events"}) extras.erase(key);
}

Clip read_clip(Model& model, const Element& animation, const Document& document,
               const std::vector<Placed>& placed) {
  Clip clip;
  Json kept = animation.members({"extras", "extensions"});
  if (animation["extras"] && model["asset"]["generator"].copy() == kGenerator) {
    take_own_extras(kept["extras"], clip);
  }
  clip.gltf = kept_text(kept);
  std::set<Channel> keyed;
  for (const Element& channel : animation["channels"].items()) {
    const std::optional<Animated> target = read_target(model, channel["target"]);
    if (!target) {
      model.warn(channel,
                 "channels on anything but a node's transform, morphs or visibility are left out");
      continue;
    }
    const Property property = target->property;
    const Placed& where = placed[target->node];
    const Node* node = document.find(property == Property::morph ? where.mesh : where.node);
    if (!node || !node->has(property)) continue;
    if (!keyed.insert({node->id, property}).second) {
      model.warn(channel, "a second channel for one property is left out");
      continue;
    }
    const std::size_t lanes = property == Property::morph ? node->as<Mesh>()->morphs.size() : 1;
    auto tracks =
        read_sampler(model, channel["sampler"].in(animation["samplers"]), property, lanes);
    for (std::uint32_t lane = 0; lane < lanes; ++lane)
      clip.tracks.push_back({{node->id, property, lane}, std::move(tracks[lane])});
  }
  return clip;
}

}  // namespace

std::vector<Clip> read_clips(Model& model, const Document& document,
                             const std::vector<Placed>& placed) {
  std::vector<Clip> clips;
  std::vector<std::string> names;
  for (const Element& animation : model["animations"].items()) {
    clips.push_back(read_clip(model, animation, document, placed));
    names.emplace_back(animation["name"].string(""));
  }
  make_unique_names(names, "clip");
  for (std::size_t i = 0; i < clips.size(); ++i) clips[i].name = std::move(names[i]);
  return clips;
}

}  // namespace rigwright::gltf
