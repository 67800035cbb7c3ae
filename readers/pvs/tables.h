#pragma once

#include "readers/pvs/pvs.h"

namespace ftprove::pvs {

// The second half of a read: checks every table that the walk has located. A reference into a
// table that was not located is not judged.
void CheckTables(const Pvs& pvs, Reporter report);

}  // namespace ftprove::pvs
