// As the `Scene` of web/engine/src/studio.
#include <algorithm>

#include "document/range_systems.hpp"
#include "wasm/studio/session.hpp"

namespace rigwright::wasm {
namespace {

using Name = const std::string&;

template <class T>
val floats_of(const std::vector<T>& list) {
  return to_typed_array(reinterpret_cast<const float*>(list.data()),
                        list.size() * sizeof(T) / sizeof(float));
}

const Mesh* mesh_named(const Session& session, Name name) {
  const Node* node = session.stage.document().find(name);
  return node ? node->as<Mesh>() : nullptr;
}

std::optional<std::uint32_t> surface_named(Session& session, Name name, std::uint32_t primitive) {
  const std::optional<std::uint32_t> node = session.number_of(name);
  const auto surfaces = node ? session.sight().surfaces_of(*node) : std::vector<std::uint32_t>();
  return primitive < surfaces.size() ? std::optional(surfaces[primitive]) : std::nullopt;
}

/// The empty name is the rig's own space.
std::optional<Affine> world_named(Session& session, Name name) {
  if (name.empty()) return Affine{};
  return session.number_of(name).transform(
      [&](std::uint32_t node) { return session.sight().frame.world[node]; });
}

/// For each node: `x y z` in the world, `x y` on screen, and whether it is shown.
val node_places(Session& session) {
  const studio::Sight sight = session.sight();
  const PoseView pose = session.stage.playhead().pose();
  std::vector<std::array<float, 6>> rows;
  for (std::uint32_t n = 0; n < sight.frame.world.size(); ++n) {
    const Vec3 place = sight.frame.world[n].origin;
    const Vec2 at = studio::pixel_of(sight.camera, place).value_or(Vec2{NAN, NAN});
    const std::int32_t parent = sight.rig.parents[n];
    const bool shown = pose.at(Plane::visible, n) != 0 && (parent < 0 || rows[parent].back() != 0);
    rows.push_back({place.x, place.y, place.z, at.x, at.y, shown ? 1.0F : 0.0F});
  }
  return floats_of(rows);
}

val placed_ranges(Session& session) {
  const Poser now = session.stage.poser();
  const std::vector<LinkMeasure> links = measure_links(now.document);
  val out = val::array();
  for (std::size_t i = 0; i < links.size(); ++i) {
    const Range& range = now.document.ranges[i];
    const Affine space = links[i].space == NodeId::none ? Affine{} : now.world_at(links[i].space);
    const Affine into_space = inverse(space).value_or(Affine{});
    const auto place = [&](NodeId point) { return into_space * now.world_at(point).origin; };
    const Vec3 from = place(range.from), link = place(range.to) - from;
    const float lead = links[i].lead == NodeId::none ? 0 : heading(xy(from - place(links[i].lead)));
    const float zero = lead + radians(range.zero_angle);
    const Mat3& axes = space.linear;
    val described = plain_value(range, now.document);
    described.set("length", length(link));
    described.set("scale",
                  length(axes * normalized(link)) / session.viewpoint.pixel_size(space * from));
    described.set("zero", degrees(heading(xy(axes * xyz(direction(zero))))));
    described.set("mirrored", cross(xy(axes.x), xy(axes.y)) < 0);
    described.set("turn", degrees(wrap_angle(heading(xy(link)) - zero)));
    out.call<void>("push", described);
  }
  return out;
}

val placed_mesh(Session& session, Name name, std::uint32_t primitive) {
  const std::optional<std::uint32_t> index = surface_named(session, name, primitive);
  if (!index) return val::null();
  const studio::Sight sight = session.sight();
  const Surface& surface = sight.rig.surfaces[*index];
  const std::vector<std::uint32_t>& source = sight.rig.skins.surfaces[*index].mesh.source_index;
  std::vector<std::uint32_t> corners;
  corners.reserve(3 * surface.triangles.size());
  for (const Triangle& triangle : surface.triangles) {
    for (const std::uint32_t v : triangle) corners.push_back(source[v]);
  }
  std::vector<Vec2> uvs(surface.uvs.empty() ? 0 : surface.engine_index.size());
  for (std::size_t v = 0; v < uvs.size(); ++v) uvs[v] = surface.uvs[surface.engine_index[v]];
  return object({{"points", floats_of(sight.pixels(*index))},
                 {"world", floats_of(sight.places(*index))},
                 {"triangles", to_typed_array(corners.data(), corners.size())},
                 {"uvs", floats_of(uvs)},
                 {"picture", static_cast<int>(surface.material.picture.value_or(-1))}});
}

val node_axes(Session& session, Name name) {
  const std::optional<Affine> world = world_named(session, name);
  if (!world) return val::null();
  const auto [x, y, z] = world->linear;
  return to_js(std::array{normalized(x), normalized(y, {0, 1, 0}), normalized(z, {0, 0, 1})});
}

val posed_value(Session& session, Name name) {
  const std::optional<Channel> channel = session.stage.channel_named(name);
  return channel ? value_to_js(session.stage.poser().value(*channel), channel->property)
                 : val::null();
}

val vertex_weights(Session& session, Name name, std::uint32_t primitive, std::uint32_t vertex) {
  const Mesh* mesh = mesh_named(session, name);
  if (!mesh || primitive >= mesh->primitives.size()) return val::array();
  const Primitive& part = mesh->primitives[primitive];
  if (vertex >= part.geometry->positions.size() || part.weights->values.empty())
    return val::array();
  std::vector<std::pair<float, NodeId>> shares;
  for (std::uint32_t i = 0; i < part.weights->influences; ++i) {
    const float weight = part.weights->values_of(vertex)[i];
    if (weight > 0)
      shares.emplace_back(weight, mesh->joints[part.weights->joints_of(vertex)[i]].node);
  }
  std::ranges::sort(shares, std::greater());
  return array_of(shares, [&](const auto& share) {
    return object(
        {{"joint", plain_value(share.second, session.stage.document())}, {"weight", share.first}});
  });
}

val joint_weights(Session& session, Name name, std::uint32_t primitive, Name joint_name) {
  const Mesh* mesh = mesh_named(session, name);
  const Node* joint = session.stage.document().find(joint_name);
  std::vector<float> shares;
  if (!mesh || !joint || primitive >= mesh->primitives.size()) return floats_of(shares);
  const Weights& weights = *mesh->primitives[primitive].weights;
  shares.resize(mesh->primitives[primitive].geometry->positions.size());
  for (std::size_t i = 0; i < weights.values.size(); ++i) {
    if (weights.values[i] > 0 && mesh->joints[weights.joints[i]].node == joint->id) {
      shares[i / weights.influences] += weights.values[i];
    }
  }
  return floats_of(shares);
}

val vertex_softness(Session& session, Name name) {
  const Mesh* mesh = mesh_named(session, name);
  if (!mesh || !mesh->soft) return floats_of(std::vector<float>());
  std::vector<float> softness = *mesh->soft->softness;
  softness.resize(mesh->primitives[0].geometry->positions.size(), 1);
  return floats_of(softness);
}

val picture_file(Session& session, std::uint32_t index, bool original) {
  const std::vector<Picture>& pictures = session.stage.document().pictures;
  if (index >= pictures.size()) return val::null();
  const Bytes& file = original ? *pictures[index].original : *pictures[index].file;
  return file.empty() ? val::null() : bytes_to_js(file);
}

val pick_art(Session& session, Vec2 pixel, Name within) {
  const std::optional<std::uint32_t> only = session.number_of(within);
  if (!within.empty() && !only) return val::null();
  const studio::Sight sight = session.sight();
  const std::optional<studio::Hit> hit = sight.pick(pixel, only, session.gallery);
  if (!hit) return val::null();
  const std::uint32_t node = sight.rig.surfaces[hit->surface].node;
  return object({{"node", sight.rig.names[node]},
                 {"primitive", hit->surface - sight.surfaces_of(node).front()},
                 {"vertex", hit->vertex},
                 {"world", hit->world},
                 {"rest", hit->rest}});
}

val unpose_vertex(Session& session, Name name, std::uint32_t primitive, std::uint32_t vertex,
                  Vec3 world) {
  return or_null(surface_named(session, name, primitive).and_then([&](std::uint32_t surface) {
    return session.sight().unpose(surface, vertex, world);
  }));
}

template <auto kQuestion, class... Arguments>
val ask_poser(Session& session, Name name, Arguments... arguments) {
  const Poser poser = session.stage.poser_at_start();
  const Node* node = poser.document.find(name);
  if (node == nullptr) return val::array();
  const Result<PoseChanges> changes = (poser.*kQuestion)(node->id, arguments...);
  session.hindrance = changes ? "" : changes.error().message;
  return changes_to_js(changes.value_or(PoseChanges{}), poser.document);
}

void bind_measures(const SessionClass& session) {
  using S = Session;
  session.function(
      "project",
      +[](S& s, Vec3 at) { return or_null(studio::pixel_of(s.viewpoint.camera(), at)); });
  session.function(
      "unproject", +[](S& s, Vec2 at, Vec3 through) { return s.viewpoint.unproject(at, through); });
  session.function(
      "alongAxis", +[](S& s, Vec2 at, Vec3 origin, Vec3 axis) {
        return s.viewpoint.along_axis(at, origin, axis);
      });
  session.function(
      "aboutAxis", +[](S& s, Vec2 from, Vec2 to, Vec3 origin, Vec3 axis) {
        return degrees(s.viewpoint.about_axis(from, to, origin, axis));
      });
  session.function("pixelSize", +[](S& s, Vec3 at) { return s.viewpoint.pixel_size(at); });
  session.function("up", +[](S& s) { return s.viewpoint.up(); });
  session.function("towardsEye", +[](S& s) { return s.viewpoint.towards_eye(); });
  session.function(
      "toWorld", +[](S& s, Name node, Vec3 at) {
        return or_null(world_named(s, node).transform([&](const Affine& m) { return m * at; }));
      });
  session.function(
      "toLocal", +[](S& s, Name node, Vec3 at) {
        const auto back = world_named(s, node).and_then([](const Affine& m) { return inverse(m); });
        return back ? val(*back * at) : val::null();
      });
}

}  // namespace

void bind_scene(const SessionClass& session) {
  bind_measures(session);
  session.function("places", &node_places);
  session.function("ranges", &placed_ranges);
  session.function("mesh", &placed_mesh);
  session.function("axes", &node_axes);
  session.function("value", &posed_value);
  session.function("weights", &vertex_weights);
  session.function("jointWeights", &joint_weights);
  session.function("softness", &vertex_softness);
  session.function("pictureFile", &picture_file);
  session.function("pick", &pick_art);
  session.function("unpose", &unpose_vertex);
  session.function("moved", &ask_poser<&Poser::moved, Vec3>);
  session.function("turned", &ask_poser<&Poser::turned, Vec3, float>);
  session.function("scaled", &ask_poser<&Poser::scaled, Vec3>);
  session.function("reached", &ask_poser<&Poser::reached, Vec3, std::uint32_t>);
}

}  // namespace rigwright::wasm
