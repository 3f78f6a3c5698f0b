#include <CLI/CLI.hpp>
#include <cmath>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

#include "apps/cli/completion.hpp"
#include "apps/cli/console.hpp"
#include "apps/cli/request.hpp"
#include "apps/cli/signals.hpp"
#include "base/number.hpp"

namespace rigwright::cli {
namespace {

/// The grammar of the command line. It fills a Request, whose values `run` then checks.
class Parser {
 public:
  Parser() {
    auto layout = app_.get_formatter();
    layout->column_width(26);
    layout->right_column_width(70);
    layout->long_option_alignment_ratio(0.25F);
    layout->enable_footer_formatting(false);
    layout->label("SUBCOMMAND", "COMMAND");
    app_.set_help_flag("-h,--help", "Show this help");
    app_.set_version_flag("--version", "rigwright " RIGWRIGHT_VERSION, "Show the version");
    app_.require_subcommand(1);
    app_.footer(examples({"animate creature.png", "render Fox.glb --clip Run -o run.gif",
                          "animate --help"}) +
                "\n\nExit status: 0 done; 1 bad input, a limit passed or a failed write; "
                "2 wrong usage.");
    add_playing_commands();
    add_export_command();
    add_document_commands();
    add_studio_command();
    add_bench_command();
    add_completion_command();
  }

  /// Gives the exit status.
  int parse_and_run(int count, char** arguments) {
    try {
      app_.parse(last_first({arguments + 1, arguments + count}));
    } catch (const CLI::Success& help) {
      std::ostringstream words;
      app_.exit(help, words);
      return show(words.str());
    } catch (const CLI::ParseError& error) {
      if (count < 2) {
        std::fputs(app_.help().c_str(), stderr);
      } else {
        print_message(explain(error, {arguments + 1, arguments + count}));
      }
      return kWrongUsage;
    }
    if (shell_.empty()) return run(request_);
    return show(completion_script(shell_, completions()));
  }

 private:
  static int show(std::string_view words) {
    const Result<> shown = print(words);
    if (!shown) print_message(shown.error().message);
    return shown ? kDone : kFailed;
  }

  /// CLI11 would read a file or a clip named `[a,b]` as a list. Its escape doubles each character.
  static std::string keep_brackets(std::string_view word) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    if (!word.substr(value).starts_with('[') || !word.ends_with(']')) return std::string(word);
    std::string escaped(word.substr(0, value));
    for (const char each : word.substr(value)) escaped.append(2, each);
    return escaped;
  }

  /// The words as CLI11 takes them. It would give `--output=` the next word for a value.
  static std::vector<std::string> last_first(const std::vector<std::string>& words) {
    std::vector<std::string> parted;
    bool has_options = true;
    for (const std::string& word : words) {
      has_options = has_options && word != "--";
      if (has_options && word.starts_with("--") && word.find('=') == word.size() - 1) {
        parted.insert(parted.end(), {word.substr(0, word.size() - 1), ""});
      } else {
        parted.push_back(keep_brackets(word));
      }
    }
    return {parted.rbegin(), parted.rend()};
  }

  /// Spells a number plainly for CLI11, which would read 0,5 as 5 and 010 as 8.
  static std::string respell_number(std::string& word) {
    const std::optional<double> number = parse_number(word);
    if (!number) return text("{} is not a number", in_quotes(word));
    if (const std::size_t comma = word.find(',');
        comma != word.npos && comma + 4 == word.size() && std::abs(*number) >= 1) {
      return text("{0} may mean {1}{2} or {1}.{2}; write one of those", in_quotes(word),
                  word.substr(0, comma), word.substr(comma + 1));
    }
    const bool is_whole = *number == std::trunc(*number);
    word = is_whole ? text("{:.0f}", *number) : text("{}", *number);
    return {};
  }

  /// An unset shell variable must not pass for an option left out: `edit` would work in place.
  static std::string refuse_empty(const std::string& word) {
    return word.empty() ? "its value is empty" : "";
  }

  static std::string examples(const std::vector<std::string>& lines) {
    return "EXAMPLES:\n  rigwright " + join(lines, "\n  rigwright ");
  }

  std::string explain(const CLI::ParseError& error, const std::vector<std::string>& words) {
    if (app_.get_subcommands().empty()) {
      const std::string near = suggestion(words[0], names_);
      return text("{} is not a command{}", in_quotes(words[0]),
                  near.empty() ? "; use one of " + join(names_, ", ") : near);
    }
    const CLI::App& command = *app_.get_subcommands().front();
    // A mistyped option is the likelier cause of whatever else seems to be missing.
    std::vector<std::string> left = command.remaining();
    std::erase(left, "--");
    const std::string see_help = text("; see `rigwright {} --help`", command.get_name());
    if (left.empty()) return error.what() + see_help;
    const auto typed = std::ranges::find(words, left.front(), keep_brackets);
    const std::string& spare = typed == words.end() ? left.front() : *typed;
    if (!spare.starts_with('-')) {
      return text("{} has no use for {}{}", command.get_name(), in_quotes(spare), see_help);
    }
    std::vector<std::string> options;
    for (const CLI::Option* option : command.get_options()) options.push_back(option->get_name());
    const std::string near = suggestion(spare, options);
    return text("{} has no option {}{}", command.get_name(), in_quotes(spare),
                near.empty() ? see_help : near);
  }

  CLI::App& add_command(Command which, const std::string& name, const std::string& about,
                        const std::vector<std::string>& uses) {
    names_.push_back(name);
    return *app_.add_subcommand(name, about)
                ->group("COMMANDS")
                ->footer(examples(uses))
                ->callback([this, which] { request_.command = which; });
  }

  template <class T>
  static CLI::Option& add(CLI::App& command, const std::string& name, const std::string& value,
                          T& target, const std::string& help) {
    CLI::Option& option = *command.add_option(name, target, help)->allow_extra_args(false);
    if constexpr (std::is_convertible_v<T, std::optional<double>>) {
      option.transform(CLI::Validator(respell_number, ""));
    } else if (option.nonpositional()) {
      option.check(CLI::Validator(refuse_empty, ""));
    }
    return *option.type_name(value)->option_text(value.empty() ? " " : value);
  }

  void add_input(CLI::App& command) {
    add(command, "INPUT", "", request_.input,
        "A picture (PNG, JPEG), layers (PSD, ORA, a folder of PNGs), a model (glTF, GLB, OBJ), "
        "a BVH, or a .rig or .rigz")
        .required();
  }

  CLI::Option& add_output(CLI::App& command, const std::string& value, const std::string& help) {
    return add(command, "-o,--output", value, request_.output, help);
  }

  void add_resources(CLI::App& command) {
    add(command, "--threads", "N", request_.threads, "Threads to use (default: one for each core)");
    add_limits(command);
  }

  void add_limits(CLI::App& command) {
    std::vector<std::string> defaults;
    for_each_field<Limits>([&](const auto& each) {
      defaults.push_back(text("{}={}", each.name, Limits{}.*each.member));
    });
    add(command, "--limit", "NAME=N", request_.limits,
        "Change a limit on size (defaults: " + join(defaults, ", ") + ")")
        .delimiter(',');
  }

  void add_creature(CLI::App& command) {
    add(command, "--plan", "PLAN", request_.plan,
        "What art shows, if the guess is wrong: biped, quadruped, bird, fish, serpent, radial, "
        "plant or other");
    add(command, "--facing", "SIDE", request_.facing, "Which way art looks: left, right or front");
  }

  void add_simulation(CLI::App& command) {
    add(command, "--skinning", "lbs|dqs", request_.skinning,
        "Linear blend or dual quaternions, for every mesh");
    command.add_flag("--no-physics", request_.no_physics, "Turn soft meshes and springs off");
  }

  void add_motion(CLI::App& command) {
    add(command, "--motion", "FILE", request_.motion,
        "Play a humanoid's motion from a BVH, glTF or rig; --clip then picks that file's clip");
    add(command, "--view", "SIDE", request_.view,
        "How a 2D character shows --motion: auto, front, left or right");
    add(command, "--map", "FILE", request_.map,
        "A JSON list of joints, if --motion finds them wrongly");
    command.add_flag("--in-place", request_.in_place, "Take the travel out of --motion");
  }

  void add_baking(CLI::App& command) {
    add(command, "--tolerance", "P%", request_.tolerance,
        "How far a GLB's skin may stray, as a share of the diagonal (default: 0.5%)");
    add(command, "--pixels-per-unit", "N", request_.pixels_per_unit,
        "The scale of 2D art in a GLB or BVH (default: 100)");
  }

  void add_frames(CLI::App& command) {
    add(command, "--frames", "A:B", request_.frames, "Only frames A to before B, counted from 0");
  }

  void add_playback(CLI::App& command) {
    add_creature(command);
    add(command, "--clip", "NAME", request_.clip, "The clip to play, by name or index");
    add_motion(command);
    add(command, "--time", "S", request_.time, "One moment, in seconds, held at the clip's ends");
    add(command, "--fps", "N", request_.fps, "Frames a second");
    add(command, "--seconds", "S", request_.seconds, "How long to play (default: the whole clip)");
    add_frames(command);
    add_simulation(command);
    add(command, "--backend", "cpu|gpu", request_.backend, "Where the work is done (default: cpu)");
    add_resources(command);
  }

  void add_look(CLI::App& command) {
    add(command, "--size", "WxH", request_.size, "In pixels: 640x480, or one side as 640 or x480");
    add(command, "--background", "COLOUR", request_.background,
        "white, black, grey or hex such as 87ceeb (default: transparent)");
    add(command, "--overlay", "LIST", request_.overlays, "Show the rig: any of mesh,bones,weights")
        .delimiter(',');
  }

  void add_playing_commands() {
    CLI::App& animate = add_command(
        Command::animate, "animate", "Rig a character and play it: writes NAME.gif, .rig and .glb",
        {"animate creature.png", "animate creature.png -o out --size 400 --background white",
         "animate art/*.png -o out", "animate Fox.glb --clip Walk"});
    add(animate, "INPUT", "", request_.inputs, "Pictures, layered art, models, motions or rigs")
        .allow_extra_args()
        ->required();
    add_output(animate, "FOLDER", "Where to write (default: the current folder)");
    add_look(animate);
    add_playback(animate);
    add_baking(animate);

    CLI::App& render = add_command(Command::render, "render", "Draw a still or a movie",
                                   {"render hero.rig -o rig.png --overlay mesh,bones",
                                    "render hero.rig --clip idle --time 0.5 -o still.png",
                                    "render walk.bvh --fps 20 --seconds 4 -o walk.gif",
                                    "render hero.rig --clip run --frames 0:12 -o 'run/###.png'"});
    add_input(render);
    add_output(
        render, "OUT",
        "A .png for a still; NAME_###.png for numbered frames; a .gif, .apng, .webp, .mp4 or .webm")
        .required();
    add_look(render);
    add_playback(render);

    CLI::App& pose =
        add_command(Command::pose, "pose", "Print transforms and vertices as JSON, a line a frame",
                    {"pose hero.rig", "pose Fox.glb --clip Run --fps 30 > run.jsonl"});
    add_input(pose);
    add_playback(pose);
  }

  void add_export_command() {
    CLI::App& command = add_command(
        Command::export_, "export", "Bake for other engines: glTF, a sprite sheet or BVH",
        {"export hero.rig -o hero.glb", "export hero.rig -o hero.json --size 256",
         "export hero.rig -o hero.tres --clip idle --clip walk",
         "export Fox.glb --clip Run -o run.bvh"});
    add_input(command);
    add_output(command, "OUT",
               "A .glb; a sheet as .json, .png or Godot's .tres; a .bvh; or a movie, as for render")
        .required();
    add(command, "--clip", "NAME", request_.clips,
        "Only this clip, by name or index; may be repeated");
    add_creature(command);
    add_motion(command);
    add_baking(command);
    add(command, "--fps", "N", request_.fps, "Frames a second (default: 24 in a sheet)");
    add_frames(command);
    add(command, "--size", "WxH", request_.size, "Of a frame: 256x256, or one side as 256 or x256");
    add(command, "--background", "COLOUR", request_.background,
        "Behind each frame (default: transparent)");
    add(command, "--points", "LIST", request_.points,
        "Nodes to track in a sheet (default: control points, head and hands)")
        .delimiter(',');
    add(command, "--padding", "N", request_.padding,
        "Pixels between a sheet's frames (default: 2)");
    add(command, "--page", "N", request_.page,
        "The longest side of a sheet's picture (default: 4096)");
    command.add_flag("--json", request_.json, "Print what was made as JSON");
    add_simulation(command);
    add_resources(command);
  }

  void add_document_commands() {
    CLI::App& info = add_command(Command::info, "info", "Say what is in a file",
                                 {"info hero.rig", "info Fox.glb --json"});
    add_input(info);
    info.add_flag("--json", request_.json, "Print JSON");
    add_creature(info);
    add_resources(info);

    CLI::App& rig =
        add_command(Command::rig, "rig", "Make a rig from a picture or a model",
                    {"rig creature.png -o creature.rig", "rig hero.psd --keep hero.rig -o hero.rig",
                     "rig hero.rig -o hero.rigz"});
    add_input(rig);
    add_output(rig, "OUT", "A .rig, or a .rigz to hold it all in one file").required();
    CLI::Option& keep =
        add(rig, "--keep", "OLD", request_.keep,
            "A rig of earlier art, whose bones, clips, weights and edits are carried over");
    rig.add_flag("--json", request_.json, "With --keep, print what has changed as JSON")
        ->needs(&keep);
    add_creature(rig);
    keep.excludes("--plan", "--facing");
    add_resources(rig);

    CLI::App& blank = add_command(Command::new_, "new", "Make an empty rig", {"new -o puppet.rig"});
    add_output(blank, "OUT", "A .rig or .rigz").required();

    CLI::App& edit =
        add_command(Command::edit, "edit", "Apply a script of commands to a rig, all or nothing",
                    {"edit puppet.rig wave.jsonl", "edit puppet.rig - -o copy.rig < wave.jsonl"});
    add(edit, "RIG", "", request_.input, "The rig; with -o, any kind of input").required();
    add(edit, "SCRIPT", "", request_.script, "One JSON command a line; - reads standard input")
        .required();
    add_output(edit, "OUT", "A .rig or .rigz (default: RIG itself)");
    add_resources(edit);
  }

  void add_studio_command() {
    CLI::App& studio =
        add_command(Command::studio, "studio", "Open the editor in a browser on this machine",
                    {"studio", "studio hero.rig", "studio --port 8080 --no-open"});
    CLI::Option& opened =
        add(studio, "INPUT", "", request_.input, "What to open; a rig is saved back to");
    add(studio, "--art", "FILE", request_.art,
        "The art to watch (default: the rig's own, beside it)")
        .needs(&opened);
    add(studio, "--port", "N", request_.port,
        "The port on 127.0.0.1 (default: 7447, or another if that is taken)")
        .check(CLI::Range(0, 65535));
    studio.add_flag("--no-open", request_.no_open, "Only print the address");
  }

  void add_bench_command() {
    CLI::App& bench = add_command(
        Command::bench, "bench", "Measure this machine",
        {"bench", "bench skin --simd avx2 --json", "bench --character Fox.glb --clip Run"});
    add(bench, "PREFIX", "", request_.prefix, "Only the rows whose names start with this");
    CLI::Option& character = add(bench, "--character", "INPUT", request_.input,
                                 "Time this character, in place of the built-in work");
    add(bench, "--clip", "NAME", request_.clip, "Its clip, by name or index (default: the first)")
        .needs(&character);
    add_creature(bench);
    add_simulation(bench);
    for (const char* name : {"--plan", "--facing", "--skinning", "--no-physics"})
      bench.get_option(name)->needs(&character);
    add(bench, "--simd", "avx512|avx2|sse4", request_.simd,
        "The instruction set (default: the best that the processor has)")
        .check(CLI::IsMember({"avx512", "avx2", "sse4"}));
    bench.add_flag("--json", request_.json, "Print JSON");
    add_limits(bench);
  }

  void add_completion_command() {
    CLI::App& command = add_command({}, "completion", "Print a script that completes commands",
                                    {"completion bash >> ~/.bashrc"});
    add(command, "SHELL", "", shell_, "bash, zsh or fish")
        .required()
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
  }

  [[nodiscard]] std::vector<Completion> completions() const {
    std::vector<Completion> commands;
    for (const CLI::App* command : app_.get_subcommands({})) {
      Completion& offer = commands.emplace_back(command->get_name(), command->get_description());
      for (const CLI::Option* option : command->get_options()) {
        if (!option->nonpositional()) continue;
        const std::string& value = option->get_option_text();
        Completion& each =
            offer.options.emplace_back(option->get_name(), option->get_description());
        each.takes_value = !value.empty();
        if (!value.contains('|')) continue;
        for (const auto choice : std::views::split(value, '|'))
          each.choices.emplace_back(choice.begin(), choice.end());
      }
    }
    return commands;
  }

  CLI::App app_{"Rigwright turns character art into animated characters.", "rigwright"};
  std::vector<std::string> names_;
  Request request_;
  std::string shell_;
};

}  // namespace
}  // namespace rigwright::cli

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws here only for a mistake in the grammar
int main(int count, char** arguments) {
  rigwright::cli::survive_failed_writes();
  rigwright::cli::tell_of_interrupts();
  return rigwright::cli::Parser().parse_and_run(count, arguments);
}
