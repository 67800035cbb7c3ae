#include "invariants/claims/pgeo/season_libraries.h"

#include "base/phrases.h"

namespace ftprove {
namespace {

// The number of seasons if it lies in the folder of none.
size_t SeasonOfKey(std::string_view key) {
  const std::string_view objects = ParentOf(key);
  const std::string_view season = ParentOf(objects);
  if (FileName(objects) != "objects" || FileName(ParentOf(season)) != "instancetemplates")
    return pgeo::kSeasons.size();
  return static_cast<size_t>(std::ranges::find(pgeo::kSeasons, FileName(season)) -
                             pgeo::kSeasons.begin());
}

}  // namespace

constinit const Role kSeasonLibraries{
    .type = &kPlibType,
    .name = ".plib file of version 38 in a season's objects folder",
    .by_key = [](std::string_view key) { return SeasonOfKey(key) < pgeo::kSeasons.size(); },
    .by_content = [](const Item& item) { return kTemplates.Has(item); }};

size_t SeasonOf(const Item& library) { return SeasonOfKey(library.file->key); }

std::string SeasonsText(uint32_t seasons) {
  std::vector<std::string_view> names;
  for (size_t season = 0; season < pgeo::kSeasons.size(); ++season) {
    if ((seasons >> season & 1) != 0) names.push_back(pgeo::kSeasons[season]);
  }
  return Listed(names, "and");
}

}  // namespace ftprove
