#include "studio_page.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <fstream>

#include "base/descriptor.hpp"
#include "support/expect.hpp"

namespace rigwright {
namespace {

sockaddr_in on_this_machine(std::uint16_t port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

std::string reply_to(std::uint16_t port, std::string_view request) {
  const Descriptor line(socket(AF_INET, SOCK_STREAM, 0));
  const sockaddr_in server = on_this_machine(port);
  EXPECT_EQ(connect(line.number(), reinterpret_cast<const sockaddr*>(&server), sizeof server), 0);
  EXPECT_EQ(send(line.number(), request.data(), request.size(), MSG_NOSIGNAL), std::ssize(request));
  std::string reply;
  std::array<char, 4096> block{};
  for (ssize_t got = 0; (got = read(line.number(), block.data(), block.size())) > 0;)
    reply.append(block.data(), got);
  return reply;
}

}  // namespace

std::filesystem::path install_with_blank_page(const std::filesystem::path& folder) {
  create_directories(folder / "bin");
  create_directories(folder / "share/rigwright/web");
  std::ofstream(folder / "share/rigwright/web/index.html") << "<head></head>";
  std::filesystem::path program = folder / "bin/rigwright";
  std::filesystem::copy_file(RIGWRIGHT_PROGRAM, program);
  return program;
}

std::string free_port() {
  const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in any = on_this_machine(0);
  socklen_t size = sizeof any;
  EXPECT_EQ(bind(probe.number(), reinterpret_cast<sockaddr*>(&any), size), 0);
  EXPECT_EQ(getsockname(probe.number(), reinterpret_cast<sockaddr*>(&any), &size), 0);
  return std::to_string(ntohs(any.sin_port));
}

void save_from_page(const std::string& address, ByteView rigz) {
  constexpr std::string_view kStart = "http://127.0.0.1:";
  if (!address.starts_with(kStart)) throw std::runtime_error("the studio did not start");
  const auto port = static_cast<std::uint16_t>(std::stoi(address.substr(kStart.size())));
  const std::string common = text("HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: close\r\n", port);
  const std::string page = reply_to(port, text("GET / {}\r\n", common));
  constexpr std::string_view kBeforeToken = "content=\"";
  const std::string token = page.substr(page.find(kBeforeToken) + kBeforeToken.size(), 32);
  reply_to(port, text("PUT /api/rig {}Origin: {}{}\r\nX-Rigwright-Token: {}\r\nIf-Match: *\r\n"
                      "Content-Length: {}\r\n\r\n{}",
                      common, kStart, port, token, rigz.size(), chars_of(rigz)));
}

}  // namespace rigwright
