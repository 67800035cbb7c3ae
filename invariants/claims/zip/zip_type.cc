#include "invariants/claims/zip/zip_type.h"

#include "files/zip_archive.h"
#include "invariants/engine/claim.h"
#include "readers/ppr/rules.h"

namespace ftprove {
namespace {

constinit const Role kListedZip{.type = &kZipType, .name = ".zip file"};
// One that cannot be listed is an archive all the same.
constinit const Role kAnyZip{.type = &kZipType, .name = ".zip file", .needs_content = false};

void CheckNoPpr(const Item& item, const Archive& zip, Judge& judge) {
  judge.Each(zip.names(), [&, index = uint64_t{0}](std::string_view name) mutable {
    if (EndsWithIgnoringCase(name, ".ppr"))
      judge.Report(item, {0, "entries", index}, "is named %s", Quote{name});
    ++index;
  });
}

Totals CountArchive(const Item& /*item*/, Judge& /*judge*/) { return {{"archives", 1}}; }

std::vector<Claim> ZipClaims() {
  using enum ClaimKind;
  using enum Confidence;
  using ppr::rules::kPage;
  return {
      {{"zip.no-ppr", kProven, kPage, "", "No archive has a .ppr file in it."},
       kRule,
       {&kListedZip},
       OnEachItem(CheckNoPpr)},
      {{"zip.census.archives", kProven, kPage, "", "How many zip archives there are."},
       kFigure,
       {&kAnyZip},
       SumUp(CountArchive)},
  };
}

}  // namespace

constinit const FileType kZipType{
    .name = ".zip",
    .claims = ZipClaims,
    .open = [](std::unique_ptr<ByteSource> source, FindingLog& /*log*/) {
      return OpenZip(std::move(source));
    }};

}  // namespace ftprove
