#include "edit/reparent.hpp"
#include "edit/siblings.hpp"
#include "kernels/clip/curve.hpp"
#include "scripts.hpp"
#include "support/expect.hpp"
#include "support/property.hpp"
#include "workshop.hpp"

namespace rigwright {
namespace {

constexpr std::string_view kIntoCart = R"({"do":"reparent","node":"body","parent":"cart"})";

/// From the keys of the first clip alone, by the plain sampler.
Affine keyed_world(Document document, std::string_view node, float time) {
  for (const auto& [channel, keys] : document.clips.at(0).tracks) {
    const bool turns = channel.property == Property::orientation;
    document.find(channel.node)
        ->set(channel.property, 0,
              sample(*keys, time, turns ? Interpolation::rotation : Interpolation::numbers));
  }
  return document.rest_world(document.find(node)->id);
}

Node node_at(std::string name, const Transform& transform, NodeId parent = NodeId::none) {
  Node node{.name = std::move(name), .parent = parent};
  node.set_local(to_affine(transform));
  return node;
}

Document body_and_cart(const Transform& stage, const Transform& cart, bool flat) {
  Document document;
  document.add(node_at("body", any_transform(flat), document.add(node_at("stage", stage))));
  document.add(node_at("cart", cart));
  return document;
}

void key_at_random(Document& document, Property property) {
  const auto any_value = [&] {
    if (property == Property::orientation) return as_value(any_rotation());
    if (property == Property::rotate) return Value{any_float(-400, 400)};
    const Vec3 v = any_vec3(2);
    return Value{v.x, v.y, v.z};
  };
  std::vector<Key> keys;
  for (const float time : {0.0F, 0.5F, 1.0F}) {
    keys.push_back({time, any_value(), Curve(any_int(0, 3)), kEaseInOut, any_value(), any_value()});
  }
  document.clips.resize(1, {.name = "move"});
  document.clips[0].tracks.push_back({{document.find("body")->id, property}, keys});
}

void assert_same_motion(const Document& before, const Document& after) {
  for (const float time : {0.0F, 0.2F, 0.5F, 0.9F}) {
    RC_ASSERT(difference(keyed_world(before, "body", time), keyed_world(after, "body", time)) <
              5e-3F);
  }
}

TEST(Reparent, MovesNothingUnderAnyParents) {
  for_all([] {
    const bool flat = any_int(0, 1) == 1;
    const Document before = body_and_cart(any_transform(flat), any_transform(flat), flat);
    const Document after = edited(kIntoCart, before);
    RC_ASSERT(after.find("body")->parent == after.find("cart")->id);
    RC_ASSERT(difference(shown_at_rest(before, "body"), shown_at_rest(after, "body")) < 2e-3F);
  });
}

TEST(Reparent, KeepsTheShearThatARotatedUnevenScaleNeeds) {
  const Document before = edited(R"({"do":"remove_clip","clip":"walk"})", edited(kWorkshop));
  const Document after = edited(kIntoCart, before);
  // The body's axes in the cart's space are (cos/2, -2 sin) and (sin/2, 2 cos), of determinant 1.
  EXPECT_NEAR(after.find("body")->shear.x, std::sin(radians(20)) * std::cos(radians(20)) * -3.75F,
              1e-5);
  EXPECT_TRUE(near(shown_at_rest(after, "body"), translation({3, 4, 0})));
}

TEST(Reparent, KeyedMotionIsTheSameUnderAnyParents) {
  for_all([] {
    const bool flat = any_int(0, 1) == 1;
    Document before = body_and_cart(any_transform(flat), any_transform(flat), flat);
    key_at_random(before, Property::offset);
    key_at_random(before, Property(any_int(1, 4)));
    assert_same_motion(before, edited(kIntoCart, before));
  });
}

TEST(Reparent, UnderAnEvenScaleEveryKeyIsRestatedWithNoGroupBetween) {
  for_all([] {
    const bool flat = any_int(0, 1) == 1;
    const float size = any_float(0.5F, 2);
    const Transform cart{any_vec3(5),
                         flat ? about_z(any_float(-3, 3)) : any_rotation(),
                         {any_int(0, 1) == 1 ? size : -size, size, flat ? 1 : size}};
    Document before = body_and_cart({}, cart, flat);
    for (const Property each :
         {Property::offset, Property::rotate, Property::scale, Property::shear}) {
      key_at_random(before, each);
    }
    if (!flat) key_at_random(before, Property::orientation);
    const Document after = edited(kIntoCart, before);
    RC_ASSERT(after.nodes.size() == before.nodes.size());
    assert_same_motion(before, after);
  });
}

TEST(Reparent, ExpressionsOnTheNodeAndAboutItGiveWhatTheyDid) {
  const Document before = edited(R"({"do":"add","kind":"group","name":"body","rotate":10}
{"do":"add","kind":"group","name":"cart"}
{"do":"add","kind":"group","name":"gear"}
{"do":"set","property":"cart.rotate","expression":"70"})");
  for (const char* line :
       {R"({"do":"set","property":"body.offset","expression":"[5, 6]"})",
        R"({"do":"set","property":"gear.rotate","expression":"body . ROTATE"})"}) {
    const Document driven = edited(line, before);
    const Document after = edited(kIntoCart, driven);
    EXPECT_TRUE(after.find("bodySpace"));
    for (const char* name : {"body", "gear"}) {
      EXPECT_TRUE(near(shown_at_rest(after, name), shown_at_rest(driven, name))) << line;
    }
  }
  const Document follower =
      edited(R"({"do":"set","property":"gear.offset","expression":"body.Pos"})", before);
  EXPECT_FALSE(edited(kIntoCart, follower).find("bodySpace"));
}

TEST(Reparent, AZeroScaleIsRefusedByNameAndSoIsACircle) {
  const Document flat =
      edited(R"({"do":"set","property":"b1.scale","value":[0,1]})", edited(kWorkshop));
  EXPECT_THAT(script_error(R"({"do":"reparent","node":"body","parent":"b3"})", flat),
              HasSubstr(R"("b1", above "b3", has a zero scale)"));
  EXPECT_THAT(script_error(R"({"do":"reparent","node":"b0","parent":"b2"})", flat),
              HasSubstr("lies below it"));
}

TEST(Reparent, LinkedPointsStayWhereTheyAre) {
  const Document after = edited(R"({"do":"set","property":"cart.scale","value":0.1}
{"do":"reparent","node":"p0","parent":"cart"}
{"do":"reparent","node":"p1","parent":"cart"})",
                                edited(kWorkshop));
  EXPECT_TRUE(near(shown_at_rest(after, "p1").origin, {100, 0, 0}, 1e-3F));
}

TEST(Switch, KeepsShowingTheSameChildAsItsChildrenChange) {
  Document document = edited(R"({"do":"add","kind":"switch","name":"mouth"}
{"do":"add","kind":"group","name":"a","parent":"mouth"}
{"do":"add","kind":"group","name":"b","parent":"mouth"}
{"do":"add","kind":"group","name":"c","parent":"mouth"}
{"do":"set","property":"mouth.choice","value":"c"}
{"do":"key","clip":"say","property":"mouth.choice","time":0,"value":"b"})");
  const auto choices_after = [&](std::string_view line) {
    document = edited(line, document);
    return std::pair{document.find("mouth")->choice,
                     document.clips[0].tracks[0].keys->at(0).value[0]};
  };
  EXPECT_EQ(choices_after(""), std::pair(2.0F, 1.0F));
  EXPECT_EQ(choices_after(R"({"do":"reorder","node":"c","before":"a"})"), std::pair(0.0F, 2.0F));
  EXPECT_EQ(choices_after(R"({"do":"reparent","node":"a"})"), std::pair(0.0F, 1.0F));
  EXPECT_EQ(choices_after(R"({"do":"remove","node":"c"})"), std::pair(-1.0F, 0.0F));
}

TEST(Rename, RewritesExpressions) {
  const Document renamed =
      edited(R"({"do":"set","property":"cart.offset","expression":"p1.Pos + p2.Pos"}
{"do":"rename","node":"p1","name":"left hand"})",
             edited(kWorkshop));
  EXPECT_EQ(renamed.find("cart")->expressions[0].source, R"("left hand".Pos + p2.Pos)");
}

TEST(Duplicate, CopiesReferToEachOtherAndKeepTheirKeys) {
  const Document twice = edited(R"({"do":"reparent","node":"p0","parent":"body"}
{"do":"reparent","node":"p1","parent":"body"}
{"do":"reparent","node":"b0","parent":"body"}
{"do":"reparent","node":"cape","parent":"body"}
{"do":"set","property":"b1.offset","expression":"p1.Pos + p2.Pos"}
{"do":"duplicate","node":"body","name":"twin"})",
                                edited(kWorkshop));
  EXPECT_EQ(twice.find("b1_2")->expressions[0].source, "p1_2.Pos + p2.Pos");
  EXPECT_EQ(twice.find("b0_2")->parent, twice.find("twin")->id);
  EXPECT_EQ(twice.find("cape_2")->as<Mesh>()->joints[1].node, twice.find("b1_2")->id);
  EXPECT_EQ(twice.ranges.at(1).to, twice.find("p1_2")->id);
  EXPECT_EQ(twice.clips[0].tracks.at(1).channel.node, twice.find("twin")->id);
}

TEST(Remove, TakesTracksRangesPinsAndListedCollidersWithIt) {
  const Document left = edited(R"({"do":"add","kind":"collider","name":"ball","parent":"body"}
{"do":"set","property":"cape.soft","value":{"pins":[{"node":"p1","vertices":[0]}],"colliders":["ball"]}}
{"do":"remove","node":"body"}
{"do":"remove","node":"p1"})",
                               edited(kWorkshop));
  EXPECT_FALSE(left.find("ball"));
  EXPECT_TRUE(left.clips[0].tracks.empty() && left.ranges.empty());
  const Soft& soft = *left.find("cape")->as<Mesh>()->soft;
  EXPECT_TRUE(soft.pins.empty() && soft.colliders->empty());
}

TEST(Remove, IsRefusedWhileAnExpressionReadsTheNode) {
  EXPECT_THAT(script_error(R"({"do":"set","property":"cart.rotate","expression":"b2.Rotate"}
{"do":"remove","node":"b1"})",
                           edited(kWorkshop)),
              HasSubstr(R"(test:2: remove: the expression on "cart.rotate" reads "b2")"));
}

TEST(Remove, CanLeaveTheChildrenWhereTheyAre) {
  const Document left =
      edited(R"({"do":"remove","node":"b0","keep_children":true})", edited(kWorkshop));
  EXPECT_EQ(children_of(left, NodeId::none).at(2), left.find("b1")->id);
  EXPECT_TRUE(near(shown_at_rest(left, "b3").origin, {120, 0, 0}));
}

TEST(Remove, KeptChildrenLookAsTheyDid) {
  const Document document =
      edited(R"({"do":"add","kind":"group","name":"a","visible":false,"opacity":0.5,"order":2}
    {"do":"add","kind":"group","name":"b","parent":"a","opacity":0.5,"order":1}
    {"do":"remove","node":"a","keep_children":true})");
  const Node& kept = *document.find("b");
  EXPECT_EQ(std::tuple(kept.visible, kept.opacity, kept.order), std::tuple(false, 0.25F, 3.0F));
}

}  // namespace
}  // namespace rigwright
