// The libraries in objects/ against those in summer/objects/.
#include "files/load.h"
#include "invariants/claims/plib/plib_type.h"

namespace ftprove {
namespace {

constexpr std::string_view kPlainFolder = "/instancetemplates/objects/";
constexpr std::string_view kSummerFolder = "/instancetemplates/summer/objects/";

bool IsInEitherFolder(std::string_view key) {
  return key.contains(kPlainFolder) || key.contains(kSummerFolder);
}

constinit const Role kMirrored{
    .type = &kPlibType,
    .name = ".plib file in instancetemplates/objects or instancetemplates/summer/objects",
    .by_key = IsInEitherFolder};

// The other copy is read again for this, since the two are not in memory together.
void CompareWithCopy(const Item& summer, const FoundFile& plain, Judge& judge) {
  Buffer copy;
  const OpenedSource source = plain.Open();
  const absl::Status loaded = source.ok() ? LoadInto(**source, copy) : source.status();
  if (!loaded.ok()) return judge.CannotCheck(plain.path + ": " + std::string(loaded.message()));
  judge.Once([&] {
    const Bytes own = summer.bytes();
    if (std::ranges::equal(own, copy.bytes())) return;
    const auto same =
        static_cast<size_t>(std::ranges::mismatch(own, copy.bytes()).in1 - own.begin());
    judge.Report(summer, {std::min(same, std::max<size_t>(own.size(), 1) - 1), "copies", 0},
                 "from here on it differs from %s", plain.path);
  });
}

void CheckMirrored(const Item& item, const plib::Plib& /*library*/, Judge& judge) {
  std::string place = item.file->place;
  const bool is_summer = place.contains(kSummerFolder);
  const std::string_view own_folder = is_summer ? kSummerFolder : kPlainFolder;
  place.replace(place.find(own_folder), own_folder.size(),
                is_summer ? kPlainFolder : kSummerFolder);
  const FoundFile* copy = judge.listing.Find(place);
  if (copy == nullptr && judge.listing.MayHide(place)) return;  // The engine names what is hidden.
  if (copy != nullptr && is_summer) return CompareWithCopy(item, *copy, judge);
  judge.Once([&] {
    if (copy != nullptr) return;
    judge.Report(item, {0, "copies", 0}, "%s has no file of this name",
                 is_summer ? "objects/" : "summer/objects/");
  });
}

}  // namespace

std::vector<Claim> MirrorRules() {
  return {{{"plib.summer.mirrored", Confidence::kObserved, plib::rules::kPage, "",
            "The libraries in objects/ are exact copies of those in summer/objects/."},
           ClaimKind::kInstallRule,
           {&kMirrored},
           OnEachItem(CheckMirrored)}};
}

}  // namespace ftprove
