#include "compile/compile.hpp"

#include "compile/passes.hpp"
#include "compile/size.hpp"

namespace rigwright {
namespace {

Result<> find_rest_world(Rig& rig) {
  std::vector<float> pose = rig.rest;
  rig.rest_world.resize(rig.parents.size());
  const Evaluation still{.physics = false, .pose = {pose, rig.layout}, .world = rig.rest_world};
  ScheduleState(rig.schedule).run(rig.schedule, rig.parents, still, rig.rest_world);
  for (std::size_t node = 0; node < rig.rest_world.size(); ++node) {
    if (!is_finite(rig.rest_world[node])) {
      return fail(
          "node {}: its transform is too large for a float; reduce the scales and offsets on the "
          "way down to it",
          in_quotes(rig.names[node]));
    }
  }
  return {};
}

Result<std::shared_ptr<const Rig>> run_passes(Context& context) {
  const Document& document = context.document;
  RW_TRY(check_size(document, context.limits));
  auto rig = std::make_shared<Rig>();
  rig->space = document.space;
  rig->pictures = document.pictures;

  RW_TRY(compile_tree(context, *rig));
  std::vector<PlannedConstraint> plan;
  RW_TRY(plan_ranges(context, *rig, plan));
  RW_TRY(plan_ik(context, *rig, plan));
  RW_TRY(plan_springs(context, *rig, plan));
  RW_TRY(compile_schedule(context, std::move(plan), *rig));
  RW_TRY(find_rest_world(*rig));
  RW_TRY(compile_clips(context, *rig));
  RW_TRY(compile_surfaces(context, *rig));
  RW_TRY(compile_soft(context, *rig));
  return rig;
}

}  // namespace

Result<std::shared_ptr<const Rig>> compile(const Document& document, const Limits& limits) {
  Context context(document, limits);
  return run_passes(context);
}

Result<std::shared_ptr<const Rig>> recompile(const Document& document, const Document& earlier,
                                             const Rig& rig, const Limits& limits) {
  Context context(document, limits);
  const NodeIndex index(earlier);
  for (std::uint32_t s = 0; s < rig.surfaces.size(); ++s) {
    const std::optional<std::uint32_t> position = index.find(rig.names[rig.surfaces[s].node]);
    const Mesh* mesh = position ? earlier.nodes[*position].as<Mesh>() : nullptr;
    if (mesh) context.earlier.try_emplace(earlier.nodes[*position].id, mesh, &rig, s);
  }
  return run_passes(context);
}

}  // namespace rigwright
