#pragma once

#include <cstdint>
#include <string_view>

#include "corpus_manifest/corpus.h"

namespace ftprove {

// The parts that a file can play. A claim names those that it needs, and that decides which files
// are read, whether it applies to loose files, and when it is unchecked.
enum Input : uint32_t {
  kAnyPvs = 1 << 0,  // Of any version.
  kPvs = 1 << 1,
  kWorld = 1 << 2,
  kTrackWorld = 1 << 3,
  kPlib = 1 << 4,
  kTemplates = 1 << 5,
  kSummerTemplates = 1 << 6,
  kGrassGroups = 1 << 7,
  kPpr = 1 << 8,
  kTimeOfDay = 1 << 9,
  kBrio = 1 << 10,
  kParticles = 1 << 11,
  kZipNames = 1 << 12,  // That a zip is there.
  kZipEntries = 1 << 13,
  kChunkMaps = 1 << 14,
  kContentsLists = 1 << 15,
  kLooseManifest = 1 << 16,
  kArchivedManifest = 1 << 17,
};

using Inputs = uint32_t;

// Every part that a file of this kind might turn out to play.
Inputs PossibleInputs(FileKind kind);

// "world .pvs file"
std::string_view InputName(Input input);

// Calls `visit` with each Input in `inputs`.
template <class Visit>
void ForEachInput(Inputs inputs, Visit visit) {
  for (; inputs != 0; inputs &= inputs - 1) visit(static_cast<Input>(inputs & -inputs));
}

}  // namespace ftprove
