#pragma once

#include "invariants/claims/pgzp/pgzp_type.h"

namespace ftprove {

// Gives the number by which a track's worlds know a model: the id in its chunk map.
class ModelNumbers {
 public:
  ModelNumbers() = default;
  explicit ModelNumbers(const Track& track) : archives_(track.ItemsWith(kIndexedArchives)) {}

  // For an entry of one of that track's archives.
  uint32_t Of(const Item& entry) const {
    const auto archive = std::ranges::find(archives_, entry.file, &Item::file);
    assert(archive != archives_.end());
    return ChunkArchiveOf(**archive).IdOf(entry.entry_index);
  }

 private:
  std::vector<const Item*> archives_;
};

}  // namespace ftprove
