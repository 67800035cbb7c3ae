#pragma once

#include <set>

#include "invariants/claims/built_in.h"
#include "invariants/engine/run.h"
#include "readers/model/model.h"
#include "readers/particles/particles.h"
#include "readers/pgeo/pgeo.h"
#include "readers/plib/plib.h"
#include "readers/ppr/ppr.h"
#include "readers/pvs/pvs.h"
#include "sample/editor.h"
#include "sample/install.h"
#include "sample/properties.h"

namespace ftprove::test {

// Files of the sample install.
inline constexpr const char* kWorldFile = sample::kWorldPath;
inline constexpr const char* kLibraryFile =
    "media/Tracks/Brio/Ribbon_00/instancetemplates/winter/objects/trees.plib";
inline constexpr const char* kSummerFile =
    "media/Tracks/Brio/Ribbon_00/instancetemplates/summer/objects/trees.plib";
inline constexpr const char* kMirrorFile =
    "media/Tracks/Brio/Ribbon_00/instancetemplates/objects/trees.plib";
inline constexpr const char* kGrassFile =
    "media/Tracks/Brio/Ribbon_00/instancetemplates/Placement/GRASSTEMPLATE.plib";
inline constexpr const char* kSkiesFile = "media/TimeOfDay/TimeOfDay_Brio.ppr";
inline constexpr const char* kWaterFile = "media/Water/Water.ppr";
inline constexpr const char* kParticlesFile =
    "media/Tracks/Brio/Ribbon_00/ParticleInstances.particlebin";
inline constexpr const char* kMapFile = "media/Tracks/Brio/ChunkMap0.dat";
inline constexpr const char* kListFile = "media/Tracks/Brio/ChunkContentsMiniZip0.txt";
inline constexpr const char* kManifestFile = "media/Tracks/Brio/AssetManifest.xml";
inline constexpr const char* kBinZipFile = "media/Tracks/Brio/bin.zip";
inline constexpr const char* kZipFile = "media/Cars/range_000/car_00001.zip";

// A way for reading a file to go wrong.
struct ReadFault {
  enum Kind : uint8_t { kCannotOpen, kFailsAtOffset, kChangesMeanwhile };

  Kind kind;
  size_t offset = 0;  // Any read that takes in this byte, or a later one, fails.
};

// The smallest sample install, in memory, to damage and to check.
struct TestInstall {
  sample::Files files = sample::InstallInMemory({.scale = 0, .details = false, .archives = false});
  std::map<std::string, ReadFault> faults = {};  // By path.
  bool deep = false;

  // With GeoChunk archives, which its runs open.
  static TestInstall WithArchives() {
    return {sample::InstallInMemory({.scale = 0, .details = false}), {}, true};
  }

  sample::Editor Edit(const std::string& path);
  // Replaces the first `from` in a text file. It throws if there is none.
  void Replace(const std::string& path, std::string_view from, std::string_view to);
  // Writes the skies again, after `change` has had its way with them.
  void ChangeSkies(absl::FunctionRef<void(sample::PropertyFile&)> change);

  Listing AsListing() const;
  // Unless the options say otherwise, the expected figures are those of the undamaged install.
  Result Run(RunOptions options = {}) const;
};

// What `record` gives for an undamaged TestInstall.
const CorpusManifest& CleanRecord(bool deep = false);

// The format of a file, by its name. It throws if there is none.
const Format& FormatOfFile(std::string_view path);

// Finds and checks what is at these paths on disk.
Listing FindOnDisk(std::span<const fs::path> paths);
absl::StatusOr<Result> RunOnDisk(std::span<const fs::path> paths, const RunOptions& options = {});

// Checks one loose file.
Result RunLoose(const std::string& name, Bytes contents, const RunOptions& options = {});

// Throws if the result has no such claim.
const ClaimResult& ClaimOf(const Result& result, std::string_view id);

using Ids = std::set<std::string>;
Ids IdsWith(const Result& result, Status status);

}  // namespace ftprove::test
