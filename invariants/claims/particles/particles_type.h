#pragma once

#include "invariants/engine/claim.h"
#include "readers/particles/particles.h"

// .particlebin files, whose content is a particles::Particles.
namespace ftprove {

extern const FileType kParticlesType;

extern const Role kParticles;

// Whether it is empty, or like "~351;8008".
bool IsRoute(std::string_view route);
inline constexpr char kNotARoute[] = "%s is not a list of route ids";

std::vector<Claim> ParticleClaims();

}  // namespace ftprove
