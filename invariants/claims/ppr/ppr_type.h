#pragma once

#include "invariants/claims/ppr/properties.h"
#include "invariants/engine/claim.h"

// .ppr files, whose content is a Properties.
namespace ftprove {

extern const FileType kPprType;

extern const Role kPpr;
extern const Role kTimeOfDay;
extern const Role kBrio;

// A claim about each .ppr file with the role.
Claim PropertyClaim(ClaimKind kind, const Role& role, std::string_view id, Confidence confidence,
                    std::string_view fields, std::string_view statement,
                    void (*check)(const Item&, const Properties&, Judge&));

// Judge::Each() for the groups of one kind. A group whose kind is out of range is skipped.
template <class CheckOne>
void EachGroupOfKind(const Properties& properties, std::string_view kind, Judge& judge,
                     CheckOne check) {
  judge.Each(properties.groups(), [&](const Properties::Group& group) {
    if (!properties.HasName(group.kind())) return Outcome::kSkipped;
    return properties.Name(group.kind()) == kind ? check(group) : Outcome::kNotCovered;
  });
}

// The topics, a file each.
std::vector<Claim> PropertyRules();
std::vector<Claim> PropertyFigures();
std::vector<Claim> SkyFigures();

}  // namespace ftprove
