#pragma once

#include "invariants/engine/claim.h"
#include "readers/particles/particles.h"

// .particlebin files, whose content is a particles::Particles.
namespace ftprove {

extern const FileType kParticlesType;

extern const Role kParticles;

std::vector<Claim> ParticleClaims();

}  // namespace ftprove
