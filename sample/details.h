#pragma once

#include "sample/library.h"
#include "sample/properties.h"

// What the detail claims name, beyond the world's. Only the names are the notes'.
namespace ftprove::sample {

// `season` is the name of its folder.
std::vector<ModelTemplate> NamedTemplates(std::string_view category, std::string_view season);

// For the file that BrioProperties() gives.
void AddSkyDetails(PropertyFile& file);

}  // namespace ftprove::sample
