// The zip archives of an install.
#include "invariants/topics.h"

namespace ftprove {
namespace {

void CheckNoPpr(const Install& install, Findings& findings) {
  for (const File& file : install.files) {
    std::string_view names = file.listing.names;
    for (uint64_t index = 0; !names.empty(); ++index) {
      const std::string_view name = names.substr(0, names.find('\0'));
      if (EndsWithIgnoringCase(name, ".ppr"))
        findings.Add(file, {0, "entries", index}, "is named %s", Quote{name});
      names.remove_prefix(name.size() + 1);
    }
  }
}

void MeasureArchives(const Install& install, Findings& findings) {
  const auto is_archive = [](const File& file) {
    return file.entry.kind == FileKind::kZip && file.entry.problem.empty();
  };
  const auto archives = std::ranges::count_if(install.files, is_archive);
  Census(findings).Count("archives", archives);
  findings.records_examined = archives;
}

}  // namespace

std::vector<Claim> ZipClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using ppr::rules::kPage;
  return {
      {{"zip.no-ppr", kProven, kPage, "", "No archive has a .ppr file in it."},
       kZipEntries,
       kRule,
       CheckNoPpr},
      {{"zip.census.archives", kProven, kPage, "", "How many zip archives there are."},
       kZipNames,
       kFigure,
       MeasureArchives},
  };
}

}  // namespace ftprove
