#include "formats/rig/rig.hpp"

#include <unordered_set>

#include "base/encoding.hpp"
#include "formats/json/codec.hpp"
#include "formats/json/json.hpp"
#include "formats/json/repeats.hpp"
#include "formats/rig/asset.hpp"
#include "formats/rig/migrate.hpp"
#include "formats/rig/stored.hpp"

namespace rigwright {
namespace {

/// Raising `kRigVersion` takes one more step here.
constexpr std::array<Migration, kRigVersion - 1> kMigrations{};

/// Leaves room for every node that can be added after it.
constexpr std::uint32_t kHighestId = 1U << 31;

std::uint32_t id_in(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  const bool usable = found != object.end() && found->is_number_unsigned() &&
                      found->get<std::uint64_t>() <= kHighestId;
  return usable ? found->get<std::uint32_t>() : 0;
}

/// The ids of a file's nodes, read ahead of the rest because anything may name a later node.
struct NodeIds {
  std::vector<std::uint32_t> by_position;
  std::unordered_map<std::string_view, NodeId> by_name;
  std::uint32_t next = 1;

  [[nodiscard]] Result<NodeId> named(std::string_view name) const {
    if (const auto found = by_name.find(name); found != by_name.end()) return found->second;
    std::vector<std::string> names;
    names.reserve(by_name.size());
    for (const auto& entry : by_name) names.emplace_back(entry.first);
    std::ranges::sort(names);
    return fail("there is no node {}{}", in_quotes(name), suggestion(name, names));
  }
};

Result<NodeIds> read_node_ids(const Json& rig, const Limits& limits) {
  NodeIds ids{.next = std::max(id_in(rig, "next_id"), 1U)};
  const auto nodes = rig.find("nodes");
  if (nodes == rig.end() || !nodes->is_array()) return ids;
  RW_TRY(limits.check(&Limits::nodes, nodes->size()));
  for (const Json& node : *nodes) ids.next = std::max(ids.next, id_in(node, "id") + 1);
  // Merging two people's edits repeats ids. Nothing in the file refers to them, so that is mended.
  std::unordered_set<std::uint32_t> taken{0};
  for (const Json& node : *nodes) {
    const std::uint32_t id =
        taken.insert(id_in(node, "id")).second ? id_in(node, "id") : ids.next++;
    ids.by_position.push_back(id);
    const auto name = node.find("name");
    if (name == node.end() || !name->is_string()) continue;
    if (!ids.by_name.emplace(name->get_ref<const std::string&>(), NodeId{id}).second) {
      return fail("two nodes are named {}; rename one",
                  in_quotes(name->get_ref<const std::string&>()));
    }
  }
  return ids;
}

Result<Bytes> checked_asset(std::string_view name, const SideFiles& assets) {
  if (!is_asset_name(name)) {
    return fail(
        "{} is not an asset's name, which is a hash of its content; bring files in with "
        "the add and picture commands",
        in_quotes(name));
  }
  if (!assets) return fail("asset {} is missing; open the rig as a .rigz, which holds it", name);
  RW_ASSIGN(Bytes bytes, assets(name));
  if (asset_name(bytes) != name) {
    return fail(
        "asset {} has been changed or damaged; restore it, and use the picture command to "
        "replace art",
        name);
  }
  return bytes;
}

Result<Document> read_document(Json& json, const SideFiles& assets, const Limits& limits) {
  RW_TRY(migrate(json, kMigrations));
  // Text editors find the schema by this key.
  json.erase("$schema");
  RW_ASSIGN(const NodeIds ids, read_node_ids(json, limits));
  std::uint64_t unpacked = 0;
  const JsonSource source{.node = [&](std::string_view name) { return ids.named(name); },
                          .asset = [&](std::string_view name) -> Result<Bytes> {
                            RW_ASSIGN(Bytes bytes, checked_asset(name, assets));
                            RW_TRY(limits.check(&Limits::bytes, unpacked += bytes.size()));
                            return bytes;
                          }};
  StoredRig stored;
  RW_TRY(decode(json, stored, source));
  for (std::size_t i = 0; i < stored.nodes.size(); ++i) stored.nodes[i].number = ids.by_position[i];
  stored.next_id = ids.next;
  return from_stored(std::move(stored), limits);
}

}  // namespace

Result<> migrate(Json& rig, std::span<const Migration> steps) {
  const auto found = rig.find("rigwright");
  if (found == rig.end() || !found->is_number() || found->get<double>() < 1) {
    return fail("not a rig: it lacks a version, such as \"rigwright\": 1");
  }
  const double version = found->get<double>();
  const std::size_t newest = steps.size() + 1;
  if (version > static_cast<double>(newest)) {
    return fail(
        "this rig is version {}, and this Rigwright reads up to version {}; update Rigwright",
        version, newest);
  }
  for (auto from = static_cast<std::size_t>(version); from < newest; ++from) {
    RW_TRY(within(text("updating it from version {}", from), steps[from - 1](rig)));
    rig["rigwright"] = from + 1;
  }
  return {};
}

Result<RigFiles> write_rig(const Document& document) {
  RigFiles files;
  const NodeIndex index(document);
  const JsonSink sink{.node = [&](NodeId id) -> Result<std::string> {
                        if (const auto at = index.find(id)) return document.nodes[*at].name;
                        return fail("node {} does not exist", std::to_underlying(id));
                      },
                      .asset =
                          [&](Bytes bytes) {
                            std::string name = asset_name(bytes);
                            files.assets.try_emplace(name, std::move(bytes));
                            return name;
                          }};
  for (std::uint32_t i = 0; i < document.nodes.size(); ++i) {
    if (index.find(document.nodes[i].name) != i) {
      return fail("two nodes are named {}; rename one", in_quotes(document.nodes[i].name));
    }
  }
  const StoredRig stored = to_stored(document);
  RW_ASSIGN(const Json json, encode(shape_of<StoredRig>(), &stored, sink));
  files.json = print_json(json) + '\n';
  return files;
}

Result<Document> read_rig(ByteView bytes, std::string_view name, const SideFiles& assets,
                          const Limits& limits) {
  const std::string source = decode_text(bytes);
  RW_ASSIGN(Json json, parse_json(source, name, 1, limits));
  RW_TRY(refuse_repeated_keys(source, name));
  return within(name, read_document(json, assets, limits));
}

bool is_rig(ByteView bytes) {
  const std::string start = decode_text(bytes.first(std::min<std::size_t>(bytes.size(), 4096)));
  const std::size_t brace = start.find_first_not_of(" \t\n");
  if (brace == std::string::npos || start[brace] != '{') return false;
  // A tool that sorts keys may have moved the version, and a glTF's extras may have such a key.
  const std::string whole = decode_text(bytes);
  int depth = 0;
  for (std::size_t at = brace; at < whole.size(); ++at) {
    depth += whole[at] == '{' ? 1 : whole[at] == '}' ? -1 : 0;
    if (whole[at] != '"') continue;
    if (depth == 1 && std::string_view(whole).substr(at).starts_with("\"rigwright\"")) return true;
    for (++at; at < whole.size() && whole[at] != '"';) at += whole[at] == '\\' ? 2 : 1;
  }
  return false;
}

std::string rig_schema() {
  Json schema;
  schema["$schema"] = "https://json-schema.org/draft/2020-12/schema";
  schema["title"] = text("Rigwright rig, version {}", kRigVersion);
  schema.update(schema_of(shape_of<StoredRig>()));
  schema["properties"]["rigwright"]["maximum"] = kRigVersion;
  schema["properties"]["$schema"]["type"] = "string";
  return print_json(schema) + '\n';
}

}  // namespace rigwright
