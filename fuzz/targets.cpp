#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>

#include "base/encoding.hpp"
#include "compile/compile.hpp"
#include "edit/script.hpp"
#include "formats/rig/asset.hpp"
#include "formats/zip/zip.hpp"
#include "fuzz/bundle.hpp"
#include "fuzz/exercise.hpp"
#include "kernels/expr/rename.hpp"
#include "pipeline/read_layers.hpp"

namespace rigwright::fuzz {
namespace {

Result<Character> opened(std::string name, Bytes file, const SideFiles& files = {}) {
  Warnings warnings;
  return open_input({std::move(name), std::move(file), files, files}, portable_codecs(),
                    kSmallLimits, warnings);
}

Result<> open_and_exercise(std::string name, Bytes file, const SideFiles& files = {}) {
  RW_ASSIGN(const Character character, opened(std::move(name), std::move(file), files));
  return exercise(character);
}

/// A file, and those that it names. Its kind is told from its bytes, as it is for a user.
Result<> fuzz_files(ByteView input) {
  const Bundle bundle(input);
  return open_and_exercise("input", bundle.first, bundle.side_files());
}

/// Each asset is renamed to its hash, in the rig too.
Result<> fuzz_rig(ByteView input) {
  Bundle bundle(input);
  std::string json(chars_of(bundle.first));
  for (auto& [name, file] : bundle.others) {
    const std::string quoted = '"' + name + '"';
    name = asset_name(file);
    for (std::size_t at = json.find(quoted); at != std::string::npos;
         at = json.find(quoted, at + name.size() + 2)) {
      json.replace(at + 1, quoted.size() - 2, name);
    }
  }
  return open_and_exercise("input.rig", Bytes(json.begin(), json.end()), bundle.side_files());
}

/// The archive as it is. An entry's checksum is compared only after all of it has been unpacked.
Result<> fuzz_zip(ByteView input) {
  RW_ASSIGN(const std::vector<ZipEntry> entries, list_zip(input));
  for (const ZipEntry& entry : entries) {
    const Result<Bytes> file = unzip(input, entry, kSmallLimits);
    require(!file || file->size() == entry.size, "an entry has the size that it declares");
  }
  return open_and_exercise("input.rigz", Bytes(input.begin(), input.end()));
}

/// The first file is `stack.xml`.
Bytes zipped_ora(ByteView input) {
  const Bundle bundle(input);
  std::vector<ZipFile> files{{"mimetype", bytes_of("image/openraster"), false},
                             {"stack.xml", bundle.first, false}};
  for (const auto& [name, file] : bundle.others) files.push_back({name, file, false});
  return write_zip(files).value();
}

Result<> fuzz_ora(ByteView input) { return open_and_exercise("input.ora", zipped_ora(input)); }

template <InputKind Kind>
Result<> read_alone(ByteView input) {
  const Input art{.file = Kind == InputKind::ora ? zipped_ora(input)
                                                 : Bytes(input.begin(), input.end())};
  Warnings warnings;
  RW_TRY(read_layers(Kind, art, portable_codecs(), kSmallLimits, warnings));
  return {};
}

Result<> fuzz_picture(ByteView input) { return open_and_exercise("input.png", as_picture(input)); }

/// The decoders alone, which thus run thousands of times as often as they do under `picture`.
Result<> fuzz_image(ByteView input) {
  const Codecs codecs = portable_codecs();
  const Bytes file = as_picture(input);
  const auto size = codecs.measure_image(file, kSmallLimits);
  RW_ASSIGN(const Image image, codecs.decode_image(file, kSmallLimits));
  require(size == std::pair(image.width, image.height), "a picture measures as it decodes");
  return {};
}

EditHost edit_host(SideFiles files) {
  const Codecs codecs = portable_codecs();
  const auto decode = [=](ByteView file) { return codecs.decode_image(file, kSmallLimits); };
  return {.files = std::move(files),
          .decode_image = decode,
          .limits = kSmallLimits,
          .threads = 1,
          .decode_meshopt = codecs.decode_meshopt};
}

/// It edits an empty rig, or the character in the first of its files that is named `start*`.
Result<> fuzz_script(ByteView input) {
  const Bundle bundle(input);
  Character start;
  for (const auto& [name, file] : bundle.others) {
    if (!name.starts_with("start") || start.rig) continue;
    RW_ASSIGN(start, opened(name, file));
  }
  RW_ASSIGN(Edited edited, run_script(start.document, decode_text(bundle.first), "input.jsonl",
                                      edit_host(bundle.side_files())));
  return exercise({.document = std::move(edited.document), .rig = std::move(edited.rig)});
}

/// Its lines drive a number, a vector, a scale and a rotation of `b`, beside `a` and `"left hand"`.
Result<> fuzz_expression(ByteView input) {
  const std::string source = decode_text(input);
  const std::string renamed = expr::rename_node(source, "a", "new name");
  require(expr::properties_named(renamed).size() == expr::properties_named(source).size(),
          "renaming a node keeps every use of it");

  Document document;
  const NodeId parent = document.add({.name = "a", .role = Bone{}, .rotate = 30});
  document.add({.name = "left hand", .role = Point{}, .offset = {3, 4, 0}});
  Node driven{.name = "b", .parent = parent, .role = Bone{}, .offset = {10, 0, 0}};
  std::string_view rest = source;
  using enum Property;
  for (const Property property : {rotate, offset, scale, orientation}) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (!line.empty()) driven.expressions.push_back({property, 0, std::string(line)});
  }
  document.add(std::move(driven));
  RW_ASSIGN(auto rig, compile(document, kSmallLimits));
  return exercise({.document = std::move(document), .rig = std::move(rig)});
}

constexpr auto kTargets = std::to_array<Target>({{"rig", fuzz_rig},
                                                 {"zip", fuzz_zip},
                                                 {"script", fuzz_script},
                                                 {"expression", fuzz_expression},
                                                 {"gltf", fuzz_files},
                                                 {"obj", fuzz_files},
                                                 {"bvh", fuzz_files},
                                                 {"psd", fuzz_files, read_alone<InputKind::psd>},
                                                 {"ora", fuzz_ora, read_alone<InputKind::ora>},
                                                 {"picture", fuzz_picture},
                                                 {"image", fuzz_image}});

}  // namespace

std::span<const Target> all_targets() { return kTargets; }

}  // namespace rigwright::fuzz
