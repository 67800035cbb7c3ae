#include "reports/wording.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include <cmath>

#include "readers/core/text.h"
#include "reports/record_wording.h"

namespace ftprove {
namespace {

std::string NumberText(double number) {
  if (number != std::trunc(number) || std::abs(number) >= 0x1p53)
    return absl::StrFormat("%.9g", number);
  return (number < 0 ? "-" : "") + Grouped(static_cast<uint64_t>(std::abs(number)));
}

// A scope is a path in lower case. One that is no longer there stays so.
std::string SpelledAsFiles(const Inventory& inventory, const std::string& scope) {
  const auto key = [](const FileRecord& file) { return Lower(file.path); };
  for (const std::string& start : {scope, scope + "/"}) {
    const auto file = std::ranges::lower_bound(inventory.files, start, {}, key);
    if (file != inventory.files.end() &&
        (start == scope ? key(*file) == scope : key(*file).starts_with(start)))
      return file->path.substr(0, scope.size());
  }
  return scope;
}

// As a new version of a format gives them.
bool AreOneFindingInManyFiles(std::span<const ListedFinding> findings) {
  constexpr size_t kLeast = 3;
  const auto differ = [](const ListedFinding& a, const ListedFinding& b) {
    return a.file == b.file || a.offset != b.offset || a.message != b.message;
  };
  return findings.size() >= kLeast &&
         std::ranges::adjacent_find(findings, differ) == findings.end();
}

std::string LeftOutText(const Result& result) {
  uint64_t total = 0;
  std::vector<std::string> parts;
  for (const LeftOut& group : result.left_out) {
    total += group.count;
    parts.push_back(absl::StrFormat("%d %s", group.count, group.why));
  }
  if (parts.empty()) return {};
  return parts.size() == 1
             ? absl::StrFormat(" %d left out %s.", total, result.left_out.front().why)
             : absl::StrFormat(" %d left out: %s.", total, absl::StrJoin(parts, ", "));
}

}  // namespace

std::string_view VerdictWord(const Report& report) {
  constexpr std::array<std::string_view, 3> kWords = {"PASS", "LOOK", "FAIL"};
  return kWords[static_cast<size_t>(report.severity())];
}

std::string VerdictText(const Report& report) {
  std::vector<std::pair<std::string, size_t>> counts;
  for (const ClaimResult* claim : NotableClaims(report)) {
    const std::string label = Label(report, *claim);
    const auto known =
        std::ranges::find(counts, label, [](const auto& count) { return count.first; });
    ++(known != counts.end() ? *known : counts.emplace_back(label, 0)).second;
  }
  if (report.comparison && !report.comparison->gone.empty())
    counts.emplace_back("gone", report.comparison->gone.size());
  const std::string parts = absl::StrJoin(counts, ", ", [](std::string* out, const auto& count) {
    absl::StrAppendFormat(out, "%d %s", count.second, count.first);
  });

  const std::vector<ClaimResult>& claims = report.result.claims;
  std::string text = absl::StrFormat(
      "%d of %s hold%s", std::ranges::count(claims, Status::kHolds, &ClaimResult::status),
      Counted(claims.size(), "claim"), claims.size() == 1 ? "s" : "");
  if (!report.result.build.empty()) text += " in build " + report.result.build;
  text += "." + LeftOutText(report.result);
  if (report.comparison) {
    return absl::StrFormat(
        "%s: %s%s. %s", report.records_decide ? "From old to new" : "Since the baseline",
        parts.empty() ? "no claim changed" : parts,
        report.record_changes ? "; " + RecordsVerdict(*report.record_changes) : "", text);
  }
  return parts.empty() ? text : parts + "; " + text;
}

std::string Label(const Report& report, const ClaimResult& claim) {
  const std::string_view partly = claim.unchecked_reasons.empty() ? "" : " and partly unchecked";
  if (report.IsExcused(claim)) return "known-broken" + std::string(partly);
  if (claim.known_broken && claim.status == Status::kHolds) return "holds again";
  std::string status(StatusName(claim.status));
  const ClaimChange* change = report.ChangeOf(claim);
  switch (change != nullptr ? change->change : Change::kNone) {
    case Change::kNewlyBroken:
      return "newly broken";
    case Change::kMoreFindings:
      return "more broken";
    case Change::kOtherFindings:
      return "broken elsewhere";
    case Change::kFiguresMoved:
      return "drifted";
    case Change::kRepaired:
      return "repaired";
    case Change::kNew:
      if (change->before) return claim.status == Status::kHolds ? "checked now" : status;
      return "new and " + (claim.status == Status::kHolds ? "holding" : status);
    case Change::kUnchecked:
      return change->before ? status : "new and unchecked";
    case Change::kNone:
      break;
  }
  return change != nullptr ? status.append(partly) : status;
}

std::string FindingCounts(const Report& report, const ClaimResult& claim) {
  std::vector<std::string> parts;
  if (claim.status == Status::kBroken) parts.push_back(Counted(claim.finding_count, "finding"));
  const ClaimChange* change = report.ChangeOf(claim);
  if (change != nullptr && change->before && change->before->finding_count > 0) {
    parts.push_back(Counted(change->before->finding_count, "finding") + " before");
  }
  if (claim.status == Status::kBroken && !claim.is_proven())
    parts.push_back("only " + std::string(ConfidenceName(claim.confidence)));
  const bool fails = claim.status == Status::kBroken || claim.status == Status::kDrifted;
  if (fails && !claim.reading.empty()) parts.emplace_back("our reading");
  return absl::StrJoin(parts, ", ");
}

std::string FindingLine(const ListedFinding& finding) {
  return absl::StrFormat("%s @ 0x%X  %s%s%s", NameWithEntry(finding.file, finding.entry),
                         finding.offset, finding.message,
                         finding.record.empty() ? "" : "  [" + finding.record + "]",
                         finding.consequence ? " (probable consequence)" : "");
}

std::string ValueOrNone(const std::optional<Value>& value) {
  if (!value) return "none";
  const double* number = std::get_if<double>(&*value);
  return number != nullptr ? NumberText(*number) : "\"" + std::get<std::string>(*value) + "\"";
}

std::string FigureChange(const Figure& figure) {
  const double* before = figure.expected ? std::get_if<double>(&*figure.expected) : nullptr;
  const double* after = figure.found ? std::get_if<double>(&*figure.found) : nullptr;
  if (before == nullptr || after == nullptr || !figure.differs()) return {};
  return (*after > *before ? "+" : "") + NumberText(*after - *before);
}

std::string FigureLine(const Figure& figure) {
  const std::string change = FigureChange(figure);
  return absl::StrFormat("%s%s: %s → %s%s",
                         figure.scope == kInstallScope ? "" : figure.scope + "  ", figure.name,
                         ValueOrNone(figure.expected), ValueOrNone(figure.found),
                         change.empty() ? "" : " (" + change + ")");
}

std::vector<Figure> NotableFigures(const Report& report, const ClaimResult& claim) {
  const ClaimChange* change = report.ChangeOf(claim);
  std::vector<Figure> drifted = change != nullptr ? change->moved : std::vector<Figure>();
  if (drifted.empty())
    std::ranges::copy_if(claim.figures, std::back_inserter(drifted), &Figure::differs);
  for (Figure& figure : drifted)
    figure.scope = SpelledAsFiles(report.result.inventory, figure.scope);
  return drifted;
}

std::string KnownBrokenLine(const ClaimResult& claim) {
  return absl::StrFormat(
      "known to be broken: %s%s", claim.known_broken.value_or(""),
      claim.status == Status::kHolds ? "; it holds again, so drop its --known-broken" : "");
}

bool IsConsequence(const ClaimResult& claim) {
  return !claim.findings.empty() &&
         std::ranges::all_of(claim.findings, &ListedFinding::consequence);
}

std::vector<std::string> DetailLines(const Report& report, const ClaimResult& claim,
                                     size_t max_findings, DetailStyle style) {
  std::vector<std::string> lines;
  if (claim.known_broken) lines.push_back(KnownBrokenLine(claim));
  size_t shown = std::min(max_findings, claim.findings.size());
  if (style.folded && AreOneFindingInManyFiles(claim.findings)) {
    shown = claim.findings.size();
    std::vector<std::string_view> others;
    for (const ListedFinding& finding : std::span(claim.findings).subspan(1))
      others.emplace_back(finding.file);
    lines.push_back(FindingLine(claim.findings.front()));
    lines.push_back("the same in " + SomeFiles(others));
  } else {
    for (size_t i = 0; i < shown; ++i) lines.push_back(FindingLine(claim.findings[i]));
  }
  if (shown < claim.finding_count)
    lines.push_back(absl::StrFormat("and %s more", Grouped(claim.finding_count - shown)));
  for (const Figure& figure : NotableFigures(report, claim)) lines.push_back(FigureLine(figure));
  if (!style.with_reasons) return lines;
  for (const std::string& reason : claim.unchecked_reasons)
    lines.push_back("not checked: " + reason);
  return lines;
}

bool IsNotable(const Report& report, const ClaimResult& claim) {
  const ClaimChange* change = report.ChangeOf(claim);
  return claim.known_broken || !claim.unchecked_reasons.empty() ||
         (change != nullptr ? change->change != Change::kNone : claim.status != Status::kHolds);
}

std::vector<const ClaimResult*> NotableClaims(const Report& report) {
  std::vector<const ClaimResult*> claims;
  for (const ClaimResult& claim : report.result.claims) {
    if (IsNotable(report, claim)) claims.push_back(&claim);
  }
  std::ranges::stable_sort(claims, {}, [&](const ClaimResult* claim) {
    constexpr std::array kRanks = {3, 1, 2, 0};  // By Status.
    const int rank = report.IsExcused(*claim) ? 4 : kRanks[static_cast<size_t>(claim->status)];
    if (claim->findings.empty()) return std::tuple(rank, false, std::string_view(), uint64_t{0});
    const ListedFinding& first = claim->findings.front();
    return std::tuple(rank, IsConsequence(*claim), std::string_view(first.file), first.offset);
  });
  return claims;
}

std::string PercentEncoded(std::string_view text) {
  std::string encoded;
  for (const uint8_t c : AsBytes(text)) {
    const bool plain =
        absl::ascii_isalnum(c) || std::string_view("/-._~").contains(static_cast<char>(c));
    encoded += plain ? std::string(1, static_cast<char>(c)) : absl::StrFormat("%%%02X", c);
  }
  return encoded;
}

}  // namespace ftprove
