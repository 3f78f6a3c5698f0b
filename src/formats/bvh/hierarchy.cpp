#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/number.hpp"
#include "formats/bvh/capture.hpp"

namespace rigwright::bvh {
namespace {

/// Three each of position, rotation and scale.
constexpr int kMostChannels = 9;

std::optional<Column> column_named(std::string_view word) {
  constexpr auto kQuantities = std::to_array<std::string_view>({"position", "rotation", "scale"});
  const std::size_t axis = std::string_view("XYZxyz").find(word.empty() ? ' ' : word.front());
  if (axis == std::string_view::npos) return std::nullopt;
  for (std::size_t i = 0; i < kQuantities.size(); ++i) {
    if (same_ignoring_case(word.substr(1), kQuantities[i])) {
      return Column{static_cast<Quantity>(i), static_cast<std::uint8_t>(axis % 3)};
    }
  }
  return std::nullopt;
}

Result<> read_offset(Scanner& scanner, Joint& joint) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    RW_ASSIGN(const double number, scanner.number("three numbers after OFFSET"));
    joint.offset[axis] = static_cast<float>(number);
  }
  return {};
}

Result<> read_channels(Scanner& scanner, Joint& joint, std::size_t& columns) {
  if (!joint.columns.empty()) {
    return fail("{}: {} has CHANNELS twice; remove one, or add the missing JOINT",
                scanner.place(scanner.line()), in_quotes(joint.name));
  }
  const std::string_view written = scanner.word();
  const double count = parse_number(written).value_or(-1);
  if (count < 0 || count > kMostChannels || count != std::floor(count)) {
    return scanner.unexpected(text("a count of channels from 0 to {}", kMostChannels), written);
  }
  joint.first_column = columns;
  for (int i = 0; i < count; ++i) {
    const std::string_view word = scanner.word();
    const std::optional<Column> column = column_named(word);
    if (!column) {
      return scanner.unexpected(text("{} channels such as Xposition or Zrotation", count), word);
    }
    joint.columns.push_back(*column);
  }
  columns += joint.columns.size();
  return {};
}

/// Reads on from the keyword that opens a joint, as far as its brace.
Result<> open_joint(Scanner& scanner, const Limits& limits, Joint joint, Capture& capture) {
  joint.name = scanner.label();
  for (const Result<>& room :
       {limits.check(&Limits::nodes, capture.joints.size() + 1), check_name_length(joint.name)}) {
    if (!room) return within(scanner.place(scanner.line()), room);
  }
  capture.joints.push_back(std::move(joint));
  return scanner.expect("{");
}

/// One root and all below it. The joints' parents serve as the stack, so any depth is safe.
Result<> read_tree(Scanner& scanner, const Limits& limits, Capture& capture) {
  auto open = static_cast<std::int32_t>(capture.joints.size());
  RW_TRY(open_joint(scanner, limits, {}, capture));
  while (open != kNoParent) {
    const std::string_view word = scanner.word();
    const auto is = [&](std::string_view keyword) { return same_ignoring_case(word, keyword); };
    Joint& joint = capture.joints[open];
    if (is("}")) {
      open = joint.parent;
    } else if (is("OFFSET")) {
      RW_TRY(read_offset(scanner, joint));
    } else if (is("CHANNELS")) {
      RW_TRY(read_channels(scanner, joint, capture.columns));
    } else if (is("JOINT") || is("End") || is("EndSite")) {
      RW_TRY(open_joint(scanner, limits, {.parent = open, .end_site = !is("JOINT")}, capture));
      open = static_cast<std::int32_t>(capture.joints.size()) - 1;
    } else {
      return scanner.unexpected(
          text("OFFSET, CHANNELS, JOINT, End Site or the }} that closes {}", in_quotes(joint.name)),
          word);
    }
  }
  return {};
}

}  // namespace

Result<> read_hierarchy(Scanner& scanner, const Limits& limits, Capture& capture) {
  RW_TRY(scanner.expect("HIERARCHY"));
  RW_TRY(scanner.expect("ROOT"));
  do {
    RW_TRY(read_tree(scanner, limits, capture));
  } while (scanner.accept("ROOT"));
  return {};
}

}  // namespace rigwright::bvh
