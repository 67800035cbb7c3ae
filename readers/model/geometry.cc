#include "readers/model/geometry.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "readers/model/hot_loops.h"

namespace ftprove::model {
namespace {

// The slab of one axis in terms of the stored numbers, made thinner by more than floats can be off.
StoredSlab SafeSlab(const Slabs& slabs, size_t axis, const Positions& positions) {
  constexpr double kMostRoundingError = 2e-6;
  StoredSlab slab{};
  double constant = 0;
  double magnitude = std::abs(slabs.reach[axis]);
  for (size_t part = 0; part < 3; ++part) {
    const double along = slabs.axes[3 * axis + part];
    const double scale = positions.scale[part];
    const double offset = positions.offset[part];
    slab.weights[part] = static_cast<float>(along * scale / Positions::kLargest);
    constant += along * (offset - slabs.centre[part]);
    magnitude +=
        std::abs(along) * (std::abs(scale) + std::abs(offset) + std::abs(slabs.centre[part]));
  }
  slab.constant = static_cast<float>(constant);
  slab.limit = static_cast<float>(slabs.reach[axis] - kMostRoundingError * magnitude);
  return slab;
}

bool HoldsEveryStoredValue(const StoredSlab& slab) {
  float furthest = std::abs(slab.constant);
  for (const float weight : slab.weights) furthest += std::abs(weight) * Positions::kLargest;
  return furthest <= slab.limit;
}

}  // namespace

Vector Positions::operator[](size_t vertex) const {
  assert(vertex < count);
  const auto stored = Load<std::array<int16_t, 3>>(first + vertex * stride);
  Vector position{};
  for (size_t axis = 0; axis < position.size(); ++axis) {
    const float unit = std::max(static_cast<float>(stored[axis]) / kLargest, -1.0F);
    position[axis] = unit * scale[axis] + offset[axis];
  }
  return position;
}

std::vector<uint32_t> DecodeIndices(const Geometry& geometry) {
  const IndexRun run = geometry.indices;
  std::vector<uint32_t> indices(run.count);
  const auto decode = [&indices, run, lowest = geometry.lowest_index]<class T>(T /*zero*/) {
    for (size_t at = 0; at < run.count; ++at)
      indices[at] = Load<T>(run.first + at * sizeof(T)) - lowest;
  };
  run.width == sizeof(uint16_t) ? decode(uint16_t{}) : decode(uint32_t{});
  return indices;
}

std::vector<Vector> DecodePositions(const Geometry& geometry) {
  const Positions stored = geometry.positions.value_or(Positions());
  std::vector<Vector> positions(stored.count);
  for (size_t vertex = 0; vertex < positions.size(); ++vertex) positions[vertex] = stored[vertex];
  return positions;
}

bool Slabs::IsOutside(const Vector& point) const {
  for (size_t axis = 0; axis < reach.size(); ++axis) {
    double along = 0;
    for (size_t part = 0; part < point.size(); ++part)
      along += (double{point[part]} - centre[part]) * axes[3 * axis + part];
    if (std::abs(along) > reach[axis]) return true;
  }
  return false;
}

// The vectors only pick out the blocks to look at, so that every processor gives the same answer.
bool Slabs::IsAnyOutside(const Positions& positions) const {
  const StoredSlabs safe = {SafeSlab(*this, 0, positions), SafeSlab(*this, 1, positions),
                            SafeSlab(*this, 2, positions)};
  if (std::ranges::all_of(safe, HoldsEveryStoredValue)) return false;
  for (size_t vertex = 0; vertex < positions.count;) {
    vertex = FastestLoops().skip_inside(positions, vertex, safe);
    for (const size_t end = std::min<size_t>(vertex + kVertexBlock, positions.count); vertex < end;
         ++vertex) {
      if (IsOutside(positions[vertex])) return true;
    }
  }
  return false;
}

}  // namespace ftprove::model
