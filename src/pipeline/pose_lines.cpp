#include "pipeline/pose_lines.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include "base/fields.hpp"
#include "formats/json/json.hpp"

namespace rigwright {
namespace {

/// Appends a number and a comma. Adding zero turns -0 into 0.
template <class Number>
void append_item(std::string& line, Number number) {
  std::array<char, 32> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size() - 1, number + 0).ptr;
  *end++ = ',';
  line.append(digits.data(), end);
}

void close_list(std::string& line) {
  if (line.back() == ',') line.pop_back();
  line += ']';
}

/// A clip's end is a float, and reads best as one: 0.1, not 0.10000000149011612.
void append_time(std::string& line, double time) {
  if (time <= std::numeric_limits<float>::max() && static_cast<float>(time) == time) {
    append_item(line, static_cast<float>(time));
  } else {
    append_item(line, time);
  }
}

[[nodiscard]] bool append_positions(std::string& line, const Surface& surface, const Frame& frame) {
  line += R"("positions":[)";
  for (const std::uint32_t vertex : surface.engine_index) {
    const Vec3 position = frame.positions[surface.first_vertex + vertex];
    for (const float number : {position.x, position.y, position.z}) {
      if (!std::isfinite(number)) return false;
      append_item(line, number);
    }
  }
  close_list(line);
  return true;
}

void append_triangles(std::string& line, const Surface& surface) {
  std::vector<std::uint32_t> source_index(surface.vertex_count);
  for (std::uint32_t i = 0; i < surface.engine_index.size(); ++i) {
    source_index[surface.engine_index[i]] = i;
  }
  line += R"(,"triangles":[)";
  for (const Triangle& triangle : surface.triangles) {
    for (const std::uint32_t corner : triangle) append_item(line, source_index[corner]);
  }
  close_list(line);
}

}  // namespace

PoseLines::PoseLines(const Rig& rig) : rig_(&rig) {
  for (const std::string& name : rig.names) {
    names_.push_back(Json(name).dump(-1, ' ', false, Json::error_handler_t::replace));
  }
}

Result<std::string> PoseLines::next(double time, const Frame& frame) {
  const auto overflow = [&](std::size_t node) {
    return fail(
        "at {:g} s, {} is too large or too far away for a float; reduce its scale or offset", time,
        in_quotes(rig_->names[node]));
  };
  std::string line = R"({"time":)";
  append_time(line, time);
  line += R"("nodes":[)";
  for (std::size_t node = 0; node < names_.size(); ++node) {
    if (!is_finite(frame.world[node])) return overflow(node);
    line.append(R"({"name":)").append(names_[node]).append(R"(,"kind":")");
    line.append(name_of(rig_->kinds[node]));
    line += R"(","parent":)";
    append_item(line, rig_->parents[node]);
    line += R"("world":[)";
    for (const float number : to_mat4(frame.world[node]).m) append_item(line, number);
    close_list(line);
    line += "},";
  }
  close_list(line);

  std::vector<bool> visible(rig_->surfaces.size());
  for (const DrawItem& item : frame.draw_list) visible[item.surface] = true;
  line += R"(,"meshes":[)";
  for (std::size_t i = 0; i < visible.size(); ++i) {
    const Surface& surface = rig_->surfaces[i];
    line.append(R"({"name":)").append(names_[surface.node]);
    line += visible[i] ? R"(,"visible":true,)" : R"(,"visible":false,)";
    if (!append_positions(line, surface, frame)) return overflow(surface.node);
    if (is_first_) append_triangles(line, surface);
    line += "},";
  }
  close_list(line);
  line += "}\n";
  is_first_ = false;
  return line;
}

}  // namespace rigwright
