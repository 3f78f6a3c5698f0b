#include "layers/limb_line.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/medial/grid_search.hpp"
#include "geometry/trace/distance.hpp"

namespace rigwright::layers {
namespace {

/// Paths within a limb. Crossing clear cells is dear, but joins parts that do not quite touch.
class LimbMap {
 public:
  explicit LimbMap(const Blob& shape)
      : depth_(distance_inside(shape.mask)), plain_(depth_), central_(depth_) {
    for (int y = 0; y < depth_.height; ++y) {
      for (int x = 0; x < depth_.width; ++x) {
        const Vec2 place = place_of(static_cast<medial::Cell>(depth_.index(x, y)));
        const Box& box = shape.box;
        const bool is_boxed = place.x >= box.low.x && place.x <= box.high.x &&
                              place.y >= box.low.y && place.y <= box.high.y;
        const float depth = depth_[x, y];
        plain_[x, y] = depth > 0 ? 1 : is_boxed ? 4 : medial::kBlocked;
        central_[x, y] = depth > 0 ? 1 / square(depth) : plain_[x, y];
      }
    }
  }

  [[nodiscard]] float depth_at(Vec2 place) const { return depth_.cells[cell_of(place)]; }

  /// The place of `part` that is furthest from `from`, by a way through the limb.
  [[nodiscard]] Vec2 furthest(const Blob& part, Vec2 from) const {
    medial::GridSearch search(plain_);
    search.start_at(cell_of(from));
    search.run();
    return std::ranges::max(part.places, {},
                            [&](Vec2 place) { return search.cost(cell_of(place)); });
  }

  [[nodiscard]] std::vector<Vec2> middle_path(Vec2 from, Vec2 to) const {
    medial::GridSearch search(central_);
    search.start_at(cell_of(to));
    search.run([&](medial::Cell cell) { return cell == cell_of(from); });
    std::vector<Vec2> path;
    for (const medial::Cell cell : search.path_from(cell_of(from))) path.push_back(place_of(cell));
    return path;
  }

 private:
  [[nodiscard]] medial::Cell cell_of(Vec2 place) const {
    return static_cast<medial::Cell>(
        depth_.index(static_cast<int>(place.x), depth_.height - 1 - static_cast<int>(place.y)));
  }
  [[nodiscard]] Vec2 place_of(medial::Cell cell) const {
    const int row = cell / depth_.width;
    return {static_cast<float>(cell % depth_.width) + 0.5F,
            static_cast<float>(depth_.height - row) - 0.5F};
  }

  Grid<float> depth_, plain_, central_;
};

/// Half the length of the side by which a limb of one layer is held, as a fin is; or 0 if it is
/// held by an end.
float side_held(const SegmentChain& chain, const Blob& host) {
  const Blob& blob = chain[0]->blob;
  const LayerKind kind = chain[0]->meaning.kind;
  const Contact contact = contact_of(blob, host);
  if (chain.size() > 1 || kind == LayerKind::arm || kind == LayerKind::leg ||
      kind == LayerKind::wing || blob.slenderness() > 4.5F || contact.area > 0.55F * blob.area()) {
    return 0;
  }
  float spread = 0;
  for (const Vec2 place : blob.places) {
    if (host.touches(place)) spread = std::max(spread, distance(place, contact.centre));
  }
  return spread > 0.6F * blob.reach ? spread : 0;
}

/// The limb's two extremities, the one at the body first.
std::pair<Vec2, Vec2> ends_of(const LimbMap& map, const SegmentChain& chain, const Blob& host,
                              std::span<const Vec2> seams) {
  const Blob& first = chain.front()->blob;
  const Blob& last = chain.back()->blob;
  if (!seams.empty()) {
    return {map.furthest(first, first.nearest_to(seams.front())),
            map.furthest(last, last.nearest_to(seams.back()))};
  }
  const Contact contact = contact_of(first, host);
  const bool hangs_beside =
      contact.area > 0.4F * first.area() && chain[0]->meaning.kind == LayerKind::arm;
  const Vec2 held =
      hangs_beside ? std::ranges::max(first.places, {}, &Vec2::y) : meeting_place(first, host);
  const Vec2 tip = map.furthest(first, first.nearest_to(held));
  // A fin or a wing is held along one side, and an arm at the end furthest from its hand.
  const Vec2 far_end = map.furthest(first, tip);
  const bool is_held_there = distance(host.nearest_to(far_end), far_end) < 0.35F * first.reach;
  return {is_held_there && first.slenderness() > 2.5F ? far_end : first.nearest_to(held), tip};
}

/// The centre of the first disc that fills the end of the limb.
std::size_t end_disc(const LimbMap& map, std::span<const Vec2> path, std::size_t last) {
  std::size_t best = 0;
  for (std::size_t i = 1; i <= last; ++i) {
    const float depth = map.depth_at(path[i]);
    const bool reaches_end = distance(path[i], path[0]) <= 1.9F * depth + 1;
    if (reaches_end && depth > 1.04F * map.depth_at(path[best])) best = i;
  }
  return best;
}

}  // namespace

float LimbLine::length() const {
  float whole = 0;
  for (std::size_t i = 1; i < points.size(); ++i) whole += distance(points[i - 1], points[i]);
  return whole;
}

Vec2 LimbLine::at(float share) const {
  float left = share * length();
  for (std::size_t i = 1; i < points.size(); ++i) {
    const float step = distance(points[i - 1], points[i]);
    if (left < step) return lerp(points[i - 1], points[i], left / step);
    left -= step;
  }
  return points.back();
}

float LimbLine::share_at(Vec2 place) const {
  const auto nearest =
      std::ranges::min_element(points, {}, [&](Vec2 p) { return distance(p, place); });
  return LimbLine{{points.begin(), nearest + 1}}.length() / std::max(length(), 1e-3F);
}

LimbLine trace_limb(const SegmentChain& chain, const Blob& host) {
  LimbLine line;
  std::vector<const Blob*> blobs;
  for (const Segment* segment : chain) {
    if (!blobs.empty()) line.seams.push_back(meeting_place(*blobs.back(), segment->blob));
    blobs.push_back(&segment->blob);
  }
  const Blob shape = united(blobs);
  const LimbMap map(shape);
  if (const float side = side_held(chain, host); side > 0) {
    const Vec2 base = contact_of(shape, host).centre;
    const Vec2 tip =
        std::ranges::max(shape.places, {}, [&](Vec2 p) { return distance(p, host.nearest_to(p)); });
    return {.points = {base, tip}, .base_radius = 0.8F * side, .radius = side / 2, .butts = true};
  }
  const auto [start, tip] = ends_of(map, chain, host, line.seams);
  const std::vector<Vec2> path = map.middle_path(start, tip);

  const auto seam =
      line.seams.empty()
          ? path.end()
          : std::ranges::min_element(path, {}, [&](Vec2 p) { return distance(p, line.seams[0]); });
  const std::size_t disc =
      end_disc(map, path, (seam - path.begin()) / (line.seams.empty() ? 3 : 2));
  Vec2 base = path[disc];
  line.base_radius = std::max(map.depth_at(base), 1.0F);
  line.butts = distance(host.nearest_to(base), base) > 0.5F * line.base_radius + 1;
  if (line.butts) {
    Contact contact;
    for (const Vec2 place : chain[0]->blob.places) {
      if (!host.touches(place) || distance(place, base) > 3 * line.base_radius) continue;
      ++contact.area;
      contact.centre += place;
    }
    if (contact.area > 0) base = contact.centre / contact.area;
    line.butts = contact.area > 0;
  }
  line.points = {base};
  // Every few cells, so that the grid's steps do not add to its length.
  for (std::size_t i = disc + 3; i + 2 < path.size(); i += 3) line.points.push_back(path[i]);
  line.points.push_back(tip == base ? tip + Vec2{0, -1} : tip);
  line.radius = shape.area() / (2 * std::max(line.length(), 1.0F));
  return line;
}

std::vector<Vec2> three_bone_joints(const LimbLine& line, const SegmentChain& chain, bool is_leg) {
  std::optional<Vec2> middle, last;
  if (line.seams.size() >= 2) {
    middle = line.seams[0];
    last = line.seams[is_leg ? line.seams.size() - 1 : 1];
  } else if (line.seams.size() == 1) {
    const std::optional<int> rank = chain[1]->meaning.rank;
    (rank == 2 || (!rank && line.share_at(line.seams[0]) > 0.62F) ? last : middle) = line.seams[0];
  }
  if (!last) {
    const float from = middle ? line.share_at(*middle) : 0.4F;
    float share = lerp(from, 1, 0.68F);
    // The ankle is where the leg comes down to the height of a foot.
    const float sole = std::ranges::min(line.points, {}, &Vec2::y).y;
    const float instep = sole + std::min(1.3F * line.radius, 0.2F * line.length());
    for (int step = 10; is_leg && step >= 0; --step) {
      const float tried = lerp(from, 1, 0.35F + 0.05F * static_cast<float>(step));
      if (line.at(tried).y <= instep || step == 10) share = tried;
    }
    last = line.at(share);
  }
  if (!middle) middle = line.at(line.share_at(*last) / 2);
  return {line.points.front(), *middle, *last, line.points.back()};
}

std::vector<Vec2> supple_joints(const LimbLine& line) {
  std::vector<Vec2> joints{line.points.front()};
  joints.insert(joints.end(), line.seams.begin(), line.seams.end());
  if (line.seams.empty()) {
    const int bones = std::clamp(static_cast<int>(line.length() / (2.5F * line.radius)), 2, 5);
    for (int i = 1; i < bones; ++i)
      joints.push_back(line.at(static_cast<float>(i) / static_cast<float>(bones)));
  }
  joints.push_back(line.points.back());
  return joints;
}

}  // namespace rigwright::layers
