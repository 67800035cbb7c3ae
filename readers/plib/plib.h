#pragma once

#include <vector>

#include "readers/core/format.h"
#include "readers/plib/entries.h"

// Reads .plib files: template libraries (version 38) and grass groups (version 9).
namespace ftprove::plib {

inline constexpr uint32_t kTemplatesVersion = 38;
inline constexpr uint32_t kGroupsVersion = 9;

// Views of a file's sections, which the caller's bytes must outlive. A section that this version
// does not have, or that the walk did not reach, is empty.
struct Plib {
  uint32_t version = 0;   // Of the layout that was read; 0 if the walk did not get that far.
  bool complete = false;  // The walk kept its place to the end.
  uint32_t unknown_0x04 = 0;

  // Version 38.
  Text category;
  uint64_t hash = 0;
  List<Behaviour> behaviours;
  List<ModelTemplate> templates;
  List<Tailor> tailors;
  List<NamedFloats<6>> uv_entries;
  List<NamedFloats<2>> scale_entries;
  List<NamedFloats<5>> density_entries;
  List<Material> materials;
  List<PlacementTemplate> placements;
  List<Name> names;

  // Version 9.
  Text name;
  Text name_again;
  List<Group> groups;
  List<GroupSet> sets;
  float group_end_unknown_0x00 = 0;
};

// The strict call: fails with the first finding.
absl::StatusOr<Plib> ReadPlib(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Plib CollectPlib(Bytes file, Sink& sink, const ReadOptions& options = {});

struct Band {
  float start;
  float end;
  std::optional<uint32_t> lod;  // Nothing if the template's set is shorter than the slot's ranges.

  bool operator==(const Band&) const = default;
};

// The distances at which a template draws each LOD in one slot of its behaviour: range k of the
// slot goes with LOD k of the slot's set.
std::vector<Band> SlotBands(const Behaviour& behaviour, const ModelTemplate& model, size_t slot);

extern const Format kFormat;

}  // namespace ftprove::plib
