#pragma once

#include "invariants/engine/claim.h"
#include "readers/pvs/pvs.h"

// .pvs files, whose content is a pvs::Pvs.
namespace ftprove {

extern const FileType kPvsType;

extern const Role kAnyPvs;  // Of any version.
extern const Role kPvs;
extern const Role kWorld;
extern const Role kTrackWorld;

// A claim about each world.
Claim WorldClaim(ClaimKind kind, std::string_view id, Confidence confidence,
                 std::string_view fields, std::string_view statement,
                 void (*check)(const Item&, const pvs::Pvs&, Judge&));

// The topics, a file each.
std::vector<Claim> CellClaims();
std::vector<Claim> WorldRules();
std::vector<Claim> WorldFigures();

}  // namespace ftprove
