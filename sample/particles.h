#pragma once

#include <string>

#include "sample/writer.h"

namespace ftprove::sample {

struct BlobMetadata {
  uint32_t tag;
  FileBytes payload;
};

struct Blob {
  uint32_t tag;
  uint8_t major = 1;
  FileBytes data = {};
  std::vector<BlobMetadata> metadata = {};
};

// A Grub bundle. `padded` rounds the header and the file up to four bytes.
FileBytes WriteBundle(const std::vector<Blob>& blobs, bool padded = true);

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
