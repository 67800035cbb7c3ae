// Fills in report.html.
#include <set>

#include "base/shell.h"
#include "invariants/claims/built_in.h"
#include "reports/causes.h"
#include "reports/file_wording.h"
#include "reports/html/bar.html.h"
#include "reports/html/claim.html.h"
#include "reports/html/parts.h"
#include "reports/html/report.html.h"
#include "reports/wording.h"

namespace ftprove {
namespace html {
namespace {

std::string Tone(Severity severity) {
  constexpr std::array kTones = {"fine", "look", "broken"};
  return kTones[static_cast<size_t>(severity)];
}

// Empty if `inspect` cannot show the finding, or its file has no name that is safe to paste.
std::string InspectCommand(const Result& result, const ListedFinding& finding) {
  const FileType* type = BuiltIn().TypeOfFile(finding.entry.empty() ? finding.file : finding.entry);
  const std::optional<std::string> path = PathForShell(NameWithEntry(finding.file, finding.entry));
  if (type == nullptr || type->format == nullptr || !path) return {};
  return absl::StrFormat("ftprove inspect %s --at 0x%X%s", *path, finding.offset,
                         ReadingOptions(result));
}

// The choices of the filter that show the claim.
std::string FiltersOf(const Report& report, const ClaimResult& claim, bool is_notable) {
  std::string filters =
      absl::StrFormat("all %s%s", StatusName(claim.status), is_notable ? " notable" : "");
  if (!claim.unchecked_reasons.empty()) filters += " unchecked";
  const ClaimChange* compared = report.ChangeOf(claim);
  const Change change = compared != nullptr ? compared->change : Change::kNone;
  if (change == Change::kFiguresMoved) filters += " drifted";
  if (change == Change::kRepaired) filters += " repaired";
  if (change == Change::kNewlyBroken || change == Change::kMoreFindings ||
      change == Change::kOtherFindings || (compared != nullptr && !compared->before))
    filters += " new";
  return filters;
}

mustache::object ClaimRow(const Report& report, const ClaimResult& claim, bool is_notable) {
  mustache::list findings;
  for (const ListedFinding& finding : claim.findings) {
    const std::string command = InspectCommand(report.result, finding);
    findings.emplace_back(mustache::object{
        {"line", FindingLine(finding)}, {"has_command", !command.empty()}, {"command", command}});
  }
  std::vector<std::string> lines;
  if (claim.known_broken) lines.push_back(KnownBrokenLine(claim));
  if (claim.findings.size() < claim.finding_count)
    lines.push_back(
        absl::StrFormat("and %s more", Grouped(claim.finding_count - claim.findings.size())));
  const size_t figures = NotableFigures(report, claim).size();
  const bool muted = report.SeverityOf(claim) == Severity::kFine && claim.status != Status::kHolds;
  mustache::object row{{"id", claim.id},
                       {"link", PercentEncoded(claim.id)},
                       {"label", Label(report, claim)},
                       {"tone", muted ? "muted" : Tone(report.SeverityOf(claim))},
                       {"filters", FiltersOf(report, claim, is_notable)},
                       {"statement", claim.statement},
                       {"about", absl::StrFormat("%s · %s in %s", ConfidenceName(claim.confidence),
                                                 Counted(claim.records_examined, "record"),
                                                 Counted(claim.files_examined, "file"))},
                       {"source", claim.source},
                       {"counts", FindingCounts(report, claim)},
                       {"has_cause", !claim.unchecked_reasons.empty()},
                       {"has_own_figures", figures > 0},
                       {"figure_count", Counted(figures, "figure")},
                       {"lines", Lines(lines)}};
  AddList(row, "findings", findings);
  return row;
}

mustache::object CauseRow(const SharedCause& cause) {
  mustache::list claims;
  for (const ClaimResult* claim : cause.claims)
    claims.emplace_back(mustache::object{{"id", claim->id}, {"link", PercentEncoded(claim->id)}});
  return {{"title", cause.Title()}, {"lines", Lines(cause.lines)}, {"ids", claims}};
}

// A claim that is only unchecked is told by its cause, which follows the broken claims.
void AddClaims(const Report& report, mustache::object& page) {
  std::vector<const ClaimResult*> claims = NotableClaims(report);
  const std::set<const ClaimResult*> notable(claims.begin(), claims.end());
  for (const ClaimResult& claim : report.result.claims) {
    if (!notable.contains(&claim)) claims.push_back(&claim);
  }
  std::array<mustache::list, 2> rows;
  for (const ClaimResult* claim : claims) {
    const bool is_notable =
        notable.contains(claim) && (claim->status != Status::kUnchecked || claim->known_broken);
    const bool leads = is_notable && claim->status == Status::kBroken && !report.IsExcused(*claim);
    rows[leads ? 0 : 1].emplace_back(ClaimRow(report, *claim, is_notable));
  }
  mustache::list causes;
  for (const SharedCause& cause : SharedCauses(report)) causes.emplace_back(CauseRow(cause));
  page.emplace("leading_claims", rows[0]);
  page.emplace("causes", causes);
  page.emplace("other_claims", rows[1]);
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

mustache::object Page(const Report& report) {
  mustache::object page{{"word", std::string(VerdictWord(report))},
                        {"tone", Tone(report.severity())},
                        {"verdict", VerdictText(report)},
                        {"is_comparison", report.comparison.has_value()},
                        {"old_title", report.comparison ? "Old" : "Expected"},
                        {"new_title", report.comparison ? "New" : "Found"},
                        {"inspect_where", report.result.is_install ? "the game's folder"
                                                                   : "the folder that was checked"},
                        {"files_title", FileChangesTitle(report)},
                        {"layout", Lines(LayoutLines(report))}};
  page.emplace("bar", mustache::partial([] { return std::string(embedded::kBarHtml); }));
  page.emplace("claim", mustache::partial([] { return std::string(embedded::kClaimHtml); }));
  AddClaims(report, page);
  if (report.record_changes) AddRecords(*report.record_changes, page);
  AddList(page, "figures", Figures(report));
  AddList(page, "file_lines", Lines(FileChangeLines(report, Length::kFull)));
  AddFileBars(report, page);
  AddList(page, "notes", Lines(NoteLines(report)));
  return page;
}

}  // namespace
}  // namespace html

std::string RenderHtml(const Report& report) {
  return html::mustache::mustache(std::string(embedded::kReportHtml))
      .render(html::mustache::data(html::Page(report)));
}

}  // namespace ftprove
