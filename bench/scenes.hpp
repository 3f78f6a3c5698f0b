#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/result.hpp"
#include "document/document.hpp"
#include "rigwright/rigwright.hpp"

// What rows of several kinds make their work from.
namespace rigwright {

/// `columns` by `rows` vertices round unit cells, each cut by one diagonal.
[[nodiscard]] Geometry cell_grid(std::uint32_t columns, std::uint32_t rows);

/// Through the C API, as a game makes them.
[[nodiscard]] Result<std::vector<rw::Instance>> make_instances(const Document& document,
                                                               std::size_t count);

/// Fails with the C API's last error, unless its calls `succeeded`.
[[nodiscard]] Result<> check_calls(bool succeeded);

}  // namespace rigwright
