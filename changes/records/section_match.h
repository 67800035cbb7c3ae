#pragma once

#include "changes/records/pairing.h"
#include "invariants/engine/item.h"
#include "tables/record_tree.h"

namespace ftprove {

// The records of one section in two files, and which is which. A record's digest is the sum of its
// columns' digests. An index counts as the *identity* of the record that it leads to, which is the
// digest of that record's old self, so neither renumbering nor a change over there shows here.
class SectionMatch {
 public:
  // A field of the records, or one of their inner lists.
  struct Column {
    std::string_view name;
    FieldInfo field = {};
    bool is_key = false;
    bool has_named_entries = false;
    const SectionMatch* target = nullptr;  // What it is an index into.
    std::optional<FieldInfo> base = {};    // What the index counts from.
    bool is_own_index = false;             // The record's own index stands in for the field.
    // Its target depends on this section, so it is left out until Refine().
    bool is_late = false;
  };

  // An item is null if there is no such file, and a section if the file has none.
  SectionMatch(const ListInfo& info, bool is_list, BothSides<const Item*> items,
               BothSides<const Section*> sections);

  const ListInfo& info() const { return info_; }
  uint32_t size(Side side) const { return sides_[side].size; }
  bool is_list() const { return is_list_; }
  bool has_same_bytes() const { return has_same_bytes_; }
  RecordReader& reader(Side side) { return *sides_[side].reader; }
  const Pairing& pairing() const { return pairing_; }

  // Call it once, after that of every target that is not late.
  void Match(Workers& workers);
  // Once their targets are matched, takes in the late columns, which may tell equal records apart.
  void Refine(Workers& workers);

  // Of a pair. If its digests are the same, so is every column.
  bool MayDiffer(uint32_t older, uint32_t newer) const {
    return sides_[kOld].digests[older] != sides_[kNew].digests[newer];
  }
  uint64_t Cell(Side side, size_t column, uint32_t record) const;
  // The digests of a column in some records, no more than kBlock.
  void Cells(Side side, size_t column, std::span<const uint32_t> some,
             std::span<uint64_t> out) const;

  static constexpr size_t kBlock = 256;  // As many records as stay in the cache for all columns.

  // The sections that it leads into, by a column or by an id.
  struct Target {
    const SectionMatch* section;
    bool is_late;
  };
  std::vector<Target> Targets() const;

  // To be set before Match().
  std::vector<Column> columns;
  std::vector<const SectionMatch*> id_targets;  // Those in which its fields name records by id.
  bool has_ids = false;                         // It is among those of another section.

 private:
  struct Records {
    uint32_t size = 0;
    std::optional<RecordReader> reader;
    const uint8_t* first_row = nullptr;  // Of a table. Any other section has `cells`.
    size_t row_size = 0;
    LargeVector<uint64_t> cells;
    std::vector<LargeVector<uint64_t>> late_cells;  // By column, as Refine() found them.
    LargeVector<uint64_t> key_digests;
    LargeVector<uint64_t> digests;
    LargeVector<uint64_t> identities;  // Only of the new side.
    std::vector<RecordReader::Id> ids;
  };

  std::span<const uint64_t> identities(Side side) const {
    return side == kOld ? sides_[kOld].digests : sides_[kNew].identities;
  }
  void FollowIndexes(Side side, const Column& column, std::span<const uint32_t> some,
                     std::span<uint64_t> out) const;

  void ReadCells(Side side);
  void PairById();
  void AddTerms(Side side, std::span<const size_t> some_columns, std::span<uint64_t> digests) const;
  // Whether two records have the same key, and no more than `most` other columns differ.
  bool DiffersInAtMost(size_t most, uint32_t older, uint32_t newer);
  void PairChanged(Workers& workers);
  void PairAllButOne(Workers& workers);
  void RefineBy(size_t column, Workers& workers);
  void TakeIdentities();

  ListInfo info_;
  bool is_list_;
  bool has_same_bytes_ = false;
  mutable BothSides<Records> sides_;  // Its readers remember the names that they looked up.
  std::vector<uint64_t> salts_;
  // Each column is in one of these.
  std::vector<size_t> keys_;
  std::vector<size_t> values_;
  std::vector<size_t> late_;
  Pairing pairing_;
};

}  // namespace ftprove
