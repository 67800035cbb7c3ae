#pragma once

#include <span>
#include <string>

#include "invariants/engine/claim.h"

// Renders the declarations of claims, for `ftprove claims` and the claims page of the docs.
namespace ftprove {

enum class ClaimListStyle : uint8_t { kLines, kExplained, kJson, kMarkdown };

// `reference` supplies the expected figures.
std::string RenderClaims(std::span<const Claim* const> claims, ClaimListStyle style,
                         const CorpusManifest& reference);

}  // namespace ftprove
