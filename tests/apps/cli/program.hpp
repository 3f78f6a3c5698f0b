#pragma once

#include <sys/resource.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {

/// The conditions that the program runs under.
struct Conditions {
  std::string input;
  rlim_t file_size = RLIM_INFINITY;
  rlim_t memory = RLIM_INFINITY;
  bool closed_output = false;
  /// Standard error is a terminal, and Ctrl-C comes as soon as anything is shown on it.
  bool interrupted_on_terminal = false;
  std::map<std::string, std::string> environment;
  /// For a server: called with the first line that it prints. It is then sent SIGTERM.
  std::function<void(const std::string&)> visit;
};

/// Contents by path. A folder has none.
using Files = std::map<std::string, std::optional<Bytes>>;

struct Outcome {
  /// The exit status, or minus the signal that ended it.
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the built program in a folder of its own.
class Program : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  Outcome run(Words words, const Conditions& conditions = {}) const;

  /// What a run that must succeed prints.
  std::string output_of(const Words& words, const Conditions& conditions = {}) const;

  /// Expects `status`, one line that holds `phrase`, and no change to any file.
  void expect_refusal(const Words& words, int status, const std::string& phrase,
                      const Conditions& conditions = {}) const;

  void put(const std::string& name, ByteView bytes) const;
  [[nodiscard]] Bytes contents(const std::string& name) const;
  [[nodiscard]] Files files() const;

  /// Writes `figure.png`, and `square.rig`, whose clip `slide` lasts a second.
  void SetUp() override;

  ScratchFolder folder;
  std::filesystem::path program = RIGWRIGHT_PROGRAM;
};

}  // namespace rigwright
