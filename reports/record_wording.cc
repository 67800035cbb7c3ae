#include "reports/record_wording.h"

#include <absl/strings/str_join.h>

#include "base/phrases.h"

namespace ftprove {
namespace {

using Kind = RecordChange::Kind;

// The subject of a repeated change has already named its part.
std::string FieldText(const FieldChange& field, bool is_repeated) {
  std::string_view name = field.field;
  if (is_repeated) name.remove_prefix(field.part.size());
  if (is_repeated && name.starts_with('.')) name.remove_prefix(1);
  const std::string note = FieldNote(field);
  return absl::StrFormat("%s%s%s → %s%s", name, name.empty() ? "" : " ",
                         FieldValueText(field.old_value), FieldValueText(field.new_value),
                         note.empty() ? "" : " (" + note + ")");
}

std::string SubjectOf(const RepeatedChange& repeated) {
  const char* how = "";
  if (repeated.same_new) how = repeated.same_old ? " in the same way" : " to the same value";
  return absl::StrFormat("%s of %s%s, such as %s", repeated.part, Counted(repeated.count, "record"),
                         how, repeated.first.name);
}

void AddChangeLines(const ToldChange& told, size_t most_fields, std::vector<std::string>& lines) {
  const std::vector<FieldChange>& fields = told.change.fields;
  lines.push_back(absl::StrFormat("    %-7s  %s", VerbOf(told.change.kind), told.subject));
  const size_t shown = std::min(fields.size(), most_fields);
  const uint64_t more = fields.size() - shown + told.change.unlisted_fields;
  if (shown == 1) {
    lines.back() += ": " + FieldText(fields.front(), told.is_repeated);
  } else {
    for (const FieldChange& field : std::span(fields).first(shown))
      lines.push_back("               " + FieldText(field, told.is_repeated));
  }
  if (more > 0) lines.back() += ", and " + Counted(more, "more field");
}

std::string SectionLine(const SectionChanges& section) {
  return absl::StrFormat("  %s: %s", section.section, CountsText(section.counts));
}

std::vector<std::string> FileLines(const FileRecordChanges& file, Length length, size_t most) {
  constexpr size_t kBriefFields = 4;
  const size_t most_fields = length == Length::kBrief ? kBriefFields : SIZE_MAX;
  std::vector<std::string> lines;
  for (const SectionChanges& section : file.sections) {
    lines.push_back(SectionLine(section));
    const ToldSection told = Tell(section, length, most);
    for (const ToldChange& change : told.changes) AddChangeLines(change, most_fields, lines);
    if (!told.rest.empty()) lines.push_back("    " + told.rest);
  }
  return lines;
}

}  // namespace

std::string CountsText(const std::array<uint64_t, 3>& counts,
                       std::span<const std::string_view, 3> verbs) {
  std::vector<std::string> parts;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts[kind] > 0)
      parts.push_back(absl::StrFormat("%s %s", Grouped(counts[kind]), verbs[kind]));
  }
  return absl::StrJoin(parts, ", ");
}

std::string RecordsVerdict(const RecordChanges& changes) {
  std::array<uint64_t, 3> counts{};
  for (const FileRecordChanges& file : changes.files) {
    for (const SectionChanges& section : file.sections)
      std::ranges::transform(counts, section.counts, counts.begin(), std::plus());
  }
  std::string text = CountsText(counts);
  if (text.empty()) {
    text = changes.not_compared.empty() ? "no record differs" : "no record that was read differs";
  } else {
    text.insert(text.find(' '), text.starts_with("1 ") ? " record" : " records");
  }
  if (changes.other_files > 0)
    text += "; " + Counted(changes.other_files, "file") + " added, removed or otherwise changed";
  if (!changes.not_compared.empty()) text += "; not all could be compared";
  return text;
}

std::string FieldValueText(const FieldValue& value) {
  const std::string text = absl::StrJoin(value, ", ", [](std::string* out, const Value& each) {
    *out += std::holds_alternative<double>(each) ? ValueText(each) : '"' + ValueText(each) + '"';
  });
  if (value.empty()) return "none";
  return value.size() == 1 ? text : "(" + text + ")";
}

std::string FieldNote(const FieldChange& field) {
  return field.leads_into.empty() || field.old_value != field.new_value
             ? ""
             : "now another record of " + field.leads_into;
}

ToldSection Tell(const SectionChanges& section, Length length, size_t most) {
  ToldSection told;
  std::map<std::string_view, bool> is_told_once;  // Of the repeated parts.
  for (const RepeatedChange& each : section.repeated)
    is_told_once[each.part] = length == Length::kBrief || each.same_new;
  const auto is_repeated = [&](const FieldChange& field) {
    return is_told_once.contains(field.part);
  };
  const auto is_left_out = [&](const auto& field) {
    const auto part = is_told_once.find(field.part);
    return part != is_told_once.end() && part->second;
  };
  std::array<uint64_t, 3> rest = section.counts;
  rest[static_cast<size_t>(Kind::kChanged)] = section.changed_otherwise;
  std::array<size_t, 3> shown{};
  for (RecordChange change : section.listed) {
    const auto kind = static_cast<size_t>(change.kind);
    if (std::erase_if(change.fields, is_left_out) > 0) change.unlisted_fields = 0;
    std::erase_if(change.curves, is_left_out);
    const bool is_changed = change.kind == Kind::kChanged;
    if ((is_changed && change.fields.empty()) || shown[kind] == most) continue;
    ++shown[kind];
    if (rest[kind] > 0 && !(is_changed && std::ranges::all_of(change.fields, is_repeated)))
      --rest[kind];
    told.changes.push_back({change.name, std::move(change)});
  }
  const size_t repeated = std::min(most, section.repeated.size());
  for (const RepeatedChange& each : std::span(section.repeated).first(repeated))
    told.changes.push_back({SubjectOf(each), each.first, true});

  constexpr std::array<std::string_view, 3> kMore = {"more added", "more removed", "more changed"};
  told.rest = CountsText(rest, kMore);
  if (const uint64_t more = section.repeated.size() - repeated + section.unlisted_repeated;
      more > 0)
    told.rest +=
        (told.rest.empty() ? "" : ", ") + Counted(more, "more change") + " to many records";
  if (!told.rest.empty()) told.rest.insert(0, "and ");
  return told;
}

std::vector<FilesAlike> GroupFilesAlike(const RecordChanges& changes) {
  std::vector<FilesAlike> groups;
  std::map<std::vector<std::string>, size_t> indexes;
  for (const FileRecordChanges& file : changes.files) {
    const auto [known, is_new] =
        indexes.try_emplace(FileLines(file, Length::kFull, SIZE_MAX), groups.size());
    if (is_new) groups.push_back({{}, &file});
    groups[known->second].paths.emplace_back(file.file);
  }
  return groups;
}

std::vector<std::string> RecordLines(const RecordChanges& changes, Length length, size_t most) {
  constexpr size_t kBriefLines = 100;
  const bool is_brief = length == Length::kBrief;
  const std::vector<FilesAlike> groups = GroupFilesAlike(changes);
  // Each section gets fewer changes before any file is left out.
  for (size_t each = most;; each /= 2) {
    std::vector<std::string> lines;
    size_t files_left = changes.files.size();
    for (const FilesAlike& group : groups) {
      if (is_brief && lines.size() >= kBriefLines) break;
      files_left -= group.paths.size();
      lines.push_back(SomeFiles(group.paths));
      std::ranges::move(FileLines(*group.first, length, each), std::back_inserter(lines));
    }
    if (is_brief && lines.size() >= kBriefLines && each > 1) continue;
    if (files_left > 0)
      lines.push_back("and the records of " + Counted(files_left, "more file") +
                      ", which --all lists");
    return lines;
  }
}

std::vector<std::string> NotComparedLines(const RecordChanges& changes, Length length) {
  constexpr size_t kBriefCauses = 10;
  std::map<std::pair<std::string_view, std::string>, std::vector<std::string_view>> by_cause;
  for (const NotCompared& each : changes.not_compared)
    by_cause[{each.why, absl::StrJoin(each.sections, ", ")}].emplace_back(each.file);
  std::vector<std::string> lines;
  for (size_t told = 0; const auto& [cause, files] : by_cause) {
    if (length == Length::kBrief && told++ == kBriefCauses) {
      lines.push_back("and others, for " + Counted(by_cause.size() - kBriefCauses, "more cause"));
      break;
    }
    lines.push_back(absl::StrFormat("%s: %s", SomeFiles(files), cause.first));
    if (!cause.second.empty()) lines.push_back("  sections: " + cause.second);
  }
  return lines;
}

}  // namespace ftprove
