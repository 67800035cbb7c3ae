#pragma once

#include <map>
#include <string>

#include "sample/writer.h"

namespace ftprove::sample {

// The path of a synthetic model, without an extension.
std::string ModelStem(uint32_t model);

struct DrawBehaviour {
  std::string name;
  std::map<size_t, std::vector<float>> bands;  // By slot: where each starts, and the last one ends.
};

struct ModelTemplate {
  std::string name;
  std::string path;
  DrawBehaviour behaviour;
  uint32_t first_lod = 0;
  bool has_geometry = true;
};

struct LibraryShape {
  std::string category = "TREES";
  uint32_t behaviours =
      1;  // Behaviour b has b % 3 + 1 ranges in slot 13, and odd ones one in slot 11.
  uint32_t templates = 3;  // Template t draws model first_model + t, as a .model if that is 1 more
                           // than a multiple of 10.
  uint32_t placements = 2;
  uint32_t first_model = 0;
  // They and their behaviours follow the others, and take the place of as many as can be spared.
  std::vector<ModelTemplate> named = {};
};

// A .plib of version 38.
FileBytes WriteLibrary(const LibraryShape& shape, uint64_t seed);

// A .plib of version 9.
FileBytes WriteGrassGroups(uint32_t groups, uint32_t items, uint32_t sets, uint64_t seed);

}  // namespace ftprove::sample
