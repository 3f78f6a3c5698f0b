#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "base/result.hpp"
#include "server/served_file.hpp"

namespace rigwright {

/// Serves the web pages to a browser on this machine. It listens on 127.0.0.1 alone, and answers
/// only requests that name that host or `localhost`, which defeats DNS rebinding.
///
/// Given a file, it also answers under `/api/`, but only to its own page: a request must bring the
/// secret token that is put in that page, and must not come from any other origin.
///
///     GET /api/status           `ServedFile::status`
///     GET /api/rig              the file as a `.rigz`, with its version as the ETag
///     PUT /api/rig              saves a `.rigz`; 412 unless If-Match is the file's version, or `*`
///     GET /api/art?file=PATH    a file of the art
class PageServer {
 public:
  /// Reads the plain files under `folder`, which are all that it will ever serve, and starts to
  /// listen. Port 0 takes any that is free. A file `NAME.gz` is sent for `NAME` where it is
  /// accepted.
  [[nodiscard]] static Result<PageServer> open(const std::filesystem::path& folder, int port,
                                               std::optional<ServedFile> file);

  PageServer(PageServer&&) noexcept;
  PageServer& operator=(PageServer&&) noexcept;
  ~PageServer();

  [[nodiscard]] int port() const;

  /// Answers requests until the program ends, or the system refuses to accept one.
  [[nodiscard]] Result<> serve();

 private:
  struct State;
  explicit PageServer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace rigwright
