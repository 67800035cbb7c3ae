#pragma once

#include "invariants/engine/role.h"
#include "readers/model/model.h"
#include "readers/pvs/records.h"

namespace ftprove {

// A model's meshes may share vertices and scale them each in its own way. Beyond so many positions
// for each byte of the model, there is no telling.
inline constexpr uint64_t kMostPositionsPerByte = 32;

// A model bound, with the tolerance added.
model::Slabs SlabsOf(pvs::Box box);

// Whether a position in the span of one of the meshes is outside. Vertices that meshes share and
// scale alike are looked at once. `size` is that of the file.
Answer SticksOut(std::span<const model::Mesh> meshes, size_t size, const model::Slabs& slabs);

}  // namespace ftprove
