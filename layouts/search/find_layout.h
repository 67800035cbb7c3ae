#pragma once

#include "layouts/layout_file.h"
#include "readers/core/finding_log.h"

// Works out how the layout of a file has changed. docs/layout-files.md says how it goes about that.
namespace ftprove {

// The same file from before the patch. It has been read whole.
struct OldFile {
  Bytes bytes;
  ReadOptions options;
  const LayoutFile* layout;  // Null for a known one.
  const FindingLog& log;
};

struct LayoutQuestion {
  const Format& format;  // One that layout files cover.
  Bytes file;
  std::optional<OldFile> old = {};
  // To start from, beside the known layouts. The old file's is among them.
  std::span<const LayoutFile> layouts = {};
  uint64_t most_work = 64'000'000;  // See Fitter::Spend().
};

struct LayoutAnswer {
  std::string text;     // Of a layout file, with comments. Empty if none was found.
  std::string why_not;  // If none was found.
  bool reached_bound = false;
};

LayoutAnswer FindLayout(const LayoutQuestion& question);

}  // namespace ftprove
