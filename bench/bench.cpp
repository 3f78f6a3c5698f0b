#include "bench/bench.hpp"

#include "bench/instruction_set.hpp"
#include "bench/rows.hpp"

namespace rigwright {
namespace {

BenchRows all_rows() {
  BenchRows rows;
  for (const auto add : {add_skin_rows, add_clip_rows, add_crowd_rows, add_soft_rows, add_ik_rows,
                         add_weights_rows, add_document_rows}) {
    add(rows);
  }
  return rows;
}

Result<BenchReport> run_rows(const BenchRows& rows, std::string_view prefix) {
  BenchReport report{.instruction_set = instruction_set_name()};
  std::vector<std::string> names;
  for (const BenchRow& row : rows) {
    names.push_back(row.name);
    if (!row.name.starts_with(prefix)) continue;
    RW_ASSIGN(const BenchTiming timing, within(row.name, row.measure()));
    report.results.push_back({row.name, row.unit, timing, row.work});
  }
  if (report.results.empty()) {
    return fail("no benchmark's name starts with {}; they are {}", in_quotes(prefix),
                join(names, ", "));
  }
  return report;
}

}  // namespace

Result<BenchReport> run_benchmarks(std::string_view prefix) { return run_rows(all_rows(), prefix); }

Result<BenchReport> run_benchmarks(std::string_view prefix, const BenchCharacter& character) {
  BenchRows rows;
  add_character_rows(character, rows);
  return run_rows(rows, prefix);
}

}  // namespace rigwright
