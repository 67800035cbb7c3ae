#pragma once

#include <span>

#include "invariants/claim.h"

namespace ftprove {

// Every built-in claim: by format, and in each the rules before the figures.
const std::vector<Claim>& BuiltInClaims();

// The built-in claims and then the user's, and their ids.
std::vector<const Claim*> AllClaims(std::span<const Claim> user_claims);
std::vector<std::string> ClaimIds(std::span<const Claim> user_claims);

// Statements of the notes that have no rule yet.
struct Uncovered {
  std::string_view statements;
  std::string_view reason;
};

std::span<const Uncovered> UncoveredStatements();

// Whether the whole of `text` matches: * stands for any text, and ? for any one character.
bool MatchesGlob(std::string_view glob, std::string_view text);

// The one of `names` that is most like `name`. Empty if there are none.
std::string Nearest(std::string_view name, std::span<const std::string> names);

// The --only and --skip options.
struct Selection {
  std::vector<std::string> only = {};
  std::vector<std::string> skip = {};

  bool Includes(std::string_view id) const;
  // Fails if a glob matches none of `ids`, or if nothing is left.
  absl::Status Validate(std::span<const std::string> ids) const;
  // Those of AllClaims() that it includes, if it is valid for them.
  absl::StatusOr<std::vector<const Claim*>> Apply(std::span<const Claim> user_claims) const;
};

}  // namespace ftprove
