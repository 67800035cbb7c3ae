// The model paths of a track's libraries against the models that its chunks ship.
#include <absl/container/flat_hash_map.h>

#include "invariants/claims/plib/plib_type.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "invariants/claims/track/shipped_models.h"

namespace ftprove {
namespace {

// How often each model path is used, in lower case.
struct TemplatePaths {
  absl::flat_hash_map<std::string, uint64_t> uses;

  void Merge(TemplatePaths&& other) {
    for (const auto& [path, count] : other.uses) uses[path] += count;
  }
};

TemplatePaths SummarisePaths(const Item& item, Judge& judge) {
  TemplatePaths paths;
  for (const plib::ModelTemplate& model : item.as<plib::Plib>().templates)
    judge.Each(model.paths, [&](const plib::ModelPath& entry) { ++paths.uses[Lower(entry.path)]; });
  return paths;
}

void MeasureTemplateModels(const Track& track, const TemplatePaths& paths, Judge& judge) {
  std::vector<std::string_view> used;
  for (const auto& [path, count] : paths.uses) used.emplace_back(path);
  const ShippedModels models(track, used, judge);
  Totals totals;
  for (const char* name :
       {"paths", "shipped paths", ".max paths", "shipped .max paths", ".model paths",
        "shipped .model paths", "paths that are not shipped", "empty paths"})
    totals[name] = 0;
  for (const auto& [path, count] : paths.uses) {
    const std::string extension = path.substr(ShippedModels::StemOf(path).size());
    const bool shipped = models.Has(path);
    totals["paths"] += count;
    totals[shipped ? "shipped paths" : "paths that are not shipped"] += count;
    if (path.empty()) totals["empty paths"] += count;
    if (extension != ".max" && extension != ".model") continue;
    totals[extension + " paths"] += count;
    if (shipped) totals["shipped " + extension + " paths"] += count;
  }
  Census(judge, track.folder.place).CountAll(totals);
}

}  // namespace

std::vector<Claim> TemplateModelFigures() {
  return {{{"track.census.template-models", Confidence::kProven, plib::rules::kPage,
            "templates.paths.path",
            "How many of the model paths in a track's libraries lead to a shipped model, by "
            "extension."},
           ClaimKind::kFigure,
           {&kTemplates, &kChunkMaps, &kContentsLists},
           OnEachTrack(SummarisePaths, MeasureTemplateModels)}};
}

}  // namespace ftprove
