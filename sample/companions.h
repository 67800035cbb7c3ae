#pragma once

#include "sample/world.h"

namespace ftprove::sample {

FileBytes WriteLooseManifest(const World& world, std::string_view track = "brio");
FileBytes WriteArchivedManifest(const World& world);

struct ZipEntry {
  std::string name;
  FileBytes contents = {};
};

// There must be at least one entry.
FileBytes WriteZip(const std::vector<ZipEntry>& entries);

}  // namespace ftprove::sample
