#include "cli/project.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include "base/safe_text.h"
#include "base/shell.h"
#include "cli/arguments.h"
#include "cli/outputs.h"
#include "files/disk.h"
#include "files/install_folder.h"
#include "files/load.h"
#include "invariants/user/layout_parser.h"
#include "reports/wording.h"

namespace ftprove::cli {
namespace {

std::string InSnapshotsFolder(std::string_view name) { return JoinPath(kSnapshotsFolder, name); }

std::string LoadSnapshotOf(Baseline& baseline) {
  const SnapshotName& name = *baseline.result.snapshot;
  // A baseline may be a stranger's, and must not send us elsewhere.
  if (name.file.empty() || name.file != PlainFileName(name.file))
    throw Failure(baseline.path + ": the name of its snapshot is no plain file name");
  const std::string shown = InSnapshotsFolder(name.file);
  const fs::path path = PathFromText(baseline.path).parent_path() / PathFromText(shown);
  if (!IsThere(path)) return "Records are not compared, because " + shown + " is not here.";
  baseline.snapshot = LoadSnapshot(path);
  if (baseline.snapshot->id != name.id) {
    throw Failure(absl::StrFormat("%s is not the snapshot that %s was accepted with", TextOf(path),
                                  baseline.path));
  }
  return "Records are compared with " + shown + ".";
}

// The last line that matches decides, so these go at the end. Other files there are left to git.
void MakeGitIgnoreSnapshots(const Console& console) {
  const std::string lines =
      "# Snapshots have game data. Do not publish them.\n*.zip\n.ftprove-*.tmp\n.gitignore\n";
  const std::string name = InSnapshotsFolder(".gitignore");
  std::string text;
  if (IsThere(name)) text = AsText(Require(LoadFile(name), name).bytes());
  if (absl::StrReplaceAll(text, {{"\r", ""}}).ends_with(lines)) return;
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  WriteOutput(name, text + lines, console);
}

bool HasContents(const fs::path& path, Bytes contents) {
  if (SizeOfFile(path) != contents.size()) return false;
  const absl::StatusOr<Buffer> file = LoadFile(path);
  return file.ok() && AsText(file->bytes()) == AsText(contents);
}

}  // namespace

bool IsThere(const fs::path& path) {
  const DiskEntry entry = EntryAt(path);
  return entry.exists() || entry.linked;
}

std::optional<fs::path> ProjectFilePath() { return FindChild(".", kProjectFile); }

std::optional<ProjectOptions> LoadProjectOptions() {
  const std::optional<fs::path> path = ProjectFilePath();
  if (!path) return std::nullopt;
  return About(kProjectFile, [&] {
    ProjectOptions options = Require(ParseProjectFile(AsText(Require(LoadFile(*path)).bytes())));
    ParseAssumedVersions(options.assumed_versions);
    return options;
  });
}

std::optional<Baseline> LoadBaseline(const Arguments& arguments, bool is_install,
                                     std::vector<std::string>& notes) {
  const std::string path = arguments.baseline.value_or(std::string(kBaselineFile));
  if (!arguments.baseline && (!is_install || arguments.no_project || !IsThere(path)))
    return std::nullopt;
  Baseline baseline{path, LoadReport(path)};
  const std::string name = SafeText(TextOf(PathFromText(path).filename()));
  if (!baseline.result.snapshot && !arguments.baseline) {
    notes.push_back(name + " was not used, because `ftprove accept` did not write it.");
    return std::nullopt;
  }
  if (baseline.result.snapshot && is_install) {
    notes.push_back(absl::StrFormat("The baseline is %s, of %s. %s", name,
                                    BuildName(baseline.result.build), LoadSnapshotOf(baseline)));
  }
  return baseline;
}

Assumptions AssumptionsFor(const Baseline& baseline, const Arguments& arguments,
                           std::vector<LayoutFile>& layouts) {
  const AssumedVersions now = AssumptionsOf(arguments).versions;
  AssumedVersions then = now;
  for (const std::string& word : baseline.result.assumed_versions) {
    try {
      for (const auto& [format, version] : ParseAssumedVersions({&word, 1})) {
        if (!now.contains(format) || now.at(format).found != version.found) then[format] = version;
      }
    } catch (const Failure&) {
      continue;  // This release knows that version by itself.
    }
  }
  layouts = arguments.layouts;
  for (const UsedLayout& used : baseline.result.layouts) {
    layouts.push_back(Require(ParseLayoutFile(absl::StrJoin(used.lines, "\n")),
                              baseline.path + ": its layout " + used.name));
    layouts.back().name = used.name;
  }
  return {then, layouts};
}

std::string SaveSnapshot(const Snapshot& snapshot, Bytes contents, const Console& console) {
  constexpr size_t kIdDigits = 8;
  if (const std::error_code error = MakeFolder(kSnapshotsFolder))
    throw CannotWrite(kSnapshotsFolder, error.message());
  MakeGitIgnoreSnapshots(console);
  const Listing& listing = snapshot.listing;
  const std::string stem =
      (listing.update_unfinished ? "unfinished-update" : BuildFileStem(listing.build)) + "-" +
      snapshot.id.substr(0, kIdDigits);
  for (int number = 1;; ++number) {
    std::string name = stem + (number > 1 ? absl::StrFormat("-%d", number) : "") + ".zip";
    const std::string path = InSnapshotsFolder(name);
    if (!IsThere(path)) {
      WriteOutput(path, AsText(contents), console);
      return name;
    }
    if (HasContents(path, contents)) return name;
  }
}

}  // namespace ftprove::cli
