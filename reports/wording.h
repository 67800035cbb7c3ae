#pragma once

#include "base/phrases.h"
#include "reports/report.h"

// What the renderings say, as plain lines. Each rendering only lays them out and escapes them.
namespace ftprove {

inline constexpr std::array<std::string_view, 4> kStatusNames = {"holds", "drifted", "unchecked",
                                                                 "broken"};

inline std::string_view StatusName(Status status) {
  return kStatusNames[static_cast<size_t>(status)];
}
inline std::string_view ConfidenceName(Confidence confidence) {
  return confidence == Confidence::kObserved ? "observed" : "proven";
}

// What to add to "proven" for Confidence::kEnforced.
inline constexpr std::string_view kEnforcedNote =
    "The notes do not mark it Proven, but another reader enforced it on every file of the "
    "reference build.";

// "FAIL", "LOOK" or "PASS", and the rest of the verdict line.
std::string_view VerdictWord(const Report& report);
std::string VerdictText(const Report& report);

// "broken", "known-broken", or with a baseline "newly broken" and the like.
std::string Label(const Report& report, const ClaimResult& claim);

// "2 findings, 1 before", or nothing.
std::string FindingCounts(const Report& report, const ClaimResult& claim);

std::string FindingLine(const ListedFinding& finding);
// "scope: name: 10 → 12 (+2)"
std::string FigureLine(const Figure& figure);
// "+2", or nothing if the values are not both numbers.
std::string FigureChange(const Figure& figure);
std::string ValueOrNone(const std::optional<Value>& value);

// The figures to draw attention to: those that moved since the baseline, or else that drifted.
std::vector<Figure> NotableFigures(const Report& report, const ClaimResult& claim);

// Why the claim has its label: the user's excuse, findings, figures and what could not be read.
std::vector<std::string> DetailLines(const Report& report, const ClaimResult& claim,
                                     size_t max_findings);

// The claims to show, worst first. Broken ones are in the order of their first findings.
std::vector<const ClaimResult*> NotableClaims(const Report& report);

// Signs of a changed layout, which explain the findings and so come before them.
std::vector<std::string> LayoutLines(const Report& report);
// Everything else that is about the run as a whole.
std::vector<std::string> NoteLines(const Report& report, const CommandPaths& paths = {});

std::string FileChangesTitle(const Report& report);
// A line for each file and, indented, for each of its sections.
std::vector<std::string> FileChangeLines(const Report& report, size_t max_files);

}  // namespace ftprove
