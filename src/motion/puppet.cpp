#include "motion/puppet.hpp"

#include <algorithm>
#include <map>

#include "math/box.hpp"

namespace rigwright::motion {
namespace {

/// Anticlockwise, by Andrew's monotone chain.
std::vector<Vec2> convex_hull(std::vector<Vec2> points) {
  if (points.size() < 3) return points;
  std::ranges::sort(points, {}, [](Vec2 p) { return std::pair{p.x, p.y}; });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t kept = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= kept + 2 && signed_area(hull.end()[-2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

class PuppetMaker {
 public:
  explicit PuppetMaker(const Document& document)
      : document_(document), creature_(*document.creature) {
    const float sense = creature_.facing == Facing::left ? -1.0F : 1.0F;
    to_stage_ = Warp{.x = {sense, 0}} * Warp::of(document.rest_world(creature_.root)).inverse();
    puppet_.plan = creature_.plan;
    puppet_.frontal = creature_.facing == Facing::front;
  }

  std::optional<Puppet> make() && {
    add_links();
    for (const Node& node : document_.nodes) {
      if (const Mesh* mesh = node.as<Mesh>()) add_mesh(node, *mesh);
      if (const Sprite* sprite = node.as<Sprite>()) add_sprite(node, *sprite);
    }
    std::vector<std::uint32_t> parents(puppet_.links.size());
    std::ranges::transform(puppet_.links, parents.begin(), [](const Link& link) {
      return static_cast<std::uint32_t>(link.parent);
    });
    puppet_.skin.finish(std::move(parents));
    measure();
    if (!std::isnormal(puppet_.size)) return std::nullopt;
    for (const BodyChain& chain : creature_.chains) add_limb(chain);
    return std::move(puppet_);
  }

 private:
  [[nodiscard]] Warp staged(NodeId node) const {
    return to_stage_ * Warp::of(document_.rest_world(node));
  }

  void add_links() {
    std::multimap<NodeId, const Node*> children;
    for (const Node& node : document_.nodes) children.emplace(node.parent, &node);
    const Node* body = document_.find(creature_.body);
    puppet_.above = staged(body->parent);
    std::vector<Link>& links = puppet_.links;
    std::vector<std::pair<const Node*, std::size_t>> waiting{{body, 0}};
    while (!waiting.empty()) {
      const auto [node, parent] = waiting.back();
      waiting.pop_back();
      const std::size_t index = links.size();
      const Warp above = index == 0 ? puppet_.above : links[parent].rest;
      links.push_back({node->id, parent, index + 1, above * Warp::of(to_affine(node->local()))});
      link_of_[node->id] = index;
      bone_of_.push_back(index == 0 || node->kind() == NodeKind::bone ? index : bone_of_[parent]);
      for (auto [child, end] = children.equal_range(node->id); child != end; ++child) {
        waiting.emplace_back(child->second, index);
      }
    }
    for (std::size_t i = links.size(); i-- > 1;) {
      links[links[i].parent].end = std::max(links[links[i].parent].end, links[i].end);
    }
  }

  /// The bone that carries a node, or `Skin::kStill`.
  [[nodiscard]] std::uint32_t carrier(NodeId node) const {
    const auto found = link_of_.find(node);
    if (found == link_of_.end()) return Skin::kStill;
    return static_cast<std::uint32_t>(bone_of_[found->second]);
  }

  void add_mesh(const Node& node, const Mesh& mesh) {
    std::vector<std::pair<std::uint32_t, Warp>> joints;
    for (const Joint& joint : mesh.joints) {
      joints.emplace_back(carrier(joint.node), staged(joint.node) * Warp::of(joint.inverse_bind));
    }
    const Warp own = staged(node.id);
    std::vector<Skin::Pull> pulls;
    for (const Primitive& primitive : mesh.primitives) {
      const Weights& weights = *primitive.weights;
      const std::vector<Vec3>& positions = primitive.geometry->positions;
      const auto first = static_cast<std::uint32_t>(puppet_.skin.points().size());
      for (std::size_t v = 0; v < positions.size(); ++v) {
        Vec2 place;
        pulls.clear();
        for (std::size_t i = v * weights.influences; i < (v + 1) * weights.influences; ++i) {
          if (weights.values[i] <= 0) continue;
          const auto& [link, bound] = joints[weights.joints[i]];
          pulls.push_back({link, weights.values[i]});
          place += bound(xy(positions[v])) * weights.values[i];
        }
        if (pulls.empty()) {
          pulls.push_back({carrier(node.id), 1});
          place = own(xy(positions[v]));
        }
        puppet_.skin.add_point(place, pulls);
      }
      for (const auto& [a, b, c] : primitive.geometry->triangles) {
        puppet_.skin.add_face({first + a, first + b, first + c});
      }
    }
  }

  void add_sprite(const Node& node, const Sprite& sprite) {
    const auto picture = document_.materials[sprite.material].picture;
    if (!picture) return;
    const auto width = static_cast<float>(document_.pictures[*picture].width);
    const auto height = static_cast<float>(document_.pictures[*picture].height);
    const auto first = static_cast<std::uint32_t>(puppet_.skin.points().size());
    const std::array pulls{Skin::Pull{carrier(node.id), 1}};
    for (const Vec2 corner : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
      const Vec2 from = corner - sprite.pivot;
      puppet_.skin.add_point(staged(node.id)({from.x * width, from.y * height}), pulls);
    }
    puppet_.skin.add_face({first, first + 1, first + 2});
    puppet_.skin.add_face({first, first + 2, first + 3});
  }

  void measure() {
    std::vector<Link>& links = puppet_.links;
    const Skin& skin = puppet_.skin;
    Box box;
    Vec2 moment;
    float area = 0;
    for (const Skin::Point& point : skin.points()) {
      if (point.owner == Skin::kStill) continue;
      links[point.owner].hull.push_back(point.place);
      links[point.owner].area += point.area;
      box.add(xyz(point.place));
      moment += point.place * point.area;
      area += point.area;
    }
    if (box.empty()) {
      for (const Link& link : links) box.add(xyz(link.rest.origin));
    }
    puppet_.low = xy(box.low);
    puppet_.high = xy(box.high);
    puppet_.size = box.diagonal();
    puppet_.centre = area > 0 ? moment / area : xy(box.centre());
    for (Link& link : links) link.hull = convex_hull(std::move(link.hull));
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto reach = [&](Vec2 place) {
        links[i].lever = std::max(links[i].lever, distance(place, puppet_.pivot(i)));
      };
      for (std::size_t below = i; below < links[i].end; ++below) {
        if (bone_of_[below] == below) reach(puppet_.pivot(below));
        std::ranges::for_each(links[below].hull, reach);
      }
    }
  }

  /// Where a chain with no tip ends: at the next bone, or else where its art does.
  [[nodiscard]] Vec2 end_of(const BodyChain& chain, std::size_t last) const {
    if (link_of_.contains(chain.tip)) return puppet_.pivot(link_of_.at(chain.tip));
    const Link& link = puppet_.links[last];
    const Vec2 along = normalized(link.rest.x);
    float reach = 0;
    for (const Vec2 place : link.hull)
      reach = std::max(reach, dot(place - link.rest.origin, along));
    for (const BodyChain& next : creature_.chains) {
      const bool goes_on = next.part == BodyPart::neck || next.part == BodyPart::head;
      if (!goes_on || next.bones.empty() || !link_of_.contains(next.bones[0])) continue;
      const Link& child = puppet_.links[link_of_.at(next.bones[0])];
      if (child.parent == last) return child.rest.origin;
    }
    return link.rest.origin + along * reach;
  }

  void add_limb(const BodyChain& chain) {
    Limb limb{.part = chain.part, .side = chain.side, .girdle = chain.girdle, .length = 0};
    float area = 0;
    std::size_t above = 0;
    for (const NodeId bone : chain.bones) {
      const auto found = link_of_.find(bone);
      if (found == link_of_.end()) return;
      if (found->second == 0) continue;
      if (found->second <= above || found->second >= puppet_.links[above].end) return;
      above = found->second;
      limb.bones.push_back(above);
      limb.joints.push_back(puppet_.pivot(above));
      area += puppet_.links[above].area;
    }
    if (limb.bones.empty()) return;
    limb.joints.push_back(end_of(chain, above));
    for (std::size_t i = 0; i < limb.bones.size(); ++i) limb.length += length(limb.segment(i));
    if (!(limb.length > 1e-3F * puppet_.size)) return;
    limb.slenderness = square(limb.length) / std::max(area, square(limb.length) / 12);
    puppet_.limbs.push_back(std::move(limb));
  }

  const Document& document_;
  const Creature& creature_;
  Warp to_stage_;
  Puppet puppet_;
  std::map<NodeId, std::size_t> link_of_;
  /// For each link, itself if it is a bone, or else the nearest bone above it.
  std::vector<std::size_t> bone_of_;
};

}  // namespace

std::vector<const Limb*> Puppet::all(BodyPart part) const {
  std::vector<const Limb*> found;
  for (const Limb& limb : limbs) {
    if (limb.part == part) found.push_back(&limb);
  }
  return found;
}

const Limb* Puppet::first(BodyPart part) const {
  const auto found = std::ranges::find(limbs, part, &Limb::part);
  return found == limbs.end() ? nullptr : &*found;
}

std::optional<Puppet> make_puppet(const Document& document) {
  const Creature& creature = *document.creature;
  if (!creature.exists() || document.find(creature.body) == nullptr) return std::nullopt;
  return PuppetMaker(document).make();
}

}  // namespace rigwright::motion
