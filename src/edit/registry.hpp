#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "edit/edit.hpp"

namespace rigwright {

struct Command {
  std::string_view name;
  std::string_view help;
  /// One line of a script.
  std::string_view example;
  const Shape* arguments;
  Result<> (*run)(const Json& arguments, Edit& edit);
};

/// Describes each command once, for scripts, the editor and the reference page.
///
/// A command is a struct of its arguments, of any types that `shape_of` knows. A `NodeId` is
/// written as a node's name, and one that is `required` is never `none`.
///
///     struct Hide {
///       NodeId node = NodeId::none;
///
///       static constexpr std::string_view kName = "hide";
///       static constexpr std::string_view kHelp = "Hides a node.";
///       static constexpr std::string_view kExample = R"({"do":"hide","node":"hat"})";
///       static constexpr auto fields() {
///         return std::tuple{field("node", &Hide::node, "What to hide.").required()};
///       }
///       Result<> apply(Edit& edit) const;
///     };
class Registry {
 public:
  template <class T>
  void add() {
    add({T::kName, T::kHelp, T::kExample, &shape_of<T>(),
         [](const Json& json, Edit& edit) -> Result<> {
           T command{};
           RW_TRY(edit.read(json, shape_of<T>(), &command));
           return command.apply(edit);
         }});
  }

  /// In the order that they were added.
  [[nodiscard]] std::span<const Command> commands() const { return commands_; }

  [[nodiscard]] Result<const Command*> find(std::string_view name) const;

 private:
  void add(const Command& command);

  std::vector<Command> commands_;
};

}  // namespace rigwright
