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
  if (confidence == Confidence::kInferred) return "inferred";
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

// The figures to draw attention to: those that differ from the baseline's, or else from the
// expected ones. Their scopes are spelled as the files are.
std::vector<Figure> NotableFigures(const Report& report, const ClaimResult& claim);

// For a claim that the user has declared to be known.
std::string KnownBrokenLine(const ClaimResult& claim);

struct DetailStyle {
  bool with_reasons = false;  // What could not be read. Without it, SharedCauses() has to say that.
  bool folded = false;        // A finding that is the same in several files is told once.
};

// Why the claim has its label: the user's excuse, findings and figures.
std::vector<std::string> DetailLines(const Report& report, const ClaimResult& claim,
                                     size_t max_findings, DetailStyle style);

// Whether all its listed findings probably only follow from a changed layout.
bool IsConsequence(const ClaimResult& claim);

bool IsNotable(const Report& report, const ClaimResult& claim);
// The claims to show, worst first. Broken ones are in the order of their first findings.
std::vector<const ClaimResult*> NotableClaims(const Report& report);

// Signs of a changed layout, which explain the findings and so come before them.
std::vector<std::string> LayoutLines(const Report& report);
// Everything else that is about the run as a whole.
std::vector<std::string> NoteLines(const Report& report, const CommandPaths& paths = {});

// "build 25588841", and for a file's name "build-25588841". `build` may be empty.
std::string BuildName(const std::string& build);
std::string BuildFileStem(const std::string& build);

// " --assume-version pvs:0xA5=0xA4 --layout a.toml", for a command that reads the files as this
// run did.
std::string ReadingOptions(const Result& result, const CommandPaths& paths = {});

// For a path or a part of an address.
std::string PercentEncoded(std::string_view text);

}  // namespace ftprove
