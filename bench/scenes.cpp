#include "bench/scenes.hpp"

#include "formats/rig/rig.hpp"

namespace rigwright {

Geometry cell_grid(std::uint32_t columns, std::uint32_t rows) {
  Geometry grid;
  for (std::uint32_t v = 0; v < columns * rows; ++v) {
    const std::uint32_t x = v % columns, y = v / columns;
    grid.positions.push_back({static_cast<float>(x), static_cast<float>(y), 0});
    if (x == 0 || y == 0) continue;
    grid.triangles.push_back({v - columns - 1, v - columns, v});
    grid.triangles.push_back({v - columns - 1, v, v - 1});
  }
  return grid;
}

Result<std::vector<rw::Instance>> make_instances(const Document& document, std::size_t count) {
  RW_ASSIGN(const Bytes zip, write_rigz(document));
  const rw_file file{"bench.rigz", zip.data(), zip.size()};
  const std::optional<rw::Rig> rig = rw::Rig::load({&file, 1});
  std::vector<rw::Instance> crowd;
  while (crowd.size() < count) {
    std::optional<rw::Instance> member = rig ? rw::Instance::create(*rig) : std::nullopt;
    if (!member) return fail("{}", rw::last_error());
    crowd.push_back(std::move(*member));
  }
  return crowd;
}

Result<> check_calls(bool succeeded) {
  if (succeeded) return {};
  return fail("{}", rw::last_error());
}

}  // namespace rigwright
