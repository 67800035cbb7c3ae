#pragma once

#include <absl/status/statusor.h>

#include "invariants/catalogue.h"
#include "invariants/read_files.h"
#include "invariants/result.h"

namespace ftprove {

struct RunOptions {
  std::span<const Claim> user_claims = {};
  Selection selection = {};
  const CorpusManifest* expected = nullptr;  // Null to measure the figures and not compare them.
  AssumedVersions assumed = {};
  size_t max_findings = 20;  // Listed for each claim. At least 1.
  unsigned jobs = 1;
  bool digests = true;  // Whether the result has the digests of files and sections.
  Progress progress = {};
};

// Reads the files that the selected claims need, and runs the claims. The result does not depend
// on `jobs`. It fails if no selected claim applies.
absl::StatusOr<Result> RunClaims(Corpus corpus, const RunOptions& options);

}  // namespace ftprove
