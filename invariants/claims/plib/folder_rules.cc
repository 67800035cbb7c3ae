// The libraries of one template folder against each other.
#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

constexpr std::string_view kTemplatesFolder = "/instancetemplates/";

// The plain folder or a season's, with its closing slash. Empty for a file in neither.
std::string_view TemplateFolderOf(std::string_view place) {
  const size_t found = place.find(kTemplatesFolder);
  if (found == std::string_view::npos) return {};
  const size_t start = found + kTemplatesFolder.size();
  const size_t slash = place.find('/', start);
  const std::string_view inner = place.substr(start, slash - start);
  const bool is_plain =
      slash == std::string_view::npos || inner == "objects" || inner == "placement";
  return place.substr(0, is_plain ? start : slash + 1);
}

constinit const Role kGroupsInFolder{
    .type = &kPlibType,
    .name = ".plib file of version 9 below instancetemplates",
    .by_key = [](std::string_view key) { return !TemplateFolderOf(key).empty(); },
    .by_content = [](const Item& item) { return kGrassGroups.Has(item); }};

// The engine names a file that cannot be read.
bool HasVersionOf(const FoundFile& file, const Item& groups) {
  std::array<uint8_t, sizeof(uint32_t)> word{};
  const OpenedSource source = file.Open();
  if (!source.ok() || (*source)->size() < word.size() || !(*source)->ReadAt(0, word).ok())
    return false;
  return groups.options.LayoutFor(Load<uint32_t>(word.data())) == plib::kGroupsVersion;
}

void CheckOneInFolder(const Item& item, const plib::Plib& /*library*/, Judge& judge) {
  const std::string_view folder = TemplateFolderOf(item.file->place);
  judge.Once([&] {
    for (const FoundFile* other = item.file; other != judge.listing.files.data();) {
      if (!(--other)->place.starts_with(folder)) return;
      if (!other->place.ends_with(kPlibType.name) || TemplateFolderOf(other->place) != folder ||
          !HasVersionOf(*other, item))
        continue;
      return judge.Report(item, item.bytes().data(), "%s has version 9 too", other->path);
    }
  });
}

}  // namespace

std::vector<Claim> FolderRules() {
  return {{{"plib.group.per-folder", Confidence::kProven, plib::rules::kPage, "header.version",
            "The plain template folder and each season's have one version 9 library at most."},
           ClaimKind::kInstallRule,
           {&kGroupsInFolder},
           OnEachItem(CheckOneInFolder)}};
}

}  // namespace ftprove
