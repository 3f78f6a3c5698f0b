#include "apps/cli/console.hpp"
#include "apps/cli/job.hpp"
#include "apps/cli/signals.hpp"
#include "base/encoding.hpp"
#include "edit/script.hpp"
#include "formats/rig/disk.hpp"
#include "pipeline/read_input.hpp"
#include "pipeline/repaint.hpp"
#include "pipeline/summary.hpp"

namespace rigwright::cli {
namespace {

/// Saves what `make` gives, which it may have made from the rig at `path`. If another program saves
/// that meanwhile, it is made again while any others wait, so that no one's change is lost.
Result<> save_made(Job& job, const std::filesystem::path& path,
                   const std::function<Result<Document>()>& make) {
  const std::string version = file_version(path);
  RW_ASSIGN(Document document, make());
  std::optional<HeldInterrupts> held(std::in_place);
  OutputBatch batch;
  RW_TRY(batch.take_turn(path));
  if (file_version(path) != version) {
    held.reset();
    job.warnings.clear();
    RW_ASSIGN(document, make());
    held.emplace();
  }
  return save_rig(document, path, batch);
}

/// Only a rig may be saved over: art and models hold more than their rigs do.
Result<> check_keeps_source(const Job& job, InputKind kind, const std::filesystem::path& output) {
  std::error_code missing;
  if (!std::filesystem::equivalent(output, job.request.input, missing)) {
    return job.check_not_input(output);
  }
  if (is_saved_rig(kind)) return {};
  return fail("{}: it is not a rig, and saving would replace it; name a new rig with -o",
              job.request.input);
}

EditHost edit_host(const Job& job) {
  const Limits& limits = job.settings.limits;
  return {.files = files_under(std::filesystem::path(job.request.script).parent_path(), limits),
          .decode_image = [&](ByteView file) { return job.codecs.decode_image(file, limits); },
          .limits = limits,
          .threads = job.settings.threads,
          .decode_meshopt = job.codecs.decode_meshopt};
}

Result<Repainted> repainted(Job& job) {
  const Request& request = job.request;
  const Limits& limits = job.settings.limits;
  RW_ASSIGN(const Input kept, read_input(request.keep, limits, job.warnings));
  RW_ASSIGN(const InputKind kept_kind, kept.kind());
  if (!is_saved_rig(kept_kind)) {
    return fail("{}: --keep takes a .rig or a .rigz; give the new art as INPUT", request.keep);
  }
  RW_ASSIGN(const Character old, open_input(kept, job.codecs, limits, job.warnings));
  RW_ASSIGN(Input art, read_input(request.input, limits, job.warnings));
  art.threads = job.settings.threads;
  RW_ASSIGN(const InputKind kind, art.kind());
  RW_TRY(check_keeps_source(job, kind, request.output));
  return repaint(old.document, art, job.codecs, limits, job.warnings);
}

Result<> run_repaint(Job& job) {
  std::string report;
  RW_TRY(save_made(job, job.request.output, [&]() -> Result<Document> {
    RW_ASSIGN(Repainted result,
              read_despite_saves(job.request.keep, [&] { return repainted(job); }));
    report = job.request.json ? result.report.json() : join(result.report.lines(), "\n");
    return std::move(result.document);
  }));
  print_saved(report + '\n');
  return {};
}

}  // namespace

Result<> run_info(Job& job) {
  RW_ASSIGN(const Character character, job.open());
  return print(job.request.json ? summary_json(character) : summary_text(character));
}

Result<> run_rig(Job& job) {
  if (!job.request.keep.empty()) return run_repaint(job);
  return save_made(job, job.request.output, [&]() -> Result<Document> {
    RW_ASSIGN(Character character, job.open());
    RW_TRY(check_keeps_source(job, character.kind, job.request.output));
    return std::move(character.document);
  });
}

Result<> run_new(Job& job) {
  return save_made(job, job.request.output, [] { return Document{}; });
}

Result<> run_edit(Job& job) {
  const Request& request = job.request;
  const Limits& limits = job.settings.limits;
  const std::filesystem::path output = request.output.empty() ? request.input : request.output;
  // Standard input can be read only once.
  std::optional<Bytes> script;
  return save_made(job, output, [&]() -> Result<Document> {
    RW_ASSIGN(const Character character, job.open());
    RW_TRY(check_keeps_source(job, character.kind, output));
    if (!script) {
      RW_ASSIGN(script, request.script == "-" ? read_standard_input(limits)
                                              : read_file(request.script, limits));
    }
    RW_ASSIGN(Edited edited,
              run_script(character.document, decode_text(*script), request.script, edit_host(job)));
    return std::move(edited.document);
  });
}

}  // namespace rigwright::cli
