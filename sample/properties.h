#pragma once

#include <string>

#include "readers/ppr/entries.h"
#include "sample/writer.h"

namespace ftprove::sample {

struct Curve {
  std::vector<std::pair<float, float>> keys;  // A time, and the first value. The others are 0.
  uint8_t flag = 0;
};

struct Property {
  std::string name;
  ppr::LeafType type;
  float number = 0;  // Also the value of a boolean or integer, and each part of a quad. A pair is
                     // from minus it to it.
  std::string text = {};
  std::vector<Curve> curves = {};
};

struct PropertyGroup {
  std::string kind;
  std::string label;
  std::vector<Property> properties;
  std::pair<float, float> floats = {0, 1440};
};

struct PropertyFile {
  std::string root;
  uint32_t version = 3;
  std::vector<PropertyGroup> groups = {};
};

// Builds the name table as the game's tools seem to: a property's id comes right after its name.
FileBytes WriteProperties(const PropertyFile& file);

// With skies, presets and globals. Scale 1 has the real numbers of groups and about as many leaves.
PropertyFile BrioProperties(double scale, uint64_t seed);

// A first group of kind SkyGlobals and more like it, each with a leaf of every type and some
// curves.
PropertyFile PlainProperties(std::string root, uint32_t version, uint32_t groups, uint32_t curves,
                             uint64_t seed);

}  // namespace ftprove::sample
