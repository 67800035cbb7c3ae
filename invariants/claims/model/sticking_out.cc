#include "invariants/claims/model/sticking_out.h"

namespace ftprove {
namespace {

using model::Positions;

// Positions with the same one are parts of one sequence.
auto SequenceOf(const Positions& positions) {
  using Bits = std::array<uint32_t, 3>;
  return std::tuple(positions.stride, std::bit_cast<uintptr_t>(positions.first) % positions.stride,
                    std::bit_cast<Bits>(positions.scale), std::bit_cast<Bits>(positions.offset));
}

std::vector<Positions> WithoutOverlaps(std::span<const model::Mesh> meshes) {
  std::vector<Positions> all;
  all.reserve(meshes.size());
  for (const model::Mesh& mesh : meshes) {
    if (mesh.geometry && mesh.geometry->positions) all.push_back(*mesh.geometry->positions);
  }
  std::ranges::sort(all, {},
                    [](const Positions& each) { return std::pair(SequenceOf(each), each.first); });
  size_t kept = 0;
  for (const Positions& next : all) {
    if (kept > 0 && SequenceOf(all[kept - 1]) == SequenceOf(next)) {
      Positions& last = all[kept - 1];
      const auto start = static_cast<uint32_t>((next.first - last.first) / last.stride);
      if (start <= last.count) {
        last.count = std::max(last.count, start + next.count);
        continue;
      }
    }
    all[kept++] = next;
  }
  all.resize(kept);
  return all;
}

}  // namespace

model::Slabs SlabsOf(pvs::Box box) {
  constexpr double kMetres = 0.06;
  constexpr double kShareOfHalves = 0.002;
  const auto [x, y, z] = box.half();
  const double tolerance = kMetres + kShareOfHalves * (double{x} + y + z);
  return {box[pvs::Box::kCentre], box.axes(), {x + tolerance, y + tolerance, z + tolerance}};
}

Answer SticksOut(std::span<const model::Mesh> meshes, size_t size, const model::Slabs& slabs) {
  const std::vector<Positions> all = WithoutOverlaps(meshes);
  uint64_t count = 0;
  for (const Positions& positions : all) count += positions.count;
  if (count > kMostPositionsPerByte * size) return Answer::kCannotTell;
  return YesIf(
      std::ranges::any_of(all, [&](const Positions& each) { return slabs.IsAnyOutside(each); }));
}

}  // namespace ftprove
