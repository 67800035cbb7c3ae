#pragma once

#include "invariants/engine/claim_run.h"

namespace ftprove {

// Is told how much of the work is done. It may be called from any thread.
using Progress = std::function<void(uint64_t done, uint64_t total)>;

struct EntryOptions {
  const Assumptions& assumed;
  const Progress& progress;  // In bytes of the archives.
};

// What became of the entries of one archive.
struct EntriesOutcome {
  uint64_t findings = 0;
  std::vector<uint64_t> digests = {};  // As in FileRecord.
};

// Takes those entries that the selected claims need through memory and through the claims, in file
// order and on all workers. The archives have been read, or have their problem.
std::vector<EntriesOutcome> StreamEntries(RunState& run, std::span<const Item* const> archives,
                                          const EntryOptions& options);

}  // namespace ftprove
