#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the .ppr reader checks.
namespace ftprove::ppr::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Time-of-day presets and light units";

inline constexpr Rule kLayout{"ppr.layout", kEnforced, kPage, "<count>",
                              "No count runs past the end of the file, there are at most 65,536 "
                              "names, and no byte is left after the last group."};
inline constexpr Rule kVersion{"ppr.version", kProven, kPage, "header.version",
                               "A property file has version 2 or version 3."};
inline constexpr Rule kStrings{"ppr.strings", kProven, kPage, "<text>",
                               "Names contain printable ASCII only."};
inline constexpr Rule kNameRange{
    "ppr.name-range", kProven, kPage,
    "groups.kind_index groups.label_index groups.leaves.name_index groups.leaves.id_index "
    "groups.leaves.text_index root.name_index",
    "Whatever refers to the name table refers to an entry that it has."};
inline constexpr Rule kRoot{"ppr.root", kProven, kPage, "root.name_index",
                            "The root is the first name of the table."};
inline constexpr Rule kLeafType{"ppr.leaf.type", kProven, kPage, "groups.leaves.type",
                                "Leaves have a type from 0 to 7."};
inline constexpr Rule kLeafBoolean{"ppr.leaf.boolean", kProven, kPage, "groups.leaves.boolean",
                                   "The value of a type 0 leaf is 0 or 1."};
inline constexpr Rule kCurveFlag{
    "ppr.curve.flag", kProven, kPage, "groups.leaves.components.flag",
    "A curve component has flag 0. Only in a type 5 leaf may it have flag 1."};
inline constexpr Rule kColourFourthZero{
    "ppr.colour.fourth-zero", kProven, kPage, "groups.leaves.components.keys.fourth",
    "The value that follows red, green and blue in a colour key equals 0."};

inline constexpr std::array kAll = {&kLayout,      &kVersion,   &kStrings,
                                    &kNameRange,   &kRoot,      &kLeafType,
                                    &kLeafBoolean, &kCurveFlag, &kColourFourthZero};

}  // namespace ftprove::ppr::rules
