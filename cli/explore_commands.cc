// claims, inspect, dump and profile: the commands that show what is there.
#include <set>

#include "base/matching.h"
#include "base/safe_text.h"
#include "cli/arguments.h"
#include "cli/failure.h"
#include "cli/named_file.h"
#include "explore/dump.h"
#include "explore/inspect.h"
#include "explore/profile_report.h"
#include "invariants/claims/built_in.h"
#include "invariants/engine/wrong_runs.h"
#include "reports/claim_list.h"

namespace ftprove::cli {
namespace {

// The exit code of `inspect` and `dump` when the file could not be read to its end.
constexpr int kStopped = 1;

void RequireSection(const Format& format, std::span<const LayoutFile> layouts,
                    const std::string& section) {
  std::vector<std::string> sections = SchemaOf(format).sections;
  sections.insert(sections.end(), {std::string(kSurplusSection), std::string(kUndescribedSection)});
  for (const LayoutFile& file : layouts) {
    for (const LayoutChange& change : file.layout->changes()) {
      if (&file.layout->format() == &format && change.adds_section())
        sections.push_back(change.record);
    }
  }
  if (!std::ranges::contains(sections, section)) {
    throw Failure(absl::StrFormat("a %s file has no section '%s'; the nearest is %s",
                                  format.extension, section, Nearest(section, sections)));
  }
}

// The format of the files that were given, if they have just one.
const Format* OnlyFormat(const Listing& listing) {
  std::set<const FileType*> types;
  for (const FoundFile& file : listing.files) types.insert(BuiltIn().TypeOfFile(file.key));
  return types.size() == 1 ? (*types.begin())->format : nullptr;
}

}  // namespace

int ListClaims(const Arguments& arguments, const Console& console) {
  Arguments with_details = arguments;
  with_details.deep = true;
  const std::vector<Claim> added_claims = LoadAddedClaims(with_details);
  Selection selection;
  ClaimListStyle style = ClaimListStyle::kLines;
  if (!arguments.subject.empty()) {
    selection.only = {arguments.subject};
    style = ClaimListStyle::kExplained;
  }
  if (arguments.as_json) style = ClaimListStyle::kJson;
  if (arguments.as_markdown) style = ClaimListStyle::kMarkdown;
  Require(selection.Validate(BuiltIn().IdsWith(added_claims)));
  std::vector<const Claim*> claims = BuiltIn().ClaimsWith(added_claims);
  std::erase_if(claims, [&](const Claim* claim) { return !selection.Includes(claim->rule.id); });
  console.out(RenderClaims(claims, style, ReferenceBuild()));
  return 0;
}

int Inspect(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const NamedFile file(path, AssumptionsOf(arguments), Jobs(arguments));
  const Item& item = file.item();
  if (!arguments.at) {
    console.out(InspectSections(item));
    return item.log.stop() ? kStopped : 0;
  }
  std::string_view text = *arguments.at;
  text.remove_prefix(std::min(text.find_first_not_of("@ "), text.size()));
  const std::optional<uint64_t> offset = ParseNumber(text);
  if (!offset)
    throw Failure("--at " + *arguments.at + ": expected an offset such as 0x1E3A41F or 4096");
  console.out(Require(InspectOffset(item, *offset), path));
  return 0;
}

int DumpFile(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const std::string section = Lower(arguments.subject);
  const NamedFile file(path, AssumptionsOf(arguments), Jobs(arguments));
  const Item& item = file.item();
  if (!section.empty()) RequireSection(*item.type->format, arguments.layouts, section);
  const std::optional<size_t> lost = LostPlace(item);
  const bool found_section = Dump(item.walked(), section, console.out, lost.value_or(SIZE_MAX));
  if (!item.whole()) {
    console.err(SafeText(absl::StrFormat("ftprove: %s: %s%s", path, item.problem,
                                         lost ? "; " + LostPlaceText(*lost) : "")) +
                "\n");
    return kStopped;
  }
  if (!found_section)
    throw Failure(absl::StrFormat("%s has no section %s; `ftprove inspect` lists those that it has",
                                  path, section));
  return 0;
}

int ShowProfile(const Arguments& arguments, const Console& console) {
  const Listing listing = FindTarget(arguments, console, {.archives = false}).listing;
  const FieldIndex fields = FieldsWith(arguments);
  const FieldRef field = Require(fields.Find(arguments.subject, OnlyFormat(listing)));
  const Assumptions assumed = AssumptionsOf(arguments);
  const Profile profile = arguments.sql
                              ? Require(ProfileFieldWhere(listing, field, sql::Tables(fields),
                                                          *arguments.sql, assumed, Jobs(arguments)),
                                        "--where")
                              : ProfileField(listing, field, assumed, Jobs(arguments));
  if (profile.records == 0) {
    throw Failure(absl::StrFormat("no record in %s has the field %s%s%s", arguments.paths.front(),
                                  field.name(), arguments.sql ? " and meets the condition" : "",
                                  profile.unread.empty() ? "" : "; " + profile.unread.front()));
  }
  console.out(arguments.as_json ? RenderProfileJson(profile) : RenderProfile(profile));
  return profile.unread.empty() ? 0 : 3;
}

}  // namespace ftprove::cli
