#pragma once

#include <stdexcept>

#include "readers/core/format.h"
#include "sample/writer.h"

// The fuzz targets, as plain functions: libFuzzer and the regression test both call them.
namespace ftprove::fuzz {

using Seeds = std::vector<sample::FileBytes>;

struct Target {
  std::string_view name;
  void (*run)(Bytes input);  // Throws if a property does not hold.
  Seeds (*seeds)();
  const Format* format = nullptr;  // If its inputs are files of a binary format.
};

std::span<const Target> AllTargets();
const Target& TargetNamed(std::string_view name);

inline void Require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(std::string("this does not hold: ") + property);
}

// In binary_targets.cc. The input is a file.
void FuzzPvs(Bytes input);
void FuzzPlib(Bytes input);
void FuzzPpr(Bytes input);
void FuzzGrub(Bytes input);
void FuzzParticles(Bytes input);
void FuzzPgeo(Bytes input);
void FuzzModel(Bytes input);

// In archive_targets.cc. The input is a GeoChunk archive, and one entry after its size and method.
void FuzzPgzp(Bytes input);
Seeds PgzpSeeds();
void FuzzUnpack(Bytes input);
Seeds UnpackSeeds();

// In text_targets.cc. The input is a file; for the chunk index, a contents list that also stands in
// for its map.
void FuzzChunkIndex(Bytes input);
void FuzzAssetManifest(Bytes input);
void FuzzZip(Bytes input);
void FuzzStoreFile(Bytes input);
void FuzzSavedJson(Bytes input);
void FuzzClaimsFile(Bytes input);
void FuzzProjectFile(Bytes input);

// In change_targets.cc. The input is a snapshot or its index, and a list of edits to a small file.
void FuzzSnapshot(Bytes input);
Seeds SnapshotSeeds();
void FuzzMatching(Bytes input);
Seeds MatchingSeeds();

// In layout_target.cc. The input is a layout file, and edits to a file of that layout.
void FuzzLayoutFile(Bytes input);
Seeds LayoutSeeds();

// In sql_target.cc. The input is a file of any format that has a walk.
void FuzzSqlTables(Bytes input);
Seeds SqlTableSeeds();

// In engine_target.cc. The input is a list of edits to the smallest sample install.
void FuzzEngine(Bytes input);
Seeds EngineSeeds();

}  // namespace ftprove::fuzz
