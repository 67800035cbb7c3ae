#include "readers/pgeo/pgeo.h"

#include "readers/core/guided_walker.h"

namespace ftprove::pgeo {
namespace {

constexpr WalkRules kWalkRules{&rules::kLayout, &rules::kStrings};
constexpr std::array<uint32_t, 1> kOnlyVersion = {1};
constexpr Versions kVersions{"pgeo", nullptr, "", kOnlyVersion, DecimalVersion};

bool IsSound(const Pgeo& file, Side side, Range range) {
  return range.is_none() || file.BlockOf(side, range) != nullptr;
}

void CheckRanges(Reporter report, const Pgeo& file) {
  for (const TableEntry entry : file.table) {
    for (const Side side : {Side::kB, Side::kA}) {
      const Range range = entry.RangeIn(side);
      if (IsSound(file, side, range)) continue;
      const std::span<const Block> blocks = file.BlocksOf(side);
      const bool has_block = range.block >= 0 && range.block < std::ssize(blocks);
      report(rules::kTableRange, entry.RangeAt(side), "the range is %d, %d, %d, but %s has %d %s",
             range.block, range.first, range.count, has_block ? "that block" : "its list",
             has_block ? size_t{blocks[range.block].records.size()} : blocks.size(),
             has_block ? "records" : "blocks");
    }
  }
  report.Judged(rules::kTableRange, file.table.size());
}

template <class W>
void WalkHeader(W& w, Pgeo& file) {
  file.name = w.String("name");
  const uint8_t* kind_at = w.at();
  file.kind = w.template Number<uint32_t>("kind");
  w.Require(std::ranges::contains(kKinds, file.kind), rules::kKind, kind_at,
            "expected 0, 2 or 5, found %d", file.kind);
  if (w.When(file.kind == kSplineKind)) w.template Fixed<SplineMark>();
  file.box = w.template Fixed<HeaderBox>();
  file.category = w.String("category");
  file.unknown_after_category = w.template Number<float>("unknown_after_category");
  file.route = w.String("route");
  file.tag = w.String("tag");
  file.header_end = w.template Fixed<HeaderEnd>();
  const uint8_t mask = file.season_mask();
  w.Expect(mask >> 4 == (mask & 0xF), rules::kSeasonMask, file.header_end.bytes,
           "the nibbles of 0x%02X differ", mask);
  file.has_header = true;
}

template <class W>
void Walk(W& w, Pgeo& file) {
  w.Section("header", [&] { WalkHeader(w, file); });
  w.TableSection("table", file.table);
  if constexpr (W::kChecks) CheckAllRecords(w.report, file.table);
  const auto keep = [&](const Block& block, uint32_t /*index*/) {
    if constexpr (W::kChecks) file.blocks.push_back(block);
  };
  w.ListSection("list_a", file.list_a, keep);
  w.ListSection("list_b", file.list_b, keep);
  if constexpr (W::kChecks) CheckRanges(w.report, file);
  ListsEnd end;
  w.FixedSection("lists_end", end);
  if (w.When(file.kind == kSplineKind)) w.ListSection("splines", file.splines);
  w.ExpectEnd();
}

void Observe(Bytes bytes, Observer& observer, const ReadOptions& /*options*/) {
  Pgeo file;
  RunWalk(bytes, kWalkRules, observer, [&](auto& w) { Walk(w, file); });
}

void WalkGuided(Guide& guide, const ReadOptions& /*options*/) {
  Pgeo file;
  GuidedWalker walker(guide);
  Walk(walker, file);
}

constexpr GuidedFormat kGuided{WalkGuided, kWalkRules, &kVersions, std::nullopt, "header.kind"};

}  // namespace

constinit const Format kFormat{
    .name = "pgeo",
    .extension = ".pgeo",
    .rules = rules::kAll,
    .layout_versions = {},
    .check = [](Bytes file, Sink& sink,
                const ReadOptions& /*options*/) { CollectPgeo(file, sink); },
    .observe = Observe,
    .names = nullptr,
    .lists = kLists,
    .guided = &kGuided};

const Block* Pgeo::BlockOf(Side side, Range range) const {
  const std::span<const Block> own = BlocksOf(side);
  if (range.block < 0 || range.block >= std::ssize(own)) return nullptr;
  const Block& block = own[range.block];
  return uint64_t{range.first} + range.count <= block.records.size() ? &block : nullptr;
}

bool Pgeo::HasSoundRanges(TableEntry entry) const {
  return std::ranges::all_of(kSides,
                             [&](Side side) { return IsSound(*this, side, entry.RangeIn(side)); });
}

Pgeo CollectPgeo(Bytes file, Sink& sink, const ReadOptions& /*options*/) {
  constexpr size_t kUsualBlocks = 20;
  Pgeo result;
  result.blocks.reserve(kUsualBlocks);
  result.complete = RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, result); });
  return result;
}

absl::StatusOr<Pgeo> ReadPgeo(Bytes file) { return ReadStrictly(kFormat, file, CollectPgeo); }

}  // namespace ftprove::pgeo
