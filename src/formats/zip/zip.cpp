// The layout is that of PKWARE's APPNOTE.TXT, section 4.3.
#include "formats/zip/zip.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/byte_order.hpp"
#include "formats/zip/deflate.hpp"

namespace rigwright {
namespace {

constexpr std::uint32_t kLocalHeader = 0x04034B50;
constexpr std::uint32_t kCentralHeader = 0x02014B50;
constexpr std::uint32_t kEndRecord = 0x06054B50;
constexpr std::uint32_t kEndLocator64 = 0x07064B50;
constexpr std::uint64_t kSeeZip64 = 0xFFFFFFFF;
constexpr std::uint16_t kStored = 0;
constexpr std::uint16_t kDeflated = 8;

/// The part of `bytes` that exists of the `size` from `at`.
ByteView slice(ByteView bytes, std::uint64_t at, std::uint64_t size) {
  if (at > bytes.size()) return {};
  return bytes.subspan(at, std::min<std::uint64_t>(size, bytes.size() - at));
}

void put_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

std::unexpected<Error> damaged_zip() {
  return fail("the zip is damaged or cut short; copy or save it again");
}

std::optional<std::size_t> find_end_record(ByteView archive) {
  constexpr std::size_t kSize = 22;
  for (std::size_t comment = 0; comment <= 0xFFFF && comment + kSize <= archive.size(); ++comment) {
    const std::size_t at = archive.size() - kSize - comment;
    if (little_endian(archive, at, 4) == kEndRecord &&
        little_endian(archive, at + 20, 2) <= comment) {
      return at;
    }
  }
  return std::nullopt;
}

void read_zip64_sizes(ByteView extras, ZipEntry& entry) {
  for (std::uint64_t at = 0; at < extras.size(); at += 4 + little_endian(extras, at + 2, 2)) {
    if (little_endian(extras, at, 2) != 1) continue;
    std::uint64_t next = at + 4;
    for (std::uint64_t* value : {&entry.size, &entry.packed_size, &entry.offset}) {
      if (*value == kSeeZip64) *value = little_endian(extras, std::exchange(next, next + 8), 8);
    }
  }
}

std::optional<Bytes> deflated_if_smaller(ByteView bytes) {
  Bytes packed = deflated(bytes);
  if (packed.size() >= bytes.size()) return std::nullopt;
  return packed;
}

/// The fields that an entry's local and central headers have in common.
Bytes common_header(const ZipFile& file, std::uint16_t method, std::size_t packed_size) {
  constexpr std::uint16_t kVersionNeeded = 20;
  constexpr std::uint16_t kUtf8Names = 1 << 11;
  constexpr std::uint32_t kFirstDayOf1980 = 0x00210000;
  Bytes header;
  put_little_endian(header, kVersionNeeded, 2);
  put_little_endian(header, kUtf8Names, 2);
  put_little_endian(header, method, 2);
  put_little_endian(header, kFirstDayOf1980, 4);
  put_little_endian(header, crc_of(file.bytes), 4);
  put_little_endian(header, packed_size, 4);
  put_little_endian(header, file.bytes.size(), 4);
  put_little_endian(header, file.path.size(), 2);
  put_little_endian(header, 0, 2);
  return header;
}

}  // namespace

Result<std::vector<ZipEntry>> list_zip(ByteView archive) {
  const std::optional<std::size_t> end = find_end_record(archive);
  if (!end) return damaged_zip();
  std::uint64_t count = little_endian(archive, *end + 10, 2);
  std::uint64_t at = little_endian(archive, *end + 16, 4);
  if (*end >= 20 && little_endian(archive, *end - 20, 4) == kEndLocator64) {
    const ByteView record = slice(archive, little_endian(archive, *end - 12, 8), 56);
    count = little_endian(record, 32, 8);
    at = little_endian(record, 48, 8);
  }
  std::vector<ZipEntry> entries;
  for (std::uint64_t unclaimed = archive.size(); entries.size() < count;) {
    const ByteView header = slice(archive, at, 46);
    if (header.size() < 46 || little_endian(header, 0, 4) != kCentralHeader) return damaged_zip();
    const std::uint64_t path_size = little_endian(header, 28, 2);
    const std::uint64_t extras_size = little_endian(header, 30, 2);
    ZipEntry entry{.path = std::string(chars_of(slice(archive, at + 46, path_size))),
                   .flags = static_cast<std::uint16_t>(little_endian(header, 8, 2)),
                   .method = static_cast<std::uint16_t>(little_endian(header, 10, 2)),
                   .crc = static_cast<std::uint32_t>(little_endian(header, 16, 4)),
                   .packed_size = little_endian(header, 20, 4),
                   .size = little_endian(header, 24, 4),
                   .offset = little_endian(header, 42, 4)};
    read_zip64_sizes(slice(archive, at + 46 + path_size, extras_size), entry);
    if (entry.packed_size > unclaimed) return damaged_zip();
    unclaimed -= entry.packed_size;
    std::ranges::replace(entry.path, '\\', '/');
    entries.push_back(std::move(entry));
    at += 46 + path_size + extras_size + little_endian(header, 32, 2);
  }
  return entries;
}

Result<> check_unzipped_size(std::span<const ZipEntry> entries, const Limits& limits) {
  std::uint64_t total = 0;
  for (const ZipEntry& entry : entries) total += std::min(entry.size, UINT64_MAX - total);
  return within("its files, unpacked", limits.check(&Limits::bytes, total));
}

Result<Bytes> unzip(ByteView archive, const ZipEntry& entry, const Limits& limits) {
  if ((entry.flags & 1) != 0) return fail("the zip has a password; make it again without one");
  if (entry.method != kStored && entry.method != kDeflated) {
    return fail("the zip uses compression method {}; make it again with Deflate", entry.method);
  }
  RW_TRY(limits.check(&Limits::bytes, entry.size));
  const ByteView header = slice(archive, entry.offset, 30);
  if (little_endian(header, 0, 4) != kLocalHeader) return damaged_zip();
  const ByteView packed = slice(
      archive, entry.offset + 30 + little_endian(header, 26, 2) + little_endian(header, 28, 2),
      entry.packed_size);
  if (packed.size() != entry.packed_size) return damaged_zip();
  std::optional<Bytes> bytes =
      entry.method == kStored ? Bytes(packed.begin(), packed.end()) : inflated(packed, entry.size);
  if (!bytes || bytes->size() != entry.size || crc_of(*bytes) != entry.crc) return damaged_zip();
  return *std::move(bytes);
}

std::string_view first_zip_path(ByteView archive) {
  if (little_endian(archive, 0, 4) != kLocalHeader) return {};
  return chars_of(slice(archive, 30, little_endian(archive, 26, 2)));
}

Result<Bytes> write_zip(std::span<const ZipFile> files) {
  Bytes archive;
  Bytes directory;
  std::uint64_t unpacked = 0;
  for (const ZipFile& file : files) unpacked += file.bytes.size() + 2 * file.path.size() + 100;
  if (files.size() >= 0xFFFF || unpacked >= kSeeZip64) {
    return fail("a zip holds at most 4 GiB in 65,534 files; save it unzipped");
  }
  for (const ZipFile& file : files) {
    const std::optional<Bytes> smaller =
        file.deflate ? deflated_if_smaller(file.bytes) : std::nullopt;
    const ByteView packed = smaller ? *smaller : file.bytes;
    const Bytes header = common_header(file, smaller ? kDeflated : kStored, packed.size());

    constexpr std::uint16_t kMadeOnDos = 20;
    put_little_endian(directory, kCentralHeader, 4);
    put_little_endian(directory, kMadeOnDos, 2);
    put_bytes(directory, header);
    // No comment, the first disk, and no attributes.
    directory.insert(directory.end(), 10, 0);
    put_little_endian(directory, archive.size(), 4);
    put_bytes(directory, bytes_of(file.path));

    put_little_endian(archive, kLocalHeader, 4);
    put_bytes(archive, header);
    put_bytes(archive, bytes_of(file.path));
    put_bytes(archive, packed);
  }
  const std::size_t directory_at = archive.size();
  put_bytes(archive, directory);
  put_little_endian(archive, kEndRecord, 4);
  put_little_endian(archive, 0, 4);
  put_little_endian(archive, files.size(), 2);
  put_little_endian(archive, files.size(), 2);
  put_little_endian(archive, directory.size(), 4);
  put_little_endian(archive, directory_at, 4);
  put_little_endian(archive, 0, 2);
  return archive;
}

}  // namespace rigwright
