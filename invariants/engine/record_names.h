#pragma once

#include <absl/container/flat_hash_map.h>

#include "invariants/engine/item.h"
#include "tables/record_tree.h"

// Names records as a person would: "Sky Forte_Summer_01", "oak.modelbin at (10, 20, 30)".
namespace ftprove {

using Point = std::array<float, 3>;  // In the world, where the second is the height.

// What a file type knows of one item's records, beyond their keys. Any index may be asked for. The
// item and the listing must outlive it, and only one thread may use it at a time.
class RecordLabels {
 public:
  virtual ~RecordLabels() = default;

  // For a record without a key. Empty if there is nothing to call it.
  virtual std::string NameOf(std::string_view /*section*/, uint32_t /*index*/) { return {}; }
  // Gives where a record is. Null for a section whose records are nowhere.
  using Positions = std::function<std::optional<Point>(uint32_t index)>;
  virtual Positions PositionsIn(std::string_view /*section*/) const { return nullptr; }
  // Whether the section's records are things that stand in the world.
  virtual bool IsOnMap(std::string_view /*section*/) const { return false; }
};

// `item` is loaded and has a format.
std::unique_ptr<RecordLabels> LabelsOf(const Item& item, const Listing& listing);

// As SafeText(). `key` is the record's Node::KeyText(), and `stand_in` is for one without a name.
std::string RecordName(RecordLabels& labels, std::string_view section, uint32_t index,
                       std::string key, std::string_view stand_in = {});

using NamesByOffset = absl::flat_hash_map<uint64_t, std::string>;

// The records of an item that a log's listed findings lie in, after FindingLog::NamePlaces(). In a
// named entry of a record, that is "Sky Forte_Summer_01: Sun.Enabled".
NamesByOffset NameRecordsOfFindings(const Item& item, const FindingLog& log,
                                    const Listing& listing);

}  // namespace ftprove
