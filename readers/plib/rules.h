#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the .plib reader checks.
namespace ftprove::plib::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Template libraries (.plib)";

inline constexpr Rule kLayout{
    "plib.layout", kProven, kPage, "<count>",
    "No count runs past the end of the file, and no byte is left after the last field."};
inline constexpr Rule kVersion{"plib.version", kProven, kPage, "header.version",
                               "A library has version 38 or version 9."};
inline constexpr Rule kStrings{"plib.strings", kProven, kPage, "<text>",
                               "Strings contain printable ASCII only."};
inline constexpr Rule kBehaviourConstants{
    "plib.behaviour.constants", kEnforced, kPage,
    "behaviours.slots.ranges.minus_ones behaviours.slots.ranges.zero behaviours.slots.minus_ones",
    "Ranges and slots each have -1.0 twice, and a range ends with a zero byte."};
inline constexpr Rule kTemplateConstants{
    "plib.template.constants", kEnforced, kPage,
    "templates.zero_after_min templates.zero_after_max templates.one templates.before_paths "
    "templates.after_paths templates.lod_sets.lods.zero templates.closing_zero",
    "A model template has its fixed values: 0 after each corner of the box, 1.0, 1 before and 0 "
    "after the paths, 0 at the start of each LOD, and 0 at the end."};
inline constexpr Rule kTemplateXRange{
    "plib.template.x-range", kProven, kPage,
    "templates.min_x templates.max_x templates.min templates.max",
    "The second copy of a template's x range has the same bits as its box."};
inline constexpr Rule kTemplateLodSets{
    "plib.template.lod-sets", kEnforced, kPage, "templates.slot_sets templates.lod_sets.lods.count",
    "A template's LOD set 0 has no LODs, and its slots only refer to sets that it has."};
inline constexpr Rule kEntryConstants{"plib.entry.constants", kProven, kPage,
                                      "tailors.zero_after_uv tailors.zeros_after_scale "
                                      "materials.zero_before_index materials.zero_after_index",
                                      "Tailors have three zero words, and materials two."};
inline constexpr Rule kEmptyLists{"plib.empty-lists", kProven, kPage,
                                  "unseen_after_uv unseen_after_scale unseen_after_placements",
                                  "The four lists of unknown layout have no entries."};
inline constexpr Rule kGroupNames{"plib.group.names", kProven, kPage,
                                  "group_header.name group_header.name_again",
                                  "A version 9 library calls itself GRASSTEMPLATE, twice."};
inline constexpr Rule kGroupItemValues{
    "plib.group.item-values", kProven, kPage, "groups.items.unknown_0x04 groups.items.unknown_0x21",
    "In a version 9 item the byte is 0 or 2, and the i32 is -1, 0 or 1."};

inline constexpr std::array kAll = {&kLayout,
                                    &kVersion,
                                    &kStrings,
                                    &kBehaviourConstants,
                                    &kTemplateConstants,
                                    &kTemplateXRange,
                                    &kTemplateLodSets,
                                    &kEntryConstants,
                                    &kEmptyLists,
                                    &kGroupNames,
                                    &kGroupItemValues};

}  // namespace ftprove::plib::rules
