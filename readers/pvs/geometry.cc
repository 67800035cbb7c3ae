// What the records of a .pvs mean together: points, corners, and the models of an instance.
#include "readers/pvs/pvs.h"

namespace ftprove::pvs {
namespace {

Vector AddRows(Vector sum, const Vector& weights, const Matrix& rows) {
  for (size_t row = 0; row < 3; ++row) {
    for (size_t axis = 0; axis < 3; ++axis) sum[axis] += weights[row] * rows[3 * row + axis];
  }
  return sum;
}

}  // namespace

Vector Transform::Apply(const Vector& point) const {
  return AddRows((*this)[kPosition], point, matrix());
}

std::array<Vector, 8> Box::Corners() const {
  std::array<Vector, 8> corners{};
  for (size_t corner = 0; corner < corners.size(); ++corner) {
    Vector reach = half();
    for (size_t axis = 0; axis < 3; ++axis) {
      if ((corner >> axis & 1) == 0) reach[axis] = -reach[axis];
    }
    corners[corner] = AddRows((*this)[kCentre], reach, axes());
  }
  return corners;
}

Table<LodRow> Pvs::RowsOf(uint32_t instance) const {
  if (instance >= instances.size()) return {};
  const uint32_t first = instances[instance][Instance::kFirstRow];
  const std::optional<Instance> next = instances.Find(int64_t{instance} + 1);
  const uint32_t end = next ? (*next)[Instance::kFirstRow] : lod_rows.size();
  if (first > end || end > lod_rows.size()) return {};
  return {lod_rows.bytes().data() + size_t{first} * LodRow::kSize, end - first};
}

std::optional<uint32_t> Pvs::ModelInBand(uint32_t instance, size_t band) const {
  const Table<LodRow> rows = RowsOf(instance);
  if (rows.empty() || band >= kBands) return std::nullopt;
  const uint8_t row = instances[instance][Instance::kBandRows][band];
  if (row == Instance::kNoRow || row >= rows.size()) return std::nullopt;
  return rows[row][LodRow::kModel];
}

}  // namespace ftprove::pvs
