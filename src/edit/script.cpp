#include "edit/script.hpp"

#include <algorithm>

#include "compile/compile.hpp"
#include "edit/change.hpp"
#include "edit/registry.hpp"
#include "formats/json/json.hpp"
#include "formats/json/repeats.hpp"

namespace rigwright {
namespace {

enum class LineKind : std::uint8_t { command, undo, redo };

struct ScriptLine {
  std::size_t number = 0;
  LineKind kind = LineKind::command;
  const Command* command = nullptr;
  Json arguments;
  /// Only a command that a later line undoes needs its difference recorded.
  bool is_undone = false;
};

Result<ScriptLine> read_line(Json json, std::size_t number, const Registry& registry) {
  const auto verb = json.find("do");
  if (verb == json.end() || !verb->is_string()) {
    return fail(R"("do" is missing; name a command, as in {{"do":"add",…}})");
  }
  const std::string name = verb->get<std::string>();
  json.erase(verb);
  if (name == "undo" || name == "redo") {
    if (!json.empty()) return fail("{} takes no arguments; repeat the line to go further", name);
    return ScriptLine{number, name == "undo" ? LineKind::undo : LineKind::redo};
  }
  RW_ASSIGN(const Command* command, registry.find(name));
  return ScriptLine{number, LineKind::command, command, std::move(json)};
}

class Script {
 public:
  Script(std::string_view name, const EditHost& host) : name_(name), host_(host) {}

  Result<> read(std::string_view source) {
    for (std::size_t number = 1; !source.empty(); ++number) {
      const std::string_view line = source.substr(0, source.find('\n'));
      source.remove_prefix(std::min(line.size() + 1, source.size()));
      const std::size_t start = line.find_first_not_of(" \t\r");
      if (start == std::string_view::npos || line.substr(start).starts_with("//")) continue;
      if (line[start] != '{' || !line.contains('}')) {
        return fail("{}: expected one command, whole, on each line, with no list around them",
                    place(number));
      }
      RW_ASSIGN(Json json, parse_json(line, name_, number, host_.limits));
      RW_TRY(refuse_repeated_keys(line, name_, number));
      RW_ASSIGN(lines_.emplace_back(),
                within(place(number), read_line(std::move(json), number, host_.commands())));
    }
    return follow_undo();
  }

  Result<Edited> run(const Edited& start) const {
    Document document = start.document;
    RW_TRY(apply_all(document));
    auto rig = recompile(document, start.document, *start.rig, host_.limits);
    if (rig) return Edited{std::move(document), *std::move(rig)};
    return fail("{}: {}", place(line_to_blame(start.document, rig.error())), rig.error().message);
  }

 private:
  [[nodiscard]] std::string place(std::size_t number) const { return text("{}:{}", name_, number); }

  /// Finds which commands are ever undone, and which are in force at the end.
  Result<> follow_undo() {
    std::vector<ScriptLine*> undone;
    for (ScriptLine& line : lines_) {
      if (line.kind == LineKind::command) {
        in_force_.push_back(&line);
        undone.clear();
        continue;
      }
      const bool back = line.kind == LineKind::undo;
      std::vector<ScriptLine*>& from = back ? in_force_ : undone;
      if (from.empty()) {
        return fail("{}: there is nothing to {} in this script; remove the line",
                    place(line.number), back ? "undo" : "redo");
      }
      from.back()->is_undone = true;
      (back ? undone : in_force_).push_back(from.back());
      from.pop_back();
    }
    return {};
  }

  Result<> apply(const ScriptLine& line, Edit& edit) const {
    const Result<> result = line.command->run(line.arguments, edit);
    if (result) return {};
    return fail("{}: {}: {}", place(line.number), line.command->name, result.error().message);
  }

  Result<> apply_all(Document& document) const {
    std::vector<Change> history;
    std::size_t done = 0;
    // Trails `document`, and is brought level only where a difference is wanted.
    Document shadow;
    bool level = false;
    Edit edit(document, host_);
    for (const ScriptLine& line : lines_) {
      edit.note_new_nodes();
      if (line.kind == LineKind::undo) {
        history[--done].undo(document);
        if (level) history[done].undo(shadow);
      } else if (line.kind == LineKind::redo) {
        history[done].redo(document);
        if (level) history[done].redo(shadow);
        ++done;
      } else {
        if (line.is_undone && !level) Change(shadow, document).redo(shadow);
        RW_TRY(apply(line, edit));
        level = line.is_undone;
        if (!level) continue;
        history.erase(history.begin() + static_cast<std::ptrdiff_t>(done++), history.end());
        history.emplace_back(shadow, document).redo(shadow);
      }
    }
    return {};
  }

  /// Bisects for the command that brought in the fault, replaying about one script's worth in all.
  [[nodiscard]] std::size_t line_to_blame(Document sound, const Error& fault) const {
    // The advice after a semicolon can depend on later lines.
    const auto gist = [](const Error& error) {
      return error.message.substr(0, error.message.find(';'));
    };
    std::size_t low = 0;
    for (std::size_t high = in_force_.size(); high - low > 1;) {
      const std::size_t middle = (low + high) / 2;
      Document probe = sound;
      Edit edit(probe, host_);
      for (std::size_t i = low; i < middle; ++i) {
        if (!apply(*in_force_[i], edit)) return in_force_[i]->number;
      }
      if (const auto rig = compile(probe, host_.limits); !rig && gist(rig.error()) == gist(fault)) {
        high = middle;
      } else {
        low = middle;
        sound = std::move(probe);
      }
    }
    return in_force_.empty() ? 1 : in_force_[low]->number;
  }

  std::string_view name_;
  const EditHost& host_;
  std::vector<ScriptLine> lines_;
  std::vector<ScriptLine*> in_force_;
};

}  // namespace

Result<Edited> run_script(const Edited& start, std::string_view script, std::string_view name,
                          const EditHost& host) {
  Script commands(name, host);
  RW_TRY(commands.read(script));
  return commands.run(start);
}

Result<Edited> run_script(const Document& document, std::string_view script, std::string_view name,
                          const EditHost& host) {
  // Commands trust what they are given: a circle of parents, say, would never let them finish.
  RW_ASSIGN(auto rig, within("the rig to edit", compile(document, host.limits)));
  return run_script(Edited{document, std::move(rig)}, script, name, host);
}

}  // namespace rigwright
