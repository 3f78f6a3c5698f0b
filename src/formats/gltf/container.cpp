#include "formats/gltf/container.hpp"

#include <limits>

#include "base/byte_order.hpp"

namespace rigwright::gltf {
namespace {

constexpr std::string_view kGlbMagic = "glTF", kJsonChunk = "JSON", kBinaryChunk{"BIN\0", 4};
constexpr std::size_t kGlbHeader = 12, kChunkHeader = 8;

}  // namespace

Result<Container> open_container(ByteView file) {
  if (!chars_of(file).starts_with(kGlbMagic)) return Container{.json = file};
  const auto word = [&](std::size_t at) { return little_endian(file, at, 4); };
  if (file.size() < kGlbHeader + kChunkHeader || word(8) > file.size()) {
    return fail("this GLB is cut short, at {} bytes; export or copy it again", file.size());
  }
  if (word(4) != 2) return fail("this is glTF {}; export it as glTF 2.0", word(4));

  Container container;
  for (std::size_t at = kGlbHeader; at + kChunkHeader <= word(8); at += kChunkHeader + word(at)) {
    if (word(at) > word(8) - at - kChunkHeader) {
      return fail("the chunk at byte {} runs past the end of the GLB; export it again", at);
    }
    const std::string_view type = chars_of(file.subspan(at + 4, 4));
    const ByteView chunk = file.subspan(at + kChunkHeader, word(at));
    if (type == kJsonChunk && container.json.empty()) container.json = chunk;
    if (type == kBinaryChunk && container.binary.empty()) container.binary = chunk;
  }
  // Some exporters pad the JSON with zeros in place of spaces.
  container.json = container.json.first(chars_of(container.json).find_last_not_of('\0') + 1);
  return container;
}

Result<Bytes> pack_container(const Container& container, const Limits& limits) {
  const auto padded = [](ByteView chunk) { return (std::uint64_t{chunk.size()} + 3) / 4 * 4; };
  const std::uint64_t size =
      kGlbHeader + kChunkHeader + padded(container.json) +
      (container.binary.empty() ? 0 : kChunkHeader + padded(container.binary));
  RW_TRY(limits.check(&Limits::bytes, size));
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    return fail("a GLB holds 4 GiB at most; export fewer clips, or smaller pictures");
  }
  Bytes file(kGlbMagic.begin(), kGlbMagic.end());
  const auto put_chunk = [&](std::string_view type, ByteView chunk, std::uint8_t padding) {
    put_little_endian(file, padded(chunk), 4);
    file.insert(file.end(), type.begin(), type.end());
    file.insert(file.end(), chunk.begin(), chunk.end());
    file.insert(file.end(), padded(chunk) - chunk.size(), padding);
  };
  put_little_endian(file, 2, 4);
  put_little_endian(file, size, 4);
  put_chunk(kJsonChunk, container.json, ' ');
  if (!container.binary.empty()) put_chunk(kBinaryChunk, container.binary, 0);
  return file;
}

}  // namespace rigwright::gltf
