#include "edit/references.hpp"

#include <algorithm>

namespace rigwright {
namespace {

bool can_refer(const Shape& shape) {
  return shape.form == Form::node || (shape.element && can_refer(*shape.element)) ||
         std::ranges::any_of(shape.members, [](const Member& m) { return can_refer(*m.shape); });
}

void visit_references(const Shape& shape, void* at, const Member* holder,
                      const ReferenceVisitor& visit) {
  if (!can_refer(shape)) return;
  if (shape.form == Form::node) visit(*static_cast<NodeId*>(at), *holder);
  for (const Member& member : shape.members) {
    visit_references(*member.shape, member.in(at), &member, visit);
  }
  if (!shape.items) return;
  const std::size_t count = shape.items(at).count;
  void* first = shape.resize(at, count);
  for (std::size_t i = 0; i < count; ++i) {
    visit_references(*shape.element, shape.at(first, i), holder, visit);
  }
  if (shape.element->form == Form::node) {
    auto* ids = static_cast<NodeId*>(first);
    shape.resize(at, std::remove(ids, ids + count, NodeId::none) - ids);
  }
}

}  // namespace

void for_each_reference(const Shape& shape, void* record, const ReferenceVisitor& visit) {
  visit_references(shape, record, nullptr, visit);
}

}  // namespace rigwright
