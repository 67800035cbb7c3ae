#pragma once

#include "readers/pvs/pvs.h"
#include "sample/writer.h"

namespace ftprove::sample {

// The transforms and instances of a valid world, to edit as the game's tools would: records can be
// added, removed and reordered, and the references follow them. Records refer to each other by ids,
// which start as their indexes.
class WorldRecords {
 public:
  struct Transform {
    uint32_t id;
    FileBytes bytes;

    RecordWriter Edit() { return {bytes, 0}; }
  };

  struct Instance {
    uint32_t id;
    FileBytes bytes;
    uint32_t transform;
    std::optional<uint32_t> parent;  // One that has been removed counts as none.
    std::vector<uint32_t> models;    // Of its LOD rows.

    RecordWriter Edit() { return {bytes, 0}; }
  };

  explicit WorldRecords(FileBytes file);

  // Inserts at `index` a copy of an instance, on a copy of its transform at another position.
  void AddCopy(const Instance& original, size_t index, const pvs::Vector& position);
  Transform& TransformOf(const Instance& instance);

  FileBytes Write() const;

  std::vector<Transform> transforms;
  std::vector<Instance> instances;

 private:
  FileBytes file_;
  uint32_t next_id_;
};

}  // namespace ftprove::sample
