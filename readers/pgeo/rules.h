#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the .pgeo reader checks.
namespace ftprove::pgeo::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Placement files (.pgeo)";

inline constexpr Rule kLayout{"pgeo.layout", kProven, kPage, "<count>",
                              "Each list has room for its entries, and the last field is the end "
                              "of the file."};
inline constexpr Rule kStrings{"pgeo.strings", kProven, kPage, "<text>",
                               "Strings contain printable ASCII only."};
inline constexpr Rule kKind{"pgeo.kind", kProven, kPage, "header.kind",
                            "A file is of kind 0 (ordinary), 2 (crowd) or 5 (crowd spline)."};
inline constexpr Rule kConstants{
    "pgeo.constants", kProven, kPage,
    "header.three header.thirteen header.fifteen header.zero_after_min header.one_after_max "
    "header.zeros_after_mask lists_end.zero",
    "A file has its fixed values: 3 in kind 5, then 13 and 15, a 0 and a 1 in its box, seven zero "
    "bytes after its season mask, and a 0 after list B."};
inline constexpr Rule kSeasonMask{"pgeo.season-mask", kProven, kPage, "header.season_mask",
                                  "The high nibble of the season mask repeats the low one."};
inline constexpr Rule kTableZero{"pgeo.table.zero", kEnforced, kPage, "table.zero",
                                 "The first word of a table entry is 0."};
inline constexpr Rule kTableRange{
    "pgeo.table.range", kEnforced, kPage,
    "table.b_block table.b_first table.b_count table.a_block table.a_first table.a_count",
    "A range of a table entry is within the records of one block, or else is -1, 0, 0."};
inline constexpr Rule kRecordZeros{
    "pgeo.record.zeros", kProven, kPage,
    "list_a.records.zero_0x38 list_a.records.zero_0x3D list_a.records.zero_0x48 "
    "list_b.records.zero_0x38 list_b.records.zero_0x3D list_b.records.zero_0x48",
    "A record has 0 in its words at 56 and 72, and in byte 61."};
inline constexpr Rule kRecordFlags{"pgeo.record.flags", kEnforced, kPage,
                                   "list_a.records.flags list_b.records.flags",
                                   "A record has 0x80800000 in its word at 48."};
inline constexpr Rule kBlockCurves{"pgeo.block.curves", kProven, kPage,
                                   "list_a.curves.count list_b.curves.count",
                                   "A block that has curves has as many as records."};
inline constexpr Rule kBlockSources{
    "pgeo.block.sources", kProven, kPage,
    "list_a.sources.first list_a.sources.records list_b.sources.first list_b.sources.records",
    "If a block has sources, they share out all its records from first to last, each record to "
    "one."};
inline constexpr Rule kSplineConstants{
    "pgeo.spline.constants", kEnforced, kPage,
    "splines.zero_after_min splines.zero_after_max splines.points.zeros",
    "A 0 follows both corners of a spline's box, and each of the three vectors of a point."};

inline constexpr std::array kAll = {
    &kLayout,     &kStrings,     &kKind,        &kConstants,   &kSeasonMask,   &kTableZero,
    &kTableRange, &kRecordZeros, &kRecordFlags, &kBlockCurves, &kBlockSources, &kSplineConstants};

}  // namespace ftprove::pgeo::rules
