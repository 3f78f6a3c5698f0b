#pragma once

#include <functional>

#include "formats/json/shape.hpp"

namespace rigwright {

using ReferenceVisitor = std::function<void(NodeId& node, const Member& holder)>;

/// Calls `visit` with each reference to a node in a record's fields, at any depth. One that is
/// `none` afterwards is dropped from its list, if it is in one.
void for_each_reference(const Shape& shape, void* record, const ReferenceVisitor& visit);

}  // namespace rigwright
