#pragma once

#include "readers/model/model.h"

// What a bundle's table and metadata say of a model's blobs.
namespace ftprove::model {

using KindCounts = std::array<uint32_t, kKinds.size()>;

// Fills in `model.blobs` from its bundle.
KindCounts ListBlobs(Model& model);

// The rules on tags, metadata and names, which need no blob's data.
void CheckBlobs(Reporter report, const Model& model, const KindCounts& counts);

// Finds a blob by its id.
class BlobsById {
 public:
  struct Found {
    std::optional<uint32_t> number = {};  // Among those of its kind, if just one has the id.
    bool is_there = false;
    bool is_missing = false;  // Neither, if it may be that of a blob whose id is not known.
  };

  // Reports the ids that repeat.
  BlobsById(Reporter report, std::span<const Blob> blobs);

  Found Find(Kind kind, int32_t id) const;

 private:
  std::vector<std::pair<uint64_t, const Blob*>> sorted_;
  std::array<bool, kKinds.size()> lacks_an_id_{};
};

}  // namespace ftprove::model
