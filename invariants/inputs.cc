#include "invariants/inputs.h"

namespace ftprove {

Inputs PossibleInputs(FileKind kind) {
  switch (kind) {
    case FileKind::kPvs:
      return kAnyPvs | kPvs | kWorld | kTrackWorld;
    case FileKind::kPlib:
      return kPlib | kTemplates | kSummerTemplates | kGrassGroups;
    case FileKind::kPpr:
      return kPpr | kTimeOfDay | kBrio;
    case FileKind::kParticles:
      return kParticles;
    case FileKind::kZip:
      return kZipNames | kZipEntries;
    case FileKind::kChunkMap:
      return kChunkMaps;
    case FileKind::kContentsList:
      return kContentsLists;
    case FileKind::kLooseManifest:
      return kLooseManifest;
    case FileKind::kArchivedManifest:
      return kArchivedManifest;
    case FileKind::kUnlistedFolder:
      break;
  }
  return ~Inputs{0};
}

std::string_view InputName(Input input) {
  switch (input) {
    case kAnyPvs:
      return ".pvs file";
    case kPvs:
      return ".pvs file of version 0xA4";
    case kWorld:
      return ".pvs file with world sections";
    case kTrackWorld:
      return "track with a world .pvs in its Ribbon_00 folder";
    case kPlib:
      return ".plib file";
    case kTemplates:
      return ".plib file of version 38";
    case kSummerTemplates:
      return ".plib file of version 38 in summer/objects";
    case kGrassGroups:
      return ".plib file of version 9";
    case kPpr:
      return ".ppr file";
    case kTimeOfDay:
      return ".ppr file with the root name TimeOfDay or TimeOfDay_Brio";
    case kBrio:
      return ".ppr file with the root name TimeOfDay_Brio";
    case kParticles:
      return ".particlebin file";
    case kZipNames:
    case kZipEntries:
      return ".zip file";
    case kChunkMaps:
      return "ChunkMapN.dat of a track";
    case kContentsLists:
      return "ChunkContentsMiniZipN.txt of a track";
    case kLooseManifest:
      return "AssetManifest.xml of a track";
    case kArchivedManifest:
      break;
  }
  return "bin.zip of a track";
}

}  // namespace ftprove
