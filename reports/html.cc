// Fills in report.html. Every value goes through the template's escaping.
#include <kainjow/mustache.hpp>
#include <set>

#include "reports/report.html.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

namespace mustache = kainjow::mustache;

constexpr size_t kMostFilesOnPage = 2000;
constexpr size_t kLargestDrawn = 4;
constexpr size_t kMostDrawn = 24;

mustache::list Lines(const std::vector<std::string>& lines) { return {lines.begin(), lines.end()}; }

std::string Tone(Severity severity) {
  constexpr std::array kTones = {"fine", "look", "broken"};
  return kTones[static_cast<size_t>(severity)];
}

std::string Percent(uint64_t part, uint64_t whole) {
  return absl::StrFormat("%.3f",
                         std::min(100.0, 100.0 * static_cast<double>(part) /
                                             static_cast<double>(std::max<uint64_t>(whole, 1))));
}

mustache::list ClaimRows(const Report& report) {
  std::vector<const ClaimResult*> claims = NotableClaims(report);
  const std::set<const ClaimResult*> notable(claims.begin(), claims.end());
  for (const ClaimResult& claim : report.result.claims) {
    if (!notable.contains(&claim)) claims.push_back(&claim);
  }
  mustache::list rows;
  for (const ClaimResult* claim : claims) {
    const std::vector<std::string> lines = DetailLines(report, *claim, claim->findings.size());
    const bool muted =
        report.SeverityOf(*claim) == Severity::kFine && claim->status != Status::kHolds;
    rows.emplace_back(mustache::object{
        {"id", claim->id},
        {"label", Label(report, *claim)},
        {"tone", muted ? "muted" : Tone(report.SeverityOf(*claim))},
        {"filters", absl::StrFormat("all %s%s", StatusName(claim->status),
                                    notable.contains(claim) ? " notable" : "")},
        {"statement", claim->statement},
        {"about", absl::StrFormat("%s · %s in %s", ConfidenceName(claim->confidence),
                                  Counted(claim->records_examined, "record"),
                                  Counted(claim->files_examined, "file"))},
        {"source", claim->source},
        {"counts", FindingCounts(report, *claim)},
        {"has_lines", !lines.empty()},
        {"lines", Lines(lines)}});
  }
  return rows;
}

mustache::list Figures(const Report& report) {
  mustache::list rows;
  for (const ClaimResult* claim : NotableClaims(report)) {
    for (const Figure& figure : NotableFigures(report, *claim)) {
      rows.emplace_back(mustache::object{{"id", claim->id},
                                         {"scope", figure.scope},
                                         {"name", figure.name},
                                         {"old", ValueOrNone(figure.expected)},
                                         {"new", ValueOrNone(figure.found)},
                                         {"change", FigureChange(figure)}});
    }
  }
  return rows;
}

struct Marks {
  std::vector<const ListedFinding*> findings;
  std::set<std::string_view> changed_sections;
};

mustache::object Picture(const FileRecord& file, const Marks& marks) {
  mustache::list sections;
  mustache::list marked;
  for (const SectionRecord& section : file.sections) {
    const bool changed = marks.changed_sections.contains(section.name);
    const bool has_findings =
        std::ranges::any_of(marks.findings, [&](const ListedFinding* finding) {
          return finding->offset - section.offset < section.size;
        });
    const mustache::object entry{
        {"name", section.name},
        {"left", Percent(section.offset, file.size)},
        {"width", Percent(section.size, file.size)},
        {"about", absl::StrFormat("at 0x%X, %s, %s", section.offset, Counted(section.size, "byte"),
                                  Counted(section.records, "record"))},
        {"changed", changed},
        {"has_findings", has_findings}};
    sections.emplace_back(entry);
    if (changed || has_findings) marked.emplace_back(entry);
  }
  mustache::list pins;
  for (const ListedFinding* finding : marks.findings) {
    pins.emplace_back(mustache::object{{"left", Percent(finding->offset, file.size)},
                                       {"about", FindingLine(*finding)}});
  }
  return {{"path", file.path},
          {"size", Counted(file.size, "byte")},
          {"sections", sections},
          {"marked", marked},
          {"pins", pins}};
}

// The largest files, and those that have changes or findings.
mustache::list Pictures(const Report& report) {
  std::map<std::string_view, Marks> marks;
  for (const ClaimResult& claim : report.result.claims) {
    for (const ListedFinding& finding : claim.findings)
      marks[finding.file].findings.push_back(&finding);
  }
  for (const FileChange& file : report.file_changes) {
    for (const SizeChange& section : file.sections)
      marks[file.name].changed_sections.insert(section.name);
  }
  std::vector<const FileRecord*> files;
  for (const FileRecord& file : report.result.inventory.files) {
    if (!file.sections.empty()) files.push_back(&file);
  }
  std::ranges::stable_sort(files, std::greater(), &FileRecord::size);
  mustache::list pictures;
  for (size_t rank = 0; rank < files.size() && pictures.size() < kMostDrawn; ++rank) {
    if (rank < kLargestDrawn || marks.contains(files[rank]->path))
      pictures.emplace_back(Picture(*files[rank], marks[files[rank]->path]));
  }
  return pictures;
}

}  // namespace

std::string RenderHtml(const Report& report) {
  mustache::object page{{"word", std::string(VerdictWord(report))},
                        {"tone", Tone(report.severity())},
                        {"verdict", VerdictText(report)},
                        {"old_title", report.comparison ? "Old" : "Expected"},
                        {"new_title", report.comparison ? "New" : "Found"},
                        {"files_title", FileChangesTitle(report)},
                        {"claims", ClaimRows(report)},
                        {"layout", Lines(LayoutLines(report))},
                        {"notes", Lines(NoteLines(report))}};
  const auto add_part = [&](const std::string& name, const mustache::list& rows) {
    page.emplace("has_" + name, !rows.empty());
    page.emplace(name, rows);
  };
  add_part("figures", Figures(report));
  add_part("pictures", Pictures(report));
  add_part("files", Lines(FileChangeLines(report, kMostFilesOnPage)));
  return mustache::mustache(std::string(embedded::kReportHtml)).render(mustache::data(page));
}

}  // namespace ftprove
