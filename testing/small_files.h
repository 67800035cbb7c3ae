#pragma once

#include <string>

#include "readers/core/format.h"
#include "sample/writer.h"

namespace ftprove::test {

struct SmallFile {
  std::string name;
  const Format* format;
  sample::FileBytes bytes;
};

// A valid file of each format and version, with every kind of record in it.
std::vector<SmallFile> SmallFiles(uint64_t seed = 1);

// The one of SmallFiles() with this name.
sample::FileBytes SmallFileNamed(std::string_view name);

// Two digits for each byte.
sample::FileBytes FromHex(std::string_view digits);

}  // namespace ftprove::test
