#include "invariants/claims/uncovered.h"

#include <array>

namespace ftprove {

std::span<const Uncovered> UncoveredStatements() {
  static constexpr std::array<Uncovered, 22> kUncovered = {{
      {"That every vertex of a model lies inside its bound",
       "The notes have exceptions, and give no tolerance. track.census.bounds counts the models "
       "that stick out."},
      {"The backdrops' triangles and material, and the terrain that they overlap; the pass bits "
       "and "
       "materials of the LODs, impostors and flattenable bushes of the Shibuya Scramble area",
       "The notes do not say just which models or area they counted."},
      {"That a template's box is not its model's extent",
       "The notes give two examples, and nothing that all templates keep to."},
      {"The order of a model's blobs; cluster numbers against levels; tangents against UVs; where "
       "bones lie among their vertices; that an animated model's bones are not rotated",
       "The notes saw it in models that they do not name, or give no tolerance."},
      {"How many models have each level, and how many meshes are animated, are occluders or have "
       "zero normals",
       "They are observed details from an older count."},
      {"How many bundles and models the install's zips have, and of which versions",
       "An install's zips stay shut, and many of their entries are encrypted."},
      {"What the bundle of a material holds; how shaders use a vertex",
       "They need shaders, or a format that is not described."},
      {"Instances that .pgeo files place too; placements that have no model; impostors and proxies "
       "with a twin; the LOD sets, bands and twins of the templates placed in the Shibuya Scramble "
       "area, and that their range ends are among the .pvs distances",
       "The notes do not say which season, area or lists they counted."},
      {"That the name of a .pgeo follows from its header",
       "No field has the style, and the notes' examples put the parts in different orders."},
      {"That a curve starts at its record, and that its up vector is the record's y axis times its "
       "scale",
       "The notes give rounded tolerances, and do not say how they measured."},
      {"The word at 76 of a .pgeo record; one hash for each template; uniform scales; blocks whose "
       "curves are all markers",
       "The notes say it of most records only, or loosely, or another page contradicts it."},
      {"How many table entries, curved blocks, ulc files, routes, small scales and chains the "
       ".pgeo "
       "files have; what any one district has; that no path is in two archives; the archives' "
       "sizes",
       "They are observed details, some of them from an older count."},
      {"That the material variant of a placement or a transform is in its model's table",
       "The notes tried it on a sample of placements that they do not name."},
      {"That a contents list is ASCII with CR LF line ends; which ending each type of entry has",
       "A list is read however it was saved, and real names have more endings than the notes "
       "give."},
      {"What other tools make of an archive; how shaders use a placement; heights above the "
       "terrain; ChunkAssign, Duplication, TransHints and Compensation files",
       "They are not about the bytes of a file whose format is described."},
      {"How many instances the main view draws in each season",
       "The notes do not give the whole rule."},
      {"What kinds of thing a world places; the frames of city buildings; the transform of the "
       "world-baked Houdini pieces; which things have route 0 or a link; which skies are for "
       "night, "
       "studio and garage; that the crowd library's names are animations",
       "The notes do not say how to tell those records from the others."},
      {"Single tags, labels, effect names and routes; the model of one grass template; the LODs "
       "that go with TREE_3D_DEFAULT; the box and id of one pedestrian crossing",
       "They are examples, not counts over a stated set."},
      {"That the rare values of TrackEmissiveEV run from 3.5 to 30,000",
       "The notes do not say which key of a curve is its value."},
      {"That about 600 particles have the extent 5, 9, 4", "The notes' own reader contradicts it."},
      {"What shaders do with the scales; RTTI names; AnimatedCollisionMeshes.xml; the sound scapes "
       "of routes; the road decals of the terrain",
       "They need shaders, the executable, or a file whose format is not described."},
      {"What is marked Inferred, what the game does at run time, and the meaning of what is marked "
       "Unknown",
       "It says nothing that bytes could contradict."},
  }};
  return kUncovered;
}

}  // namespace ftprove
