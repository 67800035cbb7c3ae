#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the .pvs reader checks.
namespace ftprove::pvs::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Hand-placed instances (.pvs)";

inline constexpr Rule kLayout{
    "pvs.layout", kProven, kPage, "<count>",
    "No count runs past the end of the file, and no byte is left after the last section."};
inline constexpr Rule kHeader{
    "pvs.header", kProven, kPage,
    "header.magic header.version header.eight header.zeros header.world header.six header.zero",
    "The header has its magic, version 0xA4, its five fixed words and a world byte of 0 or 1. A "
    "file of version 0x63 is exempt."};
inline constexpr Rule kStrings{"pvs.strings", kEnforced, kPage, "<text>",
                               "Strings and gameplay tags contain printable ASCII only."};
inline constexpr Rule kSectionConstants{
    "pvs.section-constants", kProven, kPage,
    "megatextures_header.zero megatexture_names_header.one index_tables_header.zero "
    "fixed_block_end.zero model_bounds_header.zero tail_words.zeros clip_files_header.zero",
    "The nine fixed values that stand between the sections are unchanged."};
inline constexpr Rule kMegatextureCounts{
    "pvs.megatexture.counts", kProven, kPage, "megatexture_names.count",
    "The list of megatexture names is as long as the list of megatextures."};
inline constexpr Rule kBoundConstants{
    "pvs.bound.constants", kProven, kPage, "bounds.marker bounds.zero",
    "A bound has 0 or 0xFF in byte 4, and a zero u16 at offset 25."};
inline constexpr Rule kGameplaySeasonMask{"pvs.gameplay.season-mask", kEnforced, kPage,
                                          "gameplay.season_mask",
                                          "The high nibble of a season mask repeats the low one."};
inline constexpr Rule kPgeoTableLength{
    "pvs.pgeo-table.length", kEnforced, kPage,
    "gameplay_header.pgeo_id_count pgeo_words.count pgeo_bytes.count",
    "Each of the two lists by pgeo id has as many entries as the gameplay header announces."};
inline constexpr Rule kPgeoTableBytes{"pvs.pgeo-table.bytes", kProven, kPage, "pgeo_bytes.value",
                                      "Each byte in the list by pgeo id is 0xFF or 1."};
inline constexpr Rule kIndexTableOwnIndex{
    "pvs.index-table.own-index", kProven, kPage, "index_tables.own_index",
    "The first word of an index table is the table's own number."};
inline constexpr Rule kCellType{"pvs.cell.type", kProven, kPage, "cells.first cells.second",
                                "The top byte of each of a cell's two words is 12."};
inline constexpr Rule kCellLevel{"pvs.cell.level", kProven, kPage, "cells.level",
                                 "Cells are on level 1, 2 or 3."};
inline constexpr Rule kCellPadding{"pvs.cell.padding", kProven, kPage, "cells.padding",
                                   "A cell ends with three zero bytes."};
inline constexpr Rule kTransformClipRange{
    "pvs.transform.clip-range", kProven, kPage, "transforms.clip clip_names.count",
    "A transform's clip is one of the clip names, or 0xFFFF for none."};
inline constexpr Rule kTransformClipRepeat{"pvs.transform.clip-repeat", kProven, kPage,
                                           "transforms.clip_repeat transforms.clip",
                                           "A transform stores its clip index twice."};
inline constexpr Rule kTransformGroupFlag{
    "pvs.transform.group-flag", kProven, kPage, "transforms.no_group transforms.group",
    "Byte 4 of a transform is 1 without a LOD profile group, and 0 with one."};
inline constexpr Rule kTransformZero{"pvs.transform.zero", kProven, kPage, "transforms.zero",
                                     "A transform has a zero u32 at offset 51."};
inline constexpr Rule kTransformGroupRange{
    "pvs.transform.group-range", kProven, kPage, "transforms.group lod_groups.count",
    "A transform's LOD profile group exists, or is 0xFF for none."};
inline constexpr Rule kTransformGroupMirror{
    "pvs.transform.group-mirror", kProven, kPage, "transforms.group_mirror transforms.group",
    "Byte 57 of a transform is 0xFF without a LOD profile group, and 0 with one."};
inline constexpr Rule kLodRowModelRange{"pvs.lod-row.model-range", kProven, kPage, "lod_rows.model",
                                        "The model of a LOD row exists."};
inline constexpr Rule kLodRowOrder{"pvs.lod-row.order", kProven, kPage, "lod_rows.instance",
                                   "The instance numbers of the LOD rows never go down."};
inline constexpr Rule kLodRowOwner{"pvs.lod-row.owner", kProven, kPage,
                                   "lod_rows.instance instances.first_row",
                                   "A LOD row names the instance among whose rows it lies."};
inline constexpr Rule kLodProfileConstants{
    "pvs.lod-profile.constants", kEnforced, kPage,
    "lod_groups.profiles.band_zero lod_groups.profiles.one lod_groups.profiles.ones",
    "A LOD profile has a zero byte in each band, 1 in byte 40, and 1.0 twice at its end."};
inline constexpr Rule kInstanceTransformRange{"pvs.instance.transform-range", kProven, kPage,
                                              "instances.transform",
                                              "An instance's transform exists."};
inline constexpr Rule kInstanceParentRange{"pvs.instance.parent-range", kProven, kPage,
                                           "instances.parent",
                                           "An instance's parent exists, or is -1 for none."};
inline constexpr Rule kInstanceParentFlag{
    "pvs.instance.parent-flag", kProven, kPage, "instances.parent_flag instances.parent",
    "Byte 16 of an instance is 1 with a parent, and 0xFF without."};
inline constexpr Rule kInstanceGameplayRange{
    "pvs.instance.gameplay-range", kProven, kPage, "instances.gameplay",
    "An instance's gameplay record exists, or is -1 for none."};
inline constexpr Rule kInstanceMinusOne{"pvs.instance.minus-one", kProven, kPage,
                                        "instances.minus_one",
                                        "An instance has an i32 of -1 at offset 19."};
inline constexpr Rule kInstanceFirstRow{
    "pvs.instance.first-row", kProven, kPage, "instances.first_row",
    "The instances' first LOD rows rise or stay level from 0, up to at most the number of rows."};
inline constexpr Rule kInstanceBandRows{
    "pvs.instance.band-rows", kProven, kPage, "instances.band_rows instances.first_row",
    "Each band of an instance picks one of that instance's LOD rows, or is 0x7F for none."};
inline constexpr Rule kInstanceFrameRange{"pvs.instance.frame-range", kProven, kPage,
                                          "instances.frame", "An instance's frame exists."};
inline constexpr Rule kModelBoundCount{
    "pvs.model-bound.count", kProven, kPage, "model_bounds.count",
    "The list of model bounds is as long as the list of models."};
inline constexpr Rule kModelBoundFlag{
    "pvs.model-bound.flag", kEnforced, kPage, "model_bounds.flag",
    "The byte between a model bound's words and its centre is 0 or 1."};
inline constexpr Rule kTextureKeyOrder{"pvs.texture-key.order", kProven, kPage, "texture_keys.key",
                                       "Each texture key is greater than the one before it."};
inline constexpr Rule kTextureKeyPermutation{
    "pvs.texture-key.permutation", kProven, kPage, "texture_keys.descriptor",
    "Every texture descriptor belongs to one texture key, and every key to one descriptor."};
inline constexpr Rule kClipRecordFile{
    "pvs.clip-record.file", kProven, kPage, "clip_records.file_hash clip_files.hash",
    "The file hash of a clip record is in the list of clip files."};

inline constexpr std::array kAll = {&kLayout,
                                    &kHeader,
                                    &kStrings,
                                    &kSectionConstants,
                                    &kMegatextureCounts,
                                    &kBoundConstants,
                                    &kGameplaySeasonMask,
                                    &kPgeoTableLength,
                                    &kPgeoTableBytes,
                                    &kIndexTableOwnIndex,
                                    &kCellType,
                                    &kCellLevel,
                                    &kCellPadding,
                                    &kTransformClipRange,
                                    &kTransformClipRepeat,
                                    &kTransformGroupFlag,
                                    &kTransformZero,
                                    &kTransformGroupRange,
                                    &kTransformGroupMirror,
                                    &kLodRowModelRange,
                                    &kLodRowOrder,
                                    &kLodRowOwner,
                                    &kLodProfileConstants,
                                    &kInstanceTransformRange,
                                    &kInstanceParentRange,
                                    &kInstanceParentFlag,
                                    &kInstanceGameplayRange,
                                    &kInstanceMinusOne,
                                    &kInstanceFirstRow,
                                    &kInstanceBandRows,
                                    &kInstanceFrameRange,
                                    &kModelBoundCount,
                                    &kModelBoundFlag,
                                    &kTextureKeyOrder,
                                    &kTextureKeyPermutation,
                                    &kClipRecordFile};

}  // namespace ftprove::pvs::rules
