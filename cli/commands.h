#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.h"
#include "invariants/user/project_file.h"
#include "layouts/layout_file.h"

// The commands. Each returns the exit code, or throws Failure.
namespace ftprove::cli {

// As the name of an input or an output.
inline constexpr std::string_view kStandardStream = "-";

enum OutputFormat : uint8_t { kJson, kJUnit, kSarif, kMarkdown, kHtml, kOutputFormats };

// Everything that the command line can say. Each command reads the part that it offers.
struct Arguments {
  std::vector<std::string> paths;
  std::string subject;  // A section, field, glob or shell.
  std::array<std::vector<std::string>, kOutputFormats> outputs;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  std::vector<std::string> assumed_versions;
  std::vector<std::string> known_broken;
  std::vector<std::string> claims_files;
  std::vector<std::string> layout_files;
  std::optional<std::string> sql;     // A query, or the condition of a profile.
  std::optional<std::string> tables;  // A glob, or empty for all.
  std::optional<std::string> like;
  std::optional<std::string> against;
  std::optional<std::string> baseline;
  std::optional<std::string> at;
  std::optional<uint32_t> max_findings;
  std::optional<unsigned> jobs;
  std::optional<ProjectOptions> project;  // What the functions of arguments.h fall back on.
  std::vector<LayoutFile> layouts;        // Those and the project's, loaded.
  bool no_project = false;
  bool all = false;
  bool deep = false;
  bool as_csv = false;
  bool as_json = false;
  bool as_markdown = false;
  double scale = 0;
  double gigabytes = 0;
  uint64_t seed = 0;
  bool patched = false;
  bool new_layout = false;
};

int Check(const Arguments& arguments, const Console& console);
int Record(const Arguments& arguments, const Console& console);
int Accept(const Arguments& arguments, const Console& console);
int Diff(const Arguments& arguments, const Console& console);
int ListClaims(const Arguments& arguments, const Console& console);
int Inspect(const Arguments& arguments, const Console& console);
int DumpFile(const Arguments& arguments, const Console& console);
int ShowProfile(const Arguments& arguments, const Console& console);
int RunQuery(const Arguments& arguments, const Console& console);
int SuggestLayout(const Arguments& arguments, const Console& console);
int WriteSample(const Arguments& arguments, const Console& console);

// Parses the arguments after the program's name, and runs the command. It never throws.
int RunProgram(std::vector<std::string> words, const Console& console);

}  // namespace ftprove::cli
