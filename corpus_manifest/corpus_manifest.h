#pragma once

#include <absl/status/statusor.h>

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// A corpus manifest: what one build's files and figures are.
namespace ftprove {

// A figure's value. A number is finite: NaN and the infinities are kept as text.
using Value = std::variant<double, std::string>;

Value ValueOfFloat(float number);
std::string ValueText(const Value& value);

// The scope of a figure of the whole install. Any other is a path in lower case.
inline constexpr std::string_view kInstallScope = "install";

struct ExpectedFigure {
  std::string scope;
  std::string name;
  Value value;
  double tolerance = 0;
};

struct ExpectedFigures {
  std::vector<ExpectedFigure> figures;
  // Only some of the claim's figures were published, so one that is not here has not drifted.
  bool partial = false;
};

struct SectionRecord {
  std::string name;
  uint64_t offset = 0;
  uint64_t size = 0;
  uint64_t records = 0;
  uint64_t digest = 0;
};

// In place of an entry's digest: no selected claim needed it, or it could not be read.
inline constexpr uint64_t kUnneededEntry = 0;
inline constexpr uint64_t kUnreadEntry = 1;

struct FileRecord {
  std::string path;
  uint64_t size = 0;
  // Only of a file whose bytes were all loaded. An archive's is of its names, and is not saved.
  std::optional<uint64_t> digest = {};
  std::vector<SectionRecord> sections = {};
  bool stopped = false;   // Its reader did not end on its last byte, so it may have other sections.
  uint64_t findings = 0;  // Of the selected claims, listed or not. It is not saved.
  // Of each unpacked entry of an archive, if the run was asked for them. Only a snapshot saves
  // them.
  std::vector<uint64_t> entry_digests = {};
};

struct Inventory {
  std::vector<FileRecord> files;
  // The zips, by size alone. Nothing if the run had no use for them.
  std::optional<std::vector<FileRecord>> archives;
  // Files and folders that could not be looked at. What they hold is neither there nor gone.
  std::vector<std::string> unread = {};
  // As `archives`, for those that only --deep opens.
  std::optional<std::vector<FileRecord>> deep_archives = {};
};

struct CorpusManifest {
  std::string build;
  bool lists_every_file = true;
  Inventory inventory;
  std::map<std::string, ExpectedFigures, std::less<>> claims;
};

std::string CorpusManifestToJson(const CorpusManifest& manifest);
absl::StatusOr<CorpusManifest> CorpusManifestFromJson(std::string_view text);

// The published sizes and figures of the build that the notes describe.
const CorpusManifest& ReferenceBuild();

}  // namespace ftprove
