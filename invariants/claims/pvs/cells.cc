// The regularities between the cells of a world.
#include "base/word_set.h"
#include "invariants/claims/pvs/pvs_type.h"
#include "readers/companions/chunk_index.h"

namespace ftprove {
namespace {

using pvs::Cell;

bool HasValidLevel(Cell cell) { return Cell::kLevel.Allows(cell[Cell::kLevel]); }

int32_t IdDifference(Cell cell) {
  return static_cast<int32_t>(companions::IdOf(cell[Cell::kFirst])) -
         static_cast<int32_t>(companions::IdOf(cell[Cell::kSecond]));
}

// The stride that most cells have; of equally common ones, the lowest.
int32_t CommonestStride(Table<Cell> cells) {
  absl::flat_hash_map<int32_t, uint32_t> uses;
  int32_t last = 0;
  uint32_t* last_uses = &uses[last];
  for (const Cell cell : cells) {
    if (!HasValidLevel(cell)) continue;
    const int32_t level = cell[Cell::kLevel];
    if (IdDifference(cell) != level * last) {
      if (IdDifference(cell) % level != 0) continue;
      last = IdDifference(cell) / level;
      last_uses = &uses[last];
    }
    ++*last_uses;
  }
  return std::ranges::max_element(uses, {},
                                  [](const auto& use) { return std::pair(use.second, -use.first); })
      ->first;
}

void CheckStride(const Item& item, const pvs::Pvs& world, Judge& judge) {
  const int32_t stride = CommonestStride(world.cells);
  judge.Each(world.cells, [&](Cell cell) {
    if (!HasValidLevel(cell)) return Outcome::kSkipped;
    if (IdDifference(cell) != cell[Cell::kLevel] * stride) {
      judge.Report(item, cell.at(Cell::kFirst),
                   "the ids differ by %d, not by level %d times the stride %d", IdDifference(cell),
                   cell[Cell::kLevel], stride);
    }
    return Outcome::kJudged;
  });
}

void CheckFirstDistinct(const Item& item, const pvs::Pvs& world, Judge& judge) {
  WordSet seen;
  judge.Each(world.cells, [&](Cell cell) {
    if (!seen.Insert(cell[Cell::kFirst]))
      judge.Report(item, cell.at(Cell::kFirst), "an earlier cell has 0x%08X too",
                   cell[Cell::kFirst]);
  });
}

void CheckTriples(const Item& item, const pvs::Pvs& world, Judge& judge) {
  std::array<WordSet, 3> by_level;
  judge.Each(world.cells, [&](Cell cell) {
    if (!HasValidLevel(cell) || !by_level[cell[Cell::kLevel] - 1].Insert(cell[Cell::kSecond])) {
      judge.Report(item, cell.at(Cell::kSecond), "0x%08X has a cell too many, on level %d",
                   cell[Cell::kSecond], cell[Cell::kLevel]);
    }
  });
  WordSet seen;
  for (const Cell cell : world.cells) {
    const uint32_t word = cell[Cell::kSecond];
    if (!seen.Insert(word)) continue;
    const auto lacking = std::ranges::find_if(
        by_level, [word](const WordSet& level) { return !level.Contains(word); });
    if (lacking != by_level.end()) {
      judge.Report(item, cell.at(Cell::kSecond), "0x%08X has no cell on level %d", word,
                   lacking - by_level.begin() + 1);
    }
  }
}

void MeasureCells(const Item& item, const pvs::Pvs& world, Judge& judge) {
  WordSet seconds;
  judge.Each(world.cells, [&](Cell cell) { seconds.Insert(cell[Cell::kSecond]); });
  const Census census(judge, item);
  census.Count("stride", CommonestStride(world.cells));
  census.Count("different second words", seconds.size());
}

}  // namespace

std::vector<Claim> CellClaims() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      WorldClaim(kRule, "pvs.cell.stride", kProven, "cells.first cells.second cells.level",
                 "A cell's first id exceeds its second by its level times a stride that is the "
                 "same throughout the file.",
                 CheckStride),
      WorldClaim(kRule, "pvs.cell.first-distinct", kProven, "cells.first",
                 "Every cell has a first word of its own.", CheckFirstDistinct),
      WorldClaim(kRule, "pvs.cell.triples", kProven, "cells.second cells.level",
                 "A second word occurs once on each of the three levels, and no more.",
                 CheckTriples),
      WorldClaim(kFigure, "pvs.census.cells", kProven, "cells.first cells.second cells.level",
                 "The stride of a world's cells, and how many different second words they have.",
                 MeasureCells),
  };
}

}  // namespace ftprove
