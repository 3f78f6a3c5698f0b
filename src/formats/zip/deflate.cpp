#include "formats/zip/deflate.hpp"

#include <algorithm>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>

#include "formats/zip/adler.hpp"

namespace rigwright {
namespace {

namespace zlib = boost::beast::zlib;

zlib::z_params between(ByteView input, Bytes& output) {
  zlib::z_params io;
  io.next_in = input.data();
  io.avail_in = input.size();
  io.next_out = output.data();
  io.avail_out = output.size();
  return io;
}

std::array<std::uint8_t, 4> adler_of(ByteView bytes) {
  Adler32 sum;
  while (!bytes.empty()) {
    const ByteView run = bytes.first(std::min<std::size_t>(Adler32::kLongestRun, bytes.size()));
    for (const std::uint8_t byte : run) sum.add(byte);
    sum.reduce();
    bytes = bytes.subspan(run.size());
  }
  return sum.stored();
}

}  // namespace

std::optional<Bytes> inflated(ByteView packed, std::size_t size) {
  if (size / kBestDeflateRatio > packed.size()) return std::nullopt;
  // Beast's inflater reads ahead, so it is given spare input; the spare output shows an overrun.
  Bytes input(packed.size() + 8);
  std::ranges::copy(packed, input.begin());
  Bytes bytes(size + 1);
  zlib::z_params io = between(input, bytes);
  boost::beast::error_code error;
  zlib::inflate_stream().write(io, zlib::Flush::finish, error);
  if (error != zlib::error::end_of_stream || io.total_out != size) return std::nullopt;
  bytes.pop_back();
  return bytes;
}

Bytes deflated(ByteView bytes) {
  constexpr int kLevel = 6, kWindowBits = 15, kMemoryLevel = 9;
  zlib::deflate_stream stream;
  stream.reset(kLevel, kWindowBits, kMemoryLevel, zlib::Strategy::normal);
  Bytes packed(stream.upper_bound(bytes.size()));
  zlib::z_params io = between(bytes, packed);
  // With room for the upper bound, it always reaches the end.
  boost::beast::error_code end;
  stream.write(io, zlib::Flush::finish, end);
  packed.resize(io.total_out);
  return packed;
}

std::optional<Bytes> zlib_inflated(ByteView packed, std::size_t size) {
  constexpr unsigned kDeflate = 8, kNeedsDictionary = 0x20;
  if (packed.size() < 2 || (packed[0] & 0x8F) != kDeflate || (packed[1] & kNeedsDictionary) != 0 ||
      (packed[0] << 8 | packed[1]) % 31 != 0) {
    return std::nullopt;
  }
  std::optional<Bytes> bytes = inflated(packed.subspan(2), size);
  // The checksum ends the stream, but some writers put padding after it.
  if (bytes && chars_of(packed).rfind(chars_of(adler_of(*bytes))) == std::string_view::npos) {
    return std::nullopt;
  }
  return bytes;
}

std::uint32_t crc_of(ByteView bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

}  // namespace rigwright
