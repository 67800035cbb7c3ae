#pragma once

#include "changes/compare_builds.h"

namespace ftprove {

// Adds to `changes` which entries differ in the archives that only --deep opens. They are paired by
// name, and compared by their sizes and the digests of the runs or snapshots. No entry is read.
void CompareDeepArchives(const Catalogue& catalogue, const BothSides<BuildFiles>& builds,
                         BuildChanges& changes);

}  // namespace ftprove
