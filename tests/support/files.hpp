#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace rigwright {

/// A path in the checkout.
std::filesystem::path source_path(const std::filesystem::path& relative);

/// A path in the collection of public test files, which is not part of the repository. It is
/// `$RIGWRIGHT_DATA`, or else `../shared/data` beside the checkout.
std::filesystem::path data_path(const std::filesystem::path& relative);

/// Writes a file, and any folders that it needs. A failure ends the test.
void write_file(const std::filesystem::path& path, ByteView bytes);

/// An empty folder that is removed, with all in it, when this is.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  /// The relative paths of all the files and folders in it, sorted.
  [[nodiscard]] std::vector<std::string> listing() const;

 private:
  std::filesystem::path path_;
};

}  // namespace rigwright

#define SKIP_WITHOUT_DATA() \
  if (!std::filesystem::exists(data_path(""))) GTEST_SKIP() << "no test data at " << data_path("")
