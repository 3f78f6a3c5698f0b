#include "kernels/ik/jacobian.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace rigwright {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();
/// Radians. The linear model says little about a longer step.
constexpr float kLongestStep = 1;
/// The damping is the squared miss times a caution (Sugihara 2011), which a failed step raises and
/// a good one lowers (Levenberg–Marquardt).
constexpr float kFirstCaution = 0.25F;
constexpr float kLeastCaution = 0.03F;
constexpr int kMostRetries = 8;

float* put_rows(float* rows, Vec3 v) {
  rows[0] = v.x;
  rows[1] = v.y;
  rows[2] = v.z;
  return rows + 3;
}

}  // namespace

Jacobian::Jacobian(std::size_t joints, std::size_t goals)
    : freedoms_(3 * joints),
      caution_(kFirstCaution),
      matrix_(18 * joints * goals),
      error_(6 * goals),
      free_matrix_(matrix_.size()),
      free_error_(error_.size()),
      free_step_(freedoms_.size()),
      step_(freedoms_.size()),
      before_(joints),
      least_squares_(error_.size(), freedoms_.size()) {}

void Jacobian::reset() { caution_ = kFirstCaution; }

void Jacobian::list_freedoms(const IkTree& tree) {
  columns_ = 0;
  for (std::uint32_t j = 0; j < tree.size(); ++j) {
    if (!tree.moves(j)) continue;
    const TurnLimit& limit = tree.joints()[j].limit;
    const auto add = [&](Vec3 axis, float least = -kUnbounded, float most = kUnbounded) {
      freedoms_[columns_++] = {j, axis, std::min(least, 0.0F), std::max(most, 0.0F)};
    };
    const auto add_twist = [&](Vec3 axis, float angle) {
      limit.is_endless() ? add(axis) : add(axis, limit.low - angle, limit.high - angle);
    };
    if (limit.kind == TurnLimit::Kind::hinge) {
      add_twist(rotate(limit.rest, limit.axis), tree.pose()[j].angle);
    } else if (limit.kind == TurnLimit::Kind::none) {
      for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) add(axis);
    } else {
      // Axes that each change one thing: the twist, how far it swings, and which way it swings.
      const auto [swing, twist] = limit.split(tree.pose()[j].rotation);
      const float swung = length(swing);
      const Vec3 outwards = swung > 1e-5F
                                ? swing / swung
                                : normalized(cross(limit.axis, any_perpendicular(limit.axis)));
      const Vec3 around = rotate(from_axis_angle(outwards, swung / 2), cross(outwards, limit.axis));
      add_twist(rotate(tree.pose()[j].rotation, limit.axis), twist);
      add(rotate(limit.rest, outwards), -limit.swing - swung, limit.swing - swung);
      add(rotate(limit.rest, around), -limit.swing, limit.swing);
    }
  }
}

void Jacobian::linearise(const IkTree& tree) {
  list_freedoms(tree);
  reach_ = tree.reach();
  const float per_reach = 1 / reach_;
  const auto goals = tree.live_goals();
  float* row = error_.data();
  for (const IkGoal& goal : goals) {
    row = put_rows(row, (goal.position - tree.place(goal.joint)) * per_reach);
    if (goal.orientation) row = put_rows(row, tree.turn_left(goal) * IkTree::kAngleWeight);
  }
  rows_ = row - error_.data();

  row = matrix_.data();
  for (const Freedom& freedom : freedoms()) {
    const Mat3& axes = tree.above(freedom.joint);
    const Vec3 axis =
        tree.is_rigid() ? axes * freedom.axis : normalized(cofactors(axes) * freedom.axis, {});
    const auto velocity = [&](Vec3 arm) {
      if (tree.is_even()) return cross(axis, arm);
      const auto back = inverse(axes);
      return back ? axes * cross(freedom.axis, *back * arm) : Vec3{};
    };
    for (std::size_t g = 0; g < goals.size(); ++g) {
      const float served = tree.serves(freedom.joint, g) ? 1 : 0;
      const Vec3 arm = tree.place(goals[g].joint) - tree.place(freedom.joint);
      row = put_rows(row, velocity(arm) * (served * per_reach));
      if (goals[g].orientation) row = put_rows(row, axis * (served * IkTree::kAngleWeight));
    }
  }
}

Vec3 Jacobian::column(std::size_t freedom) const {
  const float* rows = &matrix_[freedom * rows_];
  return Vec3{rows[0], rows[1], rows[2]} * reach_;
}

void Jacobian::solve(IkSolver solver, float miss, int retries) {
  const auto matrix = std::span(free_matrix_).first(rows_ * columns_);
  const auto error = std::span(free_error_).first(rows_);
  const auto step = std::span(free_step_).first(columns_);
  if (solver == IkSolver::transpose) {
    least_squares_.transpose(matrix, error, step);
  } else if (solver == IkSolver::pseudoinverse) {
    const float cutoff = retries == 0 ? 1e-4F : std::min(0.5F, std::ldexp(0.02F, retries));
    least_squares_.pseudoinverse(matrix, error, cutoff, step);
  } else {
    least_squares_.damped(matrix, error, caution_ * square(miss) + 1e-12F, step);
  }
}

/// A freedom that would pass its limit stops there, and the others are solved again for the error
/// that this leaves (Baerlocher and Boulic 2004).
void Jacobian::solve_within_limits(IkSolver solver, float miss, int retries) {
  std::copy_n(matrix_.begin(), rows_ * columns_, free_matrix_.begin());
  std::copy_n(error_.begin(), rows_, free_error_.begin());
  std::fill_n(step_.begin(), columns_, 0);
  const auto hold = [&](std::size_t c, float step) {
    step_[c] = step;
    for (std::size_t r = 0; r < rows_; ++r)
      free_error_[r] -= step * std::exchange(free_matrix_[c * rows_ + r], 0);
  };
  for (std::size_t c = 0; c < columns_; ++c) {
    const Freedom& freedom = freedoms_[c];
    if (freedom.least < 0 && freedom.most > 0) continue;
    const float pull =
        std::inner_product(error_.data(), error_.data() + rows_, &matrix_[c * rows_], 0.0F);
    if ((pull < 0 ? freedom.least : freedom.most) == 0) hold(c, 0);
  }
  for (bool again = true; again;) {
    solve(solver, miss, retries);
    again = false;
    for (std::size_t c = 0; c < columns_; ++c) {
      const Freedom& freedom = freedoms_[c];
      if (!(free_step_[c] < freedom.least || free_step_[c] > freedom.most)) continue;
      hold(c, std::clamp(free_step_[c], freedom.least, freedom.most));
      again = true;
    }
  }
  for (std::size_t c = 0; c < columns_; ++c) step_[c] += free_step_[c];
}

void Jacobian::move(IkTree& tree, float share) const {
  for (std::size_t c = 0; c < columns_;) {
    const std::uint32_t j = freedoms_[c].joint;
    const TurnLimit& limit = tree.joints()[j].limit;
    if (limit.kind == TurnLimit::Kind::hinge) {
      tree.set_turn(j, limit.hinged(tree.pose()[j].angle + step_[c++] * share));
      continue;
    }
    Vec3 turn;
    for (int i = 0; i < 3; ++i, ++c) turn += freedoms_[c].axis * (step_[c] * share);
    tree.rotate(j, from_rotation_vector(turn));
  }
  tree.update();
}

IkMiss Jacobian::step(IkTree& tree, IkSolver solver, const IkMiss& miss) {
  linearise(tree);
  std::ranges::copy(tree.pose(), before_.begin());
  const bool damps = solver != IkSolver::transpose && solver != IkSolver::pseudoinverse;
  float share = 1;
  for (int retries = 0; retries < kMostRetries; ++retries) {
    solve_within_limits(solver, miss.total, retries);
    float longest = kLongestStep;
    for (std::size_t c = 0; c < columns_; ++c) longest = std::max(longest, std::abs(step_[c]));
    move(tree, share * kLongestStep / longest);
    if (const IkMiss after = tree.miss(); after.total < miss.total) {
      if (retries == 0) caution_ = std::max(caution_ / 2, kLeastCaution);
      return after;
    }
    tree.set_pose(before_);
    if (damps) {
      caution_ = std::min(caution_ * 8, 1e12F);
    } else {
      share /= 3;
    }
  }
  return miss;
}

}  // namespace rigwright
