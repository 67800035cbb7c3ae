// A track's chunk maps against their contents lists, its world and its libraries.
#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>

#include "invariants/topics.h"
#include "invariants/word_set.h"

namespace ftprove {
namespace {

using companions::ChunkMap;
using companions::ContentsList;
using companions::IdOf;
using companions::kCellType;
using companions::kModelType;
using companions::TypeOf;
using pvs::Cell;

struct ChunkEntry {
  const Chunk& chunk;
  uint32_t index;
  uint32_t word;

  Findings::Entry in_map() const { return {index * sizeof word, "entries", index}; }
  Findings::Entry in_list() const { return {list().lines[index].offset, "lines", index}; }
  const ContentsList& list() const { return *chunk.list->as<ContentsList>(); }
};

template <class Visit>
void ForEachEntry(std::span<const Chunk> chunks, Visit visit) {
  for (const Chunk& chunk : chunks) {
    const ChunkMap map = *chunk.map->as<ChunkMap>();
    for (uint32_t index = 0; index < map.size(); ++index)
      visit(ChunkEntry{chunk, index, map[index].value()});
  }
}

WordSet CellWords(const pvs::Pvs& world, const Field<uint32_t>& field) {
  WordSet words;
  for (const Cell cell : world.cells) words.Insert(cell[field]);
  return words;
}

// Those of the cells' words that the chunks have.
WordSet Resolved(const pvs::Pvs& world, const Field<uint32_t>& field,
                 std::span<const Chunk> chunks) {
  std::array<bool, 256> types{};
  for (const Cell cell : world.cells) types[TypeOf(cell[field])] = true;
  WordSet words;
  ForEachEntry(chunks, [&](const ChunkEntry& entry) {
    if (types[TypeOf(entry.word)]) words.Insert(entry.word);
  });
  return words;
}

void CheckKinds(const Track& track, Findings& findings) {
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    const uint32_t type = TypeOf(entry.word);
    if (type != kModelType && type != kCellType) return;
    const std::optional<std::string_view> name = entry.list().NameOf(entry.index);
    if (name && !(type == kModelType ? companions::WithoutClusterEnding(*name).has_value()
                                     : EndsWithIgnoringCase(*name, ".pvsz"))) {
      findings.Add(*entry.chunk.list, entry.in_list(), "an entry of type %d is named %s", type,
                   Quote{*name});
    }
  });
}

void CheckUnique(const Track& track, Findings& findings) {
  WordSet seen;
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    if (!seen.Insert(entry.word))
      findings.Add(*entry.chunk.map, entry.in_map(), "an earlier entry has 0x%08X too", entry.word);
  });
}

void CheckModelRange(const Track& track, const File& /*file*/, const pvs::Pvs& world,
                     Findings& findings) {
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    if (TypeOf(entry.word) == kModelType && IdOf(entry.word) >= world.models.size()) {
      findings.Add(*entry.chunk.map, entry.in_map(), "is model %d, but there are %d models",
                   IdOf(entry.word), world.models.size());
    }
  });
}

void CheckModelsInChunkZero(const Track& track, Findings& findings) {
  ForEachEntry(std::span(track.chunks).subspan(1), [&](const ChunkEntry& entry) {
    if (TypeOf(entry.word) == kModelType) {
      findings.Add(*entry.chunk.map, entry.in_map(), "model %d is in chunk %d", IdOf(entry.word),
                   entry.chunk.number);
    }
  });
}

void CheckFirstUnresolved(const Track& track, const File& file, const pvs::Pvs& world,
                          Findings& findings) {
  const WordSet resolved = Resolved(world, Cell::kFirst, track.chunks);
  for (const Cell cell : world.cells) {
    if (resolved.Contains(cell[Cell::kFirst]))
      findings.Add(file, cell.at(Cell::kFirst), "0x%08X is in a chunk map", cell[Cell::kFirst]);
  }
}

void CheckSecondResolves(const Track& track, const File& file, const pvs::Pvs& world,
                         Findings& findings) {
  const WordSet resolved = Resolved(world, Cell::kSecond, std::span(track.chunks).first(1));
  for (const Cell cell : world.cells) {
    if (!resolved.Contains(cell[Cell::kSecond]))
      findings.Add(file, cell.at(Cell::kSecond), "0x%08X is not in ChunkMap0.dat",
                   cell[Cell::kSecond]);
  }
}

void CheckCellsCoverEntries(const Track& track, const File& /*file*/, const pvs::Pvs& world,
                            Findings& findings) {
  const WordSet seconds = CellWords(world, Cell::kSecond);
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    if (TypeOf(entry.word) == kCellType && !seconds.Contains(entry.word)) {
      findings.Add(*entry.chunk.map, entry.in_map(), "no cell has the second word 0x%08X",
                   entry.word);
    }
  });
}

void MeasureModels(const Track& track, const File& file, const pvs::Pvs& world,
                   Findings& findings) {
  enum Mark : uint8_t { kRecorded = 1, kUsed = 2 };
  std::vector<uint8_t> models(world.models.size());
  size_t records = 0;
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    if (TypeOf(entry.word) != kModelType) return;
    ++records;
    if (IdOf(entry.word) < models.size()) models[IdOf(entry.word)] = kRecorded;
  });
  for (const pvs::LodRow row : world.lod_rows) {
    if (row[pvs::LodRow::kModel] < models.size()) models[row[pvs::LodRow::kModel]] |= kUsed;
  }
  const auto used_without_record = std::ranges::count(models, kUsed);
  const Census census(findings, &file == track.worlds.front() ? track.key : file.entry.key);
  census.Count("chunk maps", track.chunks.size());
  census.Count("model records", records);
  census.Count("models without a record", std::ranges::count(models, 0) + used_without_record);
  census.Count("models that rows use",
               std::ranges::count(models, kUsed | kRecorded) + used_without_record);
  census.Count("models that rows use without a record", used_without_record);
}

// A template's model path, in lower case.
struct ModelPath {
  std::string stem;
  std::string extension;
};

std::vector<ModelPath> TemplatePaths(const Track& track) {
  std::vector<ModelPath> paths;
  for (const File* file : track.files) {
    if ((file->inputs & kTemplates) == 0) continue;
    for (const plib::ModelTemplate& model : file->as<plib::Plib>()->templates) {
      for (const plib::ModelPath& entry : model.paths) {
        const std::string_view path = entry.path;
        const size_t dot = path.find_last_of(".\\");
        const size_t stem = dot != std::string::npos && path[dot] == '.' ? dot : path.size();
        paths.push_back({Lower(path.substr(0, stem)), Lower(path.substr(stem))});
      }
    }
  }
  return paths;
}

// The stems go into the set, since there are far fewer of them than of chunk entries.
absl::flat_hash_set<std::string> UnshippedStems(const Track& track,
                                                std::span<const ModelPath> paths) {
  absl::flat_hash_set<std::string> stems;
  for (const ModelPath& path : paths) stems.insert(path.stem);
  std::string stem;
  ForEachEntry(track.chunks, [&](const ChunkEntry& entry) {
    if (TypeOf(entry.word) != kModelType) return;
    const auto name =
        companions::WithoutClusterEnding(entry.list().NameOf(entry.index).value_or(""));
    if (!name) return;
    stem = companions::PathInCache(*name);
    absl::AsciiStrToLower(&stem);
    stems.erase(stem);
  });
  return stems;
}

void MeasureTemplateModels(const Track& track, Findings& findings) {
  struct Tally {
    size_t all = 0;
    size_t shipped = 0;
  };
  const std::vector<ModelPath> paths = TemplatePaths(track);
  const absl::flat_hash_set<std::string> unshipped = UnshippedStems(track, paths);
  std::map<std::string, Tally> by_extension;
  Tally total;
  size_t empty = 0;
  for (const ModelPath& path : paths) {
    const bool is_empty = path.stem.empty() && path.extension.empty();
    const size_t shipped = is_empty || unshipped.contains(path.stem) ? 0 : 1;
    for (Tally* tally : {&total, &by_extension[path.extension]})
      *tally = {tally->all + 1, tally->shipped + shipped};
    empty += is_empty ? 1 : 0;
  }
  const Census census(findings, track.key);
  census.Count("paths", total.all);
  census.Count("shipped paths", total.shipped);
  for (const std::string extension : {".max", ".model"}) {
    census.Count(extension + " paths", by_extension[extension].all);
    census.Count("shipped " + extension + " paths", by_extension[extension].shipped);
  }
  census.Count("paths that are not shipped", total.all - total.shipped);
  census.Count("empty paths", empty);
}

}  // namespace

std::vector<Claim> ChunkClaims() {
  using enum ClaimKind;
  std::vector<Claim> claims = {
      TrackClaim(kInstallRule, kChunkMaps | kContentsLists, "track.chunk-index.kinds", "",
                 "An entry of type 4 has a name that ends _clusterNNN.K.modelbin, and one of type "
                 "12 a name that ends .pvsz.",
                 CheckKinds),
      TrackClaim(kInstallRule, kChunkMaps, "track.chunk-index.unique", "",
                 "Across a track's chunk maps, every entry has a word of its own.", CheckUnique),
      TrackWorldClaim(kInstallRule, kChunkMaps, "track.model.in-range", "",
                      "The id of an entry of type 4 is one of the world's models.",
                      CheckModelRange),
      TrackClaim(kInstallRule, kChunkMaps, "track.model.chunk-zero", "",
                 "Only ChunkMap0.dat has entries of type 4.", CheckModelsInChunkZero),
      TrackWorldClaim(kInstallRule, kChunkMaps, "track.cell.first-unresolved", "cells.first",
                      "The first word of a cell is in none of the chunk maps.",
                      CheckFirstUnresolved),
      TrackWorldClaim(kInstallRule, kChunkMaps, "track.cell.second-resolves", "cells.second",
                      "ChunkMap0.dat has the second word of every cell.", CheckSecondResolves),
      TrackWorldClaim(kInstallRule, kChunkMaps, "track.cell.covers-entries", "cells.second",
                      "For each entry of type 12 there is a cell that has it as its second word.",
                      CheckCellsCoverEntries),
      TrackWorldClaim(
          kFigure, kChunkMaps, "track.census.models", "lod_rows.model",
          "How many of a track's models have a chunk entry, and how many its LOD rows use.",
          MeasureModels),
      TrackClaim(kFigure, kChunkMaps | kContentsLists | kTemplates, "track.census.template-models",
                 "templates.paths.path",
                 "How many of the model paths in a track's libraries lead to a shipped model, by "
                 "extension.",
                 MeasureTemplateModels),
  };
  claims.back().rule.source = plib::rules::kPage;
  return claims;
}

}  // namespace ftprove
