#pragma once

#include <array>
#include <optional>
#include <vector>

#include "readers/core/bytes.h"

// The triangles of a mesh.
namespace ftprove::model {

using Vector = std::array<float, 3>;

// A view of the positions of consecutive vertices.
struct Positions {
  static constexpr int16_t kLargest = 32767;  // The stored value that stands for 1.

  const uint8_t* first = nullptr;
  uint32_t stride = 0;
  uint32_t count = 0;
  Vector scale = {};
  Vector offset = {};

  // In the model's space. `vertex` must be below `count`.
  Vector operator[](size_t vertex) const;
};

struct IndexRun {
  const uint8_t* first = nullptr;
  uint32_t count = 0;
  uint32_t width = 2;  // Or 4.
};

// What a mesh draws. Its span is the vertices from that of its lowest index to that of its highest.
struct Geometry {
  IndexRun indices = {};
  uint32_t lowest_index = 0;
  uint64_t span = 0;  // How many vertices. With an empty layout, they take no bytes.
  // Of the span. Nothing without indices, or if the layout has no POSITION 0 of format 13.
  std::optional<Positions> positions = {};
};

// Three for each triangle. They count from the start of the span, as the positions do.
std::vector<uint32_t> DecodeIndices(const Geometry& geometry);

// Empty if it has none.
std::vector<Vector> DecodePositions(const Geometry& geometry);

// Three pairs of planes: a point is outside if it is further from the centre, along one of the
// axes, than that axis's reach. A NaN is not outside.
struct Slabs {
  Vector centre;
  std::array<float, 9> axes;  // Row by row.
  std::array<double, 3> reach;

  bool IsOutside(const Vector& point) const;
  // The same for many, as fast as they can be read.
  bool IsAnyOutside(const Positions& positions) const;
};

}  // namespace ftprove::model
