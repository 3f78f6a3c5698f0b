#include <algorithm>
#include <string>

#include "kernels/ik/workspace.hpp"
#include "wasm/bridge/values.hpp"

namespace rigwright::wasm {
namespace {

using emscripten::val;

/// A flat chain from the origin. Each bone is a length, and degrees from the bone before it.
IkTree flat_chain(const val& bones, Vec2 target) {
  std::vector<IkJoint> joints(1);
  for (const val& bone : from_js<val>(bones)) {
    joints.back().rotation = from_axis_angle({0, 0, 1}, radians(bone["angle"].as<float>()));
    joints.push_back({.parent = static_cast<std::int32_t>(joints.size()) - 1,
                      .offset = {bone["length"].as<float>(), 0, 0}});
  }
  joints.back().turns = false;
  const IkGoal goal{.joint = static_cast<std::uint32_t>(joints.size()) - 1,
                    .position = xyz(target)};
  IkTree tree(std::move(joints), {goal});
  tree.start();
  return tree;
}

/// The chain as it lies, and what each family of methods makes of that.
val describe_iterate(const IkTree& tree) {
  Fabrik fabrik(tree);
  fabrik.reach_forward(tree);
  Jacobian jacobian(tree.size(), tree.goal_count());
  jacobian.linearise(tree);

  std::vector<Vec2> joints, loose, columns;
  for (std::uint32_t j = 0; j < tree.size(); ++j) {
    joints.push_back(xy(tree.place(j)));
    loose.push_back(xy(fabrik.places()[j]));
  }
  for (std::size_t c = 0; c < jacobian.freedoms().size(); ++c) {
    if (jacobian.freedoms()[c].axis.z > 0) columns.push_back(xy(jacobian.column(c)));
  }
  val iterate = val::object();
  iterate.set("joints", to_js(joints));
  iterate.set("loose", to_js(loose));
  iterate.set("columns", to_js(columns));
  iterate.set("miss", tree.miss().distance);
  return iterate;
}

val trace_ik(const val& bones, Vec2 target, const std::string& solver, int iterations) {
  constexpr auto kNames = names_of(IkSolver{});
  const IkSettings settings{
      .solver = static_cast<IkSolver>(std::ranges::find(kNames, solver) - kNames.begin())};
  IkTree tree = flat_chain(bones, target);
  IkWorkspace workspace(tree);
  IkReport report;
  std::vector<val> iterates{describe_iterate(tree)};
  for (int i = 0; i < iterations; ++i) {
    report = workspace.step(tree, settings, report);
    iterates.push_back(describe_iterate(tree));
  }
  return to_js(iterates);
}

}  // namespace

EMSCRIPTEN_BINDINGS(solvers) { emscripten::function("traceIk", &trace_ik); }

}  // namespace rigwright::wasm
