// What is counted in a track's .pgeo entries, with nothing else at hand.
#include "invariants/claims/pgeo/by_name.h"
#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/claims/track/named_sums.h"

namespace ftprove {
namespace {

uint64_t RecordsIn(const pgeo::Pgeo& file) {
  uint64_t records = 0;
  for (const pgeo::Block& block : file.blocks) records += block.records.size();
  return records;
}

constexpr std::array kFileFigures = {"files",           "files of kind 0", "files of kind 2",
                                     "files of kind 5", "blocks",          "records"};

std::array<uint64_t, kFileFigures.size()> CountFile(const PlacementFile& file, Judge& /*judge*/) {
  return {1,
          file.kind == pgeo::kOrdinaryKind,
          file.kind == pgeo::kCrowdKind,
          file.kind == pgeo::kSplineKind,
          file.blocks.size(),
          RecordsIn(file)};
}

constexpr std::array kCurveFigures = {"blocks with curves", "real curves", "no-curve markers"};

std::array<uint64_t, kCurveFigures.size()> CountCurves(const PlacementFile& file, Judge& judge) {
  uint64_t blocks = 0;
  uint64_t curves = 0;
  uint64_t markers = 0;
  for (const pgeo::Block& block : file.blocks) {
    if (block.curves.empty()) continue;
    ++blocks;
    curves += block.curves.size();
    markers += judge.CountIf(block.curves, &pgeo::Curve::is_marker);
  }
  return {blocks, curves - markers, markers};
}

constexpr std::array kSplineFigures = {"splines", "records in files of kind 5"};

std::array<uint64_t, kSplineFigures.size()> CountSplines(const PlacementFile& file,
                                                         Judge& /*judge*/) {
  return {file.splines.size(), file.kind == pgeo::kSplineKind ? RecordsIn(file) : 0};
}

struct CategorySums {
  ByName<uint64_t, kMostFigureNames> files;

  void Add(const Item& item, Judge& /*judge*/) { files.Add(item.as<PlacementFile>().category, 1); }
  void Merge(CategorySums&& other) { files.Merge(other.files); }
  void Measure(const Track& track, Judge& judge) const {
    if (files.overflowed()) return judge.CannotCheck(TooManyNames("categories"));
    for (const auto& [category, count] : files.sums())
      Census(judge, track.folder.place).Count("files of " + category, count);
  }
};

struct MaskSums {
  std::array<uint64_t, 256> files{};
  std::array<uint64_t, 256> records{};

  void Add(const Item& item, Judge& /*judge*/) {
    const auto& file = item.as<PlacementFile>();
    ++files[file.season_mask()];
    records[file.season_mask()] += RecordsIn(file);
  }
  void Merge(MaskSums&& other) {
    for (size_t mask = 0; mask < files.size(); ++mask) {
      files[mask] += other.files[mask];
      records[mask] += other.records[mask];
    }
  }
  void Measure(const Track& track, Judge& judge) const {
    const Census census(judge, track.folder.place);
    for (size_t mask = 0; mask < files.size(); ++mask) {
      if (files[mask] == 0) continue;
      census.Count(absl::StrFormat("files of mask 0x%02X", mask), files[mask]);
      census.Count(absl::StrFormat("records of mask 0x%02X", mask), records[mask]);
    }
  }
};

struct SourceSums {
  uint64_t sources = 0;
  ByName<uint64_t, kMostFigureNames> blocks_without;

  void Add(const Item& item, Judge& judge) {
    judge.Each(item.as<PlacementFile>().blocks, [this](const pgeo::Block& block) {
      sources += block.sources.size();
      if (block.sources.empty()) blocks_without.Add(block.name, 1);
    });
  }
  void Merge(SourceSums&& other) {
    sources += other.sources;
    blocks_without.Merge(other.blocks_without);
  }
  void Measure(const Track& track, Judge& judge) const {
    if (blocks_without.overflowed())
      return judge.CannotCheck(TooManyNames("blocks without sources"));
    const Census census(judge, track.folder.place);
    uint64_t blocks = 0;
    for (const auto& [name, count] : blocks_without.sums()) {
      census.Count("blocks without sources named " + name, count);
      blocks += count;
    }
    census.Count("sources", sources);
    census.Count("blocks without sources", blocks);
  }
};

}  // namespace

std::vector<Claim> PlacementFigures() {
  return {
      PlacementFigure<NamedSums<PlacementFile, kFileFigures, CountFile>>(
          "pgeo.census.files", "header.kind list_a.records.count list_b.records.count",
          "How many .pgeo files of each kind a track has, and how many blocks and records."),
      PlacementFigure<CategorySums>("pgeo.census.categories", "header.category",
                                    "How many .pgeo files each category has."),
      PlacementFigure<MaskSums>("pgeo.census.masks", "header.season_mask",
                                "How many .pgeo files and records each season mask has."),
      PlacementFigure<SourceSums>("pgeo.census.sources", "list_a.name list_b.name",
                                  "How many sources there are, and which blocks have none."),
      PlacementFigure<NamedSums<PlacementFile, kCurveFigures, CountCurves>>(
          "pgeo.census.curves", "list_a.curves list_b.curves",
          "How many blocks have curves, and how many of those are real and how many only markers."),
      PlacementFigure<NamedSums<PlacementFile, kSplineFigures, CountSplines>>(
          "pgeo.census.splines", "header.kind splines.count",
          "How many splines there are, and how many records their files have."),
  };
}

}  // namespace ftprove
