// Where a track keeps its .pgeo entries: in which archive, and under which cell's path.
#include "invariants/claims/pgeo/by_name.h"
#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "readers/pgeo/region.h"

namespace ftprove {
namespace {

void CheckPlacementsInChunkZero(const Track& track, Judge& judge) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != companions::kPlacementsType) return Outcome::kNotCovered;
    if (entry.chunk.number != 0)
      judge.Report(entry.chunk.map, entry.in_map(), "placement file %d is in chunk %d", entry.id(),
                   entry.chunk.number);
    return Outcome::kJudged;
  });
}

// Judge::Each() for the .pgeo entries, with the cells of their paths.
template <class CheckOne>
void EachPlacementCell(const Track& track, Judge& judge, CheckOne check) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != companions::kPlacementsType) return Outcome::kNotCovered;
    const std::optional<std::string_view> name = entry.name();
    return name ? check(entry, pgeo::CellOf(companions::PathInCache(*name))) : Outcome::kSkipped;
  });
}

void CheckCellPaths(const Track& track, Judge& judge) {
  EachPlacementCell(track, judge, [&](const ChunkEntry& entry, std::optional<pgeo::Cell> cell) {
    if (!cell) {
      judge.Report(entry.chunk.list, entry.in_list(),
                   R"(%s is not like ...\cellsize\SIZE\X_Z\NAME)",
                   Quote{companions::PathInCache(*entry.name())});
    }
    return Outcome::kJudged;
  });
}

void MeasureCellSizes(const Track& track, Judge& judge) {
  std::map<uint32_t, uint64_t> files;
  EachPlacementCell(track, judge, [&](const ChunkEntry& /*entry*/, std::optional<pgeo::Cell> cell) {
    if (cell) ++files[cell->size];
    return cell ? Outcome::kJudged : Outcome::kSkipped;
  });
  if (files.size() > kMostFigureNames) return judge.CannotCheck(TooManyNames("cell sizes"));
  for (const auto& [size, count] : files)
    Census(judge, track.folder.place).Count(absl::StrFormat("files of cell size %d", size), count);
}

struct OutsideCell {
  uint64_t records = 0;

  void Add(const Item& item, Judge& judge) {
    const auto& file = item.as<PlacementFile>();
    if (file.kind == pgeo::kSplineKind) return;
    const std::optional<pgeo::Cell> cell = pgeo::CellOf(item.entry);
    if (!cell) return judge.AddCounts(0, 1);
    const pgeo::Region region = RegionOf(*cell);
    for (const pgeo::Block& block : file.blocks) {
      judge.AddCounts(block.records.size(), 0);
      if (!region.Covers(block.summary.region))
        records += pgeo::FastestLoops().count_outside(block.records, region);
    }
  }
  void Merge(OutsideCell&& other) { records += other.records; }
  void Measure(const Track& track, Judge& judge) const {
    Census(judge, track.folder.place).Count("records outside their cell", records);
  }
};

Claim IndexClaim(ClaimKind kind, Confidence confidence, std::string_view id,
                 std::string_view statement, void (*check)(const Track&, Judge&)) {
  return OnlyWithDeep({{id, confidence, pgeo::rules::kPage, "", statement},
                       kind,
                       {&kChunkMaps, &kContentsLists},
                       OnEachTrack(check)});
}

}  // namespace

std::vector<Claim> PlacementCellClaims() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      IndexClaim(kRule, kProven, "track.pgeo.chunk-zero",
                 "Only ChunkMap0.dat has entries of type 0.", CheckPlacementsInChunkZero),
      IndexClaim(kRule, kEnforced, "track.pgeo.cell-path",
                 R"(The path of an entry of type 0 names its cell, as cellsize\SIZE\X_Z.)",
                 CheckCellPaths),
      IndexClaim(kFigure, kProven, "pgeo.census.cell-sizes",
                 "How many .pgeo files there are for each size of cell.", MeasureCellSizes),
      PlacementFigure<OutsideCell>(
          "pgeo.census.outside-cell", "header.kind list_a.records.position list_b.records.position",
          "How many records of kinds 0 and 2 are not in the cell that their file's path names."),
  };
}

}  // namespace ftprove
