#pragma once

#include "changes/compare_builds.h"

namespace ftprove::test {

// What differs between two listings, of which no run has been made.
BuildChanges CompareListings(const Listing& older, const Listing& newer, size_t max_listed = 1000,
                             unsigned jobs = 1, const Assumptions& assumed = {});

// The same for two loose files with one name.
RecordChanges CompareLoose(const std::string& name, Bytes older, Bytes newer,
                           size_t max_listed = 1000, unsigned jobs = 1,
                           const Assumptions& assumed = {});

// Added, removed and changed, by section.
using Counts = std::map<std::string, std::array<uint64_t, 3>>;
Counts CountsOf(const RecordChanges& changes);

}  // namespace ftprove::test
