#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>

namespace ftprove {

// Runs task(0) to task(count - 1) on up to `jobs` threads, starting them in that order. If one
// throws, the rest are not started, and the exception goes to the caller.
void ParallelFor(size_t count, unsigned jobs, absl::FunctionRef<void(size_t)> task);

}  // namespace ftprove
