#pragma once

#include <string>

#include "sample/bundle.h"

namespace ftprove::sample {

struct Effect {
  std::string name;
  std::string effect;
  std::string route = {};
  std::string tag = {};
  std::string group = {};
  uint8_t flag = 0;
  std::array<float, 3> position = {};
  std::array<float, 4> rotation = {0, 0, 0, 1};
};

// The blob of a .particlebin, and the whole file.
Blob ParticleBlob(const std::vector<Effect>& effects);
FileBytes WriteParticles(const std::vector<Effect>& effects, bool padded = true);

std::vector<Effect> RandomEffects(uint32_t count, uint64_t seed);

}  // namespace ftprove::sample
