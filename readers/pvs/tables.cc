#include "readers/pvs/tables.h"

#include <algorithm>
#include <vector>

#include "readers/companions/chunk_index.h"
#include "readers/pvs/hot_loops.h"

namespace ftprove::pvs {
namespace {

void CheckLength(const Rule& rule, const uint8_t* count_at, uint32_t expected,
                 std::string_view source, Reporter report) {
  const auto found = Load<uint32_t>(count_at);
  if (found != expected)
    report(rule, count_at, "%d entries, but there are %d %s", found, expected, source);
  report.Judged(rule, 1);
}

void CheckLengths(const Pvs& pvs, Reporter report) {
  if (pvs.megatexture_names.whole()) {
    CheckLength(rules::kMegatextureCounts, pvs.megatexture_names.count_at(),
                pvs.megatextures.size(), "megatextures", report);
  }
  const uint32_t pgeo_ids = pvs.gameplay_header[GameplayHeader::kPgeoIdCount];
  if (pvs.pgeo_words.located())
    CheckLength(rules::kPgeoTableLength, pvs.pgeo_words.count_at(), pgeo_ids, "pgeo ids", report);
  if (pvs.pgeo_bytes.located())
    CheckLength(rules::kPgeoTableLength, pvs.pgeo_bytes.count_at(), pgeo_ids, "pgeo ids", report);
  if (pvs.model_bounds.whole()) {
    CheckLength(rules::kModelBoundCount, pvs.model_bounds.count_at(), pvs.models.size(), "models",
                report);
  }
  if (pvs.texture_keys.located()) {
    CheckLength(rules::kTextureKeyPermutation, pvs.texture_keys.count_at(), pvs.textures.size(),
                "texture descriptors", report);
  }
}

void CheckCells(Table<Cell> cells, Reporter report) {
  for (const Cell cell : cells) {
    FetchAhead<1>(cell.bytes);
    const auto check_type = [&](const Field<uint32_t>& word) {
      const uint32_t type = companions::TypeOf(cell[word]);
      if (type != companions::kCellType) [[unlikely]] {
        report(rules::kCellType, cell.at(word), "expected type %d, found %d", companions::kCellType,
               type);
      }
    };
    check_type(Cell::kFirst);
    check_type(Cell::kSecond);
    CheckAllowedValues(report, cell);
  }
  report.Judged(rules::kCellType, cells.size());
  ForEachRuleOf<Cell>([&](const Rule& rule) { report.Judged(rule, cells.size()); });
}

void CheckTextureKeys(Table<TextureKey> keys, uint32_t descriptors, Reporter report) {
  if (keys.empty()) return;
  std::vector<uint8_t> taken(descriptors);
  int64_t previous = -1;
  for (const TextureKey entry : keys) {
    const uint32_t key = entry[TextureKey::kKey];
    if (key <= previous) [[unlikely]] {
      report(rules::kTextureKeyOrder, entry.at(TextureKey::kKey), "%d follows %d", key, previous);
    }
    previous = key;
    const uint32_t descriptor = entry[TextureKey::kDescriptor];
    const uint8_t* at = entry.at(TextureKey::kDescriptor);
    if (descriptor >= descriptors) [[unlikely]] {
      report(rules::kTextureKeyPermutation, at, "is %d, but there are %d texture descriptors",
             descriptor, descriptors);
    } else if (std::exchange(taken[descriptor], 1) != 0) [[unlikely]] {
      report(rules::kTextureKeyPermutation, at, "an earlier key has descriptor %d too", descriptor);
    }
  }
  report.Judged(rules::kTextureKeyOrder, keys.size());
  report.Judged(rules::kTextureKeyPermutation, keys.size());
}

void CheckClipRecords(const Pvs& pvs, Reporter report) {
  std::vector<uint64_t> hashes;
  for (const ClipFile& file : pvs.clip_files) hashes.push_back(file.hash);
  std::ranges::sort(hashes);
  for (const ClipRecord record : pvs.clip_records) {
    const uint64_t hash = record[ClipRecord::kFileHash];
    if (!std::ranges::binary_search(hashes, hash)) {
      report(rules::kClipRecordFile, record.at(ClipRecord::kFileHash),
             "no clip file has the hash 0x%016X", hash);
    }
  }
  report.Judged(rules::kClipRecordFile, pvs.clip_records.size());
}

}  // namespace

void CheckTables(const Pvs& pvs, Reporter report) {
  if (pvs.kind != Kind::kWorld) return;
  CheckLengths(pvs, report);
  CheckAllRecords(report, pvs.bounds);
  CheckAllRecords(report, pvs.pgeo_bytes);
  CheckCells(pvs.cells, report);
  const HotLoops& loops = AvailableHotLoops().front();
  loops.check_transforms(pvs, *report.sink, {});
  loops.check_lod_rows(pvs, loops.check_instances(pvs, *report.sink), *report.sink, {}, {});
  CheckTextureKeys(pvs.texture_keys, pvs.textures.size(), report);
  CheckClipRecords(pvs, report);
}

}  // namespace ftprove::pvs
