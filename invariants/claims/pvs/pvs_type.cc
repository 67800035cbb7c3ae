#include "invariants/claims/pvs/pvs_type.h"

#include "invariants/claims/pvs/world_labels.h"

namespace ftprove {
namespace {

Answer IsDescribedPvs(const Item& item) {
  return YesIf(item.as<pvs::Pvs>().kind != pvs::Kind::kOtherVersion);
}

Answer IsWorld(const Item& item) {
  const pvs::Kind kind = item.as<pvs::Pvs>().kind;
  return kind == pvs::Kind::kUnknown ? Answer::kCannotTell : YesIf(kind == pvs::Kind::kWorld);
}

const Role& RoleOfPvsRule(const Rule& rule) {
  return &rule == &pvs::rules::kLayout || &rule == &pvs::rules::kHeader ? kPvs : kWorld;
}

const Role& RoleWithPvsSection(std::string_view section) {
  return section == "header" || section == "textures" ? kPvs : kWorld;
}

std::vector<Claim> PvsClaims() {
  return JoinClaims(pvs::kFormat, RoleOfPvsRule, {CellClaims, WorldRules, WorldFigures});
}

}  // namespace

constinit const FileType kPvsType{.name = ".pvs",
                                  .claims = PvsClaims,
                                  .read = ReadWith<pvs::CollectPvs>,
                                  .format = &pvs::kFormat,
                                  .role_with_section = RoleWithPvsSection,
                                  .labels = WorldLabels};

constinit const Role kAnyPvs{.type = &kPvsType, .name = ".pvs file"};
constinit const Role kPvs{
    .type = &kPvsType, .name = ".pvs file of version 0xA4", .by_content = IsDescribedPvs};
constinit const Role kWorld{
    .type = &kPvsType, .name = ".pvs file with world sections", .by_content = IsWorld};
constinit const Role kTrackWorld{.type = &kPvsType,
                                 .name = "track with a world .pvs in its Ribbon_00 folder",
                                 .by_content = IsWorld,
                                 .stays_with_track = true};

Claim WorldClaim(ClaimKind kind, std::string_view id, Confidence confidence,
                 std::string_view fields, std::string_view statement,
                 void (*check)(const Item&, const pvs::Pvs&, Judge&)) {
  return {
      {id, confidence, pvs::rules::kPage, fields, statement}, kind, {&kWorld}, OnEachItem(check)};
}

}  // namespace ftprove
