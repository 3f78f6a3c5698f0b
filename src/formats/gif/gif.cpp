#include "formats/gif/gif.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "formats/gif/blocks.hpp"
#include "formats/gif/dither.hpp"
#include "formats/gif/histogram.hpp"

namespace rigwright {
namespace {

using Runs = std::vector<gif::Run>;
using Indices = Grid<std::uint8_t>;

/// Makes clear what `before` already shows, which packs to almost nothing.
Indices changes(const Indices& before, Indices after) {
  for (std::size_t i = 0; i < before.cells.size(); ++i) {
    if (after.cells[i] == before.cells[i]) after.cells[i] = gif::kClearIndex;
  }
  return after;
}

class GifEncoder {
 public:
  GifEncoder(const GifMovie& movie, const GifOptions& options) : movie_(movie), options_(options) {
    constexpr std::size_t kPixelsAtOnce = 32U << 20;
    const std::size_t pixels = static_cast<std::size_t>(movie.width) * movie.height;
    batch_ = std::clamp<std::size_t>(kPixelsAtOnce / pixels, 1, 4 * thread_count(options.threads));
  }

  Result<gif::Palette> choose_palette() {
    gif::Histogram histogram;
    std::size_t held = 0;
    for (std::size_t first = 0; first < frame_count(); first += batch_) {
      RW_ASSIGN(std::vector<Runs> frames, draw(first));
      for (const Runs& frame : frames) {
        histogram.add(frame);
        opaque_ = opaque_ && std::ranges::none_of(frame, [](gif::Run run) { return run.clear; });
        held += std::span(frame).size_bytes();
      }
      report(0, first + frames.size());
      if (held <= options_.memory) kept_.push_back(std::move(frames));
    }
    return histogram.palette();
  }

  Result<Bytes> write(const gif::Palette& palette) {
    Bytes file = gif::start_file(movie_.width, movie_.height, palette.colours());
    gif::Dither dither(palette);
    Indices before;
    for (std::size_t first = 0; first < frame_count(); first += batch_) {
      const std::size_t batch = first / batch_;
      RW_ASSIGN(const std::vector<Runs> frames,
                batch < kept_.size() ? std::move(kept_[batch]) : draw(first));
      std::vector<Indices> indices(frames.size());
      parallel_for(frames.size(), options_.threads, [&](std::size_t i) {
        indices[i] = dither.index(frames[i], movie_.width, movie_.height);
      });
      std::vector<Bytes> blocks(frames.size());
      parallel_for(frames.size(), options_.threads, [&](std::size_t i) {
        const std::uint16_t delay = movie_.delays[first + i];
        blocks[i] = opaque_ ? gif::frame_block(changes(i > 0 ? indices[i - 1] : before, indices[i]),
                                               delay, gif::Disposal::keep)
                            : gif::frame_block(indices[i], delay, gif::Disposal::erase);
      });
      for (const Bytes& block : blocks) file.insert(file.end(), block.begin(), block.end());
      RW_TRY(within("the GIF", options_.limits.check(&Limits::bytes, file.size())));
      before = std::move(indices.back());
      report(1, first + frames.size());
    }
    file.push_back(gif::kTrailer);
    return file;
  }

 private:
  [[nodiscard]] std::size_t frame_count() const { return movie_.delays.size(); }

  [[nodiscard]] Result<std::vector<Runs>> draw(std::size_t first) const {
    RW_ASSIGN(const std::vector<Image> images,
              movie_.draw(first, std::min(batch_, frame_count() - first)));
    std::vector<Runs> frames(images.size());
    parallel_for(images.size(), options_.threads,
                 [&](std::size_t i) { frames[i] = gif::runs_of(images[i]); });
    return frames;
  }

  void report(int pass, std::size_t frames_done) const {
    if (!options_.progress) return;
    options_.progress((pass + static_cast<double>(frames_done) / frame_count()) / 2);
  }

  const GifMovie& movie_;
  const GifOptions& options_;
  std::size_t batch_ = 1;
  std::vector<std::vector<Runs>> kept_;
  /// Whether no frame has a clear pixel, so that each can be laid over the last.
  bool opaque_ = true;
};

}  // namespace

Result<Bytes> encode_gif(const GifMovie& movie, const GifOptions& options) {
  constexpr int kLongestSide = 0xFFFF;
  if (movie.delays.empty()) return fail("a GIF needs at least one frame");
  if (std::min(movie.width, movie.height) < 1 ||
      std::max(movie.width, movie.height) > kLongestSide) {
    return fail("a GIF cannot be {} by {}; its sides must be from 1 to {} pixels", movie.width,
                movie.height, kLongestSide);
  }
  GifEncoder encoder(movie, options);
  RW_ASSIGN(const gif::Palette palette, encoder.choose_palette());
  return encoder.write(palette);
}

}  // namespace rigwright
