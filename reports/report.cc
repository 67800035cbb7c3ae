#include "reports/report.h"

namespace ftprove {

const ClaimChange* Report::ChangeOf(const ClaimResult& claim) const {
  return comparison ? &comparison->claims.at(claim.id) : nullptr;
}

Severity Report::SeverityOf(const ClaimResult& claim) const {
  if (const ClaimChange* change = ChangeOf(claim)) return change->severity;
  if (claim.is_excused() || (claim.status == Status::kHolds && !claim.known_broken))
    return Severity::kFine;
  return claim.status == Status::kBroken && claim.is_proven() ? Severity::kBroken
                                                              : Severity::kNeedsLook;
}

Severity Report::severity() const {
  Severity worst = comparison && !comparison->gone.empty() ? Severity::kNeedsLook : Severity::kFine;
  for (const ClaimResult& claim : result.claims) worst = std::max(worst, SeverityOf(claim));
  return worst;
}

int Report::exit_code() const {
  constexpr std::array kCodes = {0, 3, 1};
  return kCodes[static_cast<size_t>(severity())];
}

}  // namespace ftprove
