#include "invariants/claims/pgeo/pgeo_type.h"

#include "invariants/claims/pgzp/pgzp_type.h"

namespace ftprove {
namespace {

PlacementFile WithStyle(pgeo::Pgeo file, const Item& item) {
  return {std::move(file), StyleOf(item.entry.empty() ? item.file->path : item.entry)};
}

std::vector<Claim> PgeoClaims() {
  return JoinClaims(pgeo::kFormat, [](const Rule& /*rule*/) -> const Role& { return kPgeo; },
                    {PlacementRules, PlacementListRules, PlacementTrackRules, PlacementFigures,
                     PlacementCellClaims, PlacedTemplateFigures});
}

constexpr std::array kPgeoEntries = {
    EntryOf{&kChunkArchiveType, HasChunkType<companions::kPlacementsType>}};

}  // namespace

Style StyleOf(std::string_view path) {
  std::string_view stem = FileName(path);
  stem = stem.substr(0, stem.rfind('.'));
  while (!stem.empty()) {
    const std::string_view word(stem.begin(), std::ranges::find(stem, '_'));
    for (size_t style = 0; style < kStyleWords.size(); ++style) {
      if (word.size() == kStyleWords[style].size() && EqualsIgnoringCase(word, kStyleWords[style]))
        return static_cast<Style>(style);
    }
    stem.remove_prefix(std::min(word.size() + 1, stem.size()));
  }
  return Style::kNone;
}

constinit const FileType kPgeoType{
    .name = ".pgeo",
    .claims = PgeoClaims,
    .read = ReadWith<pgeo::CollectPgeo, WithStyle>,
    .format = &pgeo::kFormat,
    .role_with_section = [](std::string_view /*section*/) -> const Role& { return kPgeo; },
    .entry_of = kPgeoEntries,
    .is_deep = true};

constinit const Role kPgeo{.type = &kPgeoType, .name = ".pgeo file"};
constinit const Role kTrackPgeo{
    .type = &kPgeoType, .name = ".pgeo file in a track's archives", .in_track_archive = true};

}  // namespace ftprove
