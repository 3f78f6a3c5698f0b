#include "flag.hpp"
#include "raster/renderer.hpp"
#include "studio/onion.hpp"
#include "studio/picking.hpp"
#include "studio/viewpoint.hpp"

namespace rigwright::studio {
namespace {

/// Opaque red, but for a clear left half.
Gallery half_clear_gallery(int* decoded = nullptr) {
  return Gallery([decoded](ByteView) -> Result<Image> {
    if (decoded) ++*decoded;
    Image image(2, 1);
    image[1, 0] = {255, 0, 0, 255};
    return image;
  });
}

Viewpoint view_of(Space space) {
  Viewpoint view;
  view.suit(Rig{.space = space});
  view.resize(200, 120);
  view.fit({{-100, -80, -10}, {100, 80, 10}});
  return view;
}

TEST(Viewpoint, PixelsAndPlacesLeadBackToEachOther) {
  for (const Space space : {Space::flat, Space::solid}) {
    Viewpoint view = view_of(space);
    view.orbit(0.3F, 0.2F);
    const auto pixel = [&](Vec3 at) { return pixel_of(view.camera(), at).value_or(Vec2{}); };
    const Vec3 origin{10, 20, 0};
    EXPECT_TRUE(near(view.unproject(pixel(origin), origin), origin, 1e-2F));
    EXPECT_TRUE(near(view.along_axis(pixel({45, 20, 0}), origin, {2, 0, 0}), {45, 20, 0}, 1e-2F));
    EXPECT_NEAR(view.about_axis(pixel({40, 20, 0}), pixel({10, 70, 0}), origin, {0, 0, 1}), kPi / 2,
                1e-3);

    const Vec3 under = view.unproject({30, 100}, {});
    const float size = view.pixel_size(under);
    view.magnify(2, {30, 100});
    EXPECT_FLOAT_EQ(view.pixel_size(under), size / 2);
    view.pan({5, -7});
    EXPECT_TRUE(near(pixel(under), {35, 93}, 1e-2F));
  }
}

TEST(Viewpoint, WhatWasFittedStaysInViewWhenTheWindowShrinks) {
  for (const Space space : {Space::flat, Space::solid}) {
    Viewpoint view = view_of(space);
    view.resize(60, 120);
    for (const Vec3 corner : {Vec3{-100, -80, 10}, Vec3{100, 80, 10}, Vec3{100, -80, -10}}) {
      const Vec2 at = pixel_of(view.camera(), corner).value_or(Vec2{-1, -1});
      EXPECT_TRUE(at.x > 0 && at.x < 60 && at.y > 0 && at.y < 120) << at;
    }
  }
}

TEST(Viewpoint, ItFollowsAClipThatLeavesItUntilTheUserMovesIt) {
  const Stage stage =
      flag_stage(R"({"do":"key","clip":"away","property":"pole.offset","time":0,"value":[-50,0]}
    {"do":"key","clip":"away","property":"pole.offset","time":2,"value":[850,0]})");
  const Box rest = reach_of(stage.rig(), {}), away = reach_of(stage.rig(), 1);
  EXPECT_TRUE(near(away.low, {-50, -20, 0}, 1e-3F));
  EXPECT_TRUE(near(away.high, {950, 20, 0}, 1e-3F));
  for (const bool moved : {false, true}) {
    Viewpoint view = view_of(Space::flat);
    view.fit_whole(rest);
    if (moved) view.pan({1, 0});
    view.keep_in_view(away);
    EXPECT_EQ(pixel_of(view.camera(), away.high).value_or(Vec2{}).x > 200, moved);
  }
}

TEST(Sight, PickingFindsTheRestPlaceOfPosedArtAndPassesThroughClearPixels) {
  Stage stage = flag_stage();
  stage.show("swing", false);
  stage.seek(0.4);
  Gallery gallery = half_clear_gallery();
  const Sight sight{*stage.rig(), stage.playhead().frame(), view_of(Space::flat).camera()};
  const auto posed = [](Vec2 rest) {
    return xyz(rotated(rest + Vec2{50}, radians(60)) - Vec2{50});
  };
  const auto pixel = [&](Vec2 rest) {
    return pixel_of(sight.camera, posed(rest)).value_or(Vec2{});
  };
  const Hit hit = sight.pick(pixel({30, 5}), {}, gallery).value_or(Hit{});
  EXPECT_TRUE(near(hit.rest, {30, 5, 0}, 1e-2F));
  EXPECT_TRUE(near(sight.unpose(0, hit.vertex, posed({1, 2})).value_or(Vec3{}), {1, 2, 0}, 1e-2F));
  EXPECT_FALSE(sight.pick(pixel({30, 25}), {}, gallery));
  EXPECT_FALSE(sight.pick(pixel({-30, 5}), {}, gallery));
  EXPECT_TRUE(sight.pick(pixel({-30, 5}), stage.rig()->number_of("flag"), gallery));
}

TEST(Painter, AnEditSendsAgainOnlyWhatItChanged) {
  Stage stage = flag_stage();
  int decoded = 0;
  Gallery gallery = half_clear_gallery(&decoded);
  Painter painter(gallery);
  const auto uploads_after = [&](std::string_view edit) {
    must(stage.run(edit));
    const gpu::Plan plan =
        must(painter.plan({stage.rig(), stage.playhead().frame(), view_of(Space::flat).camera()}));
    return text("{} buffers, {} textures", plan.buffers.size(), plan.textures.size());
  };
  EXPECT_EQ(uploads_after(""), "3 buffers, 1 textures");
  EXPECT_EQ(uploads_after(R"({"do":"move_joint","node":"pole","to":[0,0]})"),
            "1 buffers, 0 textures");
  EXPECT_EQ(uploads_after(R"({"do":"add_vertex","mesh":"flag","at":[3,4]})"),
            "3 buffers, 0 textures");
  painter.forget_device();
  EXPECT_EQ(uploads_after(""), "3 buffers, 1 textures");
  EXPECT_EQ(decoded, 1);
}

TEST(Painter, ItsPatchIsThatPartOfTheWholePicture) {
  Stage stage = flag_stage();
  Gallery gallery = half_clear_gallery();
  Viewpoint view = view_of(Space::flat);
  view.pan({20.3F, -11.3F});
  const Shot shot{stage.rig(), stage.playhead().frame(), view.camera()};
  const auto [patch, left, top] = Painter(gallery).paint(shot);
  const Image whole =
      Renderer(shot.rig, {gallery.image_of(shot.rig->pictures[0])}).draw(shot.frame, shot.camera);
  EXPECT_LT(patch.cells.size(), whole.cells.size() / 4);
  for (int i = 0; i < whole.width * whole.height; ++i) {
    const int x = i % whole.width - left, y = i / whole.width - top;
    ASSERT_NEAR((patch.contains(x, y) ? patch[x, y].a : 0), whole.cells[i].a, 1) << x << ", " << y;
  }
}

TEST(OnionSkin, GhostsShowNearbyMomentsBehindTheCharacterAndStopAtTheClipsEnds) {
  Stage stage = flag_stage();
  stage.show("swing", false);
  stage.seek(0.2);
  OnionSkin onion;
  const Shot shot = onion.around({stage.rig(), stage.playhead().frame()}, 0, 0.2, {2, 1, 0.15});
  ASSERT_EQ(shot.frame.draw_list.size(), 3U);
  Take take(stage.rig(), {0, {.physics = false}});
  for (const auto& [i, time] : {std::pair{0, 0.05}, {1, 0.35}, {2, 0.2}}) {
    const DrawItem& item = shot.frame.draw_list[i];
    EXPECT_TRUE(near(shot.frame.positions[shot.rig->surfaces[item.surface].first_vertex],
                     take.at(time).positions[0], 1e-3F));
    EXPECT_EQ(item.tint.w < 1, i < 2);
  }
}

}  // namespace
}  // namespace rigwright::studio
