#include "autorig/skeleton.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text.hpp"

namespace rigwright {
namespace {

// In degrees.
constexpr float kHipSwing = 120;
constexpr float kDeepestBend = 155;
constexpr float kAnkleSwing = 100;

bool is_jointed(const ChainLayout& chain) {
  return (chain.part == BodyPart::leg || chain.part == BodyPart::arm) && chain.joints.size() == 4;
}

std::string bone_name(const std::string& name, const ChainLayout& chain, std::size_t bone) {
  if (is_jointed(chain)) {
    const char* last = chain.part == BodyPart::leg ? "foot" : "hand";
    return text("{}_{}", name, std::array{"upper", "lower", last}[bone]);
  }
  return chain.joints.size() == 2 ? name : text("{}_{}", name, bone + 1);
}

/// A knee or an elbow goes from straight to folded, on the side that it is bent to already.
std::optional<JointLimit> limit_of(const ChainLayout& chain, std::size_t bone) {
  if (!is_jointed(chain)) return std::nullopt;
  const std::vector<Vec2>& at = chain.joints;
  if (bone == 0) {
    const float swing = chain.part == BodyPart::leg ? kHipSwing : 180;
    return JointLimit{.angle = Vec2{-swing, swing}};
  }
  if (bone == 2) return JointLimit{.angle = Vec2{-kAnkleSwing, kAnkleSwing}};
  const float bend = degrees(wrap_angle(heading(at[2] - at[1]) - heading(at[1] - at[0])));
  const float opens = std::ceil(std::abs(bend));
  const float folds = std::max(kDeepestBend - opens, 5.0F);
  return JointLimit{.angle = bend > 0 ? Vec2{-opens, folds} : Vec2{-folds, opens}};
}

class SkeletonMaker {
 public:
  SkeletonMaker(Document& document, const Anatomy& anatomy)
      : document_(document), anatomy_(anatomy), old_(*document.creature) {}

  void make() && {
    made_ = {.plan = anatomy_.plan,
             .facing = anatomy_.facing,
             .sureness = anatomy_.sureness,
             .skin = old_.skin,
             .picture = old_.picture,
             .lassos = old_.lassos};
    Node root{.name = "root", .offset = {anatomy_.body.x, anatomy_.bounds.low.y, 0}};
    // The user may have put the whole creature under something.
    if (const Node* known = document_.find(old_.root)) root = *known;
    // The body's mesh is in the picture's space, wherever the root has been moved to.
    const Node* skin = document_.find(old_.skin);
    ground_ = skin != nullptr && !old_.picture->empty() ? -xy(skin->offset) : xy(root.offset);
    made_.root = put_node(document_, old_.root, std::move(root));
    made_.body =
        put(old_.body, {.name = "body", .role = Bone{}}, {made_.root, ground_}, anatomy_.body, 0)
            .id;
    const std::vector<std::string> names = chain_names(anatomy_);
    for (std::size_t i = 0; i < names.size(); ++i) add_chain(names[i], anatomy_.chains[i]);
    document_.creature = std::move(made_);
  }

 private:
  struct Placed {
    NodeId id = NodeId::none;
    Vec2 place;
    float angle = 0;
  };

  Placed put(NodeId old, Node node, const Placed& parent, Vec2 place, float angle) {
    node.parent = parent.id;
    node.offset = xyz(rotated(place - parent.place, -parent.angle));
    node.rotate = degrees(wrap_angle(angle - parent.angle));
    return {put_node(document_, old, std::move(node)), place, angle};
  }

  [[nodiscard]] Placed parent_of(const ChainLayout& chain) const {
    if (!chain.parent) return {made_.body, anatomy_.body};
    const std::vector<Vec2>& joints = anatomy_.chains[*chain.parent].joints;
    const Vec2 start = chain.joints.front();
    std::size_t best = 0;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
      const float gap = distance(start, nearest_on_segment(start, joints[i], joints[i + 1]));
      if (gap < least) std::tie(least, best) = std::pair(gap, i);
    }
    return {made_.chains[*chain.parent].bones[best], joints[best],
            heading(joints[best + 1] - joints[best])};
  }

  void add_chain(const std::string& name, const ChainLayout& layout) {
    const BodyChain* known = old_.find(name);
    const BodyChain old = known ? *known : BodyChain{};
    BodyChain chain{.name = name,
                    .part = layout.part,
                    .side = layout.side,
                    .girdle = layout.girdle,
                    .art = old.art};
    const std::vector<Vec2>& joints = layout.joints;
    Placed last = parent_of(layout);
    for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
      Node bone{.name = bone_name(name, layout, i), .role = Bone{.limit = limit_of(layout, i)}};
      // A chain's only bone has no number, so it is not the first of several.
      const bool is_known = i < old.bones.size() && (old.bones.size() == 1) == (joints.size() == 2);
      last = put(is_known ? old.bones[i] : NodeId::none, std::move(bone), last, joints[i],
                 heading(joints[i + 1] - joints[i]));
      chain.bones.push_back(last.id);
    }
    if (layout.has_tip) {
      chain.tip =
          put(old.tip, {.name = name + "_tip", .role = Bone{}}, last, joints.back(), last.angle).id;
    }
    if (is_jointed(layout)) chain.ik = add_ik(chain, old.ik, last);
    made_.chains.push_back(std::move(chain));
  }

  NodeId add_ik(const BodyChain& chain, NodeId old, const Placed& end) {
    const Node* known = document_.find(old);
    const NodeId old_target = known && known->as<Ik>() ? known->as<Ik>()->target : NodeId::none;
    const bool is_leg = chain.part == BodyPart::leg;
    const Placed target = put(old_target, {.name = chain.name + "_target", .role = Point{}},
                              {made_.root, ground_}, end.place, end.angle);
    const Ik ik{.root = chain.bones[0], .tip = end.id, .target = target.id, .orient = is_leg};
    return put_node(document_, old,
                    {.name = chain.name + "_ik",
                     .parent = made_.root,
                     .role = ik,
                     .weight = is_leg ? 1.0F : 0});
  }

  Document& document_;
  const Anatomy& anatomy_;
  Creature old_, made_;
  Vec2 ground_;
};

}  // namespace

void add_skeleton(Document& document, const Anatomy& anatomy) {
  SkeletonMaker(document, anatomy).make();
}

NodeId put_node(Document& document, NodeId old, Node node) {
  if (Node* known = document.find(old)) {
    node.id = old;
    node.name = known->name;
    *known = std::move(node);
    return old;
  }
  node.name = unused_name(document, node.name);
  return document.add(std::move(node));
}

std::vector<NodeId> nodes_of(const Document& document, const Creature& creature) {
  std::vector<NodeId> nodes{creature.root, creature.body, creature.skin};
  for (const BodyChain& chain : creature.chains) {
    nodes.insert(nodes.end(), chain.bones.begin(), chain.bones.end());
    nodes.insert(nodes.end(), {chain.tip, chain.ik, chain.art});
    const Node* ik = document.find(chain.ik);
    if (ik && ik->as<Ik>()) nodes.push_back(ik->as<Ik>()->target);
  }
  std::erase(nodes, NodeId::none);
  return nodes;
}

}  // namespace rigwright
