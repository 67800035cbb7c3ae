#pragma once

#include <array>

#include "readers/core/rule.h"

// The rule that the Grub reader checks.
namespace ftprove::grub::rules {

using enum Confidence;

inline constexpr std::string_view kPage = "Particle instances (.particlebin)";

inline constexpr Rule kLayout{"grub.layout", kEnforced, kPage,
                              "header blobs metadata header_padding padding",
                              "A Grub bundle has its fixed values, its stated sizes and offsets "
                              "match where its parts lie, and its padding is zero."};

inline constexpr std::array kAll = {&kLayout};

}  // namespace ftprove::grub::rules
