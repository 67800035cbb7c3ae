#pragma once

#include <optional>
#include <string>
#include <vector>

#include "corpus_manifest/manifest.h"
#include "readers/core/rule.h"

// What a run found. It owns its text, which is all SafeText(), and has no clock time or absolute
// path in it.
namespace ftprove {

enum class Status : uint8_t { kHolds, kDrifted, kUnchecked, kBroken };

struct ListedFinding {
  std::string file;
  uint64_t offset = 0;
  std::string path;
  std::string message;
  bool consequence = false;  // Probably only follows from one of the run's layout notes.
};

struct Figure {
  std::string scope;
  std::string name;
  std::optional<Value> expected = {};
  std::optional<Value> found = {};
  double tolerance = 0;

  bool differs() const;
};

struct ClaimResult {
  std::string id;
  Confidence confidence = Confidence::kProven;
  std::string statement;
  std::string source;
  Status status = Status::kHolds;
  std::optional<std::string> known_broken;  // The user's reason.
  uint64_t files_examined = 0;
  uint64_t records_examined = 0;
  std::vector<std::string> unchecked_reasons;

  uint64_t finding_count = 0;
  uint64_t findings_digest = 0;  // Of the files and paths of all findings, listed or not.
  std::vector<ListedFinding> findings;

  std::vector<Figure> figures;
  std::vector<Figure> uncompared_figures;  // Measured, with no published value to compare with.

  bool is_proven() const { return confidence != Confidence::kObserved; }
  // Whether it fails in the way that the user has declared to be known.
  bool is_excused() const {
    return known_broken && (status == Status::kBroken || status == Status::kDrifted);
  }
};

// A sign that a file's layout has changed. It never changes a status.
struct LayoutNote {
  std::string file;
  uint64_t offset = 0;
  std::string message;
};

struct Result {
  bool is_install = false;
  std::string build;                          // Empty if unknown.
  std::optional<std::string> expected_build;  // Of the manifest that figures were compared with.
  std::vector<std::string> assumed_versions;
  std::vector<std::string> notes;
  std::vector<LayoutNote> layout_notes;
  std::vector<ClaimResult> claims;
  Inventory inventory;
};

// The figures and files that a run found, as what to expect of later runs.
CorpusManifest ManifestOf(const Result& result);

}  // namespace ftprove
