#include "wasm/studio/host.hpp"

#include "formats/image/image.hpp"

namespace rigwright::wasm {

SideFiles files_from(const val& find, std::string advice) {
  return [find, advice = std::move(advice)](std::string_view path) -> Result<Bytes> {
    const val file = find(std::string(path));
    if (file.isUndefined()) return fail("{} is missing; {}", in_quotes(path), advice);
    return bytes_from(file);
  };
}

Codecs browser_codecs(const val& meshopt) {
  const auto decode_meshopt = [meshopt](const MeshoptStream& stream, std::span<std::uint8_t> out) {
    // Both in the order of their enumerations.
    constexpr std::array kModes{"ATTRIBUTES", "TRIANGLES", "INDICES"};
    constexpr std::array kFilters{"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"};
    if (meshopt.isUndefined()) return false;
    const val packed = bytes_to_js(stream.packed);
    return meshopt(emscripten::typed_memory_view(out.size(), out.data()), stream.count,
                   stream.stride, packed, std::string(kModes[std::to_underlying(stream.mode)]),
                   std::string(kFilters[std::to_underlying(stream.filter)]))
        .as<bool>();
  };
  return {.decode_image = decode_image,
          .measure_image = measure_image,
          .decode_meshopt = decode_meshopt};
}

EditHost browser_edit_host(SideFiles files) {
  return {.files = std::move(files),
          .decode_image = [](ByteView file) { return decode_image(file); },
          .threads = 1};
}

}  // namespace rigwright::wasm
