#include "base/encoding.hpp"
#include "compile/compile.hpp"
#include "edit/script.hpp"
#include "formats/rig/disk.hpp"
#include "runtime/instance.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"

namespace rigwright {
namespace {

Edited built_puppet() {
  EditHost host = pretend_host();
  host.files = files_under(source_path("examples/puppet"));
  host.decode_image = [](ByteView) -> Result<Image> { return Image(100, 100); };
  const std::string script = decode_text(must(host.files("puppet.jsonl")));
  return must(run_script(Document(), script, "puppet.jsonl", host));
}

Instance waving(const std::shared_ptr<const Rig>& rig) {
  Instance instance(rig);
  instance.mixer().play(0);
  return instance;
}

TEST(Puppet, RaisesItsPawWithTheElbowDownAndTheArmInOnePiece) {
  const auto rig = built_puppet().rig;
  Instance instance = waving(rig);
  float highest = 0;
  for (int tick = 0; tick < 156; ++tick) {
    instance.advance(1.0 / 60);
    const Frame& frame = instance.show();
    const auto world = [&](std::string_view name) { return frame.world[rig->number_of(name)]; };
    const Vec3 shoulder = world("shoulder").origin;
    const Vec3 elbow = world("elbow").origin;
    const Vec3 paw = world("paw").origin;
    EXPECT_TRUE(near(world("sleeve") * Vec3{56, 0, 0}, world("forearm").origin, 0.5F));
    EXPECT_GT(cross(elbow - shoulder, paw - elbow).z, 0);
    highest = std::max(highest, paw.y - shoulder.y);
  }
  EXPECT_GT(highest, 60);
}

TEST(Puppet, SavedAndOpenedItPlaysAsItDidInTheEditor) {
  const Edited made = built_puppet();
  const ScratchFolder folder;
  must(save_rig(made.document, folder / "puppet.rig"));
  Instance edited_one = waving(made.rig);
  Instance opened_one = waving(must(compile(must(open_rig(folder / "puppet.rig")))));
  EXPECT_TRUE(opened_one.rig().pictures == made.rig->pictures);
  for (const double time : {0.0, 0.3, 1.0}) {
    edited_one.advance_to(time);
    opened_one.advance_to(time);
    const Frame& a = edited_one.show();
    const Frame& b = opened_one.show();
    EXPECT_EQ(a.world, b.world);
    EXPECT_EQ(a.positions.x, b.positions.x);
    EXPECT_EQ(a.positions.y, b.positions.y);
    EXPECT_TRUE(
        std::ranges::equal(a.draw_list, b.draw_list, {}, &DrawItem::surface, &DrawItem::surface));
  }
}

TEST(DrawOrder, OfTwoPartsAtOneDepthTheLaterSiblingIsInFront) {
  const auto front = [](const Document& document) {
    Instance instance(must(compile(document)));
    const Rig& rig = instance.rig();
    return rig.names[rig.surfaces[instance.show().draw_list.back().surface].node];
  };
  const Document pair = edited(R"({"do":"add","kind":"picture","name":"a","file":"a.png"}
{"do":"add","kind":"picture","name":"b","file":"b.png"})");
  EXPECT_EQ(front(pair), "b");
  EXPECT_EQ(front(edited(R"({"do":"reorder","node":"a"})", pair)), "a");
}

}  // namespace
}  // namespace rigwright
