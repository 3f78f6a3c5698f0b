#include "adapter.hpp"
#include "raster/framing.hpp"
#include "raster/renderer.hpp"

namespace rigwright::gpu {
namespace {

constexpr int kTolerance = 3;

/// In bytes, premultiplied, as it would show on any background.
int gap_between(Rgba a, Rgba b) {
  const auto gap = [&](int one, int other) { return std::abs(one * a.a - other * b.a) / 255; };
  return std::max({gap(a.r, b.r), gap(a.g, b.g), gap(a.b, b.b), gap(255, 255)});
}

/// Whether shading half a pixel away could change it by more than the tolerance.
bool is_on_edge(const Image& image, int x, int y) {
  for (int i = 0; i < 9; ++i) {
    const int near_x = x + i % 3 - 1, near_y = y + i / 3 - 1;
    if (image.contains(near_x, near_y) &&
        gap_between(image[x, y], image[near_x, near_y]) > 2 * kTolerance)
      return true;
  }
  return false;
}

/// Squares of colour that fade to clear along the bottom.
Image patchwork(int side) {
  Image image(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const bool odd = (4 * x / side + 4 * y / side) % 2 == 1;
      image[x, y] = {static_cast<std::uint8_t>(odd ? 230 : 40),
                     static_cast<std::uint8_t>(255 * x / side), 120,
                     static_cast<std::uint8_t>(std::min(255, 800 * (side - y) / side))};
    }
  }
  return image;
}

/// A square of side 40, rolled about y through `arc` radians.
Geometry rolled_sheet(float arc, std::uint32_t columns = 9) {
  const soft::Sheet sheet = soft::grid({1, 1}, columns, 3);
  Geometry geometry{.triangles = sheet.triangles};
  for (const Vec2 p : sheet.vertices) {
    const Vec2 out = direction(p.x * arc);
    geometry.positions.push_back(arc == 0 ? xyz(p * 40) : Vec3{out.y * 20, p.y * 40, out.x * 20});
    if (arc != 0) geometry.normals.push_back({out.y, 0, out.x});
    geometry.uvs.push_back({p.x + 0.5F, 0.5F - p.y});
  }
  return geometry;
}

void add_sheet(Document& document, const Geometry& geometry, const Material& material, Node node) {
  node.name = text("sheet{}", document.materials.size());
  node.role = Mesh{.primitives = {{.geometry = geometry, .material = document.materials.size()}}};
  document.materials.push_back(material);
  document.add(node);
}

/// Gives each dispatch one workgroup, as if its list were longer than any dispatch, and keeps the
/// last words that were read.
struct Narrowed final : Executor {
  explicit Narrowed(Executor& whole) : gpu(whole) {}

  Result<Words> run(const Plan& plan) override {
    Plan narrow = plan;
    for (Dispatch& dispatch : narrow.dispatches) dispatch.workgroups = 1;
    RW_ASSIGN(read, gpu.run(narrow));
    return read;
  }

  Executor& gpu;
  Words read;
};

class GpuPicture : public Gpu {
 protected:
  void expect_same(const Document& document, const DrawOptions& options = {}) {
    auto rig = std::make_shared<Rig>(*must(compile(document)));
    const std::vector<Image> pictures{patchwork(16), patchwork(250)};
    for (Surface& surface : rig->surfaces) {
      if (!surface.material.name.empty())
        surface.material.picture = surface.material.name == "fine";
    }
    const TakeOptions take{.clip = document.clips.empty() ? std::nullopt : std::optional(0U)};
    const Frame frame = Take(rig, take).at(0.11);
    Framing framing(*rig, {.width = 150, .height = 110, .bones = true});
    framing.add(frame);
    const Camera camera = must(framing.camera());
    const Image cpu = Renderer(rig, pictures).draw(frame, camera, options);
    const auto session = play(rig, take);
    must(session->load(pictures));
    const Image gpu = must(session->draw(0.11, camera, options));

    int drawn = 0, off_on_edges = 0, off_inside = 0;
    for (int y = 0; y < cpu.height; ++y) {
      for (int x = 0; x < cpu.width; ++x) {
        drawn += cpu[x, y] != options.background;
        if (gap_between(cpu[x, y], gpu[x, y]) <= kTolerance) continue;
        ++(is_on_edge(cpu, x, y) ? off_on_edges : off_inside);
      }
    }
    EXPECT_GT(drawn, 300);
    EXPECT_EQ(off_inside, 0);
    EXPECT_LT(off_on_edges, drawn / 5);
  }
};

TEST_F(GpuPicture, BlendModesMatchTheRasteriser) {
  for (const BlendMode blend : {BlendMode::multiply, BlendMode::screen, BlendMode::add}) {
    Document document;
    // Dark enough that no sum passes white, where the two differ under partial alpha.
    add_sheet(document, rolled_sheet(0), {.name = "coarse"}, {.tint = {0.5F, 0.5F, 0.5F}});
    add_sheet(document, rolled_sheet(0), {.name = "fine", .blend = blend},
              {.offset = {15, 10, 0}, .opacity = 0.8F, .tint = {0.5F, 0.5F, 0.5F}});
    expect_same(document);
  }
}

TEST_F(GpuPicture, AddingLeavesNoColourAboveItsAlpha) {
  Document document;
  add_sheet(document, rolled_sheet(0), {}, {.opacity = 0.5F, .tint = {1, 0.25F, 0}});
  add_sheet(document, rolled_sheet(0), {.blend = BlendMode::add},
            {.opacity = 0.5F, .tint = {1, 0.25F, 0}});
  Narrowed narrowed(*executor);
  const auto session = must(Session::start(must(compile(document)), {}, narrowed));
  must(session->draw(0, {.width = 1, .height = 1}, {}));
  // In half precision: red, whose sum is 1, and green at 0.25; no blue, and alpha at 0.75.
  EXPECT_EQ(narrowed.read, (Words{0x3400'3A00, 0x3A00'0000}));
}

TEST_F(GpuPicture, OneWorkgroupCanMorphSkinAndSortAWholeSurface) {
  Geometry roll = rolled_sheet(9, 40);
  roll.morphs = {{.positions = std::vector(roll.positions.size(), Vec3{3, 2, 1})}};
  Document document{.space = Space::solid};
  add_sheet(document, roll, {.colour = {1, 1, 1, 0.5F}, .lit = true}, {});
  document.nodes[0].as<Mesh>()->morphs = {{"lean", 1}};
  const auto rig = must(compile(document));
  Framing framing(*rig, {.width = 40, .height = 40});
  framing.add(Take(rig, {}).at(0));
  const auto draw = [&](Executor& gpu) {
    return must(must(Session::start(rig, {}, gpu))->draw(0, must(framing.camera()), {}));
  };
  Narrowed narrowed(*executor);
  const Image narrow = draw(narrowed);
  EXPECT_GT((narrow[20, 20].a), 128);
  EXPECT_TRUE(narrow == draw(*executor));
}

TEST_F(GpuPicture, FlatArtMatchesTheRasteriser) {
  Document document;
  const Geometry square = rolled_sheet(0);
  add_sheet(document, square, {.name = "coarse"}, {.rotate = 20});
  add_sheet(document, square, {.name = "fine"},
            {.offset = {25, 10, 0}, .opacity = 0.6F, .tint = {1, 0.5F, 0.5F}});
  add_sheet(document, square,
            {.name = "coarse",
             .filter = Filter::nearest,
             .wrap_u = Wrap::repeat,
             .wrap_v = Wrap::mirror,
             .uv_offset = {-0.7F, -0.7F},
             .uv_rotate = 10,
             .uv_scale = {2, 2}},
            {.offset = {0, -40, 0}, .scale = {-1, 1, 1}});
  add_sheet(document, square,
            {.name = "fine",
             .colour = {0.3F, 0.9F, 0.5F, 1},
             .wrap_u = Wrap::clamp,
             .alpha = AlphaMode::mask},
            {.offset = {50, -35, 0}});
  expect_same(document);
  expect_same(document, {.background = {200, 220, 255, 128}});
}

TEST_F(GpuPicture, ASoftMeshAndItsOverlaysMatchTheRasteriser) {
  Document document = rigs::soft_tail();
  rigs::wag(document);
  expect_same(document, {.overlays = {.mesh = true}});
  expect_same(document, {.overlays = {.bones = true, .weights = true}});
}

TEST_F(GpuPicture, LitSolidsAndGlassMatchTheRasteriser) {
  Document document{.space = Space::solid};
  const Geometry tube = rolled_sheet(5.5F);
  add_sheet(document, tube, {.colour = {0.1F, 0.3F, 0.9F, 0.5F}, .lit = true},
            {.offset = {25, 0, 30}});
  add_sheet(document, tube, {.name = "coarse", .lit = true}, {.offset = {-30, 5, 25}});
  add_sheet(document, tube,
            {.colour = {0.8F, 0.2F, 0.1F, 1},
             .alpha = AlphaMode::opaque,
             .lit = true,
             .double_sided = false},
            {.offset = {10, 10, -20}, .scale = {-1, 1, 1}});
  add_sheet(document, rolled_sheet(0), {.alpha = AlphaMode::opaque, .lit = true},
            {.offset = {10, 25, -12}, .rotate = 30});
  expect_same(document);
  expect_same(document, {.overlays = {.mesh = true}});
}

TEST_F(GpuPicture, ASkeletonsFigureMatchesTheRasteriser) {
  Document document{.space = Space::solid};
  NodeId parent = NodeId::none;
  for (const Vec3 offset :
       {Vec3{}, Vec3{9, 5, 0}, Vec3{-8, 4, 3}, Vec3{-7, -5, 3}, Vec3{2, -4, 3}}) {
    parent = document.add(
        {.name = text("at{}", offset.x), .parent = parent, .role = Bone{}, .offset = offset});
  }
  expect_same(document);
}

}  // namespace
}  // namespace rigwright::gpu
