// claims, inspect, dump and profile: the commands that show what is there.
#include <set>

#include "base/matching.h"
#include "base/safe_text.h"
#include "cli/arguments.h"
#include "cli/failure.h"
#include "explore/dump.h"
#include "explore/inspect.h"
#include "explore/profile_report.h"
#include "files/load.h"
#include "invariants/claims/built_in.h"
#include "reports/claim_list.h"

namespace ftprove::cli {
namespace {

// The exit code of `inspect` and `dump` when the file could not be read to its end.
constexpr int kStopped = 1;

const FileType& TypeWithAWalk(const std::string& path) {
  const FileType* type = BuiltIn().TypeOfFile(TextOf(PathFromText(path).filename()));
  if (type == nullptr || type->format == nullptr)
    throw Failure(path + " is not a " + BuiltIn().FormatExtensions() + " file");
  return *type;
}

// The format of the files that were given, if they have just one.
const Format* OnlyFormat(const Listing& listing) {
  std::set<const FileType*> types;
  for (const FoundFile& file : listing.files) types.insert(BuiltIn().TypeOfFile(file.key));
  return types.size() == 1 ? (*types.begin())->format : nullptr;
}

}  // namespace

int ListClaims(const Arguments& arguments, const Console& console) {
  const std::vector<Claim> user_claims = LoadUserClaims(arguments);
  Selection selection;
  ClaimListStyle style = ClaimListStyle::kLines;
  if (!arguments.subject.empty()) {
    selection.only = {arguments.subject};
    style = ClaimListStyle::kExplained;
  }
  if (arguments.as_json) style = ClaimListStyle::kJson;
  if (arguments.as_markdown) style = ClaimListStyle::kMarkdown;
  Require(selection.Validate(BuiltIn().IdsWith(user_claims)));
  std::vector<const Claim*> claims = BuiltIn().ClaimsWith(user_claims);
  std::erase_if(claims, [&](const Claim* claim) { return !selection.Includes(claim->rule.id); });
  console.out(RenderClaims(claims, style, ReferenceBuild()));
  return 0;
}

int Inspect(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const FileType& type = TypeWithAWalk(path);
  FoundFile file = MakeFoundFile(TextOf(PathFromText(path).filename()), "");
  file.location = PathFromText(path);
  Item item{&file, &type, OptionsFor(type, AssumedVersionsOf(arguments)), FindingLog(1)};
  Workers workers(Jobs(arguments));
  ReadItem(item, {&workers});
  if (!item.loaded()) throw Failure(path + ": " + item.problem);
  item.log.NamePlaces(*type.format, item.bytes(), item.options);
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
  const FileType& type = TypeWithAWalk(path);
  const Format& format = *type.format;
  if (!section.empty()) {
    std::vector<std::string> sections = SchemaOf(format).sections;
    sections.insert(sections.end(),
                    {std::string(kSurplusSection), std::string(kUndescribedSection)});
    if (std::ranges::count(sections, section) == 0) {
      throw Failure(absl::StrFormat("a %s file has no section '%s'; the nearest is %s",
                                    format.extension, section, Nearest(section, sections)));
    }
  }
  const ReadOptions options = OptionsFor(type, AssumedVersionsOf(arguments));
  Workers workers(Jobs(arguments));
  const Buffer file = Require(LoadFile(PathFromText(path), {type.max_size, &workers}), path);
  const DumpOutcome outcome = Dump(format, file.bytes(), options, section, console.out);
  if (outcome.stop) {
    console.err(SafeText(absl::StrFormat("ftprove: %s: %s", path, outcome.stop->Message())) + "\n");
    return kStopped;
  }
  if (!outcome.found_section)
    throw Failure(absl::StrFormat("%s has no section %s; `ftprove inspect` lists those that it has",
                                  path, section));
  return 0;
}

int ShowProfile(const Arguments& arguments, const Console& console) {
  const Listing listing = FindTarget(arguments, console).listing;
  const FieldRef field = Require(BuiltInFields().Find(arguments.subject, OnlyFormat(listing)));
  const Profile profile =
      ProfileField(listing, field, AssumedVersionsOf(arguments), Jobs(arguments));
  if (profile.records == 0) {
    throw Failure(absl::StrFormat("no record in %s has the field %s%s", arguments.paths.front(),
                                  field.name(),
                                  profile.unread.empty() ? "" : "; " + profile.unread.front()));
  }
  console.out(arguments.as_json ? RenderProfileJson(profile) : RenderProfile(profile));
  return profile.unread.empty() ? 0 : 3;
}

}  // namespace ftprove::cli
