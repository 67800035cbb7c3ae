#include "testing/compared.h"

#include "invariants/claims/built_in.h"

namespace ftprove::test {

BuildChanges CompareListings(const Listing& older, const Listing& newer, size_t max_listed,
                             unsigned jobs, const Assumptions& assumed) {
  const Inventory none;
  Workers workers(jobs);
  return CompareBuilds(BuiltIn(),
                       {BuildFiles{older, none, assumed}, BuildFiles{newer, none, assumed}},
                       max_listed, workers);
}

RecordChanges CompareLoose(const std::string& name, Bytes older, Bytes newer, size_t max_listed,
                           unsigned jobs, const Assumptions& assumed) {
  const auto listing = [&](Bytes contents) {
    const MemoryFile file{name, contents};
    return ListingOf({&file, 1}, false);
  };
  return CompareListings(listing(older), listing(newer), max_listed, jobs, assumed).records;
}

Counts CountsOf(const RecordChanges& changes) {
  Counts counts;
  for (const FileRecordChanges& file : changes.files) {
    for (const SectionChanges& section : file.sections) {
      std::array<uint64_t, 3>& sum = counts[section.section];
      std::ranges::transform(sum, section.counts, sum.begin(), std::plus());
    }
  }
  return counts;
}

}  // namespace ftprove::test
