#include "readers/model/index_bounds.h"

#include <algorithm>
#include <map>

namespace ftprove::model {
namespace {

const uint8_t* EndOf(IndexRun run) { return run.first + size_t{run.count} * run.width; }

// For runs whose indices lie on one grid. It scans once between each two of their ends, and keeps
// the results as the leaves of a binary tree.
class BoundsTree {
 public:
  BoundsTree(std::vector<const uint8_t*> ends, uint32_t width) : ends_(std::move(ends)) {
    std::ranges::sort(ends_);
    ends_.erase(std::unique(ends_.begin(), ends_.end()), ends_.end());
    const size_t leaves = ends_.size();
    nodes_.resize(2 * leaves);
    for (size_t leaf = 0; leaf + 1 < leaves; ++leaf) {
      const auto count = static_cast<uint32_t>((ends_[leaf + 1] - ends_[leaf]) / width);
      nodes_[leaves + leaf] = FastestLoops().bounds_of({ends_[leaf], count, width});
    }
    for (size_t node = 2 * leaves - 1; node > 1; --node) nodes_[node / 2].TakeIn(nodes_[node]);
  }

  IndexBounds Of(IndexRun run) const {
    IndexBounds bounds;
    for (size_t first = LeafAt(run.first), end = LeafAt(EndOf(run)); first < end;
         first /= 2, end /= 2) {
      if (first % 2 == 1) bounds.TakeIn(nodes_[first++]);
      if (end % 2 == 1) bounds.TakeIn(nodes_[--end]);
    }
    return bounds;
  }

 private:
  size_t LeafAt(const uint8_t* at) const {
    return ends_.size() + static_cast<size_t>(std::ranges::lower_bound(ends_, at) - ends_.begin());
  }

  std::vector<const uint8_t*> ends_;
  std::vector<IndexBounds> nodes_;  // The children of n are 2 n and 2 n + 1.
};

}  // namespace

std::vector<IndexBounds> BoundsOfEach(std::span<const IndexRun> runs, Bytes file) {
  std::vector<IndexBounds> bounds(runs.size());
  uint64_t bytes = 0;
  for (const IndexRun run : runs) bytes += uint64_t{run.count} * run.width;
  if (bytes <= file.size()) [[likely]] {
    std::ranges::transform(runs, bounds.begin(), FastestLoops().bounds_of);
    return bounds;
  }
  // A byte offset may be odd, so a grid is a width and a remainder.
  std::map<std::pair<uint32_t, ptrdiff_t>, std::vector<size_t>> by_grid;
  for (size_t at = 0; at < runs.size(); ++at) {
    const IndexRun run = runs[at];
    if (run.count > 0) by_grid[{run.width, (run.first - file.data()) % run.width}].push_back(at);
  }
  for (const auto& [grid, members] : by_grid) {
    std::vector<const uint8_t*> ends;
    for (const size_t at : members) ends.insert(ends.end(), {runs[at].first, EndOf(runs[at])});
    const BoundsTree tree(std::move(ends), grid.first);
    for (const size_t at : members) bounds[at] = tree.Of(runs[at]);
  }
  return bounds;
}

}  // namespace ftprove::model
