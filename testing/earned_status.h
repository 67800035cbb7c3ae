#pragma once

#include "testing/test_install.h"

// What makes a status earned, as properties of whole runs. The tests and the engine's fuzz target
// both assert them.
namespace ftprove::test {

// `after` is the same install once a file has been cut, or has failed to read. Returns the claims
// that hold in it on fewer records than they had been checked on `before`. There must be none.
Ids HoldingOnFewerRecords(const Result& before, const Result& after);

// Whether the claim has the same status and counts when it is the only one selected.
bool IsTheSameAlone(const TestInstall& install, const ClaimResult& in_full_run);

}  // namespace ftprove::test
