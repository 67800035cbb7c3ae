#pragma once

#include "invariants/engine/file_type.h"

namespace ftprove {

// Zips, whose content is an Archive.
extern const FileType kZipType;

}  // namespace ftprove
