#include "apps/cli/untouched_rig.hpp"

#include "document/artwork.hpp"
#include "document/creature.hpp"
#include "formats/rig/disk.hpp"
#include "formats/rig/rig.hpp"

namespace rigwright::cli {
namespace {

bool save_alike(const Document& a, const Document& b) {
  const Result<RigFiles> first = write_rig(a);
  const Result<RigFiles> second = write_rig(b);
  return first && second && first->json == second->json;
}

}  // namespace

bool holds_no_edits(const Job& job, const std::filesystem::path& path, const Document& fresh) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return true;
  const Result<Document> old = open_rig(path, job.settings.limits);
  if (!old) return false;
  if (save_alike(*old, fresh)) return true;
  const std::vector<KeptLayer>& layers = old->artwork->layers;
  if (layers.size() != 1 || !layers[0].path.empty()) return false;

  // The picture or the plan has changed since. Rigging the old picture again shows whether the rig
  // has been edited too.
  Input art{.name = job.request.input, .file = *layers[0].file, .threads = job.settings.threads};
  const auto gives_old_rig = [&] {
    Warnings ignored;
    const Result<Character> made = open_input(art, job.codecs, job.settings.limits, ignored);
    return made && save_alike(*old, made->document);
  };
  if (gives_old_rig()) return true;
  if (job.settings.plan) art.plan = old->creature->plan;
  if (job.settings.facing) art.facing = old->creature->facing;
  return (art.plan || art.facing) && gives_old_rig();
}

}  // namespace rigwright::cli
