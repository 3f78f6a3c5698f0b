#include "base/second_process.hpp"

#include <fcntl.h>
#include <sys/wait.h>

#include <array>
#include <memory>
#include <tuple>

namespace rigwright {
namespace {

constexpr std::string_view kCommitted = "\n";

/// Nothing may unwind from here, or the copy would carry on as the program.
[[noreturn]] void commit_and_exit(OutputBatch& batch, const std::function<Result<>()>& commit,
                                  const Descriptor& parent) noexcept {
  const auto reply = [&](std::string_view words) {
    std::destroy_at(&batch);
    std::ignore = ::write(parent.number(), words.data(), words.size());
  };
  // A kill is often sent to a whole process group.
  ::setpgid(0, 0);
  try {
    const Result<> outcome = commit();
    reply(outcome ? kCommitted : outcome.error().message);
  } catch (...) {
    reply("out of memory while saving; free some, and run the command again");
  }
  ::_exit(0);
}

}  // namespace

Result<> outliving_a_kill(OutputBatch& batch, const std::function<Result<>()>& commit) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return commit();
  const Descriptor reading(ends[0]);
  Descriptor writing(ends[1]);
  const pid_t child = ::fork();
  if (child < 0) return commit();
  if (child == 0) commit_and_exit(batch, commit, writing);
  writing = Descriptor();
  std::string reply;
  std::array<char, 256> block{};
  for (ssize_t got = 0; (got = ::read(reading.number(), block.data(), block.size())) > 0;) {
    reply.append(block.data(), got);
  }
  ::waitpid(child, nullptr, 0);
  if (reply == kCommitted) return {};
  return fail("{}", reply.empty() ? "writing was stopped part-way; run the command again" : reply);
}

}  // namespace rigwright
