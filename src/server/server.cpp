#include "server/server.hpp"

#include <httplib.h>

#include <map>
#include <mutex>
#include <random>

#include "base/files.hpp"

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// By URL path.
using Pages = std::map<std::string, Bytes>;

Result<Pages> read_pages(const fs::path& folder) {
  Pages pages;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!fs::is_regular_file(entry->symlink_status(error))) continue;
    RW_ASSIGN(pages["/" + entry->path().lexically_relative(folder).generic_string()],
              read_file(entry->path()));
  }
  if (error || pages.empty())
    return fail("{}: the web pages are not there; build them with ./run build", folder.string());
  return pages;
}

std::string media_type(const fs::path& path) {
  static const std::map<std::string, std::string> kTypes{{".html", "text/html; charset=utf-8"},
                                                         {".css", "text/css"},
                                                         {".js", "text/javascript"},
                                                         {".wasm", "application/wasm"},
                                                         {".svg", "image/svg+xml"},
                                                         {".png", "image/png"},
                                                         {".woff2", "font/woff2"}};
  const auto found = kTypes.find(path.extension().string());
  return found == kTypes.end() ? "application/octet-stream" : found->second;
}

/// Any port will do, so that a forwarded one works too.
bool names_this_machine(const httplib::Request& request) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string name = host.substr(0, host.find(':'));
  return request.get_header_value_count("Host") == 1 &&
         (name == "127.0.0.1" || name == "localhost");
}

void refuse(httplib::Response& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(why + '\n', "text/plain; charset=utf-8");
}

/// The library's own refusals, and the one for an exception, have no words for the page to show.
void explain_refusal(const httplib::Request& /*request*/, httplib::Response& response) {
  if (!response.body.empty()) return;
  const int status = response.status;
  refuse(response, status,
         status == httplib::PayloadTooLarge_413
             ? "The rig is over the limit on bytes, so it was not saved."
             : text("rigwright studio could not do that: {}.", httplib::status_message(status)));
}

void answer(const Pages& pages, const httplib::Request& request, httplib::Response& response) {
  if (request.method != "GET" && request.method != "HEAD")
    return refuse(response, httplib::MethodNotAllowed_405, "Pages can only be read.");

  const std::string path = request.path.ends_with('/') ? request.path + "index.html" : request.path;
  auto page = pages.find(path);
  if (page == pages.end()) {
    if (pages.contains(path + "/index.html")) return response.set_redirect(path + '/');
    return refuse(response, httplib::NotFound_404, "There is no such page.");
  }
  if (const auto packed = pages.find(path + ".gz");
      packed != pages.end() && request.get_header_value("Accept-Encoding").contains("gzip")) {
    page = packed;
    response.set_header("Content-Encoding", "gzip");
  }
  response.set_content(std::string(chars_of(page->second)), media_type(path));
}

}  // namespace

/// The answers under `/api/`.
class FileApi {
 public:
  explicit FileApi(ServedFile file) : file_(std::move(file)) {
    std::random_device entropy;
    for (int i = 0; i < 4; ++i) token_ += text("{:08x}", entropy());
  }

  void put_token_in(Pages& pages) const {
    Bytes& page = pages["/index.html"];
    const std::string tag = text(R"(<meta name="rigwright-token" content="{}">)", token_);
    const std::size_t end = std::min(chars_of(page).find("</head>"), page.size());
    page.insert(page.begin() + static_cast<std::ptrdiff_t>(end), tag.begin(), tag.end());
    pages.erase("/index.html.gz");
  }

  /// A browser sends no origin with a page's own reads, and always sends one with a write.
  [[nodiscard]] bool admits(const httplib::Request& request) const {
    const bool own_origin =
        request.has_header("Origin")
            ? request.get_header_value("Origin") == "http://" + request.get_header_value("Host")
            : request.method == "GET";
    return own_origin && request.get_header_value("X-Rigwright-Token") == token_;
  }

  void route(httplib::Server& http) {
    const auto in_turn = [this](auto handle) {
      return [this, handle](const httplib::Request& request, httplib::Response& response) {
        const std::scoped_lock lock(mutex_);
        const Result<> done = (this->*handle)(request, response);
        if (!done) refuse(response, httplib::UnprocessableContent_422, done.error().message);
      };
    };
    http.set_payload_max_length(file_.limits().bytes);
    http.Get("/api/status", in_turn(&FileApi::get_status));
    http.Get("/api/rig", in_turn(&FileApi::get_rig));
    http.Put("/api/rig", in_turn(&FileApi::put_rig));
    http.Get("/api/art", in_turn(&FileApi::get_art));
  }

 private:
  Result<> get_status(const httplib::Request& /*request*/, httplib::Response& response) {
    response.set_content(file_.status(), "application/json");
    return {};
  }

  Result<> get_rig(const httplib::Request& /*request*/, httplib::Response& response) {
    RW_ASSIGN(const ServedFile::Packed packed, file_.read());
    response.set_header("ETag", packed.version);
    response.set_content(std::string(chars_of(packed.rigz)), "application/zip");
    return {};
  }

  Result<> put_rig(const httplib::Request& request, httplib::Response& response) {
    RW_ASSIGN(const std::optional<std::string> version,
              file_.write(bytes_of(request.body), request.get_header_value("If-Match")));
    if (!version) {
      refuse(response, httplib::PreconditionFailed_412, "The file has changed on disk.");
      return {};
    }
    response.set_header("ETag", *version);
    response.status = httplib::NoContent_204;
    return {};
  }

  Result<> get_art(const httplib::Request& request, httplib::Response& response) {
    RW_ASSIGN(const Bytes art, file_.read_art(request.get_param_value("file")));
    response.set_content(std::string(chars_of(art)), "application/octet-stream");
    return {};
  }

  ServedFile file_;
  std::string token_;
  std::mutex mutex_;
};

namespace {

/// Answers all but what `api` admits, which is left to its routes.
bool answer_early(const Pages& pages, const std::optional<FileApi>& api,
                  const httplib::Request& request, httplib::Response& response) {
  if (!names_this_machine(request)) {
    refuse(response, httplib::Forbidden_403, "Open this page as 127.0.0.1 or localhost.");
  } else if (!api || !request.path.starts_with("/api/")) {
    answer(pages, request, response);
  } else if (!api->admits(request)) {
    refuse(response, httplib::Forbidden_403,
           "Only the page that this program serves may use its file. Reload the page.");
  } else {
    return false;
  }
  return true;
}

}  // namespace

struct PageServer::State {
  Pages pages;
  std::optional<FileApi> api;
  httplib::Server http;
  int port = 0;
};

Result<PageServer> PageServer::open(const fs::path& folder, int port,
                                    std::optional<ServedFile> file) {
  auto state = std::make_unique<State>();
  RW_ASSIGN(state->pages, read_pages(folder));
  httplib::Server& http = state->http;
  if (file) {
    FileApi& api = state->api.emplace(*std::move(file));
    api.put_token_in(state->pages);
    api.route(http);
  }
  http.set_default_headers({{"X-Frame-Options", "SAMEORIGIN"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Cache-Control", "no-cache"},
                            {"Vary", "Accept-Encoding"}});
  http.set_error_handler(explain_refusal);
  http.set_pre_routing_handler(
      [&own = *state](const httplib::Request& request, httplib::Response& response) {
        using enum httplib::Server::HandlerResponse;
        return answer_early(own.pages, own.api, request, response) ? Handled : Unhandled;
      });
  // The library's default would share a port that another server is using.
  http.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });

  state->port = port == 0                              ? http.bind_to_any_port("127.0.0.1")
                : http.bind_to_port("127.0.0.1", port) ? port
                                                       : -1;
  if (state->port < 0)
    return fail("port {} is in use or not allowed; choose another with --port", port);
  return PageServer(std::move(state));
}

PageServer::PageServer(std::unique_ptr<State> state) : state_(std::move(state)) {}
PageServer::PageServer(PageServer&&) noexcept = default;
PageServer& PageServer::operator=(PageServer&&) noexcept = default;
PageServer::~PageServer() = default;

int PageServer::port() const { return state_->port; }

Result<> PageServer::serve() {
  if (state_->http.listen_after_bind()) return {};
  return fail("port {} can take no more connections; start the studio again", port());
}

}  // namespace rigwright
