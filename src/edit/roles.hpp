#pragma once

#include <string_view>

#include "edit/edit.hpp"
#include "edit/references.hpp"

namespace rigwright {

[[nodiscard]] const Shape& shape_of_role(const Role& role);

/// Reads `json` over a node's role, or over the part of it that `path` names. It refuses a mesh
/// whose lists no longer agree, which later commands could not safely work on.
[[nodiscard]] Result<> set_role(Edit& edit, NodeId node, const Json& json, std::string_view path);

void for_each_reference(Role& role, const ReferenceVisitor& visit);

}  // namespace rigwright
