#include "server/served_file.hpp"

#include "base/encoding.hpp"
#include "compile/compile.hpp"
#include "document/artwork.hpp"
#include "formats/json/json.hpp"
#include "formats/rig/disk.hpp"
#include "formats/rig/rig.hpp"
#include "pipeline/read_input.hpp"

namespace rigwright {
namespace {

namespace fs = std::filesystem;

/// The file itself, or the layers in a folder.
std::vector<fs::path> files_at(const fs::path& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return {path};
  return layer_files_in(path).value_or(std::vector<fs::path>());
}

std::string version_of(const fs::path& path) {
  std::string stamps;
  for (const fs::path& file : files_at(path))
    stamps += text("{} {}\n", file.string(), file_version(file));
  return text("\"{:x}\"", std::hash<std::string>()(stamps));
}

/// Whole, and with no slash at its end.
fs::path whole_path(const fs::path& path) {
  std::error_code unknown;
  const fs::path whole = fs::absolute(path, unknown).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

std::string listed_as(const fs::path& file, const fs::path& art) {
  return decode_text(bytes_of(file.lexically_relative(art.parent_path()).generic_string()));
}

}  // namespace

Result<ServedFile> ServedFile::open(const fs::path& path, const fs::path& art, Opener opener,
                                    const Limits& limits) {
  ServedFile served;
  served.path_ = whole_path(path);
  served.opener_ = std::move(opener);
  served.limits_ = limits;
  if (!art.empty()) {
    served.art_ = whole_path(art);
    if (files_at(art).empty())
      return fail("{}: there is no such art; check its path", art.string());
  }
  RW_TRY(served.read());
  return served;
}

std::string ServedFile::status() const {
  Json art;
  for (const fs::path& file : files_at(art_)) art["files"].push_back(listed_as(file, art_));
  if (!art.is_null()) art["version"] = version_of(art_);
  return Json{{"path", decode_text(bytes_of(path_.string()))},
              {"writable", writable_},
              {"version", version()},
              {"art", art}}
      .dump();
}

std::string ServedFile::version() const { return version_of(path_); }

Result<ServedFile::Packed> ServedFile::read() {
  // Taken first, so that a change made while it is read still shows as one.
  const std::string now = version();
  if (packed_ && packed_->version == now) return *packed_;
  RW_ASSIGN(const Character character, opener_());
  RW_ASSIGN(Bytes rigz, write_rigz(character.document));
  writable_ = is_saved_rig(character.kind);
  const Artwork& artwork = *character.document.artwork;
  if (art_.empty() && !artwork.layers.empty()) {
    const fs::path name = fs::path(artwork.name).filename();
    if (!writable_) {
      art_ = path_;
    } else if (!name.empty() && !name.string().starts_with('.')) {
      art_ = path_.parent_path() / name;
    }
  }
  return packed_.emplace(std::move(rigz), now);
}

Result<std::optional<std::string>> ServedFile::write(ByteView rigz,
                                                     std::string_view expected) const {
  OutputBatch batch;
  RW_TRY(batch.take_turn(path_));
  if (expected != "*" && expected != version()) return std::nullopt;
  if (!writable_) return fail("{} is no rig, so it is never written", path_.string());
  RW_ASSIGN(const Document document, read_rigz(rigz, "what was sent", limits_));
  RW_TRY(compile(document, limits_));
  RW_TRY(save_rig(document, path_, batch));
  return version();
}

Result<Bytes> ServedFile::read_art(std::string_view listed) const {
  for (const fs::path& file : files_at(art_)) {
    if (listed_as(file, art_) != listed) continue;
    RW_ASSIGN(Bytes bytes, read_file(file, limits_));
    RW_TRY(within(file.string(), recognise(bytes)));
    return bytes;
  }
  return fail("{} is not part of the art", in_quotes(listed));
}

}  // namespace rigwright
