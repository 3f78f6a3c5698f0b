#include "formats/gltf/model.hpp"

#include "formats/gltf/uri.hpp"

namespace rigwright::gltf {
namespace {

/// At best, two bits stand for one byte of each of 256 vertices.
constexpr std::uint64_t kBestMeshoptRatio = 1024;

/// The rules of the extension's specification, which the decoder takes on trust.
bool is_decodable(const MeshoptStream& stream) {
  using enum MeshoptStream::Filter;
  const std::size_t stride = stream.stride;
  if (stream.mode != MeshoptStream::Mode::attributes) {
    const bool whole_triangles =
        stream.mode == MeshoptStream::Mode::indices || stream.count % 3 == 0;
    return stream.filter == none && (stride == 2 || stride == 4) && whole_triangles;
  }
  if (stream.filter == quaternion) return stride == 8;
  if (stream.filter == octahedral || stream.filter == colour) return stride == 4 || stride == 8;
  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

ByteView Model::view(const Element& reference) {
  const std::uint32_t index = reference.index_into(root_["bufferViews"]);
  const Element view = root_["bufferViews"].at(index);
  for (const std::string_view extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    if (const Element compression = view["extensions"][extension]) {
      if (!unpacked_views_.contains(index)) unpacked_views_[index] = unpack(compression);
      return unpacked_views_[index];
    }
  }
  return slice(view);
}

ByteView Model::slice(const Element& range) {
  const std::uint32_t index = range["buffer"].index_into(root_["buffers"]);
  const Element buffer = root_["buffers"].at(index);
  ByteView bytes = binary_;
  if (buffer["uri"] || index > 0) {
    if (!buffers_.contains(index)) buffers_size_ += (buffers_[index] = fetch(buffer["uri"])).size();
    bytes = buffers_[index];
  }
  if (const std::uint64_t declared = buffer["byteLength"].whole(); declared > bytes.size()) {
    buffer.refuse(text("is too short: it has {} of its {} bytes", bytes.size(), declared));
  }
  const std::uint64_t offset = range["byteOffset"].whole(0);
  const std::uint64_t size = range["byteLength"].whole();
  if (offset + size > bytes.size()) {
    range.refuse(
        text("ends at byte {}, but {} has only {}", offset + size, buffer.path(), bytes.size()));
  }
  return bytes.subspan(offset, size);
}

Bytes Model::unpack(const Element& compression) {
  const MeshoptStream stream{
      .packed = slice(compression),
      .count = static_cast<std::size_t>(compression["count"].whole()),
      .stride = static_cast<std::size_t>(compression["byteStride"].whole()),
      .mode = static_cast<MeshoptStream::Mode>(
          compression["mode"].one_of({"ATTRIBUTES", "TRIANGLES", "INDICES"})),
      .filter = static_cast<MeshoptStream::Filter>(compression["filter"].one_of(
          {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}, "NONE"))};
  if (!is_decodable(stream))
    compression.refuse("has a count or stride that does not suit its mode and filter");
  const std::uint64_t size = std::uint64_t{stream.count} * stream.stride;
  spend(&Limits::bytes, size, compression);
  if (size / kBestMeshoptRatio > stream.packed.size()) compression.refuse("is damaged");
  Bytes bytes(stream.count * stream.stride);
  if (!host_.decode_meshopt) compression.refuse("cannot be unpacked here");
  if (!bytes.empty() && !host_.decode_meshopt(stream, bytes)) compression.refuse("is damaged");
  return bytes;
}

Bytes Model::fetch(const Element& uri) {
  Bytes bytes = uri.unwrap(read_uri(uri.string(), host_.files));
  spend(&Limits::bytes, bytes.size(), uri);
  return bytes;
}

void Model::spend(std::uint64_t Limits::* limit, std::uint64_t amount, const Element& on) {
  on.unwrap(host_.limits.check(limit, spent_.*limit += amount));
}

void Model::warn(const Element& place, const std::string& kind) {
  if (warned_.insert(kind).second) warnings_.push_back(text("{}: {}", place.path(), kind));
}

}  // namespace rigwright::gltf
