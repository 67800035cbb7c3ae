#pragma once

#include "readers/pgeo/hot_loops.h"

// Which placements lie in a box or a cell.
namespace ftprove::pgeo {

// The header's box, widened by what rounding can cost: one f32 step, and one of the fixed point.
struct WidenedBox {
  explicit WidenedBox(HeaderBox box);

  // A NaN puts nothing outside.
  bool Excludes(size_t axis, double value) const { return value < min[axis] || value > max[axis]; }
  bool Covers(const Region& region) const;

  std::array<double, 3> min;
  std::array<double, 3> max;
};

// The square of the map that a file's path names.
struct Cell {
  uint32_t size = 0;
  int64_t x = 0;
  int64_t z = 0;

  bool operator==(const Cell&) const = default;
};

// Nothing unless the path is like ...\cellsize\SIZE\X_Z\NAME, with either slash.
std::optional<Cell> CellOf(std::string_view path);

Region RegionOf(const Cell& cell);

}  // namespace ftprove::pgeo
