// What a .pgeo of each style has in its two lists and its table.
#include "invariants/claims/pgeo/pgeo_type.h"
#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

using pgeo::Block;
using pgeo::Side;
using pgeo::SourceSpan;
using pgeo::TableEntry;

std::string_view WordOf(Style style) { return kStyleWords[static_cast<size_t>(style)]; }

// Judge::Each() for the entries whose ranges are sound. The table is of no use without the lists.
template <class CheckOne>
void EachSoundEntry(const PlacementFile& file, Judge& judge, CheckOne check) {
  if (!file.list_b.whole()) return;
  judge.Each(file.table, [&](TableEntry entry) {
    if (!file.HasSoundRanges(entry)) return Outcome::kSkipped;
    check(entry);
    return Outcome::kJudged;
  });
}

void CheckTableSources(const Item& item, const PlacementFile& file, Judge& judge) {
  using Span = std::tuple<const Block*, uint32_t, uint32_t>;
  std::optional<std::vector<Span>> sources;  // Sorted, once a range is not a whole block.
  const auto is_source = [&](const Span& span) {
    if (!sources) {
      sources.emplace().reserve(2 * file.blocks.size());
      for (const Block& block : file.blocks) {
        for (const pgeo::Source& each : block.sources)
          sources->emplace_back(&block, each.span[SourceSpan::kFirst],
                                each.span[SourceSpan::kRecords]);
      }
      if (!std::ranges::is_sorted(*sources)) std::ranges::sort(*sources);
    }
    return std::ranges::binary_search(*sources, span);
  };
  EachSoundEntry(file, judge, [&](TableEntry entry) {
    for (const Side side : pgeo::kSides) {
      const pgeo::Range range = entry.RangeIn(side);
      const Block* block = file.BlockOf(side, range);
      if (block == nullptr || range.count == block->records.size() ||
          is_source({block, range.first, range.count}))
        continue;
      judge.Report(item, entry.RangeAt(side), "no source of block %d has the %d records from %d on",
                   range.block, range.count, range.first);
    }
  });
}

void CheckTableSides(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.style == Style::kUlc) {
    EachSoundEntry(file, judge, [&](TableEntry entry) {
      if (entry.RangeIn(Side::kA) != entry.RangeIn(Side::kB))
        judge.Report(item, entry.RangeAt(Side::kA), "its two ranges differ, in a ulc file");
    });
  } else if (file.style == Style::kDo ||
             (file.style == Style::kSo && file.category == "SMASHABLES")) {
    const Side unused = file.style == Style::kDo ? Side::kA : Side::kB;
    EachSoundEntry(file, judge, [&](TableEntry entry) {
      if (!entry.RangeIn(unused).is_none())
        judge.Report(item, entry.RangeAt(unused), "it has a range in this list, in a %s file",
                     WordOf(file.style));
    });
  }
}

void CheckListShapes(const Item& item, const PlacementFile& file, Judge& judge) {
  const bool is_spline = file.kind == pgeo::kSplineKind;
  const bool is_far_only = file.style == Style::kSo || file.style == Style::kUlp;
  if (!file.list_b.whole() || !(is_spline || is_far_only || file.style == Style::kDo)) return;
  const std::string_view what = is_spline ? "kind 5" : WordOf(file.style);
  const auto expect_size = [&](const List<Block>& list, uint32_t size) {
    if (list.size() != size)
      judge.Report(item, list.count_at(), "expected %d in a %s file, found %d", size, what,
                   list.size());
  };
  judge.Once([&] {
    if (is_spline || file.style == Style::kDo) expect_size(file.list_a, 0);
    if (is_far_only) expect_size(file.list_b, 0);
    if (!is_spline) return;
    expect_size(file.list_b, 1);
    if (const std::span<const Block> blocks = file.BlocksOf(Side::kB);
        blocks.size() == 1 && blocks[0].name != "PEDESTRIAN")
      judge.Report(item, blocks[0].name.at, "expected \"PEDESTRIAN\", found %s",
                   Quote{blocks[0].name});
  });
}

bool HaveSameSources(const Block& a, const Block& b) {
  const auto are_same = [](const pgeo::Source& one, const pgeo::Source& other) {
    return one.name == other.name &&
           Load<uint64_t>(one.span.bytes) == Load<uint64_t>(other.span.bytes);
  };
  return a.sources.size() == b.sources.size() && std::ranges::equal(a.sources, b.sources, are_same);
}

void CheckParallelLists(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.style != Style::kUlc || !file.list_b.whole()) return;
  const std::span<const Block> copies = file.BlocksOf(Side::kA);
  const std::span<const Block> models = file.BlocksOf(Side::kB);
  judge.Once([&] {
    if (copies.size() != models.size())
      return judge.Report(item, file.list_b.count_at(), "is %d, but list A has %d blocks",
                          models.size(), copies.size());
    for (size_t index = 0; index < copies.size(); ++index) {
      const Block& copy = copies[index];
      if (AsText(copy.records.bytes()) != AsText(models[index].records.bytes()))
        judge.Report(item, copy.records.count_at(), "block %d of list B has other records", index);
      if (!HaveSameSources(copy, models[index]))
        judge.Report(item, copy.sources.count_at(), "block %d of list B has other sources", index);
    }
  });
}

void CheckModelSuffix(const Item& item, const PlacementFile& file, Judge& judge) {
  if (file.style != Style::kDo && file.style != Style::kUlc) return;
  judge.Each(file.BlocksOf(Side::kB), [&](const Block& block) {
    if (!block.name.ends_with(k3dEnding) && !block.name.ends_with("_3D_HIGH"))
      judge.Report(item, block.name.at, "%s ends with neither _3D nor _3D_HIGH", Quote{block.name});
  });
}

}  // namespace

std::vector<Claim> PlacementListRules() {
  using enum Confidence;
  return {
      PgeoRule(
          "pgeo.table.source", kObserved,
          "table.b_block table.b_first table.b_count table.a_block table.a_first table.a_count "
          "list_a.sources.first list_a.sources.records list_b.sources.first list_b.sources.records",
          "A range of a table entry has all the records of its block, or just those of one source.",
          CheckTableSources),
      PgeoRule("pgeo.table.sides", kObserved,
               "header.category table.b_block table.b_first table.b_count table.a_block "
               "table.a_first table.a_count",
               "The table of a do file leaves list A alone, and that of an so file of SMASHABLES "
               "list B. That of a ulc file has each range in both.",
               CheckTableSides),
      PgeoRule("pgeo.lists.shape", kObserved, "header.kind list_a.count list_b.count list_b.name",
               "A do file has no block in list A, and an so or ulp file none in list B. The only "
               "block of a file of kind 5 is PEDESTRIAN, in list B.",
               CheckListShapes),
      PgeoRule("pgeo.lists.parallel", kObserved,
               "list_a.records list_a.sources list_b.records list_b.sources",
               "List A of a ulc file repeats the records and sources of list B, block for block.",
               CheckParallelLists),
      PgeoRule("pgeo.block.model-suffix", kObserved, "list_b.name",
               "The blocks in list B of a do or ulc file have names that end with _3D or _3D_HIGH.",
               CheckModelSuffix),
  };
}

}  // namespace ftprove
