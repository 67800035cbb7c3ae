#pragma once

#include "readers/pgeo/pgeo.h"
#include "sample/writer.h"

namespace ftprove::sample {

struct PlacedBlock {
  std::string name;
  std::vector<std::array<float, 3>> positions;
  bool has_curves = false;             // Every second is the marker.
  std::vector<uint32_t> sources = {};  // The number of records of each.
};

// What a .pgeo says. Its box and table follow from the rest.
struct Placements {
  std::string folder;  // The path of its cell, with the closing backslash.
  std::string stem;
  uint32_t kind = pgeo::kOrdinaryKind;
  std::string category;
  std::string route = {};
  uint8_t season_mask = 0;
  std::vector<PlacedBlock> list_a = {};
  std::vector<PlacedBlock> list_b = {};
  uint64_t seed = 0;
};

// In turn: trees of the styles do, ulc, so and ulp, grass, a crowd, and a crowd spline.
inline constexpr uint32_t kPlacementKinds = 7;

// File `number` of the sample's, with about `records` in each block. It fits the sample's
// libraries.
Placements RandomPlacements(uint32_t number, uint32_t records, uint64_t seed);

// The same after a patch has moved one record.
Placements MovedPlacements(Placements placements);

FileBytes WritePlacements(const Placements& placements);

}  // namespace ftprove::sample
