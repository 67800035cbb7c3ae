#pragma once

#include <optional>
#include <string>
#include <vector>

#include "corpus_manifest/corpus_manifest.h"
#include "readers/core/rule.h"

// What a run found. It owns its text, which is all SafeText(), and has no clock time or absolute
// path in it.
namespace ftprove {

enum class Status : uint8_t { kHolds, kDrifted, kUnchecked, kBroken };

// "a/b.pvs", or for an entry of an archive "a/b.zip:c.xml".
std::string NameWithEntry(std::string_view file, std::string_view entry);

struct ListedFinding {
  std::string file;
  uint64_t offset = 0;
  std::string path;
  std::string message;
  bool consequence = false;  // Probably only follows from one of the run's layout notes.
  std::string entry = {};    // If `file` is an archive: the entry, in which `offset` then counts.
  uint64_t length = 0;       // From the offset to the end of its field, or 0 if that is not known.
  std::string record = {};   // What a person would call the record, if it has a name or a position.
};

struct Figure {
  std::string scope;
  std::string name;
  std::optional<Value> expected = {};
  std::optional<Value> found = {};
  double tolerance = 0;

  bool differs() const;
};

// It follows a count, in the reason that stands for those which are not listed.
inline constexpr std::string_view kMoreUnread = " more could not be read";

struct ClaimResult {
  std::string id;
  Confidence confidence = Confidence::kProven;
  std::string statement;
  std::string source;
  std::string reading;  // As in Claim.
  Status status = Status::kUnchecked;
  std::optional<std::string> known_broken;  // The user's reason.
  uint64_t files_examined = 0;
  uint64_t records_examined = 0;
  std::optional<uint64_t> records_skipped;     // A saved report may not say.
  std::vector<std::string> unchecked_reasons;  // A broken claim may have them too.

  uint64_t finding_count = 0;
  uint64_t findings_digest = 0;  // Of the files and paths of all findings, listed or not.
  std::vector<ListedFinding> findings;

  std::vector<Figure> figures;
  std::vector<Figure> uncompared_figures;  // Measured, with no published value to compare with.

  bool is_proven() const {
    return confidence == Confidence::kProven || confidence == Confidence::kEnforced;
  }
};

// A sign that a file's layout has changed. It never changes a status.
struct LayoutNote {
  std::string file;
  uint64_t offset = 0;
  std::string message;

  auto operator<=>(const LayoutNote&) const = default;
};

// A layout file that a run was given.
struct UsedLayout {
  std::string name;                // Without its folder.
  uint64_t files = 0;              // How many were read under it.
  std::vector<std::string> lines;  // Of a layout file that says the same.
};

// Claims that are not in a result.
struct LeftOut {
  uint64_t count = 0;
  std::string why;  // It follows the count: "for lack of an install".
};

inline constexpr std::string_view kNotSelected = "by --only or --skip";

// The snapshot that a baseline describes.
struct SnapshotName {
  std::string file;  // From the baseline's folder.
  std::string id;
};

struct Result {
  bool is_install = false;
  std::string build;                          // Empty if unknown.
  std::optional<std::string> expected_build;  // Of the manifest that figures were compared with.
  std::vector<std::string> assumed_versions;
  std::vector<UsedLayout> layouts;
  std::vector<std::string> notes;
  std::vector<LayoutNote> layout_notes;
  std::vector<ClaimResult> claims;
  std::vector<LeftOut> left_out;
  Inventory inventory;
  std::optional<SnapshotName> snapshot;  // Only in a baseline that `accept` wrote.
};

// The figures and files that a run found, as what to expect of later runs.
CorpusManifest CorpusManifestOf(const Result& result);

}  // namespace ftprove
