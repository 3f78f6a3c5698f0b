#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/descriptor.hpp"

namespace rigwright {
namespace {

namespace fs = std::filesystem;

std::unexpected<Error> cannot_read(const fs::path& path, std::error_code error) {
  return fail("{}: cannot be read: {}", path.string(), lower_case(error.message()));
}

/// `relative`, with each name that is missing replaced by the only one that differs in case alone.
fs::path spelled_as_on_disk(const fs::path& top, const fs::path& relative) {
  fs::path spelled;
  for (const fs::path& name : relative) {
    std::error_code error;
    std::vector<fs::path> alike;
    if (!fs::exists(top / spelled / name, error)) {
      for (fs::directory_iterator each(top / spelled, error), end; !error && each != end;
           each.increment(error)) {
        const fs::path found = each->path().filename();
        if (same_ignoring_case(found.string(), name.string())) alike.push_back(found);
      }
    }
    spelled /= alike.size() == 1 ? alike[0] : name;
  }
  return spelled;
}

}  // namespace

Result<Bytes> read_file(const fs::path& path, const Limits& limits) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) {
    return cannot_read(path, last_error());
  }
  // A pipe does not know its size, so the limit is checked again each time that the buffer grows.
  RW_TRY(within(path.string(), limits.check(&Limits::bytes, status.st_size)));
  Bytes bytes(status.st_size + 1);
  for (std::size_t size = 0;;) {
    if (size == bytes.size()) {
      RW_TRY(within(path.string(), limits.check(&Limits::bytes, size)));
      bytes.resize(size + std::min<std::uint64_t>(size + 4096, limits.bytes - size) + 1);
    }
    const ssize_t got = ::read(file.number(), bytes.data() + size, bytes.size() - size);
    if (got < 0 && errno != EINTR) return cannot_read(path, last_error());
    if (got == 0) {
      bytes.resize(size);
      return bytes;
    }
    size += std::max<ssize_t>(got, 0);
  }
}

SideFiles files_under(const fs::path& folder, const Limits& limits) {
  return [folder, limits](std::string_view relative_path) -> Result<Bytes> {
    std::error_code error;
    const fs::path top = fs::canonical(folder.empty() ? "." : folder, error);
    const fs::path relative = spelled_as_on_disk(top, relative_path);
    const fs::path path = folder / relative;
    const fs::path real = error ? fs::path() : fs::weakly_canonical(top / relative, error);
    if (error) return cannot_read(path, error);
    if (relative.has_root_path() || relative_path.contains('\0') ||
        std::ranges::mismatch(top, real).in1 != top.end()) {
      return fail(
          "{} is outside the file's own folder; move it there, and name it by a relative path",
          in_quotes(relative_path));
    }
    if (!fs::is_regular_file(real, error)) {
      return fail("{} is missing; it belongs at {}", in_quotes(relative_path),
                  in_quotes(path.string()));
    }
    return read_file(path, limits);
  };
}

std::string file_version(const fs::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return text("{} {} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
              status.st_mtim.tv_nsec);
}

}  // namespace rigwright
