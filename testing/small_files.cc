#include "testing/small_files.h"

#include "readers/particles/particles.h"
#include "readers/plib/plib.h"
#include "readers/ppr/ppr.h"
#include "readers/pvs/pvs.h"
#include "sample/library.h"
#include "sample/models.h"
#include "sample/particles.h"
#include "sample/placements.h"
#include "sample/properties.h"
#include "sample/world.h"

namespace ftprove::test {

std::vector<SmallFile> SmallFiles(uint64_t seed) {
  using sample::FileBytes;

  const std::vector<sample::Blob> blobs = {
      {grub::Tag("Mesh"), 1, {1, 2, 3, 4, 5}, {{grub::Tag("Name"), {'a', 'b', 'c'}}}},
      {grub::Tag("Skel"), 2, {6, 7}, {{grub::Tag("Id  "), {}}, {grub::Tag("BBox"), {8, 9}}}}};
  const sample::Blob long_payload{
      grub::Tag("Mesh"), 1, {1}, {{grub::Tag("Long"), FileBytes(0xFFF, 7)}}};
  // No rule of the reader minds the blocks of another kind of file.
  sample::Placements spline = sample::RandomPlacements(sample::kPlacementKinds - 1, 2, seed);
  spline.list_a = spline.list_b = {sample::RandomPlacements(0, 2, seed).list_b.front()};
  return {
      {"world.pvs", &pvs::kFormat, sample::WriteWorld({}, seed).file},
      {"textures.pvs", &pvs::kFormat, sample::WriteTexturesOnly(2, seed)},
      {"templates.plib", &plib::kFormat, sample::WriteLibrary({.behaviours = 2}, seed)},
      {"grass.plib", &plib::kFormat, sample::WriteGrassGroups(2, 3, 1, seed)},
      {"version2.ppr", &ppr::kFormat,
       WriteProperties(sample::PlainProperties("TimeOfDay", 2, 2, 0, seed))},
      {"version3.ppr", &ppr::kFormat, WriteProperties(sample::BrioProperties(0, seed))},
      {"effects.particlebin", &particles::kFormat,
       WriteParticles(sample::RandomEffects(3, seed), false)},
      {"empty.particlebin", &particles::kFormat, sample::WriteParticles({})},
      {"spline.pgeo", &pgeo::kFormat, WritePlacements(spline)},
      {"trees_ulc.pgeo", &pgeo::kFormat, WritePlacements(sample::RandomPlacements(1, 2, seed))},
      {"wall.modelbin", &model::kFormat, WriteModel(sample::ModelOfKind(3), seed)},
      {"car.modelbin", &model::kFormat, WriteModel(sample::CarModel(), seed)},
      {"padded.grub", &grub::kFormat, WriteBundle(blobs)},
      {"unpadded.grub", &grub::kFormat, WriteBundle(blobs, false)},
      {"long.grub", &grub::kFormat, sample::WriteBundle({long_payload})},
  };
}

sample::FileBytes SmallFileNamed(std::string_view name) {
  for (SmallFile& file : SmallFiles()) {
    if (file.name == name) return std::move(file.bytes);
  }
  throw std::invalid_argument("there is no small file " + std::string(name));
}

sample::FileBytes FromHex(std::string_view digits) {
  sample::FileBytes bytes;
  for (; !digits.empty(); digits.remove_prefix(2))
    bytes.push_back(static_cast<uint8_t>(std::stoi(std::string(digits.substr(0, 2)), nullptr, 16)));
  return bytes;
}

}  // namespace ftprove::test
