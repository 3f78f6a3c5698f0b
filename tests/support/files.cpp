#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "base/output_batch.hpp"
#include "support/expect.hpp"

namespace rigwright {

std::filesystem::path source_path(const std::filesystem::path& relative) {
  return RIGWRIGHT_SOURCE_DIR / relative;
}

std::filesystem::path data_path(const std::filesystem::path& relative) {
  const char* chosen = std::getenv("RIGWRIGHT_DATA");
  return (chosen ? chosen : source_path("../shared/data")) / relative;
}

void write_file(const std::filesystem::path& path, ByteView bytes) {
  OutputBatch batch;
  must(batch.add(path, bytes));
  must(batch.commit());
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "rigwright-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::vector<std::string> ScratchFolder::listing() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
    names.push_back(entry.path().lexically_relative(path_));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace rigwright
