#pragma once

#include "reports/report.h"

namespace ftprove {

// Why some claims are wholly or partly unchecked. Each cause is in one of these, however many
// claims and files it concerns.
struct SharedCause {
  std::vector<std::string> lines;
  std::vector<const ClaimResult*> claims;

  // "57 claims, and 2 in part"
  std::string Title() const;
};

// Those of the most claims first.
std::vector<SharedCause> SharedCauses(const Report& report);

}  // namespace ftprove
