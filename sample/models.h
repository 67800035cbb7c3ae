#pragma once

#include <string>

#include "readers/model/model.h"
#include "sample/bundle.h"

namespace ftprove::sample {

// The meshes share one buffer of positions. The first is a run of its own, and the others are a
// second, with a negative base vertex.
struct ModelShape {
  std::vector<std::string> meshes = {"wall", "façade", "看板"};  // OCC_ makes an occluder.
  uint32_t vertices = 4;                                         // Of each mesh: 3 or more.
  uint32_t materials = 3;                                        // The second is empty.
  std::optional<uint32_t> level = {};
  model::Vector centre = {};  // No vertex is half a metre from it.
  // With these, the first mesh has version 1.13 and two groups.
  std::optional<uint32_t> variant_rows = {};
  std::optional<std::string> see_through = {};  // The mesh that has the transparent pass.
  bool has_wide_indices = false;
  bool has_skin = false;
  // As no track has: morphs, an ILay, stated offsets, and the header first.
  bool is_car = false;
};

// In turn: plain, with variants, with an occluder, with wide indices, and with a skin.
inline constexpr uint32_t kModelKinds = 5;
ModelShape ModelOfKind(uint32_t kind);
ModelShape CarModel();

FileBytes WriteModel(const ModelShape& shape, uint64_t seed);

// A blob of this kind, in its first version. One that needs an id gets this.
Blob BlobOfKind(model::Kind kind, FileBytes data, uint32_t id = 0);
Blob BufferBlob(model::Kind kind, uint32_t id, uint16_t stride, uint8_t values, uint32_t format,
                Bytes payload);

// Makes the counts in each header agree with the blobs.
void Recount(std::vector<Blob>& blobs);

}  // namespace ftprove::sample
