#include "layers/layout.hpp"

#include <algorithm>

#include "layers/body_plan.hpp"
#include "layers/piece.hpp"
#include "layers/resample.hpp"

namespace rigwright::layers {
namespace {

/// On the board, in cells: a smaller figure has no parts to tell apart.
constexpr float kLeastFigure = 12;

std::vector<const Segment*> body_segments(const Assembly& body) {
  std::vector<const Segment*> segments = body.trunk;
  for (const Segment* segment : {body.neck, body.head}) {
    if (segment) segments.push_back(segment);
  }
  for (const LayeredLimb& limb : body.limbs)
    segments.insert(segments.end(), limb.chain.begin(), limb.chain.end());
  return segments;
}

/// What the body shows as one picture, without its props. Places are on the board.
std::optional<Anatomy> anatomy_as_drawn(const Assembly& body, const Stack& stack,
                                        const AnatomyHints& hints) {
  const Board& board = body.board;
  const int zoom = std::min(board.cell, 2);
  const float scale = static_cast<float>(zoom) / static_cast<float>(board.cell);
  const CanvasMap map{scale,
                      Vec2{static_cast<float>(board.left), static_cast<float>(board.top)} * -scale};
  const std::vector<const Segment*> parts = body_segments(body);
  Image picture(board.width * zoom, board.height * zoom);
  for (const auto& segment : body.segments) {
    const LayerKind kind = segment->meaning.kind;
    const bool is_worn = kind > LayerKind::mouth && kind != LayerKind::garment;
    if (is_worn && !std::ranges::contains(parts, segment.get())) continue;
    const ArtLayer& layer = *stack.sheets[segment->sheet].layer;
    paint_patch(picture, resampled(layer.pixels, map), layer.opacity, layer.blend);
  }
  Result<Anatomy> found = find_anatomy(picture, hints);
  if (!found) return std::nullopt;
  found->body = found->body / static_cast<float>(zoom);
  for (ChainLayout& chain : found->chains) {
    for (Vec2& joint : chain.joints) joint = joint / static_cast<float>(zoom);
  }
  return *std::move(found);
}

/// The layered limb that a place is on, unless it is on the trunk.
LayeredLimb* limb_at(Assembly& body, Vec2 place) {
  for (LayeredLimb& limb : body.limbs) {
    const Vec2 tip = limb.line.points.back();
    const bool is_on =
        std::ranges::any_of(limb.chain, [&](const Segment* s) { return s->blob.touches(place); });
    if (is_on || distance(tip, place) < 2 * limb.line.radius) return &limb;
  }
  return nullptr;
}

class Planner {
 public:
  Planner(Assembly& body, const Stack& stack, const AnatomyHints& hints)
      : body_(body), trunk_(shape_of_all(body.trunk)), anatomy_(layout_.anatomy) {
    name_limbs(body);
    const std::optional<BodyPlan> plan = hints.plan ? hints.plan : plan_of(body);
    const bool has_legs = std::ranges::contains(body.limbs, BodyPart::leg, &LayeredLimb::part);
    const bool is_whole = plan_of(body) && has_legs && body.head;
    if (!is_whole && shape_of_all(body_segments(body)).box.diagonal() >= kLeastFigure) {
      drawn_ = anatomy_as_drawn(body, stack, {.plan = plan, .facing = hints.facing});
    }
    anatomy_.plan = plan.value_or(drawn_ ? drawn_->plan : BodyPlan::other);
    anatomy_.sureness = plan ? 1 : drawn_ ? drawn_->sureness : 0;
    const std::optional<Facing> facing =
        hints.facing ? hints.facing : facing_of(body, anatomy_.plan);
    anatomy_.facing = facing.value_or(drawn_ ? drawn_->facing : Facing::front);
  }

  Layout lay_out() && {
    name_the_rest();
    anatomy_.body = drawn_ ? drawn_->body : trunk_.centre;
    if (body_.head) add_spine_and_head();
    if (drawn_) borrow_chains();
    layout_.first_limb = anatomy_.chains.size();
    std::vector<std::size_t> depths(layout_.first_limb);
    for (const LayeredLimb& limb : body_.limbs) {
      add_limb(limb);
      depths.push_back(limb.chain[0]->sheet + 1);
    }
    if (!body_.limbs.empty()) tell_pairs_apart(anatomy_, depths);
    for (std::size_t i = layout_.first_limb; i < anatomy_.chains.size(); ++i) {
      bend_naturally(anatomy_, anatomy_.chains[i]);
      hang(anatomy_.chains[i], body_.limbs[i - layout_.first_limb].is_on_head);
    }
    leave_the_board();
    return std::move(layout_);
  }

 private:
  void name_the_rest() {
    if (!drawn_) return;
    for (const ChainLayout& chain : drawn_->chains) {
      LayeredLimb* limb =
          is_trunk_or_head(chain.part) ? nullptr : limb_at(body_, chain.joints.back());
      if (limb && limb->part == BodyPart::limb) limb->part = chain.part;
    }
  }

  /// Between the legs that push, or else in the middle.
  [[nodiscard]] Vec2 pelvis() const {
    Box hips;
    const float ahead = body_.head->blob.centre.x - trunk_.centre.x;
    for (const LayeredLimb& limb : body_.limbs) {
      const Vec2 hip = limb.line.points[0];
      const bool is_fore =
          anatomy_.plan == BodyPlan::quadruped && (hip.x - trunk_.centre.x) * ahead > 0;
      if (limb.part == BodyPart::leg && !is_fore) hips.add(xyz(hip));
    }
    return hips.empty() ? trunk_.centre : lerp(xy(hips.centre()), trunk_.centre, 0.15F);
  }

  void add_spine_and_head() {
    std::vector<const Segment*> parts = body_.face;
    parts.push_back(body_.head);
    const Blob head = shape_of_all(parts);
    const Vec2 joint = meeting_place(head, body_.neck ? body_.neck->blob : trunk_);
    const Vec2 nape = body_.neck ? meeting_place(body_.neck->blob, trunk_) : joint;
    anatomy_.body = pelvis();
    std::optional<std::size_t> parent;
    const auto add = [&](BodyPart part, std::vector<Vec2> joints) {
      if (distance(joints.front(), joints.back()) < 3 && part != BodyPart::head) return;
      anatomy_.chains.push_back({.part = part,
                                 .joints = std::move(joints),
                                 .parent = parent,
                                 .has_tip = part == BodyPart::head});
      parent = anatomy_.chains.size() - 1;
    };
    // A four-legged back runs to the shoulders, and the neck rises from there.
    Vec2 withers = nape;
    if (anatomy_.plan == BodyPlan::quadruped)
      withers = {lerp(anatomy_.body.x, nape.x, 0.85F), lerp(trunk_.centre.y, nape.y, 0.3F)};
    add(BodyPart::spine,
        {lerp(anatomy_.body, withers, 0.2F), lerp(anatomy_.body, withers, 0.55F), withers});
    add(BodyPart::neck, {withers, joint});

    Vec2 way = normalized(head.centre - joint, {0, 1});
    if (anatomy_.plan != BodyPlan::biped && anatomy_.facing != Facing::front) {
      const float sense = anatomy_.facing == Facing::left ? -1 : 1;
      way = normalized(std::ranges::max(head.places, {}, [&](Vec2 p) { return p.x * sense; }) -
                       joint);
    }
    float reach = 1;
    for (const Vec2 place : head.places) reach = std::max(reach, dot(place - joint, way));
    add(BodyPart::head, {joint, joint + way * reach});
    layout_.head = parent;
  }

  [[nodiscard]] std::optional<std::size_t> chain_of(BodyPart part) const {
    const auto found = std::ranges::find(anatomy_.chains, part, &ChainLayout::part);
    if (found == anatomy_.chains.end()) return std::nullopt;
    return found - anatomy_.chains.begin();
  }

  /// The canvas cuts it off across the trunk, whose corners are then no legs.
  [[nodiscard]] bool is_bust() const {
    const auto on_edge = std::ranges::count_if(trunk_.places, [&](Vec2 place) {
      return body_.board.to_rig(place).y <= static_cast<float>(body_.board.cell) / 2 + 0.01F;
    });
    return static_cast<float>(on_edge) > 0.8F * trunk_.box.size().x;
  }

  /// The chains of what is drawn in the trunk's layers.
  void borrow_chains() {
    std::vector<std::optional<std::size_t>> places(drawn_->chains.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      ChainLayout chain = drawn_->chains[i];
      const Vec2 tip = chain.joints.back();
      const bool has_layer = is_trunk_or_head(chain.part)
                                 ? body_.head != nullptr
                                 : limb_at(body_, tip) ||
                                       distance(trunk_.nearest_to(tip), tip) > 3 ||
                                       (body_.head && body_.head->blob.holds(tip));
      const bool is_spare = chain.copy_of && (!body_.limbs.empty() ||
                                              (*chain.copy_of < i && !places[*chain.copy_of]));
      if ((chain.copy_of ? is_spare : has_layer) || (chain.part == BodyPart::leg && is_bust()))
        continue;
      if (chain.parent)
        chain.parent = places[*chain.parent] ? places[*chain.parent] : chain_of(BodyPart::spine);
      places[i] = anatomy_.chains.size();
      anatomy_.chains.push_back(std::move(chain));
    }
  }

  void add_limb(const LayeredLimb& limb) {
    const bool is_jointed = limb.part == BodyPart::arm || limb.part == BodyPart::leg;
    anatomy_.chains.push_back(
        {.part = limb.part,
         .joints = is_jointed ? three_bone_joints(limb.line, limb.chain, limb.part == BodyPart::leg)
                              : supple_joints(limb.line)});
  }

  /// From whichever of the body and the spine is nearer, since that is what bends the trunk there.
  void hang(ChainLayout& chain, bool is_on_head) const {
    chain.parent =
        chain_of(is_on_head || chain.part == BodyPart::ear ? BodyPart::head : BodyPart::spine);
    if (!chain.parent || is_on_head || chain.part == BodyPart::ear) return;
    const std::vector<Vec2>& spine = anatomy_.chains[*chain.parent].joints;
    const Vec2 base = chain.joints[0];
    const bool pushes = chain.part == BodyPart::leg && chain.girdle != Girdle::fore;
    if (pushes || dot(base - spine.front(), spine.back() - spine.front()) < 0) chain.parent.reset();
  }

  void leave_the_board() {
    const Board& board = body_.board;
    const Box cells = shape_of_all(body_segments(body_)).box;
    anatomy_.bounds.add(xyz(board.to_rig(xy(cells.low) - Vec2{0.5F, 0.5F})));
    anatomy_.bounds.add(xyz(board.to_rig(xy(cells.high) + Vec2{0.5F, 0.5F})));
    anatomy_.body = board.to_rig(anatomy_.body);
    for (ChainLayout& chain : anatomy_.chains) {
      for (Vec2& joint : chain.joints) joint = board.to_rig(joint);
    }
  }

  Assembly& body_;
  Blob trunk_;
  Layout layout_;
  Anatomy& anatomy_;
  std::optional<Anatomy> drawn_;
};

}  // namespace

Layout lay_out(Assembly& body, const Stack& stack, const AnatomyHints& hints) {
  return Planner(body, stack, hints).lay_out();
}

}  // namespace rigwright::layers
