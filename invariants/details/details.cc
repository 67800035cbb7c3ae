#include "invariants/details/details.h"

#include "invariants/details/details.toml.h"
#include "invariants/user/claims_file.h"

namespace ftprove {

std::vector<Claim> Details(const FieldIndex& fields) {
  std::vector<Claim> claims;
  if (const absl::Status status = ParseClaimsFile(embedded::kDetailsToml, claims, fields);
      !status.ok())
    throw std::runtime_error("details.toml: " + std::string(status.message()));
  for (Claim& claim : claims) {
    claim.is_users = false;
    claim.is_deep = true;
    // They know files by their places in an install.
    if (claim.kind == ClaimKind::kRule) claim.kind = ClaimKind::kInstallRule;
  }
  return claims;
}

std::vector<std::string> DetailIds() {
  constexpr std::string_view kStart = "\nid = \"";
  const std::string_view text = embedded::kDetailsToml;
  std::vector<std::string> ids;
  for (size_t at = text.find(kStart); at != std::string_view::npos; at = text.find(kStart, at)) {
    at += kStart.size();
    ids.emplace_back(text.substr(at, text.find('"', at) - at));
  }
  return ids;
}

}  // namespace ftprove
