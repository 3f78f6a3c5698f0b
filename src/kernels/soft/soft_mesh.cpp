#include "kernels/soft/soft_mesh.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace rigwright::soft {
namespace {

/// The drawn triangles' floors are lower than the cage's, so that carrying seldom breaks them.
constexpr float kDrawnShareOfFloor = 0.5F;

/// The affine map that takes `from` nearest to `to`, by least squares, unless either is flat.
std::optional<Affine> best_map(std::span<const Vec2> from, std::span<const Vec2> to) {
  const Vec2 centre = centroid_of(from), new_centre = centroid_of(to);
  const float size = diagonal_of(from);
  Mat3 spread{{}, {}, {0, 0, 1}}, pairing = spread;
  for (std::size_t v = 0; v < from.size(); ++v) {
    const Vec3 p = xyz(from[v] - centre) / size, q = xyz(to[v] - new_centre) / size;
    spread.x += p * p.x;
    spread.y += p * p.y;
    pairing.x += q * p.x;
    pairing.y += q * p.y;
  }
  const std::optional<Mat3> undo = inverse(spread);
  if (!undo || !inverse(pairing)) return std::nullopt;
  const Mat3 linear = pairing * *undo;
  return Affine{linear, xyz(new_centre) - linear * xyz(centre)};
}

/// Whether it leaves all of a mesh usable.
bool is_usable_for(const Affine& pin, const Body& body) {
  const Vec2 reach = Vec2{length(pin.linear.x), length(pin.linear.y)} * (4 * body.size);
  return is_usable(reach * 2) && is_usable(carried(pin, body.rest[0]) * 2);
}

}  // namespace

SoftMesh::SoftMesh(std::shared_ptr<const Model> model, std::size_t obstacles)
    : model_(std::move(model)),
      solver_({model_, &model_->body}, obstacles),
      shown_(model_->drawn.rest),
      last_shape_(model_->body.rest),
      strides_(last_shape_.size()),
      last_pins_(model_->pins.size()),
      preview_(solver_),
      guard_({model_, &model_->drawn}),
      pins_(last_pins_),
      shape_(last_shape_),
      targets_(last_shape_),
      lifted_(last_shape_),
      offsets_(2 * last_shape_.size()),
      drawn_(shown_),
      floors_(model_->cage.size()) {}

std::span<const Vec2> SoftMesh::start(const Pose& pose) {
  if (!read(pose) || !solver_.settle(goal(pose))) return shown_;
  draw(pose, &solver_, {});
  last_shape_ = shape_;
  keep(pose);
  return shown_;
}

std::span<const Vec2> SoftMesh::tick(const Pose& pose) {
  Turn turn{this, pose};
  advance_abreast({&turn, 1}, nullptr);
  return turn.result;
}

std::span<const Vec2> SoftMesh::between(const Pose& pose, float fraction) {
  Turn turn{this, pose, fraction};
  advance_abreast({&turn, 1}, nullptr);
  return turn.result;
}

void SoftMesh::advance_abreast(std::span<Turn> turns, MotionRows* room) {
  std::array<Motion*, kAbreast> motions{};
  std::array<bool, kAbreast> usable{}, moved{};
  std::size_t moving = 0;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    usable[i] = turns[i].mesh->read(turns[i].pose);
    Motion* motion = usable[i] ? turns[i].mesh->begin_turn(turns[i]) : nullptr;
    moved[i] = motion != nullptr;
    if (moved[i]) motions[moving++] = motion;
  }
  if (moving > 0) run_substeps(turns[0].mesh->model_->body, {motions.data(), moving}, room);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    SoftMesh& mesh = *turns[i].mesh;
    turns[i].result = usable[i] ? mesh.end_turn(turns[i], moved[i]) : mesh.last_tick();
  }
}

std::span<const Vec2> SoftMesh::posed(const Pose& pose) {
  if (!read(pose)) return shown_;
  draw(pose, nullptr, {});
  return drawn_;
}

void SoftMesh::teleport(const Affine& jump) {
  if (!is_finite(jump)) return;
  solver_.teleport(jump);
  for (Affine& pin : last_pins_) pin = jump * pin;
  for (Vec2& p : last_shape_) p = carried(jump, p);
  for (Vec2& stride : strides_) stride = carried({jump.linear, {}}, stride);
  if (cross(xy(jump.linear.x), xy(jump.linear.y)) < 0) last_mirrored_ = !last_mirrored_;

  for (std::size_t v = 0; v < shown_.size(); ++v) drawn_[v] = carried(jump, shown_[v]);
  if (!std::ranges::all_of(drawn_, is_usable)) return;
  // Rounding may have folded a sliver. Only sign matters here, so the floors are the lowest.
  guard_.repair({drawn_, last_mirrored_, 0, shown_}, drawn_);
  std::swap(shown_, drawn_);
}

bool SoftMesh::read(const Pose& pose) {
  if (!std::ranges::all_of(pose.vertices, is_usable)) return false;
  const Model& model = *model_;
  for (std::size_t i = 0; i < pins_.size(); ++i) {
    pins_[i] = is_usable_for(pose.pins[i], model.body) ? pose.pins[i] : last_pins_[i];
  }
  for (std::size_t p = 0; p < shape_.size(); ++p) shape_[p] = pose.vertices[model.particles[p]];
  targets_ = shape_;
  for (std::size_t p = 0; p < model.pin_shares.size(); ++p) {
    const auto& [pins, shares] = model.pin_shares[p];
    for (std::size_t k = 0; k < pins.size(); ++k) {
      targets_[p] += (carried(pins_[pins[k]], model.body.rest[p]) - shape_[p]) * shares[k];
    }
  }

  // The cage is lifted only out of folds that the pose does not have: those are finer work.
  measure_areas(model.cage, shape_, floors_);
  const float min_area = model.body.settings.min_area;
  float area = 0;
  for (float& floor : floors_) {
    const float posed = pose.mirrored ? -floor : floor;
    area += std::abs(posed);
    floor = std::min(posed * min_area, posed / min_area);
  }
  scale_ = std::sqrt(area / model.cage_area);
  return std::ranges::all_of(targets_, is_usable);
}

Goal SoftMesh::goal(const Pose& pose) const {
  return {targets_, shape_, pose.obstacles, scale_, pose.time};
}

// `read` has vetted the goal, so the solver cannot refuse it.
Motion* SoftMesh::begin_turn(const Turn& turn) {
  const Pose& pose = turn.pose;
  const float fraction = turn.fraction.value_or(1);
  if (turn.fraction) preview_ = solver_;
  Solver& solver = turn.fraction ? preview_ : solver_;
  if (pose.mirrored != last_mirrored_) {
    // Turning round is what parts this pose from where the last one was heading.
    for (std::size_t p = 0; p < lifted_.size(); ++p) {
      lifted_[p] = last_shape_[p] + strides_[p] * fraction;
    }
    const std::optional<Affine> flip = best_map(lifted_, shape_);
    if (!flip) {
      std::ignore = solver.restart(goal(pose));
      return nullptr;
    }
    solver.teleport(*flip);
  }
  return solver.begin_step(goal(pose), fraction).value_or(nullptr);
}

std::span<const Vec2> SoftMesh::end_turn(const Turn& turn, bool moved) {
  Solver& solver = turn.fraction ? preview_ : solver_;
  if (moved) std::ignore = solver.end_step(goal(turn.pose));
  draw(turn.pose, &solver, shown_);
  if (turn.fraction) return drawn_;
  keep(turn.pose);
  return shown_;
}

void SoftMesh::draw(const Pose& pose, const Solver* solver, std::span<const Vec2> safe) {
  const Model& model = *model_;
  const std::size_t count = targets_.size();
  lifted_ = targets_;
  if (solver != nullptr) {
    for (std::size_t p = 0; p < count; ++p) lifted_[p] += solver->offset(p);
  }
  lift_repeatedly({model.cage, floors_, pose.mirrored ? -1.0F : 1.0F}, kCageLiftPasses, lifted_);
  if (!std::ranges::all_of(lifted_, is_usable)) lifted_ = targets_;
  for (std::size_t p = 0; p < count; ++p) {
    offsets_[p] = lifted_[p] - shape_[p];
    offsets_[count + p] = lifted_[p] - targets_[p];
  }

  std::ranges::copy(pose.vertices, drawn_.begin());
  for (std::size_t i = 0; i < pins_.size(); ++i) {
    for (const std::uint32_t v : model.pins[i]) drawn_[v] = carried(pins_[i], model.drawn.rest[v]);
  }
  for (std::size_t v = 0; v < drawn_.size(); ++v) {
    const auto& [corners, weights] = model.carriers[v];
    drawn_[v] += offsets_[corners[0]] * weights[0] + offsets_[corners[1]] * weights[1] +
                 offsets_[corners[2]] * weights[2];
  }
  const float min_area = kDrawnShareOfFloor * model.body.settings.min_area;
  guard_.repair({pose.vertices, pose.mirrored, min_area, safe}, drawn_);
}

void SoftMesh::keep(const Pose& pose) {
  std::swap(shown_, drawn_);
  for (std::size_t p = 0; p < shape_.size(); ++p) {
    strides_[p] = pose.mirrored == last_mirrored_ ? shape_[p] - last_shape_[p] : Vec2{};
  }
  last_shape_ = shape_;
  last_pins_ = pins_;
  last_mirrored_ = pose.mirrored;
}

}  // namespace rigwright::soft
