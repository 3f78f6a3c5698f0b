#include <algorithm>

#include "bench/character.hpp"
#include "bench/scenes.hpp"
#include "compile/compile.hpp"
#include "kernels/soft/passes.hpp"

namespace rigwright {
namespace {

/// Copies of one ruffled square grid, each with its own positions and multipliers.
struct RuffledGrids {
  static constexpr float kCompliance = 0.01F;

  RuffledGrids(std::uint32_t side, std::size_t copies) : positions(copies) {
    const Geometry grid = cell_grid(side, side);
    body.edges = soft::colour(soft::edges_of(grid.triangles), std::vector<float>(side * side, 1));
    const auto& [from, to] = body.edges.corners;
    for (std::size_t i = 0; i < from.size(); ++i) {
      lengths.push_back(distance(grid.positions[from[i]], grid.positions[to[i]]));
    }
    body.slacks.assign(from.size(), 1);
    lambdas.assign(copies, std::vector<float>(from.size()));
    float angle = 0;
    for (std::vector<Vec2>& copy : positions) {
      for (const Vec3 p : grid.positions) copy.push_back(xy(p) + direction(++angle) * 0.2F);
    }
  }

  void relax(void (*pass)(const soft::EdgePass&, std::span<Vec2>)) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      pass({body.edges, lengths, body.slacks, kCompliance, lambdas[i]}, positions[i]);
    }
  }

  /// Beside the scalar twin's, and for each constraint.
  BenchTiming timing(double fast) {
    const Traffic traffic{.read = 2 * size_of(body.edges.corners[0], body.edges.weights[0]) +
                                  size_of(lengths, body.slacks),
                          .updated = positions.size() * size_of(positions[0], lambdas[0])};
    return BenchTiming{fast, fastest_ns([&] { relax(soft::scalar::relax_edges); }),
                       floor_ns(traffic)}
        .per(positions.size() * lengths.size());
  }

  soft::Body body;
  std::vector<float> lengths;
  std::vector<std::vector<Vec2>> positions;
  std::vector<std::vector<float>> lambdas;
};

Result<BenchTiming> time_edge_pass() {
  RuffledGrids fast(100, 1), plain = fast;
  fast.relax(soft::relax_edges);
  plain.relax(soft::scalar::relax_edges);
  if (fast.positions != plain.positions) return fail("the edge pass differs from its scalar twin");
  return plain.timing(fastest_ns([&] { fast.relax(soft::relax_edges); }));
}

/// A step deals its copies into rows once for all its passes, so that is no part of this time.
Result<BenchTiming> time_edge_pass_abreast() {
  RuffledGrids plain(16, 256);
  std::vector<soft::MotionRows> groups(plain.positions.size() / soft::kAbreast);
  const auto each_point = [&](const auto& visit) {
    for (std::size_t i = 0; i < plain.positions.size(); ++i) {
      for (std::size_t v = 0; v < plain.positions[i].size(); ++v) {
        soft::PointRow& row = groups[i / soft::kAbreast].positions[v];
        visit(plain.positions[i][v], row.x.lanes[i % soft::kAbreast],
              row.y.lanes[i % soft::kAbreast]);
      }
    }
  };
  for (soft::MotionRows& rows : groups) {
    rows.positions.resize(plain.positions[0].size());
    rows.edge_lambdas.resize(plain.lengths.size());
    for (const float length : plain.lengths) rows.lengths.emplace_back().lanes.fill(length);
  }
  each_point([](Vec2 p, float& x, float& y) { std::tie(x, y) = std::pair(p.x, p.y); });
  soft::SubstepRow substep;
  substep.compliance.lanes.fill(RuffledGrids::kCompliance);
  const auto relax = [&] {
    for (soft::MotionRows& rows : groups) soft::relax_edges(plain.body, substep, rows);
  };

  relax();
  plain.relax(soft::scalar::relax_edges);
  bool same = true;
  each_point([&](Vec2 p, float x, float y) { same = same && p == Vec2{x, y}; });
  if (!same) return fail("the edge pass differs from its scalar twin");
  return plain.timing(fastest_ns(relax));
}

/// A body of 100 by 20 vertices on a chain of bones, softer towards its tail, that lashes hard
/// enough for skinning to fold it.
Document lashing_serpent() {
  constexpr std::uint32_t kBones = 8;
  constexpr float kBoneLength = 99.0F / kBones;
  Document document;
  Clip lash{.name = "lash", .loop = true};
  Mesh mesh;
  NodeId bone = NodeId::none;
  for (std::uint32_t b = 0; b < kBones; ++b) {
    const Vec3 offset = b == 0 ? Vec3{0, 9.5F, 0} : Vec3{kBoneLength, 0, 0};
    bone =
        document.add({.name = text("bone{}", b), .parent = bone, .role = Bone{}, .offset = offset});
    mesh.joints.push_back({bone, translation(-document.rest_world(bone).origin)});
    std::vector<Key> keys;
    for (int k = 0; k <= 12; ++k) {
      keys.push_back({.time = k / 12.0F, .value = {60 * std::sin(k * kPi / 6 - b)}});
    }
    lash.tracks.push_back({{bone, Property::rotate}, keys});
  }

  Geometry body = cell_grid(100, 20);
  Weights weights{.influences = 2};
  std::vector<float> softness;
  for (const Vec3 p : body.positions) {
    const float along = std::clamp(p.x / kBoneLength - 0.5F, 0.0F, kBones - 1.001F);
    const auto first = static_cast<std::uint32_t>(along);
    weights.joints.insert(weights.joints.end(), {first, first + 1});
    weights.values.insert(weights.values.end(), {1 - (along - first), along - first});
    softness.push_back(p.x / 99);
  }
  mesh.primitives = {{.geometry = std::move(body), .weights = std::move(weights)}};
  mesh.soft = Soft{.softness = std::move(softness)};
  document.add({.name = "body", .role = std::move(mesh)});
  document.clips.push_back(std::move(lash));
  return document;
}

Result<BenchTiming> time_soft_frame() {
  BenchCharacter serpent{.document = lashing_serpent(), .clip = 0};
  RW_ASSIGN(serpent.rig, compile(serpent.document));
  RW_ASSIGN(const BenchTiming ns, time_whole_frame(serpent));
  return ns.per(1e6);
}

Result<std::vector<rw::Instance>> serpents(std::size_t count) {
  RW_ASSIGN(std::vector<rw::Instance> crowd, make_instances(lashing_serpent(), count));
  for (std::size_t i = 0; i < count; ++i) {
    RW_TRY(
        check_calls(crowd[i].play("lash", {.start = static_cast<float>(i) / count}).code == RW_OK));
  }
  return crowd;
}

/// By the C API. In place of a scalar twin, the same members are stepped one by one.
Result<BenchTiming> time_soft_crowd_frame() {
  constexpr std::size_t kMembers = 32;
  constexpr int kFrames = 10;
  RW_ASSIGN(std::vector<rw::Instance> crowd, serpents(kMembers));
  RW_ASSIGN(std::vector<rw::Instance> alone, serpents(kMembers));
  bool stepped = true;
  const auto together = [&] {
    for (int frame = 0; frame < kFrames; ++frame) stepped = stepped && rw::step(crowd, 1.0F / 60);
  };
  const auto in_turn = [&] {
    for (int frame = 0; frame < kFrames; ++frame) {
      for (rw::Instance& member : alone) stepped = stepped && member.step(1.0F / 60);
    }
  };
  together();
  in_turn();
  for (std::size_t i = 0; i < kMembers; ++i) {
    const rw_frame a = crowd[i].frame(), b = alone[i].frame();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      RW_TRY(check_against_twin(
          widest_gap({a.positions[axis], a.vertex_count}, {b.positions[axis], b.vertex_count}), 0));
    }
  }
  const BenchTiming timing{fastest_ns(together), fastest_ns(in_turn)};
  RW_TRY(check_calls(stepped));
  return timing.per(1e6 * kMembers * kFrames);
}

}  // namespace

void add_soft_rows(BenchRows& rows) {
  rows.push_back(
      {"soft.step", "ns/constraint", "one pass over the edges of a 100×100 grid", time_edge_pass});
  rows.push_back(
      {"soft.crowd", "ns/constraint", "the same, on 256 grids of 16×16", time_edge_pass_abreast});
  rows.push_back({"soft.frame", "ms", "a whole frame of a 2,000-vertex character, never folding",
                  time_soft_frame});
  rows.push_back({"soft.frame.crowd", "ms",
                  "soft.frame for each of 32 stepped together; the twin steps each alone",
                  time_soft_crowd_frame});
}

}  // namespace rigwright
