#include <algorithm>

#include "bench/bench.hpp"
#include "formats/json/json.hpp"

namespace rigwright {
namespace {

/// Three significant figures, with no exponent.
std::string figure(double value) {
  const int decimals = value >= 100 ? 0 : value >= 10 ? 1 : value >= 1 ? 2 : value >= 0.1 ? 3 : 4;
  return text("{:.{}f}", value, decimals);
}

std::string json_string(const std::string& words) {
  return Json(words).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string bench_table(const BenchReport& report) {
  std::size_t width = 0;
  for (const BenchResult& row : report.results) width = std::max(width, row.name.size());
  std::string table = text(
      "One thread, {}; the best of several runs.\nThe floor is the time to stream a row's bytes, "
      "and do nothing else.\n\n{:<{}}{:>9} {:<15}{:>8}{:>9}{:>8}  {}\n",
      report.instruction_set, "name", width, "time", "", "floor", "scalar", "gain", "work");
  for (const BenchResult& row : report.results) {
    const auto& [value, scalar, floor, solved] = row.timing;
    const std::string twin = scalar ? text("{:>9}{:>7.1f}x", figure(*scalar), *scalar / value) : "";
    const std::string share = solved ? text("; {:.2f}% solved", 100 * *solved) : "";
    table += text("{:<{}}{:>9} {:<15}{:>8}{:<17}  {}{}\n", row.name, width, figure(value), row.unit,
                  floor ? figure(*floor) : "", twin, row.work, share);
  }
  return table;
}

std::string bench_json(const BenchReport& report) {
  const auto field = [](const char* name, std::optional<double> number) {
    return number ? text(R"(, "{}": {:.5g})", name, *number) : "";
  };
  std::vector<std::string> rows;
  rows.reserve(report.results.size());
  for (const BenchResult& row : report.results) {
    const auto& [value, scalar, floor, solved] = row.timing;
    rows.push_back(text(R"(  {{"name": {}, "unit": {}{}{}{}{}, "work": {}}})",
                        json_string(row.name), json_string(row.unit), field("value", value),
                        field("floor", floor), field("scalar", scalar), field("solved", solved),
                        json_string(row.work)));
  }
  return text("{{\"instruction_set\": {}, \"results\": [\n{}\n]}}\n",
              json_string(report.instruction_set), join(rows, ",\n"));
}

}  // namespace rigwright
