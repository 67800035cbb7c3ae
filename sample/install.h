#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <string>

#include "sample/writer.h"

// A synthetic install. It has no game data, and every rule holds on it.
namespace ftprove::sample {

inline constexpr double kMaxScale = 20;  // Beyond this the asset manifest would near 2 GiB.
inline constexpr double kMaxGigabytes = 100;

struct InstallOptions {
  double scale = 0.05;  // At 1 the record counts are the reference build's, and at 0 the least.
  uint64_t seed = 1;
  bool patched = false;     // As after a patch: records change, figures drift and some rules break.
  bool new_layout = false;  // As after one that raises the .pvs version and adds a field.
  bool details = true;      // With what the detail claims name. Tests get by with less.
  bool archives = true;     // With the GeoChunk archives and what is in them, and a loose model.
  double gigabytes = 0;     // As in ChunksShape.
};

inline constexpr const char* kWorldPath = "media/Tracks/Brio/Ribbon_00/brio_00.pvs";

inline constexpr const char* kLooseModelPath = "mods/kei_truck.modelbin";

using FileWriter = absl::FunctionRef<void(const std::string& path, std::span<const Bytes> pieces)>;

// Calls `write` for each file. The same options give the same bytes.
void WriteInstall(const InstallOptions& options, FileWriter write);

using Files = std::map<std::string, FileBytes>;

Files InstallInMemory(const InstallOptions& options);

}  // namespace ftprove::sample
