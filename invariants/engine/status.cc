#include "invariants/engine/status.h"

#include "base/phrases.h"

namespace ftprove {
namespace {

// Why the claim cannot be said to hold, whatever its findings and figures. Empty if it can.
std::vector<std::string> UncheckedReasons(const Claim& claim, Tally& tally, bool is_install) {
  const uint64_t unread = tally.unread.count();
  std::vector<std::string> reasons = std::move(tally.unread).Sorted();
  if (unread > reasons.size())
    reasons.push_back(Grouped(unread - reasons.size()) + std::string(kMoreUnread));
  for (const Role* role : claim.roles) {
    if (!tally.roles_met.contains(role))
      reasons.push_back("there is no " + std::string(role->name));
  }
  if (!reasons.empty()) return reasons;
  if (tally.skipped > 0) {
    return {Counted(tally.skipped, "record") +
            " could not be judged, for a fault that is another rule's finding"};
  }
  // A loose file may well have nothing that some built-in rule is about.
  if (tally.judged == 0 && tally.findings == 0 && (is_install || claim.is_users))
    return {"there is no record that it covers"};
  return {};
}

std::vector<ListedFinding> InFileOrder(std::vector<Tally::RankedFinding> ranked) {
  std::ranges::stable_sort(ranked, {}, &Tally::RankedFinding::item);
  std::vector<ListedFinding> findings;
  for (Tally::RankedFinding& each : ranked) findings.push_back(std::move(each.finding));
  return findings;
}

void CompareFigures(std::vector<Figure> measured, const ExpectedFigures& expected,
                    ClaimResult& result) {
  std::map<std::pair<std::string, std::string>, Figure> figures;
  for (Figure& figure : measured) {
    std::pair key(figure.scope, figure.name);
    figures.emplace(std::move(key), std::move(figure));
  }
  for (const ExpectedFigure& known : expected.figures) {
    Figure& figure = figures.try_emplace({known.scope, known.name}, Figure{known.scope, known.name})
                         .first->second;
    figure.expected = known.value;
    figure.tolerance = known.tolerance;
  }
  for (auto& [key, figure] : figures) {
    (expected.partial && !figure.expected ? result.uncompared_figures : result.figures)
        .push_back(std::move(figure));
  }
}

void SettleFigures(const Claim& claim, std::vector<Figure> measured, const CorpusManifest* build,
                   ClaimResult& result) {
  if (measured.empty()) {
    result.unchecked_reasons.emplace_back("there is nothing that it measures");
    return;
  }
  std::set<std::pair<std::string_view, std::string_view>> names;
  for (const Figure& figure : measured) {
    if (names.emplace(figure.scope, figure.name).second) continue;
    result.unchecked_reasons.push_back("it gives two values for " + Quoted(figure.name));
    return;
  }
  ExpectedFigures expected{{}, true};
  if (build != nullptr) {
    if (const auto known = build->claims.find(result.id); known != build->claims.end()) {
      expected = known->second;
    } else if (!claim.expected.empty()) {
      expected = {claim.expected};
      // What a claims file expects is of the one file that it is measured in, if not of the
      // install.
      for (ExpectedFigure& figure : expected.figures) {
        figure.scope = measured.front().scope;
        if (figure.name.empty()) figure.name = measured.front().name;
      }
    }
    if (expected.figures.empty()) {
      result.unchecked_reasons.push_back(
          absl::StrFormat("the corpus manifest has no value for this figure; save one with "
                          "`ftprove accept` or `ftprove record`%s",
                          claim.is_users          ? " and the same --claims"
                          : claim.NeedsDeep(true) ? " and --deep"
                                                  : ""));
    }
  }
  CompareFigures(std::move(measured), expected, result);
}

}  // namespace

ClaimResult ResultOf(const Claim& claim, Tally tally, bool is_install,
                     const CorpusManifest* expected) {
  ClaimResult result;
  result.id = claim.rule.id;
  result.confidence = claim.rule.confidence;
  result.statement = claim.rule.statement;
  result.reading = claim.reading;
  result.source = claim.rule.source;
  result.files_examined = tally.items;
  result.records_examined = tally.judged;
  result.records_skipped = tally.skipped;
  result.finding_count = tally.findings;
  result.findings_digest = tally.digest;
  result.findings = InFileOrder(std::move(tally.listed).Sorted());
  result.unchecked_reasons = UncheckedReasons(claim, tally, is_install);
  if (claim.kind == ClaimKind::kFigure && result.unchecked_reasons.empty())
    SettleFigures(claim, std::move(tally.figures), expected, result);

  if (result.finding_count > 0) {
    result.status = Status::kBroken;
  } else if (result.unchecked_reasons.empty()) {
    result.status =
        std::ranges::any_of(result.figures, &Figure::differs) ? Status::kDrifted : Status::kHolds;
  }
  return result;
}

}  // namespace ftprove
