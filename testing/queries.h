#pragma once

#include "sql/query.h"
#include "testing/test_install.h"

// Runs SQL on files in memory.
namespace ftprove::test {

using Lines = std::vector<std::string>;

struct Reply {
  Lines rows;  // With bars between the values, and NULL as nothing.
  std::string error;
  Lines unread;
  Lines examined;
};

Reply Ask(const Listing& listing, std::string_view sql, FileCache::Options options = {});

// The smallest sample install that has what the details name.
TestInstall InstallWithDetails();

// Where the tables of one section of a file differ from its dump, or a lookup from a scan. Empty
// if they do not. `choice` picks the column that is looked up.
std::string DifferenceFromDump(const MemoryFile& file, std::string_view section, size_t choice,
                               std::span<const LayoutFile> layouts = {});

}  // namespace ftprove::test
