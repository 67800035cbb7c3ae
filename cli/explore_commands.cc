// claims, inspect, dump and profile: the commands that show what is there.
#include "cli/failure.h"
#include "cli/inputs.h"
#include "corpus_manifest/load.h"
#include "corpus_manifest/safe_text.h"
#include "readers/formats.h"
#include "reports/claim_list.h"
#include "reports/dump.h"
#include "reports/inspect.h"
#include "reports/profile_report.h"

namespace ftprove::cli {
namespace {

// The exit code of `inspect` and `dump` when the file could not be read to its end.
constexpr int kStopped = 1;

const Format& FormatOfArgument(const std::string& path) {
  const Format* format = FormatOfFile(path);
  if (format == nullptr) throw Failure(path + " is not a .pvs, .plib, .ppr or .particlebin file");
  return *format;
}

Install ReadInputs(Corpus corpus, Inputs needed, const Arguments& arguments) {
  Install install = ArrangeInstall(std::move(corpus), ParseAssumedVersions(arguments));
  ReadFiles(install, {needed, 1, Jobs(arguments), false, {}});
  return install;
}

// The format of the files that were given, if they have just one.
const Format* OnlyFormat(const Corpus& corpus) {
  const Format* first = corpus.files.empty() ? nullptr : FormatOfFile(corpus.files.front().key);
  return std::ranges::all_of(
             corpus.files,
             [first](const FileEntry& file) { return FormatOfFile(file.key) == first; })
             ? first
             : nullptr;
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
  console.out(RenderClaims(Require(selection.Apply(user_claims)), style, ReferenceManifest()));
  return 0;
}

int Inspect(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const Format& format = FormatOfArgument(path);
  Install install =
      ReadInputs(Require(FindFiles(PathsOrGame(arguments, console))), ~Inputs{0}, arguments);
  if (install.files.size() != 1) throw Failure(path + ": it is a folder, not a file");
  File& file = install.files.front();
  if (!file.content) throw Failure(path + ": " + file.problem);
  file.log.NamePlaces(format, file.bytes(), file.options);
  if (!arguments.at) {
    console.out(InspectSections(file));
    return file.whole() ? 0 : kStopped;
  }
  std::string_view text = *arguments.at;
  text.remove_prefix(std::min(text.find_first_not_of("@ "), text.size()));
  const std::optional<uint64_t> offset = ParseNumber(text);
  if (!offset)
    throw Failure("--at " + *arguments.at + ": expected an offset such as 0x1E3A41F or 4096");
  console.out(Require(InspectOffset(file, *offset), path));
  return 0;
}

int DumpFile(const Arguments& arguments, const Console& console) {
  const std::string& path = arguments.paths.front();
  const std::string section = Lower(arguments.subject);
  const Format& format = FormatOfArgument(path);
  if (!section.empty()) {
    std::vector<std::string> sections = SchemaOf(format).sections;
    sections.insert(sections.end(), {"surplus", "undescribed"});
    if (std::ranges::count(sections, section) == 0) {
      throw Failure(absl::StrFormat("a %s file has no section '%s'; the nearest is %s",
                                    format.extension, section, Nearest(section, sections)));
    }
  }
  const ReadOptions options = OptionsFor(format, ParseAssumedVersions(arguments));
  const Buffer file = Require(LoadFile(PathFromText(path), Jobs(arguments)), path);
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
  Corpus corpus = Require(FindFiles(PathsOrGame(arguments, console)));
  const FieldRef field = Require(FindField(arguments.subject, OnlyFormat(corpus)));
  const Install install = ReadInputs(std::move(corpus), field.input(), arguments);
  const Profile profile = ProfileField(install, field);
  if (profile.records == 0) {
    throw Failure(absl::StrFormat("no record in %s has the field %s%s", arguments.paths.front(),
                                  field.name(),
                                  profile.unread.empty() ? "" : "; " + profile.unread.front()));
  }
  console.out(arguments.as_json ? RenderProfileJson(profile) : RenderProfile(profile));
  return profile.unread.empty() ? 0 : 3;
}

}  // namespace ftprove::cli
