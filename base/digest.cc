#include "base/digest.h"

#include <absl/strings/str_format.h>
#include <xxhash.h>

#include <array>

#ifdef FTPROVE_XXHASH_DISPATCH
#include <xxh_x86dispatch.h>
#endif

namespace ftprove {

uint64_t Digest(Bytes bytes) {
  // The library picks its instruction set on first use, without a lock.
  [[maybe_unused]] static const uint64_t kFirstUse =
      XXH3_64bits(std::array<uint8_t, 1024>().data(), 1024);
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::string DigestText(uint64_t digest) { return absl::StrFormat("%016x", digest); }

}  // namespace ftprove
