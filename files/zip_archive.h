#pragma once

#include "files/archive.h"

namespace ftprove {

// Reads the central directory and nothing else, so an entry may be encrypted or huge.
OpenedArchive OpenZip(std::unique_ptr<ByteSource> source);

}  // namespace ftprove
