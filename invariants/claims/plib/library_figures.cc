// What is counted in .plib files.
#include <set>

#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

Totals CountLibrary(const Item& item, Judge& /*judge*/) {
  const auto& library = item.as<plib::Plib>();
  return {{"files", 1},
          {"behaviours", library.behaviours.size()},
          {"model templates", library.templates.size()},
          {"placement templates", library.placements.size()}};
}

Totals CountGroups(const Item& item, Judge& judge) {
  const auto& library = item.as<plib::Plib>();
  uint64_t items = 0;
  judge.Each(library.groups, [&](const plib::Group& group) { items += group.items.size(); });
  return {{"files", 1},
          {"groups", library.groups.size()},
          {"items", items},
          {"sets", library.sets.size()}};
}

struct LibraryFolders {
  std::set<std::string> folders;
  std::set<std::string> categories;
  uint64_t named_3d = 0;

  void Merge(LibraryFolders&& other) {
    folders.merge(other.folders);
    categories.merge(other.categories);
    named_3d += other.named_3d;
  }
};

LibraryFolders SummariseFolder(const Item& item, Judge& judge) {
  const auto& library = item.as<plib::Plib>();
  LibraryFolders summary{{std::string(ParentOf(item.key()))}, {std::string(library.category)}};
  if (kSummerTemplates.Has(item) == Answer::kYes) {
    summary.named_3d = judge.CountIf(library.templates, [](const plib::ModelTemplate& model) {
      return model.name.ends_with(k3dEnding);
    });
  }
  return summary;
}

void MeasureFolders(const LibraryFolders& summary, Judge& judge) {
  const Census census(judge);
  census.Count("folders", summary.folders.size());
  census.Count("categories", summary.categories.size());
  census.Count("summer templates named _3D", summary.named_3d);
}

}  // namespace

std::vector<Claim> LibraryFigures() {
  using enum ClaimKind;
  using enum Confidence;
  using plib::rules::kPage;
  return {
      {{"plib.census.libraries", kProven, kPage,
        "behaviours.count templates.count placements.count",
        "How many version 38 libraries there are, and their behaviours, model templates and "
        "placement templates."},
       kFigure,
       {&kTemplates},
       SumUp(CountLibrary)},
      {{"plib.census.groups", kProven, kPage, "groups.count groups.item_count sets.count",
        "How many version 9 libraries there are, and their groups, items and sets."},
       kFigure,
       {&kGrassGroups},
       SumUp(CountGroups)},
      WithReading(
          {{"plib.census.folders", kObserved, kPage, "library_header.category templates.name",
            "How many folders and categories the version 38 libraries have, and how many summer "
            "templates are named _3D."},
           kFigure,
           {&kTemplates},
           Fold(SummariseFolder, MeasureFolders)},
          "The summer templates are those of summer/objects whose names end with _3D, repeats "
          "included."),
  };
}

}  // namespace ftprove
