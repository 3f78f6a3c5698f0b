#include <spawn.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "apps/cli/console.hpp"
#include "apps/cli/job.hpp"
#include "server/server.hpp"

namespace rigwright::cli {
namespace {

/// The pages lie beside the program's own folder, wherever that has been moved to.
std::filesystem::path pages_folder() {
  std::error_code unknown;
  return std::filesystem::canonical("/proc/self/exe", unknown).parent_path().parent_path() /
         "share/rigwright/web";
}

/// A browser keeps the autosave under the page's address, so that must be the same from one start
/// to the next if it can be.
Result<PageServer> open_server(int port, const std::optional<ServedFile>& file) {
  constexpr int kUsualPort = 7447, kUsualPorts = 4;
  for (int i = 0; port == 0 && i < kUsualPorts; ++i) {
    if (Result<PageServer> server = PageServer::open(pages_folder(), kUsualPort + i, file)) {
      return server;
    }
  }
  return PageServer::open(pages_folder(), port, file);
}

bool open_in_browser(std::string address) {
  std::string opener = "xdg-open";
  const std::array<char*, 3> arguments{opener.data(), address.data(), nullptr};
  pid_t child = 0;
  return posix_spawnp(&child, opener.c_str(), nullptr, nullptr, arguments.data(), environ) == 0;
}

}  // namespace

Result<> run_studio(Job& job) {
  const Request& request = job.request;
  const auto open = [&job] {
    Result<Character> character = job.open();
    print_warnings(std::exchange(job.warnings, {}));
    return character;
  };
  std::optional<ServedFile> file;
  if (!request.input.empty()) {
    RW_ASSIGN(file, ServedFile::open(request.input, request.art, open, job.settings.limits));
  }
  RW_ASSIGN(PageServer server, open_server(request.port, file));
  const std::string address = text("http://127.0.0.1:{}/", server.port());
  RW_TRY(print(address + '\n'));
  const bool opened = request.no_open || open_in_browser(address);
  print_message(opened ? "Press Ctrl-C to stop."
                       : "Open that address in a browser. Press Ctrl-C to stop.");
  return server.serve();
}

}  // namespace rigwright::cli
