// A track's chunk maps against their contents lists and its world.
#include "base/word_set.h"
#include "invariants/claims/track/chunk_index_types.h"
#include "invariants/claims/track/track_claim.h"

namespace ftprove {
namespace {

using companions::kCellType;
using companions::kModelType;
using pvs::Cell;

// The words of the chunks that have the type of some cell's word in `field`.
WordSet WordsLikeCells(std::span<const Chunk> chunks, const pvs::Pvs& world,
                       const Field<uint32_t>& field) {
  std::array<bool, 256> types{};
  for (const Cell cell : world.cells) types[companions::TypeOf(cell[field])] = true;
  WordSet words;
  for (const Chunk& chunk : chunks) {
    for (const Scalar<uint32_t> word : chunk.map.as<companions::ChunkMap>()) {
      if (types[companions::TypeOf(word.value())]) words.Insert(word.value());
    }
  }
  return words;
}

void CheckKinds(const Track& track, Judge& judge) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != kModelType && entry.type() != kCellType) return Outcome::kNotCovered;
    const std::optional<std::string_view> name = entry.name();
    if (!name) return Outcome::kSkipped;
    if (!(entry.type() == kModelType ? companions::WithoutClusterEnding(*name).has_value()
                                     : EndsWithIgnoringCase(*name, ".pvsz"))) {
      judge.Report(entry.chunk.list, entry.in_list(), "an entry of type %d is named %s",
                   entry.type(), Quote{*name});
    }
    return Outcome::kJudged;
  });
}

void CheckUnique(const Track& track, Judge& judge) {
  WordSet seen;
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (!seen.Insert(entry.word))
      judge.Report(entry.chunk.map, entry.in_map(), "an earlier entry has 0x%08X too", entry.word);
  });
}

void CheckModelRange(const Track& track, const Item& /*item*/, const pvs::Pvs& world,
                     Judge& judge) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() == kModelType && entry.id() >= world.models.size()) {
      judge.Report(entry.chunk.map, entry.in_map(), "is model %d, but there are %d models",
                   entry.id(), world.models.size());
    }
    return entry.type() == kModelType ? Outcome::kJudged : Outcome::kNotCovered;
  });
}

void CheckModelsInChunkZero(const Track& track, Judge& judge) {
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.chunk.number != 0 && entry.type() == kModelType) {
      judge.Report(entry.chunk.map, entry.in_map(), "model %d is in chunk %d", entry.id(),
                   entry.chunk.number);
    }
    return entry.type() == kModelType ? Outcome::kJudged : Outcome::kNotCovered;
  });
}

void CheckFirstUnresolved(const Track& track, const Item& item, const pvs::Pvs& world,
                          Judge& judge) {
  const WordSet words = WordsLikeCells(ChunksOf(track), world, Cell::kFirst);
  judge.Each(world.cells, [&](Cell cell) {
    if (words.Contains(cell[Cell::kFirst]))
      judge.Report(item, cell.at(Cell::kFirst), "0x%08X is in a chunk map", cell[Cell::kFirst]);
  });
}

void CheckSecondResolves(const Track& track, const Item& item, const pvs::Pvs& world,
                         Judge& judge) {
  const std::vector<Chunk> chunks = ChunksOf(track);
  const WordSet words = WordsLikeCells(std::span(chunks).first(1), world, Cell::kSecond);
  judge.Each(world.cells, [&](Cell cell) {
    if (!words.Contains(cell[Cell::kSecond]))
      judge.Report(item, cell.at(Cell::kSecond), "0x%08X is not in ChunkMap0.dat",
                   cell[Cell::kSecond]);
  });
}

void CheckCellsCoverEntries(const Track& track, const Item& /*item*/, const pvs::Pvs& world,
                            Judge& judge) {
  WordSet seconds;
  for (const Cell cell : world.cells) seconds.Insert(cell[Cell::kSecond]);
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != kCellType) return Outcome::kNotCovered;
    if (!seconds.Contains(entry.word))
      judge.Report(entry.chunk.map, entry.in_map(), "no cell has the second word 0x%08X",
                   entry.word);
    return Outcome::kJudged;
  });
}

void MeasureModels(const Track& track, const Item& item, const pvs::Pvs& world, Judge& judge) {
  enum Mark : uint8_t { kRecorded = 1, kUsed = 2 };
  std::vector<uint8_t> models(world.models.size());
  const auto mark = [&](uint32_t model, Mark with) {
    if (model >= models.size()) return Outcome::kSkipped;
    models[model] |= with;
    return Outcome::kJudged;
  };
  size_t records = 0;
  EachChunkEntry(track, judge, [&](const ChunkEntry& entry) {
    if (entry.type() != kModelType) return Outcome::kNotCovered;
    ++records;
    return mark(entry.id(), kRecorded);
  });
  judge.Each(world.lod_rows,
             [&](pvs::LodRow row) { return mark(row[pvs::LodRow::kModel], kUsed); });
  const auto used_without_record = std::ranges::count(models, kUsed);
  const bool is_first = &item == track.ItemsWith(kTrackWorld).front();
  const Census census(judge, is_first ? track.folder.place : item.key());
  census.Count("chunk maps", ChunksOf(track).size());
  census.Count("model records", records);
  census.Count("models without a record", std::ranges::count(models, 0) + used_without_record);
  census.Count("models that rows use",
               std::ranges::count(models, kUsed | kRecorded) + used_without_record);
  census.Count("models that rows use without a record", used_without_record);
}

}  // namespace

std::vector<Claim> ChunkClaims() {
  using enum ClaimKind;
  return {
      TrackClaim(kRule, {&kChunkMaps, &kContentsLists}, "track.chunk-index.kinds", "",
                 "An entry of type 4 has a name that ends _clusterNNN.K.modelbin, and one of type "
                 "12 a name that ends .pvsz.",
                 CheckKinds),
      Enforced(TrackClaim(kRule, {&kChunkMaps}, "track.chunk-index.unique", "",
                          "Across a track's chunk maps, every entry has a word of its own.",
                          CheckUnique)),
      TrackWorldClaim(kRule, kChunkMaps, "track.model.in-range", "",
                      "The id of an entry of type 4 is one of the world's models.",
                      CheckModelRange),
      TrackClaim(kRule, {&kChunkMaps}, "track.model.chunk-zero", "",
                 "Only ChunkMap0.dat has entries of type 4.", CheckModelsInChunkZero),
      TrackWorldClaim(kRule, kChunkMaps, "track.cell.first-unresolved", "cells.first",
                      "The first word of a cell is in none of the chunk maps.",
                      CheckFirstUnresolved),
      TrackWorldClaim(kRule, kChunkMaps, "track.cell.second-resolves", "cells.second",
                      "ChunkMap0.dat has the second word of every cell.", CheckSecondResolves),
      TrackWorldClaim(kRule, kChunkMaps, "track.cell.covers-entries", "cells.second",
                      "For each entry of type 12 there is a cell that has it as its second word.",
                      CheckCellsCoverEntries),
      TrackWorldClaim(
          kFigure, kChunkMaps, "track.census.models", "lod_rows.model",
          "How many of a track's models have a chunk entry, and how many its LOD rows use.",
          MeasureModels),
  };
}

}  // namespace ftprove
