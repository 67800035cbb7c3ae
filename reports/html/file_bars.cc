#include "readers/core/sink.h"
#include "reports/html/parts.h"
#include "reports/wording.h"

namespace ftprove::html {
namespace {

constexpr size_t kMostOtherBars = 500;

std::string Percent(uint64_t part, uint64_t whole) {
  return absl::StrFormat("%.3f",
                         std::min(100.0, 100.0 * static_cast<double>(part) /
                                             static_cast<double>(std::max<uint64_t>(whole, 1))));
}

// What the report knows of one file.
struct FileFacts {
  const FileRecord* record = nullptr;
  std::vector<const ListedFinding*> findings;
  const FileChange* change = nullptr;
  bool is_same = false;

  bool has_findings() const {
    return !findings.empty() || (record != nullptr && record->findings > 0);
  }

  // A class of the style sheet, and its name in the legend.
  std::string StateOf(std::string_view section) const {
    if (section == kSurplusSection || section == kUndescribedSection) return "unread";
    if (change == nullptr) return is_same ? "same" : "uncompared";
    if (!change->old_size || section.empty() ||
        std::ranges::contains(change->sections, section, &SizeChange::name))
      return "changed";
    return change->sections.empty() || change->partly_compared ? "uncompared" : "same";
  }

  std::string Summary() const {
    std::string text = is_same ? "unchanged" : "not compared";
    if (change != nullptr) text = change->old_size ? "changed" : "added";
    if (record != nullptr && record->stopped) text += ", not read whole";
    const uint64_t count =
        std::max<uint64_t>(findings.size(), record != nullptr ? record->findings : 0);
    return count > 0 ? text + ", " + Counted(count, "finding") : text;
  }
};

mustache::object Bar(std::string_view path, const FileFacts& facts) {
  const FileRecord none{std::string(path)};
  const FileRecord& file = facts.record != nullptr ? *facts.record : none;
  mustache::list spans;
  mustache::list marked;
  const auto add = [&](const SectionRecord& section, const std::string& state) {
    const bool has_findings =
        std::ranges::any_of(facts.findings, [&](const ListedFinding* finding) {
          return finding->offset - section.offset < section.size;
        });
    spans.emplace_back(mustache::object{
        {"name", section.name},
        {"state", state},
        {"left", Percent(section.offset, file.size)},
        {"width", Percent(section.size, file.size)},
        {"about", absl::StrFormat("at 0x%X, %s", section.offset, Counted(section.size, "byte"))}});
    const bool changed = state == "changed" && facts.change->old_size;
    if (!section.name.empty() && state != "unread" && (changed || has_findings)) {
      marked.emplace_back(section.name + ": " + (changed ? "changed" : "") +
                          (changed && has_findings ? ", " : "") + (has_findings ? "findings" : ""));
    }
  };
  uint64_t end = 0;
  for (const SectionRecord& section : file.sections) {
    add(section, facts.StateOf(section.name));
    end = section.offset + section.size;
  }
  if (file.stopped || !file.digest) {
    // It shows also if the file was cut where a section ends.
    end = std::min(end, file.size - std::min(file.size, file.size / 50 + 1));
    add({"not read", end, file.size - end}, "unread");
  } else if (end < file.size) {
    add({"", end, file.size - end}, end > 0 ? "unread" : facts.StateOf(""));
  }
  mustache::list pins;
  for (const ListedFinding* finding : facts.findings) {
    if (!finding->entry.empty()) continue;
    pins.emplace_back(mustache::object{{"left", Percent(finding->offset, file.size)},
                                       {"about", FindingLine(*finding)}});
  }
  return {{"path", file.path},
          {"about",
           (facts.record != nullptr ? Counted(file.size, "byte") + ", " : "") + facts.Summary()},
          {"spans", spans},
          {"marked", marked},
          {"pins", pins}};
}

std::map<std::string_view, FileFacts> FactsByPath(const Report& report) {
  std::map<std::string_view, FileFacts> files;
  const Inventory& inventory = report.result.inventory;
  for (const ClaimResult& claim : report.result.claims) {
    for (const ListedFinding& finding : claim.findings)
      files[finding.file].findings.push_back(&finding);
  }
  for (const FileRecord& file : inventory.files) files[file.path].record = &file;
  for (const auto* archives : {&inventory.archives, &inventory.deep_archives}) {
    for (const FileRecord& archive :
         *archives ? std::span(**archives) : std::span<const FileRecord>()) {
      if (archive.findings > 0 || files.contains(archive.path))
        files[archive.path].record = &archive;
    }
  }
  for (const FileChange& change : report.file_changes) {
    if (const auto file = files.find(change.name); file != files.end() && change.new_size)
      file->second.change = &change;
  }
  for (auto& [path, facts] : files)
    facts.is_same = facts.change == nullptr && report.same_files.contains(path);
  return files;
}

}  // namespace

void AddFileBars(const Report& report, mustache::object& page) {
  const std::map<std::string_view, FileFacts> files = FactsByPath(report);
  std::vector<std::pair<std::string_view, const FileFacts*>> sorted;
  for (const auto& [path, facts] : files) sorted.emplace_back(path, &facts);
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& file) {
    const FileFacts& facts = *file.second;
    return std::tuple(facts.has_findings(), facts.change != nullptr && facts.change->old_size,
                      facts.record != nullptr ? facts.record->size : 0);
  });
  mustache::list notable;
  mustache::list others;
  size_t other_count = 0;
  bool all_same = true;
  for (const auto& [path, facts] : sorted) {
    if (facts->has_findings() || facts->change != nullptr || facts->record->stopped) {
      notable.emplace_back(Bar(path, *facts));
      continue;
    }
    all_same &= facts->is_same;
    if (other_count++ < kMostOtherBars) others.emplace_back(Bar(path, *facts));
  }
  AddList(page, "bars", notable);
  AddList(page, "other_bars", others);
  page.emplace("other_bars_title",
               Counted(other_count, all_same ? "unchanged file" : "other file") +
                   (other_count > others.size()
                        ? absl::StrFormat(", of which the largest %d are drawn", others.size())
                        : ""));
}

}  // namespace ftprove::html
