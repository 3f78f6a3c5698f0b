#include "wasm/bridge/plans.hpp"

#include <utility>

namespace rigwright::wasm {
namespace {

using emscripten::val;

val plain(const gpu::Words& words) { return to_typed_array(words.data(), words.size()); }

val plain(const gpu::BufferUpload& upload) {
  val out = val::object();
  out.set("buffer", std::to_underlying(upload.buffer));
  out.set("size", upload.size);
  out.set("contents", plain(upload.contents));
  return out;
}

val plain(const gpu::TextureUpload& upload) {
  val out = val::object();
  out.set("width", upload.width);
  out.set("height", upload.height);
  out.set("levels", upload.levels);
  out.set("texels", plain(upload.texels));
  return out;
}

val plain(const gpu::Dispatch& dispatch) {
  val out = val::object();
  out.set("kernel", std::to_underlying(dispatch.kernel));
  out.set("params", dispatch.params);
  out.set("workgroups", dispatch.workgroups);
  out.set("repeats", dispatch.repeats);
  return out;
}

val plain(const gpu::Draw& draw) {
  val out = val::object();
  out.set("program", std::to_underlying(draw.program));
  out.set("params", draw.params);
  if (draw.texture != gpu::kNone) out.set("texture", draw.texture);
  if (draw.indices != gpu::kNone) out.set("indices", draw.indices);
  out.set("vertices", draw.vertices);
  out.set("instances", draw.instances);
  return out;
}

template <class T>
val plain_list(const std::vector<T>& list) {
  val out = val::array();
  for (const T& item : list) out.call<void>("push", plain(item));
  return out;
}

val kernel_source(std::uint32_t kernel) {
  const gpu::KernelSource source = gpu::source_of(static_cast<gpu::Kernel>(kernel));
  val out = val::object();
  out.set("wgsl", source.wgsl);
  out.set("entry", std::string(source.entry));
  return out;
}

val blend_component(gpu::Blending blending) {
  // In the orders of `gpu::Factor` and `gpu::Operation`.
  constexpr std::array kFactors{"zero", "one",       "one-minus-src",      "one-minus-src-alpha",
                                "dst",  "dst-alpha", "one-minus-dst-alpha"};
  constexpr std::array kOperations{"add", "subtract", "min", "max"};
  val out = val::object();
  out.set("operation", std::string(kOperations[static_cast<std::size_t>(blending.operation)]));
  out.set("srcFactor", std::string(kFactors[static_cast<std::size_t>(blending.source)]));
  out.set("dstFactor", std::string(kFactors[static_cast<std::size_t>(blending.destination)]));
  return out;
}

val program_source(std::uint32_t program) {
  const gpu::ProgramSource source = gpu::source_of(static_cast<gpu::Program>(program));
  val out = val::object();
  out.set("wgsl", source.wgsl);
  out.set("vertex", std::string(source.vertex));
  out.set("fragment", std::string(source.fragment));
  out.set("writesDepth", source.writes_depth);
  out.set("color", blend_component(source.colour));
  out.set("alpha", blend_component(source.alpha));
  return out;
}

}  // namespace

val describe_plan(const gpu::Plan& plan) {
  val out = val::object();
  out.set("buffers", plain_list(plan.buffers));
  out.set("textures", plain_list(plan.textures));
  out.set("inputs", plain(plan.inputs));
  out.set("dispatches", plain_list(plan.dispatches));
  out.set("width", plan.width);
  out.set("height", plan.height);
  out.set("passes", to_js(std::array{plain_list(plan.passes[0]), plain_list(plan.passes[1])}));
  out.set("readWords", plan.read_words);
  return out;
}

EMSCRIPTEN_BINDINGS(plans) {
  emscripten::function("kernelSource", &kernel_source);
  emscripten::function("programSource", &program_source);
  emscripten::constant("paramWords", gpu::kParamWords);
}

}  // namespace rigwright::wasm
