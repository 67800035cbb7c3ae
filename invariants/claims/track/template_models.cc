// The model paths of a track's libraries against the models that its chunks ship.
#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include "invariants/claims/plib/plib_type.h"
#include "invariants/claims/track/chunk_index_types.h"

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

std::string_view WithoutExtension(std::string_view path) {
  const size_t dot = path.find_last_of(".\\");
  return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

// The stems go into the set, since there are far fewer of them than of chunk entries.
absl::flat_hash_set<std::string_view> UnshippedStems(const Track& track, const TemplatePaths& paths,
                                                     Judge& judge) {
  absl::flat_hash_set<std::string_view> stems;
  for (const auto& [path, count] : paths.uses) stems.insert(WithoutExtension(path));
  std::string stem;
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != companions::kModelType) return Outcome::kNotCovered;
    const auto name = companions::WithoutClusterEnding(entry.name().value_or(""));
    if (!name) return Outcome::kSkipped;
    stem = companions::PathInCache(*name);
    absl::AsciiStrToLower(&stem);
    stems.erase(std::string_view(stem));
    return Outcome::kJudged;
  });
  return stems;
}

void MeasureTemplateModels(const Track& track, const TemplatePaths& paths, Judge& judge) {
  const absl::flat_hash_set<std::string_view> unshipped = UnshippedStems(track, paths, judge);
  Totals totals;
  for (const char* name :
       {"paths", "shipped paths", ".max paths", "shipped .max paths", ".model paths",
        "shipped .model paths", "paths that are not shipped", "empty paths"})
    totals[name] = 0;
  for (const auto& [path, count] : paths.uses) {
    const std::string_view stem = WithoutExtension(path);
    const std::string extension = path.substr(stem.size());
    const bool shipped = !path.empty() && !unshipped.contains(stem);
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
