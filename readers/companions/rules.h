#pragma once

#include <array>

#include "readers/core/rule.h"

// The rules that the readers of a track's companion files check.
namespace ftprove::companions::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Hand-placed instances (.pvs)";

inline constexpr Rule kChunkIndexLayout{"track.chunk-index.layout", kEnforced, kPage, "",
                                        "A chunk map consists of u32 words, and its contents list "
                                        "has a line of the form NAME, bar, NUMBER for each word."};
inline constexpr Rule kManifestLayout{"track.manifest.layout", kEnforced, kPage, "",
                                      "Both of a track's asset manifests are XML, and have the "
                                      "attributes and numbers that the other manifest rules read."};

inline constexpr std::array kAll = {&kChunkIndexLayout, &kManifestLayout};

}  // namespace ftprove::companions::rules
