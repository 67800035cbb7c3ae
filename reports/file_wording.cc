#include "reports/file_wording.h"

#include <absl/strings/str_join.h>

#include <set>

#include "base/phrases.h"

namespace ftprove {
namespace {

// The colon parts an archive from its entry.
constexpr std::string_view kSeparators = "/\\:";

struct Limits {
  size_t changed_files;
  size_t folders;  // For each of added, removed and so on.
  size_t names;    // In a folder.
};

Limits LimitsOf(Length length) {
  return length == Length::kBrief ? Limits{10, 6, 4} : Limits{2000, 2000, 200};
}

std::string SizeText(const SizeChange& change) {
  if (!change.old_size || !change.new_size)
    return Counted(change.old_size.value_or(change.new_size.value_or(0)), "byte");
  if (change.old_size == change.new_size) return "same size, other digest";
  return absl::StrFormat("%s → %s", Grouped(*change.old_size), Counted(*change.new_size, "byte"));
}

std::string_view VerbOf(const SizeChange& change) {
  if (!change.old_size) return "added";
  return change.new_size ? "changed" : "removed";
}

std::string VerbLine(std::string_view verb, std::string_view what, std::string_view note) {
  return absl::StrFormat("%-7s  %s%s", verb, what,
                         note.empty() ? "" : absl::StrFormat(" (%s)", note));
}

// With its separator, and no more than `depth` deep.
std::string_view FolderOf(std::string_view path, size_t depth) {
  size_t end = 0;
  for (size_t next = 0;
       depth > 0 && (next = path.find_first_of(kSeparators, end)) != std::string_view::npos;
       --depth)
    end = next + 1;
  return path.substr(0, end);
}

struct NotedPath {
  std::string path;
  std::string note = {};  // For when it has a line to itself.
};

using ByFolder = std::map<std::string_view, std::vector<const NotedPath*>>;

// As deep as gives no more than `most` folders.
ByFolder GroupByFolder(std::span<const NotedPath> paths, size_t most) {
  constexpr size_t kDeepest = 16;
  ByFolder best;
  for (size_t depth = 0; depth <= kDeepest; ++depth) {
    ByFolder folders;
    bool goes_deeper = false;
    for (const NotedPath& each : paths) {
      const std::string_view folder = FolderOf(each.path, depth);
      goes_deeper |= each.path.find_first_of(kSeparators, folder.size()) != std::string::npos;
      folders[folder].push_back(&each);
      if (folders.size() > most) return best;
    }
    best = std::move(folders);
    if (!goes_deeper) break;
  }
  return best;
}

void AddFolded(std::string_view verb, std::string_view plural, std::span<const NotedPath> paths,
               const Limits& limits, std::vector<std::string>& lines) {
  for (const auto& [folder, inside] : GroupByFolder(paths, limits.folders)) {
    if (inside.size() == 1) {
      lines.push_back(VerbLine(verb, inside.front()->path, inside.front()->note));
      continue;
    }
    std::set<std::string> all_names;
    for (const NotedPath* each : inside) {
      const std::string_view rest = std::string_view(each->path).substr(folder.size());
      const std::string_view inner = FolderOf(rest, 1);
      all_names.emplace(inner.empty() ? rest : inner.substr(0, inner.rfind(':')));
    }
    std::vector<std::string> names(all_names.begin(), all_names.end());
    if (names.size() > limits.names) {
      names.resize(limits.names);
      names.push_back("and " + Grouped(all_names.size() - limits.names) + " more");
    }
    lines.push_back(VerbLine(verb, folder.empty() ? "./" : folder,
                             Grouped(inside.size()) + " " + std::string(plural)) +
                    ": " + absl::StrJoin(names, ", "));
  }
}

void AddEntries(const Report& report, std::string_view verb,
                std::vector<std::string> EntryChanges::* names,
                absl::FunctionRef<bool(const EntryChanges&)> is_wanted, const Limits& limits,
                std::vector<std::string>& lines) {
  if (!report.record_changes) return;
  std::vector<NotedPath> entries;
  for (const EntryChanges& archive : report.record_changes->entries) {
    if (!is_wanted(archive)) continue;
    for (const std::string& entry : archive.*names)
      entries.push_back({NameWithEntry(archive.archive, entry)});
  }
  AddFolded(verb, "entries", entries, limits, lines);
}

// The note after a changed file's name, and then the lines below it.
std::vector<std::string> DetailsOf(const FileChange& file, bool with_sections) {
  std::vector<std::string> details = {
      file.same_records ? "the same records, in another order or encoding" : SizeText(file)};
  if (!with_sections) return details;
  for (const SizeChange& section : file.sections)
    details.push_back("  " + VerbLine(VerbOf(section), section.name, SizeText(section)));
  if (file.partly_compared) details.emplace_back("  sections that were not read are not compared");
  return details;
}

// Files that changed in the same way share their lines. Those with records come first.
void AddChanged(const Report& report, const Limits& limits, std::vector<std::string>& lines) {
  std::set<std::string_view> with_records;
  for (const FileRecord& file : report.result.inventory.files) with_records.insert(file.path);
  std::vector<const FileChange*> changed;
  for (const FileChange& file : report.file_changes) {
    if (file.old_size && file.new_size) changed.push_back(&file);
  }
  std::ranges::stable_partition(
      changed, [&](const FileChange* file) { return with_records.contains(file->name); });
  std::map<std::vector<std::string>, size_t> indexes;
  std::vector<std::pair<const std::vector<std::string>*, std::vector<std::string_view>>> alike;
  for (const FileChange* file : changed) {
    const auto [known, is_new] =
        indexes.try_emplace(DetailsOf(*file, !report.record_changes), alike.size());
    if (is_new) alike.push_back({&known->first, {}});
    alike[known->second].second.emplace_back(file->name);
  }
  constexpr size_t kLeastAlike = 4;
  std::vector<NotedPath> rest;
  for (size_t told = 0; const auto& [details, paths] : alike) {
    const bool together = paths.size() >= kLeastAlike && paths.size() > limits.names;
    for (size_t at = 0; at < paths.size(); at += together ? paths.size() : 1) {
      const std::span some = std::span(paths).subspan(at, together ? paths.size() : 1);
      if (told++ >= limits.changed_files) {
        for (const std::string_view path : some)
          rest.push_back({std::string(path), details->front()});
        continue;
      }
      lines.push_back(VerbLine("changed", SomeFiles(some), details->front()));
      lines.insert(lines.end(), details->begin() + 1, details->end());
    }
  }
  AddFolded("changed", "files", rest, limits, lines);
  AddEntries(
      report, "changed", &EntryChanges::changed,
      [](const EntryChanges& /*archive*/) { return true; }, limits, lines);
}

void AddAddedOrRemoved(const Report& report, bool added, const Limits& limits,
                       std::vector<std::string>& lines) {
  const std::string_view verb = added ? "added" : "removed";
  std::vector<NotedPath> files;
  std::set<std::string_view> whole;
  for (const FileChange& file : report.file_changes) {
    if (VerbOf(file) != verb) continue;
    files.push_back({file.name, SizeText(file)});
    whole.insert(file.name);
  }
  AddFolded(verb, "files", files, limits, lines);
  // Apart, so that the many entries of a new zip do not bury those added to an old one.
  for (const bool of_whole_zips : {false, true}) {
    AddEntries(
        report, verb, added ? &EntryChanges::added : &EntryChanges::removed,
        [&](const EntryChanges& zip) { return whole.contains(zip.archive) == of_whole_zips; },
        limits, lines);
  }
}

}  // namespace

std::string FileChangesTitle(const Report& report) {
  return absl::StrFormat("Files that differ%s: %s",
                         report.records_decide ? ""
                         : report.comparison   ? " from the baseline"
                                               : " from the manifest",
                         Grouped(report.file_changes.size()));
}

std::vector<std::string> FileChangeLines(const Report& report, Length length) {
  std::vector<std::string> lines;
  AddChanged(report, LimitsOf(length), lines);
  for (const bool added : {true, false}) AddAddedOrRemoved(report, added, LimitsOf(length), lines);
  return lines;
}

std::string SomeFiles(std::span<const std::string_view> paths) {
  std::string_view folder = FolderOf(paths.front(), SIZE_MAX);
  for (const std::string_view path : paths) {
    const auto same = std::ranges::mismatch(folder, path).in1 - folder.begin();
    folder = FolderOf(folder.substr(0, static_cast<size_t>(same)), SIZE_MAX);
  }
  if (paths.size() == 1) return std::string(paths.front());
  return absl::StrFormat("%s%s%s, such as %s", Counted(paths.size(), "file"),
                         folder.empty() ? "" : " in ", folder, paths.front().substr(folder.size()));
}

}  // namespace ftprove
