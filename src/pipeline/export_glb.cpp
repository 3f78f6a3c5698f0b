#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/pixels.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "pipeline/export.hpp"

namespace rigwright {
namespace {

/// As far as the third level of a mipmap reaches.
constexpr int kTextureBleed = 8;

/// Restates a picture so that plain alpha blending does nearly what `blend` would. That is exact
/// for greys that multiply or screen, which are most shadows and glows.
void imitate_blend(Image& image, BlendMode blend) {
  if (blend == BlendMode::normal) return;
  // The shade that changes nothing.
  const int neutral = blend == BlendMode::multiply ? 255 : 0;
  for (Rgba& pixel : image.cells) {
    const int strength = std::max(
        {std::abs(pixel.r - neutral), std::abs(pixel.g - neutral), std::abs(pixel.b - neutral), 1});
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
      *channel = static_cast<std::uint8_t>(neutral + (*channel - neutral) * 255 / strength);
    pixel.a = static_cast<std::uint8_t>((pixel.a * strength + 127) / 255);
  }
}

/// How every material that shows a picture blends it, or normally if they differ.
BlendMode blend_of(const Document& source, std::size_t picture) {
  std::optional<BlendMode> blend;
  for (const Material& material : source.materials) {
    if (material.picture != picture) continue;
    if (blend && blend != material.blend) return BlendMode::normal;
    blend = material.blend;
  }
  return blend.value_or(BlendMode::normal);
}

/// Art as engines need it: upright without EXIF, with no colour profile, and with no halo.
Result<Bytes> texture_of(const Picture& picture, BlendMode blend, const ExportHost& host) {
  const std::string_view file = chars_of(*picture.file);
  if (blend == BlendMode::normal && file.starts_with("\xFF\xD8") && !file.contains("Exif") &&
      !file.contains("Adobe") && !file.contains("ICC_PROFILE")) {
    return *picture.file;
  }
  RW_ASSIGN(Image image, host.codecs.decode_image(*picture.file, host.limits));
  imitate_blend(image, blend);
  bleed_colours(image, kTextureBleed);
  return encode_png(image);
}

Result<> make_textures(const Document& source, Document& plain, const ExportHost& host) {
  std::vector<Result<Bytes>> files(plain.pictures.size());
  parallel_for(files.size(), host.threads, [&](std::size_t i) {
    if (std::ranges::contains(plain.materials, std::optional<std::uint32_t>(i),
                              &Material::picture)) {
      files[i] = texture_of(plain.pictures[i], blend_of(source, i), host);
    }
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    Picture& picture = plain.pictures[i];
    RW_ASSIGN(Bytes file,
              within(text("picture {} {}", i, in_quotes(picture.name)), std::move(files[i])));
    if (!file.empty()) picture.file = std::move(file);
  }
  return {};
}

}  // namespace

Result<ExportedModel> export_glb(const Document& document, const std::shared_ptr<const Rig>& rig,
                                 const BakeOptions& options, const ExportHost& host,
                                 Warnings& warnings) {
  RW_ASSIGN(Baked baked,
            bake(document, rig, options, {host.limits, host.threads, host.progress}, warnings));
  if (document.space == Space::flat) RW_TRY(make_textures(document, baked.document, host));
  RW_ASSIGN(Bytes file, write_glb(baked.document, host.limits, warnings));
  return ExportedModel{std::move(file), baked.report};
}

}  // namespace rigwright
