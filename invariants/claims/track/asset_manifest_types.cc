#include "invariants/claims/track/asset_manifest_types.h"

#include "base/phrases.h"

namespace ftprove {
namespace {

using companions::ManifestKind;

constexpr std::string_view kManifestName = "AssetManifest.xml";

template <ManifestKind Kind>
void ReadAssetManifest(Item& item) {
  if (companions::MostTreeBytes(item.bytes()) >
      kLeastTreeLimit + kTreeBytesPerByte * item.bytes().size()) {
    item.problem = absl::StrFormat(
        "it has too many elements: the limit for reading them is %s and %d times the file's size",
        LimitText(kLeastTreeLimit), kTreeBytesPerByte);
    return;
  }
  item.Keep(std::make_shared<const companions::AssetManifest>(
      CollectAssetManifest(item.buffer.writable(), Kind, item.log)));
}

std::vector<Claim> AssetManifestClaims() {
  std::vector<Claim> claims = AssetManifestRules();
  claims.insert(claims.begin(), ReaderClaim(companions::rules::kManifestLayout,
                                            {&kLooseManifest, &kArchivedManifest}));
  return claims;
}

constexpr Companion kLooseManifestInTrack{
    .file_names = [](auto /*present*/) { return std::vector{std::string(kManifestName)}; },
    .parsed_in_place = true};
constexpr Companion kArchivedManifestInTrack{
    .file_names = [](auto /*present*/) { return std::vector<std::string>{"bin.zip"}; },
    .entry = kManifestName,
    .parsed_in_place = true};

}  // namespace

constinit const FileType kLooseManifestType{
    .name = kManifestName,
    .matches = [](std::string_view name) { return EqualsIgnoringCase(name, kManifestName); },
    .claims = AssetManifestClaims,
    .read = ReadAssetManifest<ManifestKind::kLoose>,
    .companion = &kLooseManifestInTrack};
constinit const FileType kArchivedManifestType{
    .name = "AssetManifest.xml in bin.zip",
    .matches = [](std::string_view /*name*/) { return false; },  // It is no file.
    .read = ReadAssetManifest<ManifestKind::kArchived>,
    .max_size = kMaxArchivedManifestSize,
    .companion = &kArchivedManifestInTrack};

constinit const Role kLooseManifest{
    .type = &kLooseManifestType, .name = "AssetManifest.xml of a track", .stays_with_track = true};
constinit const Role kArchivedManifest{
    .type = &kArchivedManifestType, .name = "bin.zip of a track", .stays_with_track = true};

}  // namespace ftprove
