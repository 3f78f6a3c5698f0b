#include "autorig/rigged.hpp"
#include "bake/take.hpp"
#include "compile/compile.hpp"

namespace rigwright {
namespace {

/// The skin through one loop of `idle`, with physics, in the document's vertex order.
struct IdleFilm {
  explicit IdleFilm(const Document& document)
      : geometry(*skin_of(document).primitives[0].geometry) {
    const std::shared_ptr<const Rig> rig = must(compile(document));
    const auto& skin = *std::ranges::find_if(
        rig->surfaces, [&](const auto& each) { return rig->names[each.node] == "skin"; });
    Take take(rig, {.clip = 0, .instance = {.physics = true}});
    for (int i = 0; i <= 24; ++i) {
      const Frame& frame = take.at(document.clips[0].duration() * i / 24.0);
      std::vector<Vec2>& points = frames.emplace_back();
      for (const std::uint32_t vertex : skin.engine_index) {
        points.push_back(xy(frame.positions[skin.first_vertex + vertex]));
      }
    }
  }

  [[nodiscard]] float least_area_share() const {
    const std::vector<Vec3>& at = geometry.positions;
    float least = 1;
    for (const auto& [a, b, c] : geometry.triangles) {
      const float rest = signed_area(xy(at[a]), xy(at[b]), xy(at[c]));
      for (const auto& frame : frames) {
        least = std::min(least, signed_area(frame[a], frame[b], frame[c]) / rest);
      }
    }
    return least;
  }

  Geometry geometry;
  std::vector<std::vector<Vec2>> frames;
};

TEST(Idle, TheExampleArtLoopsAndNoTriangleIsCrushed) {
  for (const char* name : {"fox", "goldfish"}) {
    const Document document = rigged(example_art(name));
    ASSERT_TRUE(document.clips[0].loop);
    const IdleFilm film(document);
    EXPECT_GT(film.least_area_share(), 0.6F) << name;
    for (std::size_t i = 0; i < film.frames[0].size(); ++i) {
      ASSERT_TRUE(near(film.frames.front()[i], film.frames.back()[i], 0.05F)) << name;
    }
  }
}

}  // namespace
}  // namespace rigwright
