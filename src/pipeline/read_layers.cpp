#include "pipeline/read_layers.hpp"

#include "base/result.hpp"
#include "formats/ora/ora.hpp"
#include "formats/psd/psd.hpp"

namespace rigwright {

Result<LayeredArt> read_layers(InputKind kind, const Input& input, const Codecs& codecs,
                               const Limits& limits, Warnings& warnings) {
  Warnings own;
  const auto read = [&] {
    if (kind == InputKind::psd) return read_psd(input.file, limits, own, input.threads);
    if (kind == InputKind::ora)
      return read_ora(input.file, codecs.decode_image, limits, own, input.threads);
    return read_layer_folder(*input.folder, codecs.decode_image, limits, own, input.threads);
  };
  Result<LayeredArt> art = within(input.name, read());
  warn_within(input.name, own, warnings);
  return art;
}

}  // namespace rigwright
