#pragma once

#include "reports/report.h"

namespace ftprove::fuzz {

// Renders the report in every format, and requires that each is well formed and has only safe text.
void RequireSoundRenderings(const Report& report);

}  // namespace ftprove::fuzz
