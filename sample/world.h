#pragma once

#include <string>

#include "readers/pvs/records.h"
#include "sample/writer.h"

namespace ftprove::sample {

// `full` times `scale`, kept from `least` to `most`.
uint32_t Scaled(uint32_t full, double scale, uint32_t least, uint32_t most = 0xFFFFFF);

// The first models of a world with details, below tracks\brio\scene. The first instance has the
// first of them, and those after the train have the others in turn.
inline constexpr std::array<std::string_view, 7> kNamedModels = {
    R"(models\el\gpy_el_synthetic)", R"(models\vista\vista_synthetic)",
    R"(models\water\ocean_vista)",   R"(hlod\hlod_synthetic)",
    R"(hlod\autouberlod_synthetic)", R"(hlod\synthetic_genmesh_lod1)",
    R"(tbheightfield\synthetic_cb)"};

// The record counts of a world. The defaults are those of the smallest.
struct WorldShape {
  uint32_t megatextures = 2;
  uint32_t bounds = 3;
  uint32_t pgeo_ids = 4;
  uint32_t gameplay = 3;  // In turn: with a route or tag, with a season mask, with neither.
  uint32_t index_tables = 2;
  uint32_t index_entries = 3;
  uint32_t textures = 3;
  uint32_t shaders = 2;
  uint32_t materials = 2;
  uint32_t models = 9;       // The last is empty, and of the rest two in five are turned.
  uint32_t cell_stride = 1;  // There are six cells for each.
  uint32_t dependencies = 2;
  uint32_t dependency_entries = 3;
  uint32_t frames = 3;
  uint32_t transforms = 20;  // The first stands at the origin, and so does the second, with a clip.
  uint32_t ungrouped = 2;    // The last transforms.
  uint32_t lod_rows = 41;
  uint32_t lod_groups = 2;
  uint32_t lod_profiles = 3;
  uint32_t instances = 21;  // Every fifth has a gameplay record.
  uint32_t catalogue = 2;   // The first instances. The one after them uses the clip.
  uint32_t clips = 2;
  uint32_t clip_files = 1;
  bool has_details = false;  // The routes, groups and models that the detail claims are about.

  // Scale 1 has the counts of the reference build.
  static WorldShape AtScale(double scale, bool with_details = false);
};

// A world file, with what its companions and the tests need to know of it.
struct World {
  struct Placed {
    pvs::Vector position;
    pvs::Matrix matrix;  // Before rounding to halves.
  };

  WorldShape shape;
  FileBytes file;
  std::vector<std::string> shaders;  // Names in bin.zip.
  std::vector<std::string> materials;
  std::vector<uint32_t> cell_ids;
  std::vector<Placed> transforms;
  std::vector<uint32_t> row_models;
  std::vector<uint32_t> row_counts;  // Of each instance.
};

// `track` is in lower case.
World WriteWorld(const WorldShape& shape, uint64_t seed, std::string_view track = "brio");
FileBytes WriteTexturesOnly(uint32_t textures, uint64_t seed);
FileBytes WriteUndescribedPvs(uint32_t words, uint64_t seed);

}  // namespace ftprove::sample
