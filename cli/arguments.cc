#include "cli/arguments.h"

#include <charconv>
#include <fstream>
#include <iostream>
#include <thread>

#include "base/matching.h"
#include "base/phrases.h"
#include "base/safe_text.h"
#include "cli/failure.h"
#include "cli/named_entry.h"
#include "cli/project.h"
#include "files/disk.h"
#include "files/game.h"
#include "files/load.h"
#include "invariants/claims/built_in.h"
#include "invariants/details/details.h"
#include "invariants/engine/indexed_archive.h"
#include "invariants/user/claims_file.h"
#include "invariants/user/layout_parser.h"
#include "reports/report.h"

namespace ftprove::cli {
namespace {

// A number, or for some formats also MAJOR.MINOR.
std::optional<uint32_t> ParseVersion(std::string_view text, const Format& format) {
  if (const size_t dot = text.find('.');
      dot != std::string_view::npos && format.version_of != nullptr) {
    const uint32_t major = ParseDecimal(text.substr(0, dot)).value_or(UINT32_MAX);
    const uint32_t minor = ParseDecimal(text.substr(dot + 1)).value_or(UINT32_MAX);
    return std::max(major, minor) <= UINT8_MAX ? std::optional(format.version_of(major, minor))
                                               : std::nullopt;
  }
  const std::optional<uint64_t> number = ParseNumber(text);
  return number && *number <= UINT32_MAX ? std::optional(static_cast<uint32_t>(*number))
                                         : std::nullopt;
}

void AddAssumedVersion(const std::string& argument, AssumedVersions& assumed) {
  const auto refusal = [&](std::string_view why) {
    return Failure(absl::StrFormat("--assume-version %s: %s", argument, why));
  };
  const size_t colon = argument.find(':');
  const size_t equals = argument.find('=', colon);
  if (equals == std::string::npos)
    throw refusal("expected FORMAT:FOUND=KNOWN, such as pvs:0xA5=0xA4");
  const FileType* type = BuiltIn().TypeWithFormat(Lower(argument.substr(0, colon)));
  if (type == nullptr) {
    std::vector<std::string_view> names;
    std::ranges::transform(BuiltIn().formats(), std::back_inserter(names), &Format::name);
    throw refusal("the format is one of " + Listed(names, "and"));
  }
  const Format* format = type->format;
  if (format->layout_versions.empty()) throw refusal("that format has no version to assume");
  const std::optional<uint32_t> found =
      ParseVersion(argument.substr(colon + 1, equals - colon - 1), *format);
  const std::optional<uint32_t> layout = ParseVersion(argument.substr(equals + 1), *format);
  if (!found || !layout) throw refusal("a version is not a number");
  const auto has_layout = [format](uint32_t version) {
    return std::ranges::contains(format->layout_versions, version);
  };
  if (!has_layout(*layout)) throw refusal("no layout is known for the version after the =");
  if (has_layout(*found) || std::ranges::contains(format->undescribed_versions, *found))
    throw refusal("the version before the = is already known");
  if (!assumed.try_emplace(format->name, AssumedVersion{*found, *layout}).second)
    throw refusal("give it once for each format");
}

// Any input but a game file. It may come from a pipe.
Buffer LoadNamed(const std::string& name) {
  if (name == kStandardStream) {
    if (std::cin.eof()) throw Failure("only one input can come from standard input");
    return Require(LoadStream(std::cin), name);
  }
  const fs::path path = PathFromText(name);
  if (!IsPipe(path)) return Require(LoadFile(path), name);
  std::ifstream pipe(SystemPath(path), std::ios::binary);
  return Require(LoadStream(pipe), name);
}

std::vector<std::string> Joined(const std::vector<std::string>& of_project,
                                const std::vector<std::string>& given) {
  std::vector<std::string> files = of_project;
  const auto real = [](const std::string& path) { return RealPath(PathFromText(path)); };
  for (const std::string& path : given) {
    if (of_project.empty() || !std::ranges::contains(of_project, real(path), real))
      files.push_back(path);
  }
  return files;
}

std::string SearchText(const GameSearch& search) {
  std::string text;
  for (const std::string& note : search.notes) text += note + "\n";
  const auto add = [&](std::string_view before, const fs::path& path, std::string_view after = {}) {
    absl::StrAppendFormat(&text, "%s %s%s\n", before, SafeText(TextOf(path)), after);
  };
  if (search.installs.empty()) {
    for (const fs::path& library : search.looked_in) add("Looked in", library);
    return text;
  }
  const size_t count = search.installs.size();
  add(count == 1 ? "Found the game in"
                 : absl::StrFormat("Found %d installs, and took the one in", count),
      search.installs.front());
  for (const fs::path& other : std::span(search.installs).subspan(1))
    add("Another is in", other, "; to use it, give its folder");
  return text;
}

}  // namespace

unsigned Jobs(const Arguments& arguments) {
  return arguments.jobs.value_or(std::max(std::thread::hardware_concurrency(), 1U));
}

std::optional<uint64_t> ParseNumber(std::string_view text) {
  const bool hexadecimal = EqualsIgnoringCase(text.substr(0, 2), "0x");
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin() + (hexadecimal ? 2 : 0), text.end(),
                                            number, hexadecimal ? 16 : 10);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::vector<std::string> AssumedVersionWords(const Arguments& arguments) {
  std::vector<std::string> words = arguments.assumed_versions;
  if (!arguments.project) return words;
  const AssumedVersions given = ParseAssumedVersions(words);
  for (const std::string& word : arguments.project->assumed_versions) {
    if (!given.contains(ParseAssumedVersions({&word, 1}).begin()->first)) words.push_back(word);
  }
  return words;
}

AssumedVersions ParseAssumedVersions(std::span<const std::string> words) {
  AssumedVersions assumed;
  for (const std::string& word : words) AddAssumedVersion(word, assumed);
  return assumed;
}

std::vector<std::string> ClaimsFiles(const Arguments& arguments) {
  return Joined(arguments.project.value_or(ProjectOptions()).claims_files, arguments.claims_files);
}

std::vector<std::string> LayoutFiles(const Arguments& arguments) {
  return Joined(arguments.project.value_or(ProjectOptions()).layout_files, arguments.layout_files);
}

std::vector<LayoutFile> LoadLayouts(const Arguments& arguments) {
  std::vector<LayoutFile> layouts;
  for (const std::string& path : LayoutFiles(arguments)) {
    layouts.push_back(Require(ParseLayoutFile(AsText(LoadNamed(path).bytes()), layouts), path));
    layouts.back().name = TextOf(PathFromText(path).filename());
  }
  return layouts;
}

std::vector<Claim> LoadAddedClaims(const Arguments& arguments) {
  std::vector<Claim> claims;
  const std::vector<std::string> paths = ClaimsFiles(arguments);
  const bool has_details = SelectionOf(arguments).deep.empty();
  if (paths.empty() && !has_details) return claims;
  const FieldIndex fields = FieldsWith(arguments);
  if (has_details) claims = Details(fields);
  for (const std::string& path : paths)
    Require(ParseClaimsFile(LoadText(path), claims, fields, SelectionOf(arguments).deep), path);
  return claims;
}

Selection SelectionOf(const Arguments& arguments) {
  Selection selection{arguments.only, arguments.skip, DetailIds()};
  // Preparing their SQL takes time, which is spared if none is wanted.
  if (arguments.deep && selection.CountDeep() > 0) selection.deep.clear();
  return selection;
}

std::vector<std::string> AllClaimIds(std::span<const Claim> added, const Arguments& arguments) {
  std::vector<std::string> ids = BuiltIn().IdsWith(added);
  std::ranges::move(SelectionOf(arguments).deep, std::back_inserter(ids));
  return ids;
}

FieldIndex FieldsWith(const Arguments& arguments) {
  return FieldIndex(BuiltIn().formats(), arguments.layouts);
}

std::string LoadText(const std::string& path) {
  return std::string(AsText(LoadNamed(path).bytes()));
}

Result LoadReport(const std::string& path) {
  return Require(ResultFromJson(AsText(LoadNamed(path).bytes())), path);
}

CorpusManifest LoadExpected(const std::string& path) {
  const Buffer file = LoadNamed(path);
  absl::StatusOr<CorpusManifest> manifest = CorpusManifestFromJson(AsText(file.bytes()));
  if (!absl::IsFailedPrecondition(manifest.status())) return Require(std::move(manifest), path);
  const Result report = Require(ResultFromJson(AsText(file.bytes())), path);
  if (!report.is_install)
    throw Failure(path + ": it is a report of loose files, which has no figures");
  return CorpusManifestOf(report);
}

Snapshot LoadSnapshot(const fs::path& path) {
  return Require(OpenSnapshot(Require(OpenOnDisk(path), TextOf(path))), TextOf(path));
}

Listing FindFilesAndEntries(std::span<const fs::path> paths, const FileFilter& filter) {
  std::vector<fs::path> on_disk;
  std::ranges::remove_copy_if(paths, std::back_inserter(on_disk), NamesAnEntry);
  Listing listing = Require(FindFiles(on_disk, filter));
  if (on_disk.size() == paths.size()) return listing;
  if (listing.is_install)
    throw Failure(TextOf(on_disk.front()) + " is an install: check it on its own");
  std::map<std::string, std::set<fs::path>> archives_by_key;
  for (const fs::path& path : paths) {
    if (!NamesAnEntry(path)) continue;
    auto [file, inputs] = ReadNamedEntry(path);
    if (!filter.matches(FileName(file.entry)))
      throw Failure(TextOf(path) + " is not " + filter.description);
    std::set<fs::path>& archives = archives_by_key[file.key];
    if (!archives.insert(inputs.front()).second) continue;
    if (archives.size() > 1) {
      for (std::string* name : {&file.path, &file.key, &file.place})
        *name = JoinPath(std::to_string(archives.size()), *name);
    }
    listing.files.push_back(std::move(file));
    std::ranges::move(inputs, std::back_inserter(listing.input_files));
  }
  listing.Finish();
  return listing;
}

namespace {

bool IsZipFile(const fs::path& path) {
  return EndsWithIgnoringCase(TextOf(path.filename()), ".zip") && !EntryAt(path).is_folder() &&
         !NamesAnEntry(path);
}

// Otherwise a damaged snapshot would pass for a zip with nothing in it.
void RequireGameFilesInZips(const Listing& listing) {
  for (const FoundFile& file : listing.files) {
    if (!file.named || !IsZipFile(file.location)) continue;
    const IndexedArchive zip(BuiltIn(), listing, file);
    if (!zip.problem().empty()) throw Failure(TextOf(file.location) + ": " + zip.problem());
    const auto is_read = [&](std::string_view name) {
      const FileType* type = BuiltIn().TypeOfFile(name);
      return type != nullptr && type->AsEntryOf(*zip.item().type) != nullptr;
    };
    if (std::ranges::none_of(zip.archive().names(), is_read))
      throw Failure(TextOf(file.location) + " is no snapshot, and has no model in it");
  }
}

}  // namespace

Listing ListPaths(std::span<const fs::path> paths, ListingOptions options) {
  for (const fs::path& path : paths) {
    if (!IsZipFile(path)) continue;
    const bool is_among_snapshots = AbsolutePath(path).parent_path().filename() == kSnapshotsFolder;
    if (!options.zip_is_snapshot && !is_among_snapshots && !IsSnapshot(path)) continue;
    if (paths.size() > 1) throw Failure(TextOf(path) + " is a snapshot: check it on its own");
    return LoadSnapshot(path).listing;
  }
  const bool only_for_entries = !options.archives && std::ranges::any_of(paths, IsZipFile);
  FileFilter filter =
      options.archives || only_for_entries ? BuiltIn().filter() : BuiltIn().FilterWithoutArchives();
  filter.lists_others = options.others;
  Listing listing = FindFilesAndEntries(paths, filter);
  if (only_for_entries) RequireGameFilesInZips(listing);
  return listing;
}

Target FindTarget(const Arguments& arguments, const Console& console, ListingOptions options) {
  Target target;
  std::ranges::transform(arguments.paths, std::back_inserter(target.paths), PathFromText);
  if (target.paths.empty() && arguments.project && arguments.project->install) {
    Arguments named;
    named.paths = {*arguments.project->install};
    return About(kProjectFile, [&] { return FindInstall(named, console, options); });
  }
  GameSearch search;
  if (target.paths.empty()) {
    search = FindGame(UsualPlaces());
    console.err(SearchText(search));
    if (search.installs.empty())
      throw Failure(
          console.hold_window
              ? "the game was not found; drag its folder onto this program"
              : "the game was not found; give its folder, or try one that `ftprove sample` writes");
    target.paths = {search.installs.front()};
  }
  target.listing = ListPaths(target.paths, options);
  std::ranges::move(search.files, std::back_inserter(target.listing.input_files));
  return target;
}

Target FindInstall(const Arguments& arguments, const Console& console, ListingOptions options) {
  options.zip_is_snapshot = true;
  Target target = FindTarget(arguments, console, options);
  if (!target.listing.is_install)
    throw Failure(TextOf(target.paths.front()) + " is not an install: it has no media folder");
  return target;
}

void ApplyKnownBroken(const Arguments& arguments, std::span<const std::string> others,
                      Result& result) {
  const auto mark = [&](std::string_view source, const std::string& id, std::string_view reason) {
    if (const auto claim = std::ranges::find(result.claims, id, &ClaimResult::id);
        claim != result.claims.end()) {
      claim->known_broken = SafeText(reason);
    } else if (!std::ranges::contains(others, id)) {
      throw Failure(absl::StrFormat("%s: there is no claim '%s'; the nearest is %s", source, id,
                                    Nearest(id, others)));
    }
  };
  if (arguments.project) {
    for (const auto& [id, reason] : arguments.project->known_broken) mark(kProjectFile, id, reason);
  }
  for (const std::string& argument : arguments.known_broken) {
    const size_t equals = argument.find('=');
    if (equals == std::string::npos || equals + 1 == argument.size())
      throw Failure("--known-broken " + argument + ": expected ID=REASON");
    mark("--known-broken", argument.substr(0, equals), argument.substr(equals + 1));
  }
}

}  // namespace ftprove::cli
