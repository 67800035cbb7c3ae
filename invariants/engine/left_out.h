#pragma once

#include "invariants/engine/claim.h"
#include "invariants/engine/selection.h"

namespace ftprove {

// What a claim would have needed to be in a run.
enum class Lack : uint8_t { kInstall, kTrack, kFiles, kDeep, kSelection };

// The claims that a run leaves out, so that none goes unmentioned.
class LeftOutClaims {
 public:
  void Add(const Claim& claim, Lack lack) { claims_.emplace_back(&claim, lack); }
  void AddDeep(size_t count) { deep_ = count; }

  // Counts them in the result, and names the user's. It fails if an --only glob has no claim left.
  absl::Status AddTo(Result& result, const Selection& selection) const;

 private:
  std::vector<std::pair<const Claim*, Lack>> claims_;
  size_t deep_ = 0;
};

}  // namespace ftprove
