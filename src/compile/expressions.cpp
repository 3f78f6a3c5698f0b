#include "compile/expressions.hpp"

#include <algorithm>
#include <set>

#include "compile/slots.hpp"
#include "kernels/expr/parser.hpp"

namespace rigwright {
namespace {

using expr::Op;
using expr::Operand;

/// Resolves the names in one expression, and notes what it reads.
class RigScope final : public expr::Scope {
 public:
  RigScope(const Context& context, const Rig& rig, Use target, PlannedDriver& planned)
      : context_(context), rig_(rig), target_(target), planned_(planned) {}

  Result<Operand> read(const expr::Reference& reference, expr::Emitter& emitter) override {
    RW_ASSIGN(const std::uint32_t node,
              reference.node ? node_named(*reference.node) : target_.node);
    const bool is_position = same_ignoring_case(reference.property, "pos");
    RW_ASSIGN(const Use use, use_of(node, is_position ? "offset" : reference.property,
                                    reference.index.value_or(0)));
    if (use == target_) {
      if (reference.node) {
        return fail(
            "a cycle: {0} needs {0}; write .{1} for its previous value, or value for its keyed one",
            channel_name(*context_.nodes[node], use.property, use.index), reference.property);
      }
      planned_.has_history = true;
      return emitter.fetch(Op::previous, 0, 1, info_of(use.property).components);
    }
    planned_.access.reads.push_back(use);
    const Operand value = load(use, emitter);
    const std::int32_t from = rig_.parents[node];
    const std::int32_t to = rig_.parents[target_.node];
    if (!is_position || from == to) return value;
    planned_.access.worlds.insert(planned_.access.worlds.end(), {from, to});
    return emitter.emit(Op::change_space, value.registers[0], from, to);
  }

  Operand read_value(expr::Emitter& emitter) override { return load(target_, emitter); }

 private:
  [[nodiscard]] Result<std::uint32_t> node_named(std::string_view name) const {
    if (const auto position = context_.index.find(name)) return context_.numbers[*position];
    return fail("there is no node {}{}", in_quotes(name), suggestion(name, rig_.names));
  }

  [[nodiscard]] Result<Use> use_of(std::uint32_t number, std::string_view name,
                                   std::uint32_t index) const {
    const Node& node = *context_.nodes[number];
    const std::optional<Property> property = property_named(name);
    if (property && node.has(*property, index)) return Use{number, *property, index};
    std::vector<std::string> known{"pos"};
    for (const PropertyInfo& info : all_properties()) {
      if (node.has(info.property)) known.emplace_back(info.name());
    }
    return fail("{} has no property {}{}; it has {}", in_quotes(node.name), in_quotes(name),
                index > 0 ? text("[{}]", index) : "", join(known, ", "));
  }

  Operand load(Use use, expr::Emitter& emitter) const {
    return emitter.fetch(Op::load, slot_of(rig_, use.node, use.property, use.index),
                         rig_.layout.stride(), info_of(use.property).components);
  }

  const Context& context_;
  const Rig& rig_;
  Use target_;
  PlannedDriver& planned_;
};

/// One number serves as a whole scale or tint, and two numbers leave a vector's z alone.
Result<> fit_result(Operand& result, Property property) {
  const std::uint32_t wanted = info_of(property).components;
  if (result.size == 1 && (property == Property::scale || property == Property::tint)) {
    result.size = wanted;
    result.registers.fill(result.registers[0]);
  }
  if (result.size == wanted || (result.size == 2 && wanted == 3)) return {};
  const auto kind = [](std::uint32_t size) {
    return size == 1 ? "a number" : size == 4 ? "a rotation" : "a vector";
  };
  return fail("column 1: this gives {}, but the property is {}; {}", kind(result.size),
              kind(wanted),
              wanted == 1   ? "take one component, as with .x"
              : wanted == 4 ? "make one with Euler(x, y, z)"
                            : "write one as [x, y]");
}

Result<PlannedDriver> plan_expression(const Context& context, const Rig& rig, Use target,
                                      std::string_view source) {
  if (!context.nodes[target.node]->has(target.property, target.index)) {
    return fail("there is no such property; remove its expression");
  }
  RW_TRY(context.limits.check(&Limits::characters, count_letters(source)));
  PlannedDriver planned{.driver = {.slot = slot_of(rig, target.node, target.property, target.index),
                                   .components = info_of(target.property).components},
                        .access = {.writes = {target}}};
  RigScope scope(context, rig, target, planned);
  RW_ASSIGN(planned.driver.program, expr::parse(source, scope));
  RW_TRY(fit_result(planned.driver.program.result, target.property));
  planned.has_history =
      planned.has_history ||
      std::ranges::contains(planned.driver.program.code, Op::dt, &expr::Instruction::op);
  return planned;
}

}  // namespace

Result<std::vector<PlannedDriver>> plan_expressions(const Context& context, const Rig& rig) {
  std::vector<PlannedDriver> drivers;
  for (std::uint32_t number = 0; number < context.nodes.size(); ++number) {
    const Node& node = *context.nodes[number];
    std::set<Use> driven;
    for (const auto& [property, index, source] : node.expressions) {
      const Use target{number, property, index};
      const bool repeated = !driven.insert(target).second;
      auto planned = repeated ? fail("it has two expressions; remove one")
                              : plan_expression(context, rig, target, source);
      if (!planned)
        return fail("the expression on {}: {}", in_quotes(channel_name(node, property, index)),
                    planned.error().message);
      drivers.push_back(*std::move(planned));
    }
  }
  return drivers;
}

}  // namespace rigwright
