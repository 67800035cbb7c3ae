#include "invariants/claims/uncovered.h"

#include <array>

namespace ftprove {

std::span<const Uncovered> UncoveredStatements() {
  static constexpr std::array<Uncovered, 7> kUncovered = {{
      {"Model bounds contain their vertices; band k shows a model's LOD k; what the backdrops "
       "cover",
       "ftprove does not read the geometry in .modelbin files."},
      {"Placements that .pgeo files make too; impostors and proxies; placed templates that have no "
       "model",
       "ftprove does not read .pgeo files."},
      {"Which instances the main view draws", "Only part of the rule is known."},
      {"Particular keys of curves, particular LOD bands, routes and tags, and that most words by "
       "pgeo id are -1",
       "They are examples, with no set to count over."},
      {"The axes of frames; how stems and grass differ by season; that range ends are among the "
       ".pvs distances; templates with a zero box; "
       "what version 9 names refer to; the other sun and emissive counts; the bounds of particle "
       "positions",
       "They are observations that nobody has written a rule for yet."},
      {"What shaders do with the scales; RTTI names; AnimatedCollisionMeshes.xml",
       "They need shaders, the executable, or a file whose format is not described."},
      {"Whatever is marked Inferred or Unknown", "It says nothing that bytes could contradict."},
  }};
  return kUncovered;
}

}  // namespace ftprove
