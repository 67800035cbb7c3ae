#pragma once

#include "invariants/engine/claim.h"
#include "readers/companions/asset_manifest.h"

// A track's two asset manifests, whose content is a companions::AssetManifest.
namespace ftprove {

extern const FileType kLooseManifestType;
extern const FileType kArchivedManifestType;  // The one in bin.zip.

extern const Role kLooseManifest;
extern const Role kArchivedManifest;

// A manifest's tree may take this much, and kTreeBytesPerByte for each byte of its text. The game's
// are about 80 MB with a tree of 150 MB, and under 1 MB in bin.zip.
inline constexpr uint64_t kLeastTreeLimit = uint64_t{256} << 20;
inline constexpr uint64_t kTreeBytesPerByte = 5;
// A small zip can unpack to any size, so this limit must keep the tree small by itself.
inline constexpr uint64_t kMaxArchivedManifestSize = uint64_t{32} << 20;

std::vector<Claim> AssetManifestRules();

}  // namespace ftprove
