#include "base/files.hpp"
#include "formats/psd/psd.hpp"
#include "layers/drawing.hpp"
#include "support/composite.hpp"
#include "support/files.hpp"

namespace rigwright::layers {
namespace {

TEST(LayersAtRest, OpacityAndEachBlendModeAreDrawnAsTheArtHasThem) {
  Strokes strokes = hound();
  for (const float x : {70.0F, 90.0F, 110.0F, 130.0F}) {
    strokes.push_back({"spot", {x, 96}, {x, 104}, 8, true, false, {40, 90, 200, 200}});
  }
  LayeredArt art = art_of(strokes);
  art.layers[7].opacity = 0.5F;
  art.layers[8].blend = BlendMode::multiply;
  art.layers[9].blend = BlendMode::screen;
  art.layers[10].blend = BlendMode::add;
  EXPECT_EQ(pixels_apart(drawn_at_rest(rigged_art(art)), composite(art)), 0);
}

TEST(LayersAtRest, PhotoshopsOwnFilesAreDrawnWholeButForWhatANoteLeavesOut) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"16bit5x5.psd", "2layers.psd", "hidden-groups.psd", "mask.psd",
                           "semi-transparent-layers.psd"}) {
    Warnings notes;
    LayeredArt art = must(read_psd(must(read_file(data_path("art/layered") / name)), {}, notes));
    const Document document = rigged_art(art, &notes);
    for (ArtLayer& layer : art.layers) {
      if (join(notes, "\n").contains(in_quotes(path_text(layer.path)))) layer.shown = false;
    }
    EXPECT_EQ(pixels_apart(drawn_at_rest(document), composite(art)), 0) << name;
  }
}

}  // namespace
}  // namespace rigwright::layers
