#pragma once

#include "readers/model/blobs.h"

namespace ftprove::model {

// Checks each mesh against the blobs that it names, which must all have been read. It gives the
// sound ones their layout and geometry.
void CheckMeshes(Reporter report, const BlobsById& blobs, Bytes file, Model& model);

}  // namespace ftprove::model
