#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/result.hpp"
#include "formats/layers/layered_art.hpp"

namespace rigwright {

/// The host's PNG decoder. It may be called from several threads at once.
using PngDecoder = std::function<Result<Image>(ByteView file, const Limits& limits)>;

struct FolderFile {
  /// Within the folder, with `/` between folders.
  std::string path;
  Bytes bytes;
};

/// Whether a file at that path within a folder is a layer: it ends `.png`, and is not hidden.
[[nodiscard]] bool names_a_layer(std::string_view path);

/// Reads PNGs of one size as layers, and the folders that hold them as groups. They are stacked
/// from the bottom up in the order of their names, with numbers in the order of their values. Names
/// that Photoshop's "Layers to Files" gave (`hero_0000_hat.png`) go from the top down.
[[nodiscard]] Result<LayeredArt> read_layer_folder(std::span<const FolderFile> files,
                                                   const PngDecoder& decode, const Limits& limits,
                                                   Warnings& warnings, int threads = 1);

}  // namespace rigwright
