#pragma once

#include <array>

#include "readers/grub/rules.h"

// The rules that the .particlebin reader checks.
namespace ftprove::particles::rules {

using enum Confidence;

using grub::rules::kPage;

inline constexpr Rule kContainer{"particles.container", kProven, kPage,
                                 "header.blob_count blobs.tag blobs.metadata_count",
                                 "The bundle holds a single PCLB blob, which has no metadata."};
inline constexpr Rule kVersion{"particles.version", kEnforced, kPage, "blobs.major blobs.minor",
                               "The blob has version 7.0. One without instances may have 6.0."};
inline constexpr Rule kHeader{"particles.header", kProven, kPage, "particles_header",
                              "The blob starts with 8, a count that it has room for, 16, and a "
                              "link to the first instance: 16, or 0xFFFFFFFF if there is none."};
inline constexpr Rule kConstants{
    "particles.constants", kProven, kPage,
    "particles.one particles.zeros particles.one_float particles.null_after_extent particles.zero "
    "particles.null_slot particles.last_slot",
    "An instance has its fixed words: 1, three zeros, 1.0, three times 0xFFFFFFFF and one more "
    "zero."};
inline constexpr Rule kLinks{
    "particles.links", kProven, kPage,
    "particles.name_link particles.effect_link particles.null_link particles.tag_link "
    "particles.route_link particles.group_link",
    "An instance's slots are linked in the order of their offsets 0, 8, 112, 104, 121, 88 and 96."};
inline constexpr Rule kNext{
    "particles.next", kProven, kPage, "particles.next",
    "An instance's last link leads to the instance after it, or is 0xFFFFFFFF in the last."};
inline constexpr Rule kFlag{"particles.flag", kEnforced, kPage, "particles.flag",
                            "An instance has 0 or 1 in byte 120."};
inline constexpr Rule kFinite{
    "particles.finite", kEnforced, kPage,
    "particles.position particles.rotation particles.extent particles.distance",
    "No position, rotation, extent or distance is NaN or infinite."};
inline constexpr Rule kRotation{"particles.rotation", kEnforced, kPage, "particles.rotation",
                                "A rotation is a quaternion of length 1, give or take 0.00001."};
inline constexpr Rule kStringRef{
    "particles.string-ref", kProven, kPage,
    "particles.name_offset particles.effect_offset particles.tag_offset particles.route_offset "
    "particles.group_offset",
    "An instance's five string offsets each point at the start of a string."};
inline constexpr Rule kStrings{
    "particles.strings", kProven, kPage, "<text>",
    "Strings contain printable ASCII only, and each ends with a zero byte."};
inline constexpr Rule kStringsUsed{"particles.strings-used", kProven, kPage, "strings.text",
                                   "No string goes unused by the instances."};

inline constexpr std::array kAll = {&grub::rules::kLayout,
                                    &kContainer,
                                    &kVersion,
                                    &kHeader,
                                    &kConstants,
                                    &kLinks,
                                    &kNext,
                                    &kFlag,
                                    &kFinite,
                                    &kRotation,
                                    &kStringRef,
                                    &kStrings,
                                    &kStringsUsed};

}  // namespace ftprove::particles::rules
