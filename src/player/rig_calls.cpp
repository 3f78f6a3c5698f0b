#include <algorithm>
#include <utility>

#include "formats/rig/disk.hpp"
#include "formats/rig/rig.hpp"
#include "player/calls.hpp"

namespace rigwright::player {
namespace {

Outcome<> add_rig(const Result<Document>& document, std::string_view name, rw_rig& rig) {
  if (!document) return refuse(RW_BAD_FILE, document.error().message);
  auto loaded = within(name, load(*document));
  if (!loaded) return refuse(RW_BAD_FILE, loaded.error().message);
  const std::uint32_t id = rigs().add(std::make_unique<std::shared_ptr<const LoadedRig>>(*loaded));
  if (id == 0) return refuse(RW_NO_MEMORY, "there are too many rigs");
  rig = {id};
  return {};
}

ByteView bytes_in(const rw_file& file) {
  return {static_cast<const std::uint8_t*>(file.bytes), file.size};
}

Result<Document> read_files(std::span<const rw_file> files) {
  const ByteView first = bytes_in(files.front());
  const std::string_view name = files.front().name;
  if (is_rigz(first)) return read_rigz(first, name, kLimits);
  if (!is_rig(first)) {
    return fail("{}: it is not a rig; make one of it with `rigwright rig INPUT -o OUT.rigz`", name);
  }
  const SideFiles assets = [&](std::string_view asset) -> Result<Bytes> {
    for (const rw_file& file : files.subspan(1)) {
      const ByteView bytes = bytes_in(file);
      if (std::string_view(file.name).ends_with(asset)) return Bytes(bytes.begin(), bytes.end());
    }
    return fail("{} is not among the files; pass all those of its assets folder", asset);
  };
  return read_rig(first, name, assets, kLimits);
}

/// Has `describe` give the info of one of a rig's `items`.
template <class Info, class Item, class Describe>
rw_status describe_item(rw_rig rig, std::vector<Item> Rig::* items, std::uint32_t index, Info* info,
                        const Describe& describe) {
  return guarded([&]() -> Outcome<> {
    RW_ASSIGN(const auto* loaded, rig_of(rig));
    const std::vector<Item>& all = *(*loaded)->rig.*items;
    RW_TRY(require(info != nullptr, "the info to fill is null"));
    RW_TRY(require(index < all.size(), "the index is past the count that rw_rig_get_info gives"));
    *info = describe(**loaded, all[index]);
    return {};
  });
}

template <class Number, class Item>
const Number* numbers_of(const std::vector<Item>& items) {
  return items.empty() ? nullptr : reinterpret_cast<const Number*>(items.data());
}

rw_wrap wrap_of(Wrap wrap) {
  if (wrap == Wrap::repeat) return RW_WRAP_REPEAT;
  return wrap == Wrap::mirror ? RW_WRAP_MIRROR : RW_WRAP_CLAMP;
}

}  // namespace

extern "C" {

rw_status rw_rig_open(const char* path, rw_rig* rig) {
  return guarded([&]() -> Outcome<> {
    RW_TRY(require(path != nullptr && rig != nullptr, "the path or the rig to fill is null"));
    return add_rig(open_rig(path, kLimits), path, *rig);
  });
}

rw_status rw_rig_load(const rw_file* files, size_t count, rw_rig* rig) {
  return guarded([&]() -> Outcome<> {
    RW_TRY(require(files != nullptr && count > 0 && rig != nullptr,
                   "there is no file, or the rig to fill is null"));
    for (const rw_file& file : std::span(files, count)) {
      RW_TRY(require(file.name != nullptr && (file.bytes != nullptr || file.size == 0),
                     "a file's name or bytes are null"));
    }
    return add_rig(read_files({files, count}), files->name, *rig);
  });
}

rw_status rw_rig_destroy(rw_rig rig) {
  return guarded([&]() -> Outcome<> {
    if (!rigs().remove(rig.id)) RW_TRY(rig_of(rig));
    return {};
  });
}

rw_status rw_rig_get_info(rw_rig rig, rw_rig_info* info) {
  return guarded([&]() -> Outcome<> {
    RW_ASSIGN(const auto* loaded, rig_of(rig));
    RW_TRY(require(info != nullptr, "the info to fill is null"));
    const Rig& own = *(*loaded)->rig;
    const Box box = (*loaded)->bounds.empty() ? Box{Vec3{}, Vec3{}} : (*loaded)->bounds;
    const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
    *info = {
        count(own.clips),
        count(own.names),
        count(own.surfaces),
        count(own.pictures),
        own.space == Space::flat,
        (*loaded)->faces_left,
        {box.low.x, box.low.y, box.low.z},
        {box.high.x, box.high.y, box.high.z},
        static_cast<std::uint32_t>(floats_each(own, CrowdOutput::xy) / RW_OUTPUT_XY),
        static_cast<std::uint32_t>(floats_each(own, CrowdOutput::matrices) / RW_OUTPUT_MATRICES),
        static_cast<std::uint32_t>(floats_each(own, CrowdOutput::xy, VertexOrder::source) /
                                   RW_OUTPUT_XY)};
    return {};
  });
}

rw_status rw_rig_get_clip(rw_rig rig, uint32_t index, rw_clip_info* info) {
  return describe_item(rig, &Rig::clips, index, info, [](const LoadedRig&, const RigClip& clip) {
    return rw_clip_info{clip.name.c_str(), clip.duration, clip.ground_speed, clip.loop};
  });
}

rw_status rw_rig_get_node(rw_rig rig, uint32_t index, rw_node_info* info) {
  return describe_item(rig, &Rig::kinds, index, info, [&](const LoadedRig& loaded, NodeKind kind) {
    return rw_node_info{loaded.rig->names[index].c_str(), &name_of(kind).front(),
                        loaded.rig->parents[index]};
  });
}

rw_status rw_rig_get_mesh(rw_rig rig, uint32_t index, rw_mesh_info* info) {
  static_assert(std::to_underlying(BlendMode::multiply) == RW_BLEND_MULTIPLY &&
                std::to_underlying(BlendMode::screen) == RW_BLEND_SCREEN &&
                std::to_underlying(BlendMode::add) == RW_BLEND_ADD);
  static_assert(std::to_underlying(AlphaMode::opaque) == RW_ALPHA_OPAQUE &&
                std::to_underlying(AlphaMode::mask) == RW_ALPHA_MASK);
  return describe_item(
      rig, &Rig::surfaces, index, info, [&](const LoadedRig& loaded, const Surface& surface) {
        const Material& material = surface.material;
        const Vec4 colour = material.colour;
        const StaticSkin& skin = loaded.skins[index];
        return rw_mesh_info{
            .node = surface.node,
            .first_vertex = surface.first_vertex,
            .vertex_count = surface.vertex_count,
            .index_count = static_cast<std::uint32_t>(3 * surface.triangles.size()),
            .indices = numbers_of<std::uint32_t>(surface.triangles),
            .uvs = numbers_of<float>(loaded.uvs[index]),
            .colours = numbers_of<float>(surface.colours),
            .picture = material.picture ? static_cast<std::int32_t>(*material.picture) : -1,
            .colour = {colour.x, colour.y, colour.z, colour.w},
            .blend = static_cast<rw_blend_mode>(material.blend),
            .alpha = static_cast<rw_alpha_mode>(material.alpha),
            .cutoff = material.cutoff,
            .wrap = {wrap_of(material.wrap_u), wrap_of(material.wrap_v)},
            .nearest = material.filter == Filter::nearest,
            .lit = material.lit,
            .double_sided = material.double_sided,
            .skins_exactly = skin.exact,
            .rest_positions = numbers_of<float>(skin.positions),
            .rest_normals = numbers_of<float>(skin.normals),
            .joints = skin.joints.data(),
            .weights = skin.weights.data(),
            .source_vertex_count = static_cast<std::uint32_t>(surface.engine_index.size())};
      });
}

rw_status rw_rig_get_picture(rw_rig rig, uint32_t index, rw_picture_info* info) {
  return describe_item(rig, &Rig::pictures, index, info,
                       [](const LoadedRig&, const Picture& picture) {
                         return rw_picture_info{picture.name.c_str(), picture.width, picture.height,
                                                picture.file->data(), picture.file->size()};
                       });
}

}  // extern "C"
}  // namespace rigwright::player
