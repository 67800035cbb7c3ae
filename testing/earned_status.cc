#include "testing/earned_status.h"

namespace ftprove::test {

Ids HoldingOnFewerRecords(const Result& before, const Result& after) {
  Ids ids;
  for (const std::string& id : IdsWith(after, Status::kHolds)) {
    const ClaimResult& earlier = ClaimOf(before, id);
    const ClaimResult& later = ClaimOf(after, id);
    if (earlier.unchecked_reasons.empty() && (later.records_examined < earlier.records_examined ||
                                              later.files_examined < earlier.files_examined))
      ids.insert(id);
  }
  return ids;
}

bool IsTheSameAlone(const TestInstall& install, const ClaimResult& in_full_run) {
  const auto summary = [](const ClaimResult& claim) {
    return std::tie(claim.status, claim.records_examined, claim.records_skipped,
                    claim.finding_count, claim.findings_digest, claim.unchecked_reasons);
  };
  const Result alone = install.Run({.selection = {.only = {in_full_run.id}}, .digests = false});
  return summary(alone.claims.at(0)) == summary(in_full_run);
}

}  // namespace ftprove::test
