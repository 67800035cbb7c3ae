#pragma once

#include "sample/models.h"
#include "sample/particles.h"
#include "sample/properties.h"
#include "sample/world.h"

// What the sample's patch does. In each format it adds, removes and changes records, and it breaks
// three rules.
namespace ftprove::sample {

void PatchWorld(World& world);
// Of a .pvs file: raises its version, and gives each instance a u32 before its parent.
void PatchLayout(FileBytes& pvs);
void PatchLibrary(FileBytes& library);
void PatchSkies(PropertyFile& file);
void PatchEffects(std::vector<Effect>& effects);
void PatchModel(ModelShape& shape);

}  // namespace ftprove::sample
