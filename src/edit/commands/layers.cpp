#include "edit/commands/commands.hpp"
#include "layers/mode.hpp"

namespace rigwright {
namespace {

struct MarkLayer {
  std::string layer;
  LayerMode mode = LayerMode::rigid;

  static constexpr std::string_view kName = "mark_layer";
  static constexpr std::string_view kHelp =
      "Sets how a layer of the art moves, as a tag in its name would. A repaint keeps it.";
  static constexpr std::string_view kExample = R"({"do":"mark_layer","layer":"cape","as":"soft"})";
  static constexpr auto fields() {
    return std::tuple{
        field("layer", &MarkLayer::layer, "Its mesh, its name, or its path as `Arm L/hand`.")
            .required(),
        field("as", &MarkLayer::mode, "On one bone, bending with several, with physics, or hidden.")
            .required()};
  }

  Result<> apply(Edit& edit) const {
    RW_ASSIGN(const std::size_t index, layers::find_layer(edit.document, layer));
    const EditHost& host = edit.host;
    return layers::set_layer_mode(edit.document, index, mode,
                                  {host.decode_image, host.limits, host.threads});
  }
};

}  // namespace

void add_layer_commands(Registry& registry) { registry.add<MarkLayer>(); }

}  // namespace rigwright
