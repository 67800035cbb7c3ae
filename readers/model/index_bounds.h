#pragma once

#include "readers/model/hot_loops.h"

namespace ftprove::model {

// The bounds of each run. All that are not empty lie in `file`. However much they overlap, the time
// follows the size of the file and their number, and not the product.
std::vector<IndexBounds> BoundsOfEach(std::span<const IndexRun> runs, Bytes file);

}  // namespace ftprove::model
