#pragma once

#include <absl/status/statusor.h>

#include "invariants/engine/catalogue.h"
#include "invariants/engine/selection.h"
#include "invariants/engine/stream.h"

namespace ftprove {

struct RunOptions {
  std::span<const Claim> added_claims = {};
  Selection selection = {};
  const CorpusManifest* expected = nullptr;  // Null to measure the figures and not compare them.
  Assumptions assumed = {};
  size_t max_findings = 20;  // Listed for each claim. At least 1.
  unsigned jobs = 1;
  bool digests = true;           // Whether the result has the digests of files and sections.
  Progress progress = {};        // In files.
  Progress entry_progress = {};  // In bytes of archives.
  bool deep = false;
  EntryDigests entry_digests = EntryDigests::kNone;  // Only with `deep`.
  std::optional<Item>* keep =
      nullptr;  // For a run on one file: where it stays in memory afterwards.
};

// The selection of a run, which without `deep` holds back each claim that needs it there.
Selection SelectionFor(const Catalogue& catalogue, const Listing& listing,
                       const RunOptions& options);

// Reads the files that the selected claims need, and runs the claims. The result does not depend
// on `jobs`. It fails if no selected claim applies, or if that would drop a file or a glob that the
// user named.
absl::StatusOr<Result> RunClaims(const Catalogue& catalogue, const Listing& listing,
                                 const RunOptions& options);

}  // namespace ftprove
