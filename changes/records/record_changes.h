#pragma once

#include <array>

#include "corpus_manifest/corpus_manifest.h"

// What differs between the records of two builds. It owns its text, which is all SafeText().
namespace ftprove {

// One value or a short array of them. It is empty for a field that a record does not have.
using FieldValue = std::vector<Value>;

struct FieldChange {
  std::string field;  // "frame", "Sun.Lux.components[0].keys[1].value"
  FieldValue old_value;
  FieldValue new_value;
  // The field, inner list or named entry of the record that it is in: "Sun.Lux".
  std::string part = {};
  std::string leads_into = {};  // For an index: the section in which it now means another record.
};

struct CurveChange {
  using Line = std::vector<std::array<float, 2>>;  // Times and values, all finite.

  std::string field;
  std::string part;
  // One for each value of a key, such as red, green and blue.
  std::vector<Line> old_lines;
  std::vector<Line> new_lines;
};

struct RecordChange {
  enum class Kind : uint8_t { kAdded, kRemoved, kChanged };

  Kind kind;
  std::string name;
  std::optional<uint32_t> old_index;
  std::optional<uint32_t> new_index;
  std::vector<FieldChange> fields = {};
  uint64_t unlisted_fields = 0;
  std::vector<CurveChange> curves = {};
};

// A part that changed in many records of a section.
struct RepeatedChange {
  std::string part;
  uint64_t count = 0;
  bool same_old = false;    // Whether they all had one value,
  bool same_new = false;    // and whether they all have one now.
  RecordChange first = {};  // With the fields of this part alone.
};

struct SectionChanges {
  std::string section;
  std::array<uint64_t, 3> counts = {};  // By RecordChange::Kind. Exact, however few are listed.
  std::vector<RecordChange> listed = {};
  std::vector<RepeatedChange> repeated = {};  // The most frequent first.
  uint64_t unlisted_repeated = 0;
  uint64_t changed_otherwise = 0;  // Records with a change that is not among those.

  uint64_t count(RecordChange::Kind kind) const { return counts[static_cast<size_t>(kind)]; }
};

// Things in the world, seen from above. Each list is an even sample if there are many.
struct WorldMap {
  using Spot = std::array<float, 2>;  // Finite.

  struct Mark {
    RecordChange::Kind kind;  // kChanged is for one that moved.
    std::string name;
    Spot from;  // The same as `to`, unless it moved.
    Spot to;
  };

  std::array<uint64_t, 3> counts = {};  // By RecordChange::Kind.
  std::vector<Mark> marks;
  std::vector<Spot> others;  // What stayed, to show the lie of the land.
};

struct FileRecordChanges {
  std::string file;
  std::vector<SectionChanges> sections;  // Those with a change.
  WorldMap map = {};
};

struct NotCompared {
  std::string file;
  std::vector<std::string> sections;  // Or single fields. Empty if none can be named.
  std::string why;
};

struct EntryChanges {
  std::string archive;
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<std::string> changed = {};  // Of a zip, only the names are compared.
};

struct RecordChanges {
  std::vector<FileRecordChanges> files;
  std::vector<NotCompared> not_compared;
  std::vector<EntryChanges> entries;
  // Files that were added or removed, or that differ and have no records to compare.
  uint64_t other_files = 0;
  uint64_t entries_by_size_alone = 0;  // No selected claim read them. They are no change.

  bool empty() const {
    return files.empty() && not_compared.empty() && entries.empty() && other_files == 0;
  }
};

}  // namespace ftprove
