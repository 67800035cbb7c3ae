#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the reader of GeoChunk archives checks.
namespace ftprove::pgzp::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "PGZP minizip archives";

inline constexpr Rule kHeader{"pgzp.header", kProven, kPage, "",
                              "An archive starts with PGZP and version 101 or 100. Its table "
                              "offset is at least 32, and its group size is not 0."};
inline constexpr Rule kGroupCount{"pgzp.group-count", kProven, kPage, "",
                                  "There are just enough groups for the entries."};
inline constexpr Rule kLayout{"pgzp.layout", kProven, kPage, "",
                              "The directory fits in the file. The entries follow it in order, "
                              "each with room for its padding, and end inside the file."};
inline constexpr Rule kFolderTable{
    "pgzp.folder.table", kProven, kPage, "",
    "The folder table runs from 0 to the number of entries, and never goes down."};
inline constexpr Rule kEntryFolder{
    "pgzp.entry.folder", kProven, kPage, "",
    "An entry's record ends with the low 16 bits of the folder that the table puts it in."};
inline constexpr Rule kEntryMethod{
    "pgzp.entry.method", kProven, kPage, "",
    "An entry is stored (0), or packed with DEFLATE (8) or LZ4 (31)."};
inline constexpr Rule kStoredSize{"pgzp.entry.stored-size", kProven, kPage, "",
                                  "A stored entry takes as many bytes as its record says it has."};
inline constexpr Rule kUnpacks{
    "pgzp.entry.unpacks", kProven, kPage, "",
    "A packed entry unpacks to the size in its record, with no packed byte left over."};

inline constexpr std::array kOfDirectory = {
    &kHeader, &kGroupCount, &kLayout, &kFolderTable, &kEntryFolder, &kEntryMethod, &kStoredSize};

}  // namespace ftprove::pgzp::rules
