#pragma once

#include "readers/pgzp/directory.h"

// Unpacks an entry of a GeoChunk archive. A DataLoss error is a breach of rules::kUnpacks.
namespace ftprove::pgzp {

// Call it before allocating by the entry's sizes. It fails if no packed bytes of that number give
// that size, or if either is 2 GiB or more.
absl::Status CheckSizes(const Entry& entry);

// `packed` and `out` must have the entry's two sizes, and must not overlap.
absl::Status Unpack(const Entry& entry, Bytes packed, std::span<uint8_t> out);

}  // namespace ftprove::pgzp
