#include "pipeline/recognise.hpp"

#include <algorithm>
#include <ranges>

#include "base/encoding.hpp"
#include "formats/ora/ora.hpp"
#include "formats/rig/rig.hpp"

namespace rigwright {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kAsPicture = "save it as a PNG, for example with `magick INPUT out.png`";
constexpr std::string_view kAsFlatPicture = "export it as a PNG with a transparent background";
constexpr std::string_view kAsLayers =
    "export it as a PSD or OpenRaster file, which keeps its layers";
constexpr std::string_view kAsModel = "export it as glTF, for example from Blender";
constexpr std::string_view kUnpack = "unpack it first";

/// A format that is known by `magic` at `offset`, and not read.
struct Foreign {
  std::size_t offset;
  std::string_view magic;
  std::string_view name;
  std::string_view remedy;
};

constexpr auto kForeign = std::to_array<Foreign>({
    {8, "WEBP", "a WebP picture", kAsPicture},
    {0, "GIF8", "a GIF", "save one frame as a PNG, for example with `magick 'INPUT[0]' out.png`"},
    {0, "II*\0"sv, "a TIFF picture", kAsPicture},
    {0, "MM\0*"sv, "a TIFF picture", kAsPicture},
    {4, "ftypavi", "an AVIF picture", kAsPicture},
    {4, "ftyphei", "a HEIC picture", kAsPicture},
    {4, "ftypmif1", "a HEIF picture", kAsPicture},
    {4, "ftyp", "a video", "save one frame as a PNG"},
    {4, "JXL ", "a JPEG XL picture", kAsPicture},
    {0, "\xFF\x0A", "a JPEG XL picture", kAsPicture},
    {0, "qoif", "a QOI picture", kAsPicture},
    {0, "DDS ", "a DDS texture", kAsPicture},
    {0, "gimp xcf", "a GIMP document", kAsLayers},
    {0, "CSFCHUNK", "a Clip Studio document", kAsLayers},
    {0, "%PDF", "a PDF or Illustrator document", kAsFlatPicture},
    {38, "application/x-krita", "a Krita document", kAsLayers},
    {0, "Kaydara FBX", "an FBX model", kAsModel},
    {0, "; FBX", "an FBX model", kAsModel},
    {0, "BLENDER", "a Blender file", kAsModel},
    {0, "PXR-USDC", "a USD scene", kAsModel},
    {0, "#usda", "a USD scene", kAsModel},
    {0, "ply", "a PLY model", kAsModel},
    {0, "solid ", "an STL model", kAsModel},
    {0, "\x1F\x8B", "a gzip archive", kUnpack},
    {0, "\x28\xB5\x2F\xFD", "a Zstandard archive or a compressed Blender file",
     "unpack it, or export it as glTF"},
    {0, "version https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"},
    {0, "BM", "a BMP picture", kAsPicture},
    {4, "\xE0\xA5", "an Aseprite document", kAsFlatPicture},
});

std::unexpected<Error> not_read(std::string_view name, std::string_view remedy) {
  return fail("this is {}, which Rigwright does not read; {}", name, remedy);
}

std::string_view without_indent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t\n"), line.size()));
}

std::string_view without_comments(std::string_view source) {
  while (source.starts_with('#') || source.starts_with("//") || source.starts_with("```")) {
    source = without_indent(source.substr(std::min(source.find('\n'), source.size())));
  }
  return source;
}

/// An OBJ has no signature, but any that holds a shape has a line that gives a vertex.
bool has_obj_vertex(std::string_view source) {
  return std::ranges::any_of(std::views::split(source, '\n'), [](const auto& piece) {
    const std::string_view line = without_indent(std::string_view(piece));
    if (!line.starts_with("v ") && !line.starts_with("v\t")) return false;
    return without_indent(line.substr(1)).find_first_of("+-.0123456789") == 0;
  });
}

Result<InputKind> recognise_text(ByteView file) {
  // Each is known by its start, and a large binary file is not worth decoding.
  constexpr std::size_t kHead = 1U << 20;
  const std::string head = decode_text(file.first(std::min(file.size(), kHead)));
  const std::string_view start = without_indent(head);
  if (start.empty()) return fail("the file is empty; copy or save it again");
  if (start.starts_with('{')) return is_rig(file) ? InputKind::rig : InputKind::gltf;
  const std::string_view body = without_comments(start);
  if (same_ignoring_case(body.substr(0, 9), "HIERARCHY")) return InputKind::bvh;
  if (body.starts_with('{')) {
    return fail("it starts with a comment or a code fence, which no rig or glTF may; remove that");
  }
  if (start.starts_with('<')) {
    if (start.contains("<COLLADA")) return not_read("a COLLADA model", kAsModel);
    if (start.contains("<html")) return not_read("a web page", "download the file itself");
    if (start.contains("<svg")) return not_read("an SVG drawing", kAsFlatPicture);
  }
  if (has_obj_vertex(start)) return InputKind::obj;
  return fail(
      "this is no kind of file that Rigwright reads; give it a PNG, JPEG, PSD, ORA, glTF, GLB, "
      "OBJ, BVH or rig");
}

}  // namespace

Result<InputKind> recognise(ByteView file) {
  const std::string_view chars = chars_of(file);
  if (chars.starts_with("\x89PNG")) return InputKind::png;
  if (chars.starts_with("\xFF\xD8\xFF")) return InputKind::jpeg;
  if (chars.starts_with("glTF")) return InputKind::glb;
  if (chars.starts_with("8BPS")) return InputKind::psd;
  for (const Foreign& format : kForeign) {
    if (chars.size() > format.offset && chars.substr(format.offset).starts_with(format.magic)) {
      return not_read(format.name, format.remedy);
    }
  }
  if (is_ora(file)) return InputKind::ora;
  if (is_rigz(file)) return InputKind::rigz;
  if (chars.starts_with("PK\x03\x04")) return not_read("a zip archive", kUnpack);
  return recognise_text(file);
}

}  // namespace rigwright
