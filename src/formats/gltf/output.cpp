#include "formats/gltf/output.hpp"

#include <algorithm>

#include "base/byte_order.hpp"
#include "base/number.hpp"
#include "formats/gltf/codes.hpp"
#include "formats/gltf/container.hpp"

namespace rigwright::gltf {
namespace {

const char* type_of(std::size_t width) {
  return width == 16 ? "MAT4" : std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1];
}

template <class T>
ByteView raw_bytes(std::span<const T> values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()};
}

void pad_to_word(Bytes& bytes) { bytes.resize((bytes.size() + 3) / 4 * 4); }

/// The low `size` bytes of each, least first.
Bytes narrowed(std::span<const std::uint32_t> values, std::size_t size) {
  Bytes bytes;
  for (const std::uint32_t value : values) put_little_endian(bytes, value, size);
  return bytes;
}

void add_bounds(Json& accessor, std::span<const float> values, std::size_t width) {
  std::vector<float> low(values.begin(), values.begin() + width), high = low;
  for (std::size_t i = width; i < values.size(); ++i) {
    low[i % width] = std::min(low[i % width], values[i]);
    high[i % width] = std::max(high[i % width], values[i]);
  }
  accessor["min"] = numbers_json(low);
  accessor["max"] = numbers_json(high);
}

}  // namespace

std::size_t Output::append(const char* list, Json item) {
  root[list].push_back(std::move(item));
  return root[list].size() - 1;
}

std::size_t Output::share(const char* list, Json item) {
  const auto [entry, is_new] =
      items_.try_emplace(list + item.dump(-1, ' ', false, Json::error_handler_t::replace));
  if (is_new) entry->second = append(list, std::move(item));
  return entry->second;
}

std::size_t Output::view(ByteView bytes) {
  Json view{{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}};
  binary_.insert(binary_.end(), bytes.begin(), bytes.end());
  pad_to_word(binary_);
  return append("bufferViews", std::move(view));
}

std::size_t Output::store(Json accessor, ByteView bytes, Target target) {
  if (target < Target::vertices) {
    accessor.update(pool(bytes, target));
    return share("accessors", std::move(accessor));
  }
  const auto [entry, is_new] = items_.try_emplace(accessor.dump().append(chars_of(bytes)));
  if (!is_new) return entry->second;
  accessor["bufferView"] = view(bytes);
  root["bufferViews"].back()["target"] = std::to_underlying(target);
  return entry->second = append("accessors", std::move(accessor));
}

Json Output::pool(ByteView bytes, Target target) {
  Pool& own = pools_[std::to_underlying(target)];
  if (!own.view) own.view = append("bufferViews", {{"buffer", 0}});
  const auto [entry, is_new] =
      own.offsets.try_emplace(std::string(chars_of(bytes)), own.bytes.size());
  if (is_new) own.bytes.insert(own.bytes.end(), bytes.begin(), bytes.end());
  pad_to_word(own.bytes);
  return {{"bufferView", *own.view}, {"byteOffset", entry->second}};
}

std::size_t Output::floats(std::span<const float> values, std::size_t width, Target target,
                           bool with_bounds) {
  Json accessor{
      {"componentType", kFloat}, {"count", values.size() / width}, {"type", type_of(width)}};
  if (with_bounds) add_bounds(accessor, values, width);
  return store(std::move(accessor), raw_bytes(values), target);
}

std::size_t Output::integers(std::span<const std::uint32_t> values, std::size_t width,
                             Target target) {
  // An index may not be its type's greatest, and graphics libraries are slow with indices of bytes.
  const std::uint32_t most = std::ranges::max(values);
  const std::size_t size = most >= 0xFFFF ? 4 : most > 0xFF || target == Target::indices ? 2 : 1;
  const std::uint32_t type = size == 4 ? kUnsignedInt : size == 2 ? kUnsignedShort : kUnsignedByte;
  return store(
      {{"componentType", type}, {"count", values.size() / width}, {"type", type_of(width)}},
      narrowed(values, size), target);
}

std::size_t Output::deltas(std::span<const Vec3> values) {
  std::vector<std::uint32_t> indices;
  std::vector<Vec3> moved;
  for (std::uint32_t v = 0; v < values.size(); ++v) {
    if (values[v] == Vec3{}) continue;
    indices.push_back(v);
    moved.push_back(values[v]);
  }
  const std::span all(reinterpret_cast<const float*>(values.data()), 3 * values.size());
  if (4 * moved.size() > 3 * values.size()) return floats(all, 3, Target::vertices, true);
  // Some importers cannot read an accessor that has no data at all.
  if (moved.empty()) {
    indices = {0};
    moved = {Vec3{}};
  }
  const bool is_short = indices.back() <= 0xFFFF;
  Json where = pool(narrowed(indices, is_short ? 2 : 4), Target::sparse);
  where["componentType"] = is_short ? kUnsignedShort : kUnsignedInt;
  Json accessor{{"componentType", kFloat}, {"count", values.size()}, {"type", "VEC3"}};
  add_bounds(accessor, all, 3);
  accessor["sparse"] = {{"count", moved.size()},
                        {"indices", where},
                        {"values", pool(raw_bytes(floats_of(moved)), Target::sparse)}};
  return share("accessors", std::move(accessor));
}

Result<Bytes> Output::finish(const Limits& limits) && {
  for (const Pool& each : pools_) {
    if (!each.view) continue;
    root["bufferViews"][*each.view].update(
        {{"byteOffset", binary_.size()}, {"byteLength", each.bytes.size()}});
    binary_.insert(binary_.end(), each.bytes.begin(), each.bytes.end());
  }
  if (!binary_.empty()) append("buffers", {{"byteLength", binary_.size()}});
  const std::string dumped = root.dump(-1, ' ', false, Json::error_handler_t::replace);
  return pack_container({bytes_of(dumped), binary_}, limits);
}

Json number_json(float value) { return parse_number(text("{}", value)).value_or(value); }

Json numbers_json(std::span<const float> values) {
  Json list = Json::array();
  for (const float value : values) list.push_back(number_json(value));
  return list;
}

}  // namespace rigwright::gltf
