#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include "readers/core/format.h"
#include "readers/core/path.h"
#include "tables/walked_file.h"

// A record of any format as a tree, without what only serves the encoding.
namespace ftprove {

// A node is followed in memory by those below it. It points into the file.
struct Node {
  enum class Kind : uint8_t { kRecord, kList, kTable, kNumbers, kText, kPayload };

  Kind kind = Kind::kRecord;
  Type type = Type::kU8;  // Of numbers, as is `step`.
  uint16_t step = 0;
  uint32_t count = 0;  // Of a list's records, a table's rows, numbers, or a payload's bytes.
  uint32_t size = 1;   // How many nodes it is, with those below it.
  // The same for two nodes that mean the same, whatever the order of their named entries.
  uint64_t digest = 0;
  std::string_view name = {};
  // Of a name that was looked up, no more than kLongestName. For an id, the section that has it.
  std::string_view text = {};
  const uint8_t* at = nullptr;
  const uint16_t* distances = nullptr;  // Of numbers, as in FieldInfo.
  const uint8_t* end = nullptr;         // Of a record.
  const Layout* layout = nullptr;       // Of a table.
  const ListInfo* info = nullptr;  // Of a list or table and its records, if the format declares it.

  struct Iterator {
    const Node* node;

    const Node& operator*() const { return *node; }
    void operator++() { node += node->size; }
    bool operator==(const Iterator&) const = default;
  };

  struct Children {
    Iterator first;
    Iterator last;

    Iterator begin() const { return first; }
    Iterator end() const { return last; }
  };

  const uint8_t* NumberAt(size_t element) const {
    return at + (distances != nullptr ? distances[element] : element * step);
  }

  // A record's fields, or a list's records.
  Children children() const { return {{this + 1}, {this + size}}; }
  // Null if the record has no such field.
  const Node* Find(std::string_view field) const;

  bool is_keyed() const { return info != nullptr && !info->key.empty(); }
  // The texts of a record's key, with spaces between them.
  std::string KeyText() const;
  uint64_t KeyDigest() const;  // Of a record that is_keyed().
};

inline constexpr size_t kLongestName = 1024;

// The digest of the numbers of a field, the first of which is at `at`.
uint64_t DigestOfNumbers(const FieldInfo& field, const uint8_t* at);
// The same for some rows of a table, one for each of `out`.
void DigestColumn(const FieldInfo& field, const uint8_t* first_row, size_t row_size,
                  const uint32_t* rows, std::span<uint64_t> out);

Node NumbersNode(const FieldInfo& field, const uint8_t* record);

// Gives the records of one file, which must outlive it. Only one thread may use it at a time.
class RecordReader {
 public:
  explicit RecordReader(const WalkedFile& file) : file_(file) {}

  // Visits the records of a section in order, also one that reading stops in. The tree lasts only
  // for the call.
  using Visit = absl::FunctionRef<void(uint32_t index, const Node& record)>;
  void ReadAll(std::string_view section, Visit visit);

  // Copies of the trees of these records. Each starts with its record's node. One that has
  // `most_nodes` gets no more entries, and its digests then mean nothing.
  absl::flat_hash_map<uint32_t, std::vector<Node>> Keep(std::string_view section,
                                                        std::span<const uint32_t> indexes,
                                                        size_t most_nodes = SIZE_MAX);

  // What a field with `resolves_as` stands for. One that stands for no text gives its number.
  Node Resolve(const FieldInfo& field, const uint8_t* record);

  // The same for one with `id_in`. Its digest is that of what it leads to, if SetTargets() says.
  Node FollowId(const FieldInfo& field, const uint8_t* record) const;
  using DigestsById = absl::flat_hash_map<uint32_t, uint64_t>;
  void SetTargets(std::string_view section, DigestsById digests) {
    targets_[section] = std::move(digests);
  }

  // Of each record of a section that has one.
  struct Id {
    uint32_t index;
    uint32_t id;
  };
  std::vector<Id> IdsIn(std::string_view section) const;

 private:
  struct Name {
    std::optional<std::string_view> text;
    uint64_t digest = 0;
  };

  WalkedFile file_;
  NameLookup lookup_;
  absl::flat_hash_map<uint32_t, Name> names_;  // So that a long one is gone through once.
  absl::flat_hash_map<std::string_view, DigestsById> targets_;
};

}  // namespace ftprove
