#pragma once

#include <functional>

#include "invariants/install.h"

namespace ftprove {

// Is told how many of the files are done. It may be called from any thread.
using Progress = std::function<void(size_t done, size_t total)>;

struct ReadPlan {
  Inputs needed = 0;
  size_t max_findings = 0;
  unsigned jobs = 1;
  bool digests = false;
  Progress progress;
};

// Reads each file that plays a needed part, once, and runs its reader. That settles its parts.
void ReadFiles(Install& install, const ReadPlan& plan);

}  // namespace ftprove
