#include "program.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "base/files.hpp"
#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/rig/disk.hpp"
#include "pipeline/scenes.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

struct Stream {
  int reader = -1;
  int writer = -1;
};

Stream open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  return {ends[0], ends[1]};
}

Stream open_terminal() {
  const int screen = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  if (screen < 0 || grantpt(screen) != 0 || unlockpt(screen) != 0) {
    throw std::runtime_error("no terminal");
  }
  return {screen, open(ptsname(screen), O_WRONLY | O_NOCTTY | O_CLOEXEC)};
}

std::string read_some(int reader) {
  std::array<char, 4096> block{};
  const ssize_t count = read(reader, block.data(), block.size());
  return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::string read_to_end(int reader) {
  std::string all;
  for (std::string some = read_some(reader); !some.empty(); some = read_some(reader)) all += some;
  close(reader);
  return all;
}

void restrict_to(int resource, rlim_t most) {
  const rlimit limit{most, most};
  if (most != RLIM_INFINITY) setrlimit(resource, &limit);
}

}  // namespace

Outcome Program::run(Words words, const Conditions& conditions) const {
  words.insert(words.begin(), program);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const Stream in = open_pipe(), out = open_pipe();
  const Stream err = conditions.interrupted_on_terminal ? open_terminal() : open_pipe();
  EXPECT_EQ(write(in.writer, conditions.input.data(), conditions.input.size()),
            std::ssize(conditions.input));
  if (conditions.closed_output) close(out.reader);

  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("no process");
  if (child == 0) {
    dup2(in.reader, STDIN_FILENO);
    dup2(out.writer, STDOUT_FILENO);
    dup2(err.writer, STDERR_FILENO);
    std::signal(SIGINT, SIG_DFL);
    // Permissions then bind the superuser too. Anyone else has no such power to give up.
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    setenv("TERM", "xterm", 1);
    for (const auto& [name, value] : conditions.environment) setenv(name.c_str(), value.c_str(), 1);
    restrict_to(RLIMIT_FSIZE, conditions.file_size);
    restrict_to(RLIMIT_AS, conditions.memory);
    if (chdir(folder.path().c_str()) == 0) execv(arguments[0], arguments.data());
    _exit(127);
  }
  for (const int end : {in.reader, in.writer, out.writer, err.writer}) close(end);

  Outcome outcome;
  if (conditions.interrupted_on_terminal) {
    outcome.err = read_some(err.reader);
    kill(child, SIGINT);
  }
  if (conditions.visit) {
    conditions.visit(read_some(out.reader));
    kill(child, SIGTERM);
  }
  if (!conditions.closed_output) outcome.out = read_to_end(out.reader);
  outcome.err += read_to_end(err.reader);
  int status = 0;
  waitpid(child, &status, 0);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return outcome;
}

std::string Program::output_of(const Words& words, const Conditions& conditions) const {
  const Outcome outcome = run(words, conditions);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return outcome.out;
}

void Program::expect_refusal(const Words& words, int status, const std::string& phrase,
                             const Conditions& conditions) const {
  SCOPED_TRACE(join(words, " "));
  const Files before = files();
  const Outcome outcome = run(words, conditions);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr(phrase));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  EXPECT_TRUE(files() == before) << join(folder.listing(), " ");
}

void Program::put(const std::string& name, ByteView bytes) const {
  write_file(folder / name, bytes);
}

Bytes Program::contents(const std::string& name) const { return must(read_file(folder / name)); }

Files Program::files() const {
  Files all;
  for (const std::string& name : folder.listing()) {
    all[name] = is_regular_file(folder / name) ? std::optional(contents(name)) : std::nullopt;
  }
  return all;
}

void Program::SetUp() {
  put("figure.png", must(encode_png(small_figure())));
  must(save_rig(sliding_square(), folder / "square.rig"));
}

}  // namespace rigwright
