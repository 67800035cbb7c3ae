#pragma once

#include "reports/report.h"

// What the renderings say of the files and zip entries that differ.
namespace ftprove {

// How much to say of a list before it is folded.
enum class Length : uint8_t { kBrief, kFull };

std::string FileChangesTitle(const Report& report);
// The changed files, with their sections indented, and then what was added and removed, by folder.
std::vector<std::string> FileChangeLines(const Report& report, Length length);

// "a.plib", or "5 files in media/Tracks/, such as spring/a.plib". There is at least one path.
std::string SomeFiles(std::span<const std::string_view> paths);

}  // namespace ftprove
