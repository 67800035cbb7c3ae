#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

template <uint32_t Version>
Answer HasPlibVersion(const Item& item) {
  const uint32_t version = item.as<plib::Plib>().version;
  return version == 0 ? Answer::kCannotTell : YesIf(version == Version);
}

bool IsInSummer(std::string_view key) {
  const std::string_view folder = ParentOf(key);
  return FileName(folder) == "objects" && FileName(ParentOf(folder)) == "summer";
}

const Role& RoleOfPlibRule(const Rule& rule) {
  namespace rules = plib::rules;
  if (&rule == &rules::kLayout || &rule == &rules::kVersion || &rule == &rules::kStrings)
    return kPlib;
  return &rule == &rules::kGroupNames || &rule == &rules::kGroupItemValues ? kGrassGroups
                                                                           : kTemplates;
}

const Role& RoleWithPlibSection(std::string_view section) {
  if (section == "header") return kPlib;
  return section.starts_with("group") || section == "sets" ? kGrassGroups : kTemplates;
}

std::vector<Claim> PlibClaims() {
  return JoinClaims(plib::kFormat, RoleOfPlibRule,
                    {LibraryRules, FolderRules, MirrorRules, LibraryFigures});
}

}  // namespace

constinit const FileType kPlibType{.name = ".plib",
                                   .claims = PlibClaims,
                                   .read = ReadWith<plib::CollectPlib>,
                                   .format = &plib::kFormat,
                                   .role_with_section = RoleWithPlibSection};

constinit const Role kPlib{.type = &kPlibType, .name = ".plib file"};
constinit const Role kTemplates{.type = &kPlibType,
                                .name = ".plib file of version 38",
                                .by_content = HasPlibVersion<plib::kTemplatesVersion>};
constinit const Role kSummerTemplates{.type = &kPlibType,
                                      .name = ".plib file of version 38 in summer/objects",
                                      .by_key = IsInSummer,
                                      .by_content = HasPlibVersion<plib::kTemplatesVersion>};
constinit const Role kGrassGroups{.type = &kPlibType,
                                  .name = ".plib file of version 9",
                                  .by_content = HasPlibVersion<plib::kGroupsVersion>};

}  // namespace ftprove
