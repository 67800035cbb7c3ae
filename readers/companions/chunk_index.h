#pragma once

#include <vector>

#include "readers/companions/rules.h"
#include "readers/core/finding_log.h"
#include "readers/core/record.h"

// Reads the index of a GeoChunk archive: ChunkMapN.dat and ChunkContentsMiniZipN.txt. Findings are
// logged by entry, so they need no FindingLog::NamePlaces().
namespace ftprove::companions {

inline constexpr uint32_t kPlacementsType = 0;  // A .pgeo
inline constexpr uint32_t kModelType = 4;       // A .modelbin
inline constexpr uint32_t kCellType = 12;       // A .pvsz

// A chunk map's word is an entry's type and id.
constexpr uint32_t TypeOf(uint32_t word) { return word >> 24; }
constexpr uint32_t IdOf(uint32_t word) { return word & 0xFFFFFF; }

// A view of the caller's bytes.
using ChunkMap = Table<Scalar<uint32_t>>;

ChunkMap CollectChunkMap(Bytes file, FindingLog& log);

// The lines of a contents list, without blank ones. The caller's bytes must outlive it.
struct ContentsList {
  static constexpr uint32_t kMalformed = 0xFFFFFFFF;

  struct Line {
    uint32_t offset;
    uint32_t name_size;  // Or kMalformed.
  };

  bool complete = false;  // False if the file is not 8-bit text, and so has no lines here.
  std::string_view text;
  std::vector<Line> lines;

  // What stands before the line's last bar, or nothing if the line is malformed.
  std::optional<std::string_view> NameOf(size_t line) const {
    if (lines[line].name_size == kMalformed) return std::nullopt;
    return text.substr(lines[line].offset, lines[line].name_size);
  }

  // The digits that follow it, for a line that is not malformed.
  std::string_view NumberOf(size_t line) const {
    const std::string_view rest = text.substr(lines[line].offset + lines[line].name_size + 1);
    return rest.substr(0, rest.find_first_not_of("0123456789"));
  }
};

ContentsList CollectContentsList(Bytes file, FindingLog& log);

// Whether the list has a line for each word of the map. If not, that is logged for the list.
bool CheckSameLength(ChunkMap map, const ContentsList& list, FindingLog& list_log);

// A model's name without its ending `_clusterNNN.K.modelbin`, or nothing if it ends otherwise.
std::optional<std::string_view> WithoutClusterEnding(std::string_view name);

// A name's path below the build machine's `zipcache\pc\` folder, or else the whole name.
std::string_view PathInCache(std::string_view name);

}  // namespace ftprove::companions
