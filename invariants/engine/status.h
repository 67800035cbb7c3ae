#pragma once

#include "invariants/engine/tally.h"

namespace ftprove {

// A claim's result, from its tally. `expected` is null to measure figures and not compare them.
ClaimResult ResultOf(const Claim& claim, Tally tally, bool is_install,
                     const CorpusManifest* expected);

}  // namespace ftprove
