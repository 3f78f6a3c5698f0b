#include "edit/edit.hpp"

#include <algorithm>
#include <utility>

#include "base/fields.hpp"
#include "base/number.hpp"
#include "edit/references.hpp"

namespace rigwright {
namespace {

std::optional<std::uint32_t> morph_index(const Node& node, std::string_view label) {
  const std::optional<std::uint64_t> number = parse_whole(label);
  if (number && *number <= UINT32_MAX) return static_cast<std::uint32_t>(*number);
  const Mesh* mesh = node.as<Mesh>();
  for (std::uint32_t index = 0; mesh && index < mesh->morphs.size(); ++index) {
    if (mesh->morphs[index].name == label) return index;
  }
  return std::nullopt;
}

template <class Named>
std::string name_advice(std::string_view name, const std::vector<Named>& list) {
  std::vector<std::string> names;
  names.reserve(list.size());
  for (const Named& each : list) names.push_back(each.name);
  const std::string near = suggestion(name, names);
  return near.empty() ? "; check its name, or add it first" : near;
}

}  // namespace

Result<> Edit::expect_kind(NodeId id, NodeKind kind) const {
  const Node& found = node(id);
  if (found.kind() == kind) return {};
  return fail("{} is of kind {}; name a node of kind {}", in_quotes(found.name),
              name_of(found.kind()), name_of(kind));
}

void Edit::note_new_nodes() {
  // Ids only rise, so the new nodes are known by theirs. They are nearly always at the end.
  std::uint32_t unseen = document.next_id - std::min(first_unseen_id_, document.next_id);
  for (std::size_t at = document.nodes.size(); at-- > 0 && unseen > 0;) {
    if (std::to_underlying(document.nodes[at].id) < first_unseen_id_) continue;
    last_seen_[document.nodes[at].name] = at;
    --unseen;
  }
  first_unseen_id_ = document.next_id;
}

Node* Edit::find(std::string_view name) {
  note_new_nodes();
  const auto seen = last_seen_.find(std::string(name));
  if (seen == last_seen_.end()) return nullptr;
  std::vector<Node>& nodes = document.nodes;
  if (seen->second < nodes.size() && nodes[seen->second].name == name) return &nodes[seen->second];
  Node* found = document.find(name);
  if (found) seen->second = found - nodes.data();
  return found;
}

Result<NodeId> Edit::node_named(std::string_view name) {
  if (const Node* found = find(name)) return found->id;
  return fail("there is no node {}{}", in_quotes(name), name_advice(name, document.nodes));
}

Result<Clip*> Edit::clip_named(std::string_view name) const {
  if (Clip* clip = document.find_clip(name)) return clip;
  return fail("there is no clip {}{}", in_quotes(name), name_advice(name, document.clips));
}

Result<Clip*> Edit::clip_or_new(const std::string& name) const {
  if (name.empty()) return fail("a clip's name cannot be empty; give it one");
  Clip* clip = document.find_clip(name);
  return clip ? clip : &document.clips.emplace_back(Clip{.name = name});
}

Result<std::pair<NodeId, std::string_view>> Edit::split_path(std::string_view path) {
  const std::size_t first = path.find('.');
  if (first == std::string_view::npos) {
    return fail("{} is not a property; write NODE.PROPERTY, as in body.rotate", in_quotes(path));
  }
  // What follows a node's name is short, which bounds the search in a path that is all dots.
  constexpr int kMostParts = 16;
  const std::size_t last = path.rfind('.');
  std::size_t dot = last;
  for (int part = 0; part < kMostParts && dot > first; ++part, dot = path.rfind('.', dot - 1)) {
    if (const Node* found = find(path.substr(0, dot))) {
      return std::pair{found->id, path.substr(dot + 1)};
    }
  }
  const bool ends_in_property = property_named(path.substr(last + 1)).has_value();
  dot = ends_in_property && !find(path.substr(0, first)) ? last : first;
  RW_ASSIGN(const NodeId id, node_named(path.substr(0, dot)));
  return std::pair{id, path.substr(dot + 1)};
}

Result<Channel> Edit::channel_named(std::string_view name) {
  RW_ASSIGN(const auto parts, split_path(name));
  const Node& owner = node(parts.first);
  if (const auto channel = channel_of(owner, parts.second)) return *channel;
  return no_such_property(owner, parts.second);
}

Result<> Edit::check_new_name(std::string_view name) {
  if (name.empty()) return fail("a node's name cannot be empty; give it one");
  if (find(name)) return fail("there is already a node {}; choose another name", in_quotes(name));
  return {};
}

Result<NodeId> Edit::add(Node added) {
  RW_TRY(check_new_name(added.name));
  RW_TRY(host.limits.check(&Limits::nodes, document.nodes.size() + 1));
  return document.add(std::move(added));
}

Result<> Edit::set_name(NodeId id, const std::string& name) {
  if (node(id).name == name) return {};
  RW_TRY(check_new_name(name));
  node(id).name = name;
  last_seen_[name] = &node(id) - document.nodes.data();
  return {};
}

Result<> Edit::read(const Json& json, const Shape& shape, void* record, std::string_view path) {
  const JsonSource names{.node = [this](std::string_view name) { return node_named(name); }};
  RW_TRY(decode(json, shape, record, names, path));
  Result<> outcome;
  for_each_reference(shape, record, [&](NodeId id, const Member& holder) {
    if (id != NodeId::none || (holder.shape->form == Form::node && !holder.is_required)) return;
    outcome = fail("{}: expected a node name, found null", holder.name);
  });
  return outcome;
}

std::optional<Channel> channel_of(const Node& node, std::string_view property) {
  const std::size_t open = property.ends_with(']') ? property.find('[') : std::string_view::npos;
  const std::optional<Property> which = property_named(property.substr(0, open));
  std::optional<std::uint32_t> index = 0;
  if (open != std::string_view::npos) {
    if (which != Property::morph) return std::nullopt;
    index = morph_index(node, property.substr(open + 1, property.size() - open - 2));
  }
  if (!which || !index || !node.has(*which, *index)) return std::nullopt;
  return Channel{node.id, *which, *index};
}

std::unexpected<Error> no_such_property(const Node& node, std::string_view path,
                                        std::span<const Member> settings) {
  std::vector<std::string> known;
  for (const PropertyInfo& info : all_properties()) {
    if (node.has(info.property)) known.emplace_back(info.name());
  }
  for (const Member& member : settings) known.emplace_back(member.name);
  const std::string near = suggestion(path, known);
  return fail("{} has no property {}{}", in_quotes(node.name), in_quotes(path),
              near.empty() ? "; it has " + join(known, ", ") : near);
}

}  // namespace rigwright
