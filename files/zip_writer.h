#pragma once

#include <string>
#include <vector>

#include "readers/core/bytes.h"

namespace ftprove {

// An entry that is already packed. libzip would pack one after another, on one thread.
struct PackedEntry {
  std::string name;
  uint64_t size = 0;
  uint32_t crc = 0;
  std::vector<uint8_t> deflated = {};
};

// For speed more than size. `contents` has at most kMaxFileSize bytes.
PackedEntry Pack(std::string name, Bytes contents);

// An ordinary zip. The same entries give the same bytes. Throws if two have one name.
std::vector<uint8_t> WriteZip(std::vector<PackedEntry> entries);

}  // namespace ftprove
