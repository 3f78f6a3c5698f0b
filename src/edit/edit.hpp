#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/files.hpp"
#include "base/image.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "document/document.hpp"
#include "formats/gltf/meshopt_stream.hpp"
#include "formats/json/codec.hpp"

namespace rigwright {

class Registry;

/// All of Rigwright's commands.
[[nodiscard]] const Registry& command_registry();

/// What commands need from the program around them.
struct EditHost {
  /// The files that a script names.
  SideFiles files;
  /// For commands that add, read or repaint art. Without it, those commands fail.
  std::function<Result<Image>(ByteView)> decode_image;
  Limits limits;
  int threads = 0;
  /// For motions in packed glTF files.
  MeshoptDecoder decode_meshopt;
  /// A host that offers fewer commands links less.
  const Registry& (*commands)() = command_registry;
};

/// What a command works on. A command changes `document` as it likes and may fail half way: the
/// script that runs it sees to undo, to validation, and to putting things back.
class Edit {
 public:
  Edit(Document& edited, const EditHost& its_host) : document(edited), host(its_host) {}

  Document& document;
  const EditHost& host;

  /// A node that exists, as each `NodeId` among a command's arguments does unless it is `none`.
  [[nodiscard]] Node& node(NodeId id) const { return *document.find(id); }

  /// That node's role, or a failure that says what kind it is and should be.
  template <class T>
  [[nodiscard]] Result<T*> role(NodeId id) const {
    RW_TRY(expect_kind(id, static_cast<NodeKind>(Role(T{}).index())));
    return node(id).as<T>();
  }
  [[nodiscard]] Result<> expect_kind(NodeId id, NodeKind kind) const;

  /// The failures suggest a near name.
  [[nodiscard]] Result<NodeId> node_named(std::string_view name);
  [[nodiscard]] Result<Clip*> clip_named(std::string_view name) const;

  /// The clip of that name, which is made if need be.
  [[nodiscard]] Result<Clip*> clip_or_new(const std::string& name) const;

  /// A channel as users write it, such as `body.rotate`.
  [[nodiscard]] Result<Channel> channel_named(std::string_view name);

  /// Splits `sheet.soft.damping` after the longest start that names a node, as names may have dots.
  [[nodiscard]] Result<std::pair<NodeId, std::string_view>> split_path(std::string_view path);

  /// Null if there is none. Unlike `Document::find`, it takes constant time as a rule.
  [[nodiscard]] Node* find(std::string_view name);

  /// Appends a node. It fails if the name is empty or taken, or past the limit on nodes. References
  /// to other nodes do not outlast it.
  [[nodiscard]] Result<NodeId> add(Node added);

  /// Changes the name alone. Names are changed through this, which keeps `find` true.
  [[nodiscard]] Result<> set_name(NodeId id, const std::string& name);

  /// Brings `find` up to date. A script calls it between lines, as undo hands ids back.
  void note_new_nodes();

  /// As `decode`, for a record that may name nodes. Each then exists: only a lone field that is not
  /// required may be `none`.
  [[nodiscard]] Result<> read(const Json& json, const Shape& shape, void* record,
                              std::string_view path = {});

 private:
  [[nodiscard]] Result<> check_new_name(std::string_view name);

  /// Every name in use, with where its node was last seen; stale entries do no harm.
  std::unordered_map<std::string, std::size_t> last_seen_;
  std::uint32_t first_unseen_id_ = 0;
};

/// The channel that `rotate` or `morph[2]` or `morph[smile]` names, if the node has it.
[[nodiscard]] std::optional<Channel> channel_of(const Node& node, std::string_view property);

/// The failure for a `path` that names none of a node's properties, nor of its `settings`.
[[nodiscard]] std::unexpected<Error> no_such_property(const Node& node, std::string_view path,
                                                      std::span<const Member> settings = {});

}  // namespace rigwright
