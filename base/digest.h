#pragma once

#include <string>

#include "readers/core/bytes.h"

namespace ftprove {

// XXH3, 64 bits: what `xxhsum -H3` prints.
uint64_t Digest(Bytes bytes);

// 16 hex digits, as xxhsum prints them.
std::string DigestText(uint64_t digest);

}  // namespace ftprove
