// Takes a picture through the whole core: rigging, editing, saving, opening, playing and drawing.
// It prints what it measured, or with --compare holds that to another build's output on its input.

#include <cstdio>
#include <cstdlib>

#include "base/number.hpp"
#include "compile/compile.hpp"
#include "edit/script.hpp"
#include "formats/image/image.hpp"
#include "formats/png_writer/png_writer.hpp"
#include "formats/rig/rig.hpp"
#include "pipeline/open.hpp"
#include "pipeline/shoot.hpp"

namespace rigwright {
namespace {

/// A five-armed star, drawn in whole numbers so that every build starts from the same pixels.
Image starfish() {
  Image image(160, 160);
  for (const auto& [x, y] : {std::pair{0, -66}, {63, -20}, {39, 53}, {-39, 53}, {-63, -20}}) {
    for (int step = 0; step <= 40; ++step) {
      const int radius = 20 - step / 3;
      for (int i = 0; i < 41 * 41; ++i) {
        const int dx = i % 41 - 20, dy = i / 41 - 20;
        const Rgba colour{240, static_cast<std::uint8_t>(5 * step), 60, 255};
        if (dx * dx + dy * dy < radius * radius)
          image[80 + x * step / 40 + dx, 80 + y * step / 40 + dy] = colour;
      }
    }
  }
  return image;
}

constexpr std::string_view kScript = R"json(
  {"do":"bone_tool","points":["a","b"],"from":[0,0],"to":[50,0]}
  {"do":"attach","node":"root","from":"a","to":"b"}
  {"do":"drag","point":"b","to":[60,20]}
  {"do":"set","property":"root.opacity","expression":"0.8 + 0.1 * Noise(time * 2)"})json";

Result<std::vector<float>> measure() {
  const Codecs codecs{.decode_image = decode_image, .measure_image = measure_image};
  Warnings warnings;
  RW_ASSIGN(const Bytes picture, encode_png(starfish()));
  RW_ASSIGN(const Character rigged, open_input({"starfish", picture}, codecs, {}, warnings));
  RW_ASSIGN(const Edited edited, run_script(rigged.document, kScript, "script"));
  RW_ASSIGN(const Bytes saved, write_rigz(edited.document));
  RW_ASSIGN(const Character opened, open_input({"starfish.rigz", saved}, codecs, {}, warnings));
  if (opened.document != edited.document) return fail("saving and opening changed the document");

  RW_ASSIGN(const Timeline timeline, plan_frames(opened.rig, {.clip = "idle", .time = 0.7}));
  Take take(opened.rig, timeline.take);
  const Frame& frame = take.at(0.7);
  std::vector<float> figures;
  for (const Affine& world : frame.world)
    figures.insert(figures.end(), {world.origin.x, world.origin.y});
  for (const std::uint32_t v : opened.rig->surfaces.at(0).engine_index)
    figures.insert(figures.end(), {frame.positions.x[v], frame.positions.y[v]});

  RW_ASSIGN(Shoot shoot, Shoot::prepare(opened.rig, timeline, {}, {codecs}));
  RW_ASSIGN(const std::vector<Image> stills, shoot.draw(0, 1));
  const Image& drawn = stills.at(0);
  for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::a}) {
    float sum = 0;
    for (const Rgba& pixel : drawn.cells) sum += pixel.*channel;
    figures.push_back(sum / static_cast<float>(drawn.cells.size()));
  }
  // Each build reads numbers with a different function of its standard library.
  for (const char* word :
       {"-1,5e1", "+.5", "5.", "1e-310", "1e-400", "1e400", "0x10", " 1", "1e"}) {
    figures.push_back(static_cast<float>(parse_number(word).value_or(-1)));
  }
  return figures;
}

Result<> compare_with_input(const std::vector<float>& figures) {
  // In pixels, and in steps of an 8-bit channel. The builds' sines and fused multiplies differ.
  constexpr float kTolerance = 0.1F;
  std::size_t count = 0;
  for (std::array<char, 64> line{}; std::fgets(line.data(), line.size(), stdin); ++count) {
    const float other = std::strtof(line.data(), nullptr);
    if (count < figures.size() && !(std::abs(figures[count] - other) <= kTolerance)) {
      return fail("figure {} is {} here and {} there", count, figures[count], other);
    }
  }
  if (count != figures.size())
    return fail("there are {} figures here and {} there", figures.size(), count);
  return {};
}

Result<> run(bool compare) {
  RW_ASSIGN(const std::vector<float> figures, measure());
  if (compare) return compare_with_input(figures);
  for (const float figure : figures) std::puts(text("{}", figure).c_str());
  return {};
}

}  // namespace
}  // namespace rigwright

// NOLINTNEXTLINE(bugprone-exception-escape): a crash fails the test, as it should
int main(int argc, char** /*argv*/) {
  const rigwright::Result<> outcome = rigwright::run(argc > 1);
  if (!outcome) std::fputs((outcome.error().message + '\n').c_str(), stderr);
  return outcome ? 0 : 1;
}
