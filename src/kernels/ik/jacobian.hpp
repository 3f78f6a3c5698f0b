#pragma once

#include <span>
#include <vector>

#include "kernels/ik/least_squares.hpp"
#include "kernels/ik/solver.hpp"
#include "kernels/ik/tree.hpp"

namespace rigwright {

/// The Jacobian methods: transpose, pseudoinverse, and damped least squares.
class Jacobian {
 public:
  /// One way that a joint can turn: a hinge has one, and any other joint three.
  struct Freedom {
    std::uint32_t joint = 0;
    /// A unit vector in the axes above the joint.
    Vec3 axis;
    /// How far its limit lets it go from here, backwards and forwards.
    float least = 0;
    float most = 0;
  };

  /// For trees with as many joints and goals as this one.
  Jacobian(std::size_t joints, std::size_t goals);

  /// Finds the matrix and the error for the tree's pose. `step` calls it.
  void linearise(const IkTree& tree);

  /// One for each column.
  [[nodiscard]] std::span<const Freedom> freedoms() const { return {freedoms_.data(), columns_}; }

  /// How fast that freedom moves the first goal's joint, in the tree's units a radian. Without
  /// scale this is `axis × (tip − joint)`.
  [[nodiscard]] Vec3 column(std::size_t freedom) const;

  /// One iteration from a pose that misses by `miss`, which returns the new miss. A step that would
  /// raise it is tried again with more caution; if none lowers it, the pose stays.
  IkMiss step(IkTree& tree, IkSolver solver, const IkMiss& miss);

  /// Forgets the caution that earlier steps taught it.
  void reset();

 private:
  void list_freedoms(const IkTree& tree);
  void solve(IkSolver solver, float miss, int retries);
  void solve_within_limits(IkSolver solver, float miss, int retries);
  void move(IkTree& tree, float share) const;

  std::vector<Freedom> freedoms_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  float reach_ = 1;
  float caution_ = 0;
  /// Column by column. A goal has three rows, in reaches, and three more for an orientation.
  std::vector<float> matrix_, error_;
  /// The same, without the freedoms that have met a limit.
  std::vector<float> free_matrix_, free_error_;
  std::vector<float> free_step_, step_;
  std::vector<Turn> before_;
  LeastSquares least_squares_;
};

}  // namespace rigwright
