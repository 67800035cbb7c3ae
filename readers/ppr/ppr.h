#pragma once

#include <vector>

#include "readers/core/format.h"
#include "readers/ppr/entries.h"

// Reads .ppr files: groups of typed properties, such as a track's skies.
namespace ftprove::ppr {

inline constexpr uint32_t kMaxNames = 65536;

// Views of a file, which the caller's bytes must outlive. What the walk did not reach is empty.
struct Ppr {
  uint32_t version = 0;     // Of the layout that was read; 0 if the walk did not get that far.
  bool complete = false;    // The walk kept its place to the end.
  std::vector<Text> names;  // The first kMaxNames: nothing can refer to any other.
  std::optional<Root> root;
  List<Group> groups;

  // For an index that comes from the file: nothing if it is out of range.
  std::optional<Text> NameAt(uint32_t index) const {
    return index < names.size() ? std::optional(names[index]) : std::nullopt;
  }

  std::optional<Text> root_name() const {
    return root ? NameAt((*root)[Root::kName]) : std::nullopt;
  }
};

// The strict call: fails with the first finding.
absl::StatusOr<Ppr> ReadPpr(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Ppr CollectPpr(Bytes file, Sink& sink, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::ppr
