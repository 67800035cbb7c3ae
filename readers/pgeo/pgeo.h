#pragma once

#include <vector>

#include "readers/core/format.h"
#include "readers/pgeo/entries.h"

// Reads .pgeo files: the placements of one category in one cell of a track.
namespace ftprove::pgeo {

inline constexpr uint32_t kOrdinaryKind = 0;
inline constexpr uint32_t kCrowdKind = 2;
inline constexpr uint32_t kSplineKind = 5;
inline constexpr std::array kKinds = {kOrdinaryKind, kCrowdKind, kSplineKind};

// By their bits in a season mask.
inline constexpr std::array<std::string_view, 4> kSeasons = {"spring", "summer", "autumn",
                                                             "winter"};

// Views of a file, which the caller's bytes must outlive. What the walk did not reach is empty.
struct Pgeo {
  bool has_header = false;
  bool complete = false;  // The walk kept its place to the end.

  Text name;
  uint32_t kind = kOrdinaryKind;
  HeaderBox box;
  Text category;
  float unknown_after_category = 0;
  Text route;
  Text tag;
  HeaderEnd header_end;

  Table<TableEntry> table;
  List<Block> list_a;
  List<Block> list_b;
  std::vector<Block> blocks;  // Those of list A, and then those of list B.
  List<Spline> splines;

  uint8_t season_mask() const { return header_end[HeaderEnd::kSeasonMask]; }
  // Bit n is set if the file is shown in kSeasons[n].
  uint32_t shown_seasons() const { return ~season_mask() & 0xFU; }

  std::span<const Block> BlocksOf(Side side) const {
    return side == Side::kA ? std::span(blocks).first(list_a.size())
                            : std::span(blocks).subspan(list_a.size());
  }
  // The block that a range lies in. Null if it is none, or lies in no block.
  const Block* BlockOf(Side side, Range range) const;
  // Whether both its ranges are none or lie in a block.
  bool HasSoundRanges(TableEntry entry) const;
};

// The strict call: fails with the first finding.
absl::StatusOr<Pgeo> ReadPgeo(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Pgeo CollectPgeo(Bytes file, Sink& sink, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::pgeo
