#pragma once

#include <absl/container/flat_hash_set.h>

#include "invariants/engine/claim.h"

namespace ftprove {

// Tells which of some templates' model paths lead to an entry of a track's archives.
class ShippedModels {
 public:
  // The paths are in lower case, and must outlive it. The track's chunk index is whole.
  ShippedModels(const Track& track, std::span<const std::string_view> paths, Judge& judge);

  // For one of those paths.
  bool Has(std::string_view path) const;

  static std::string_view StemOf(std::string_view path);

 private:
  // The stems go into the set, since there are far fewer of them than of chunk entries.
  absl::flat_hash_set<std::string_view> unshipped_;
};

}  // namespace ftprove
