#pragma once

#include "invariants/claim.h"
#include "invariants/layout_change.h"

// Turns what the checks found into each claim's status.
namespace ftprove {

// Which parts the files of a run play, and which files could not be read.
class Coverage {
 public:
  explicit Coverage(const Install& install);

  // Why a claim with these inputs cannot be said to hold. Empty if it can.
  std::vector<std::string> Obstacles(Inputs inputs) const;
  // Sets how many files and records the claim examined.
  void CountExamined(const Claim& claim, ClaimResult& result) const;

 private:
  std::map<Inputs, std::vector<const File*>> whole_;  // By the parts that they play.
  std::vector<const File*> incomplete_;
  Inputs present_ = 0;
};

// A file with findings.
struct Troubled {
  File* file;
  std::vector<LayoutChange> changes;
};

struct Evidence {
  const Coverage& coverage;
  std::span<const Troubled> troubled;
  const CorpusManifest* expected;
  size_t max_findings;
};

ClaimResult Judge(const Claim& claim, Findings findings, const Evidence& evidence);

}  // namespace ftprove
