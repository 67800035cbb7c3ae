#pragma once

#include "readers/core/finding_log.h"
#include "tables/walked_file.h"

// What must be true of any file that has been through its reader.
namespace ftprove::fuzz {

void RequireSoundLog(const FindingLog& log, Bytes file);
void RequireValidDump(const WalkedFile& file);

}  // namespace ftprove::fuzz
