#pragma once

#include "reports/file_wording.h"

// What the renderings say of the records that differ.
namespace ftprove {

inline constexpr std::array<std::string_view, 3> kRecordVerbs = {"added", "removed", "changed"};

inline std::string_view VerbOf(RecordChange::Kind kind) {
  return kRecordVerbs[static_cast<size_t>(kind)];
}

// "2 records added, 1 changed", or "no record differs".
std::string RecordsVerdict(const RecordChanges& changes);

// "1 added, 204 changed"
std::string CountsText(const std::array<uint64_t, 3>& counts,
                       std::span<const std::string_view, 3> verbs = kRecordVerbs);

// "7000", "(1, 2, 3)", "\"text\"" or "none".
std::string FieldValueText(const FieldValue& value);
// What to add after the values of an index, or nothing.
std::string FieldNote(const FieldChange& field);

// One thing to say of a section: a record, or a change that was made to many.
struct ToldChange {
  std::string subject;  // "Sky Forte_Summer_01", or "Sun.Lux of 203 records, such as" that.
  RecordChange change;  // Without the fields that another one tells.
  bool is_repeated = false;
};

struct ToldSection {
  std::vector<ToldChange> changes;
  std::string rest;  // "and 5 more added", or nothing.
};

// With up to `most` changes of each kind. At full length, a part that got different values in many
// records is also told for each of them that is listed.
ToldSection Tell(const SectionChanges& section, Length length, size_t most = SIZE_MAX);

// Files with the same changes, as the copies of a library for the seasons have.
struct FilesAlike {
  std::vector<std::string_view> paths;
  const FileRecordChanges* first;
};

std::vector<FilesAlike> GroupFilesAlike(const RecordChanges& changes);

// A line for each file, section and change, indented by their depth.
std::vector<std::string> RecordLines(const RecordChanges& changes, Length length, size_t most);
std::vector<std::string> NotComparedLines(const RecordChanges& changes, Length length);

}  // namespace ftprove
