#pragma once

#include "files/listing.h"

// An entry of an archive, named as a finding names it: "GeoChunk0.minizip:tracks/brio/a.pgeo".
namespace ftprove::cli {

struct NamedEntry {
  FoundFile file;  // It has the entry's bytes, or why they cannot be read.
  // The real places of the archive and of the files that name its entries.
  std::vector<fs::path> inputs;
};

bool NamesAnEntry(const fs::path& path);

// For a path that does. Throws Failure if there is no such entry.
NamedEntry ReadNamedEntry(const fs::path& path);

}  // namespace ftprove::cli
