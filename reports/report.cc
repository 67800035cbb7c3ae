#include "reports/report.h"

namespace ftprove {

const ClaimChange* Report::ChangeOf(const ClaimResult& claim) const {
  return comparison ? &comparison->claims.at(claim.id) : nullptr;
}

bool Report::IsExcused(const ClaimResult& claim) const {
  if (!claim.known_broken || claim.status == Status::kHolds || claim.status == Status::kUnchecked)
    return false;
  const ClaimChange* change = ChangeOf(claim);
  return change == nullptr ||
         (change->change != Change::kMoreFindings && change->change != Change::kOtherFindings);
}

Severity Report::SeverityOf(const ClaimResult& claim) const {
  // Neither an excuse nor a baseline covers what was not checked.
  const Severity least = claim.unchecked_reasons.empty() && claim.status != Status::kUnchecked
                             ? Severity::kFine
                             : Severity::kNeedsLook;
  if (IsExcused(claim)) return least;
  const ClaimChange* compared = ChangeOf(claim);
  const Change change = compared != nullptr ? compared->change : Change::kNew;
  if (claim.status == Status::kHolds)
    return claim.known_broken || change == Change::kFiguresMoved ? Severity::kNeedsLook : least;
  if (change == Change::kNone) return least;
  const bool worse = claim.status == Status::kBroken && change != Change::kOtherFindings &&
                     !(records_decide && change == Change::kMoreFindings);
  return worse && claim.is_proven() ? Severity::kBroken : Severity::kNeedsLook;
}

Severity Report::severity() const {
  Severity worst = comparison && !comparison->gone.empty() ? Severity::kNeedsLook : Severity::kFine;
  for (const ClaimResult& claim : result.claims) worst = std::max(worst, SeverityOf(claim));
  if (records_decide && worst != Severity::kBroken) worst = Severity::kFine;
  return record_changes && !record_changes->empty() ? std::max(worst, Severity::kNeedsLook) : worst;
}

int Report::exit_code() const {
  constexpr std::array kCodes = {0, 3, 1};
  return kCodes[static_cast<size_t>(severity())];
}

}  // namespace ftprove
