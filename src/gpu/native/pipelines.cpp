#include "gpu/native/pipelines.hpp"

namespace rigwright::gpu {
namespace {

WGPUBlendComponent component_of(Blending blending) {
  // In the orders of `Factor` and `Operation`.
  constexpr std::array kFactors{WGPUBlendFactor_Zero,
                                WGPUBlendFactor_One,
                                WGPUBlendFactor_OneMinusSrc,
                                WGPUBlendFactor_OneMinusSrcAlpha,
                                WGPUBlendFactor_Dst,
                                WGPUBlendFactor_DstAlpha,
                                WGPUBlendFactor_OneMinusDstAlpha};
  constexpr std::array kOperations{WGPUBlendOperation_Add, WGPUBlendOperation_Subtract,
                                   WGPUBlendOperation_Min, WGPUBlendOperation_Max};
  return {kOperations[static_cast<std::size_t>(blending.operation)],
          kFactors[static_cast<std::size_t>(blending.source)],
          kFactors[static_cast<std::size_t>(blending.destination)]};
}

}  // namespace

Pipelines::Pipelines(WGPUDevice device)
    : device_(device),
      compute_(make_interface(WGPUShaderStage_Compute)),
      render_(make_interface(WGPUShaderStage_Vertex | WGPUShaderStage_Fragment)) {}

WGPUComputePipeline Pipelines::of(Kernel kernel) {
  Owned<WGPUComputePipeline>& pipeline = kernels_[kernel];
  if (pipeline) return pipeline.get();
  const KernelSource source = source_of(kernel);
  const Owned<WGPUShaderModule> shader = compile(source.wgsl);
  const WGPUComputePipelineDescriptor descriptor{
      .layout = compute_.layout.get(),
      .compute = {.module = shader.get(), .entryPoint = view_of(source.entry)}};
  pipeline.reset(wgpuDeviceCreateComputePipeline(device_, &descriptor));
  return pipeline.get();
}

WGPURenderPipeline Pipelines::of(Program program) {
  Owned<WGPURenderPipeline>& pipeline = programs_[program];
  if (pipeline) return pipeline.get();
  const ProgramSource source = source_of(program);
  const Owned<WGPUShaderModule> shader = compile(source.wgsl);

  const WGPUBlendState blend{component_of(source.colour), component_of(source.alpha)};
  const WGPUColorTargetState target{
      .format = kColourFormat, .blend = &blend, .writeMask = WGPUColorWriteMask_All};
  const WGPUFragmentState fragment{.module = shader.get(),
                                   .entryPoint = view_of(source.fragment),
                                   .targetCount = 1,
                                   .targets = &target};
  const WGPUStencilFaceState no_stencil{WGPUCompareFunction_Always, WGPUStencilOperation_Keep,
                                        WGPUStencilOperation_Keep, WGPUStencilOperation_Keep};
  const WGPUDepthStencilState depth{
      .format = kDepthFormat,
      .depthWriteEnabled = source.writes_depth ? WGPUOptionalBool_True : WGPUOptionalBool_False,
      .depthCompare = WGPUCompareFunction_GreaterEqual,
      .stencilFront = no_stencil,
      .stencilBack = no_stencil};
  const WGPURenderPipelineDescriptor descriptor{
      .layout = render_.layout.get(),
      .vertex = {.module = shader.get(), .entryPoint = view_of(source.vertex)},
      .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                    .frontFace = WGPUFrontFace_CCW,
                    .cullMode = WGPUCullMode_None},
      .depthStencil = &depth,
      .multisample = {.count = kSampleCount, .mask = ~0U},
      .fragment = &fragment};
  pipeline.reset(wgpuDeviceCreateRenderPipeline(device_, &descriptor));
  return pipeline.get();
}

Pipelines::Interface Pipelines::make_interface(WGPUShaderStage stages) const {
  const bool computes = stages == WGPUShaderStage_Compute;
  std::vector<WGPUBindGroupLayoutEntry> entries{
      {.binding = 0,
       .visibility = stages,
       .buffer = {.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true}}};
  for (std::uint32_t binding = 1; binding < kTextureBinding; ++binding) {
    const auto holds = [&](Buffer buffer) {
      return binding == kFirstBufferBinding + static_cast<std::uint32_t>(buffer);
    };
    const bool written = computes && (holds(Buffer::state) || holds(Buffer::order));
    entries.push_back({.binding = binding,
                       .visibility = stages,
                       .buffer = {.type = written ? WGPUBufferBindingType_Storage
                                                  : WGPUBufferBindingType_ReadOnlyStorage}});
  }
  if (!computes) {
    entries.push_back({.binding = kTextureBinding,
                       .visibility = stages,
                       .texture = {.sampleType = WGPUTextureSampleType_Uint,
                                   .viewDimension = WGPUTextureViewDimension_2D}});
  }
  const WGPUBindGroupLayoutDescriptor group{.entryCount = entries.size(),
                                            .entries = entries.data()};
  WGPUBindGroupLayout bindings = wgpuDeviceCreateBindGroupLayout(device_, &group);
  const WGPUPipelineLayoutDescriptor layout{.bindGroupLayoutCount = 1,
                                            .bindGroupLayouts = &bindings};
  return {Owned<WGPUBindGroupLayout>(bindings),
          Owned<WGPUPipelineLayout>(wgpuDeviceCreatePipelineLayout(device_, &layout))};
}

Owned<WGPUShaderModule> Pipelines::compile(std::string_view wgsl) const {
  const WGPUShaderSourceWGSL source{.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                    .code = view_of(wgsl)};
  const WGPUShaderModuleDescriptor descriptor{.nextInChain = &source.chain};
  return Owned<WGPUShaderModule>(wgpuDeviceCreateShaderModule(device_, &descriptor));
}

}  // namespace rigwright::gpu
