#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "bake/bake.hpp"
#include "pipeline/shoot.hpp"

// A character as files for other programs. `rig` is always compiled from `document`.
namespace rigwright {

struct NamedFile {
  std::string name;
  Bytes bytes;
};

struct ExportedModel {
  Bytes file;
  BakeReport report;
};

/// Plain glTF 2.0, as one file.
[[nodiscard]] Result<ExportedModel> export_glb(const Document& document,
                                               const std::shared_ptr<const Rig>& rig,
                                               const BakeOptions& options, const ExportHost& host,
                                               Warnings& warnings);

enum class SheetFormat : std::uint8_t { json, godot };

struct SheetOptions {
  /// The files are `NAME.json` or `NAME.tres`, and `NAME.sheet.png`. Later pages add `-2` and so
  /// on.
  std::string name = "sheet";
  /// The first page's picture, if it is to have another name.
  std::string image;
  SheetFormat format = SheetFormat::json;
  /// Indices into the rig's clips. With none, all are drawn; a rig with no clips is drawn at rest.
  std::vector<std::uint32_t> clips;
  /// Each clip gets the nearest rate that fills it with whole frames. Positive.
  double fps = 24;
  /// Of each clip.
  FrameRange frames;
  /// Of an untrimmed frame, as in `FramingOptions`. With neither, art keeps its own scale, or
  /// shrinks until all fits on one page.
  int width = 0;
  int height = 0;
  Rgba background;
  /// Nodes whose places are given for each frame. With none, those are the control points, and
  /// a creature's head and hands.
  std::vector<std::string> points;
  int padding = 2;
  /// The longest that a page's side may be.
  int page = 4096;
  InstanceOptions instance;
};

struct ExportedSheet {
  /// Those that describe the pages, and then their pictures.
  std::vector<NamedFile> files;
  std::size_t frames = 0;
  std::size_t pages = 0;
  /// Of an untrimmed frame.
  int width = 0;
  int height = 0;
};

/// One camera holds all the clips, so the pivot is the same in every frame.
[[nodiscard]] Result<ExportedSheet> export_sheet(const Document& document,
                                                 const std::shared_ptr<const Rig>& rig,
                                                 const SheetOptions& options,
                                                 const ExportHost& host, Warnings& warnings);

/// The first moment of `playback`, as a PNG.
[[nodiscard]] Result<Bytes> export_still(const std::shared_ptr<const Rig>& rig,
                                         const Playback& playback, const ShootOptions& options,
                                         const ExportHost& host);

struct MovieOptions {
  /// As for `plan_gif` or `plan_movie`.
  Playback playback;
  ShootOptions shoot;
  FrameRange frames;
};

[[nodiscard]] Result<Bytes> export_gif(const std::shared_ptr<const Rig>& rig,
                                       const MovieOptions& options, const ExportHost& host);
[[nodiscard]] Result<Bytes> export_apng(const std::shared_ptr<const Rig>& rig,
                                        const MovieOptions& options, const ExportHost& host);

struct BvhOptions {
  /// A name or an index. By default, `idle` or else the first.
  std::optional<std::string> clip;
  /// By default, 30 or the rate of the clip's own keys, whichever is more. It is rounded so that
  /// whole frames fill the clip.
  std::optional<double> fps;
  FrameRange frames;
  /// Scales flat rigs, and no others.
  float pixels_per_unit = 100;
  InstanceOptions instance;
};

/// One clip of the rig's bones, with IK, expressions and springs applied. Fails if it has none.
[[nodiscard]] Result<std::string> export_bvh(const Document& document,
                                             const std::shared_ptr<const Rig>& rig,
                                             const BvhOptions& options, const ExportHost& host);

}  // namespace rigwright
