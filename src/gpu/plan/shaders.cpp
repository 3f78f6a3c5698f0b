#include <utility>

#include "gpu/plan/plan.hpp"

namespace rigwright::gpu {
namespace {

#include "embedded/shaders.inc"

/// WGSL has no includes.
template <class... Files>
std::string joined(Files... files) {
  std::string whole;
  (whole.append(files), ...);
  return whole;
}

}  // namespace

KernelSource source_of(Kernel kernel) {
  const auto soft = [](std::string_view own) { return joined(buffers_wgsl, soft_wgsl, own); };
  switch (kernel) {
    case Kernel::morph: return {joined(buffers_wgsl, skin_wgsl), "morph"};
    case Kernel::skin: return {joined(buffers_wgsl, skin_wgsl), "skin"};
    case Kernel::read_pose: return {soft(soft_mesh_wgsl), "read_pose"};
    case Kernel::simulate: return {soft(soft_solver_wgsl), "simulate"};
    case Kernel::lift_cage: return {soft(soft_repair_wgsl), "lift_cage"};
    case Kernel::repair: return {soft(soft_repair_wgsl), "repair"};
    case Kernel::show: return {soft(soft_mesh_wgsl), "show"};
    case Kernel::teleport: return {soft(soft_mesh_wgsl), "teleport"};
    case Kernel::close_loop: return {soft(soft_mesh_wgsl), "close_loop"};
    case Kernel::measure_depths: return {joined(buffers_wgsl, sort_wgsl), "measure_depths"};
    case Kernel::sort_step: return {joined(buffers_wgsl, sort_wgsl), "sort_step"};
  }
  std::unreachable();
}

ProgramSource source_of(Program program) {
  const std::string surface = joined(view_wgsl, surface_wgsl);
  const std::string overlay = joined(view_wgsl, overlay_wgsl);
  const auto blended = [&](Blending colour, Blending alpha,
                           std::string_view fragment = "surface_fragment") {
    return ProgramSource{surface, "surface_vertex", fragment, false, colour, alpha};
  };
  constexpr Blending kKeep{Factor::zero, Factor::one};
  constexpr Blending kBehind{Factor::one_minus_dst_alpha, Factor::one};
  const auto everywhere = [&](Blending colour, std::string_view fragment) {
    return ProgramSource{surface, "cover_vertex", fragment, false, colour, kKeep};
  };
  switch (program) {
    case Program::surface_multiply: return blended({Factor::dst}, kKeep);
    case Program::surface_behind: return blended(kBehind, kBehind);
    case Program::surface_screen: return blended({Factor::one, Factor::one_minus_src}, {});
    case Program::surface_add: return blended({Factor::one, Factor::one}, {});
    case Program::surface_clamp:
      return blended({Factor::one, Factor::one, Operation::min}, kKeep, "white_fragment");
    case Program::invert:
      return everywhere({Factor::dst_alpha, Factor::one, Operation::subtract}, "white_fragment");
    case Program::floor:
      return everywhere({Factor::one, Factor::one, Operation::max}, "clear_fragment");
    case Program::surface: return {surface, "surface_vertex", "surface_fragment"};
    case Program::surface_with_depth: return {surface, "surface_vertex", "surface_fragment", true};
    case Program::figure: return {surface, "figure_vertex", "surface_fragment", true};
    case Program::wire: return {overlay, "wire_vertex", "mark_fragment"};
    case Program::mark: return {overlay, "mark_vertex", "mark_fragment"};
  }
  std::unreachable();
}

}  // namespace rigwright::gpu
