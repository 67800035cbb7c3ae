// What is counted in .pvs files.
#include "invariants/topics.h"

namespace ftprove {
namespace {

using pvs::Instance;
using pvs::Transform;

constexpr pvs::Matrix kIdentity = {1, 0, 0, 0, 1, 0, 0, 0, 1};

void MeasurePvsFiles(const Install& install, Findings& findings) {
  size_t files = 0;
  install.ForEach<pvs::Pvs>(kPvs, [&](const File& file, const pvs::Pvs& pvs) {
    files += pvs.signature[pvs::Signature::kVersion] == pvs::kVersion ? 1 : 0;
    const Census census(findings, file);
    census.Count("bytes", file.bytes().size());
    census.Count("world", pvs.header[pvs::Header::kWorld]);
    census.Count("header word", pvs.header[pvs::Header::kUnknown19]);
    if (pvs.kind == pvs::Kind::kTexturesOnly)
      census.Count("texture descriptors", pvs.textures.size());
  });
  Census(findings).Count("files of version 0xA4", files);
}

void MeasureOtherVersions(const Install& install, Findings& findings) {
  size_t files = 0;
  size_t bytes = 0;
  install.ForEach<pvs::Pvs>(kAnyPvs, [&](const File& file, const pvs::Pvs& pvs) {
    if (pvs.kind != pvs::Kind::kOtherVersion) return;
    ++files;
    bytes += file.bytes().size();
  });
  const Census census(findings);
  census.Count("files of version 0x63", files);
  census.Count("bytes of version 0x63", bytes);
}

void MeasureSections(const File& file, const pvs::Pvs& world, Findings& findings) {
  uint32_t shortest = world.index_tables.empty() ? 0 : world.index_tables.front().entries.size();
  uint32_t longest = 0;
  for (const pvs::IndexTable& table : world.index_tables) {
    shortest = std::min(shortest, table.entries.size());
    longest = std::max(longest, table.entries.size());
  }
  size_t profiles = 0;
  for (const pvs::LodGroup& group : world.lod_groups) profiles += group.profiles.size();

  const Census census(findings, file);
  census.Count("megatextures", world.megatextures.size());
  census.Count("bounds", world.bounds.size());
  census.Count("pgeo ids", world.gameplay_header[pvs::GameplayHeader::kPgeoIdCount]);
  census.Count("gameplay records", world.gameplay.size());
  census.Count("index tables", world.index_tables.size());
  census.Count("entries in the shortest index table", shortest);
  census.Count("entries in the longest index table", longest);
  census.Count("texture descriptors", world.textures.size());
  census.Count("shaders", world.shaders.size());
  census.Count("materials", world.materials.size());
  census.Count("models", world.models.size());
  census.Count("cells", world.cells.size());
  census.Count("dependency blocks", world.dependencies.size());
  census.Count("frames", world.frames.size());
  census.Count("transforms", world.transforms.size());
  census.Count("LOD rows", world.lod_rows.size());
  census.Count("LOD profile groups", world.lod_groups.size());
  census.Count("LOD profiles", profiles);
  census.Count("instances", world.instances.size());
  census.Count("clip names", world.clip_names.size());
  census.Count("clip files", world.clip_files.size());
  census.Count("clip records", world.clip_records.size());
  census.Set("tail name", std::string(world.tail_name));
}

void MeasureUngrouped(const File& file, const pvs::Pvs& world, Findings& findings) {
  Census(findings, file)
      .Count("transforms without a group",
             std::ranges::count(world.transforms, false, &Transform::has_group));
}

void MeasureCatalogue(const File& file, const pvs::Pvs& world, Findings& findings) {
  Census(findings, file)
      .Count("catalogue copies",
             std::ranges::count_if(world.instances, &Instance::is_catalogue_copy));
}

void MeasureOrigin(const File& file, const pvs::Pvs& world, Findings& findings) {
  constexpr uint16_t kBothBits = 0x44;
  size_t at_origin = 0;
  size_t both_bits = 0;
  size_t animated = 0;
  for (const Instance instance : world.instances) {
    both_bits += (instance[Instance::kFlags] & kBothBits) == kBothBits ? 1 : 0;
    const std::optional<Transform> transform = world.TransformOf(instance);
    if (!transform || !transform->at_origin()) continue;
    ++at_origin;
    animated += transform->has_clip() && transform->matrix() == kIdentity ? 1 : 0;
  }
  const Census census(findings, file);
  census.Count("instances at the origin", at_origin);
  census.Count("instances with both bits of 0x44", both_bits);
  census.Count("instances with a clip on an identity transform at the origin", animated);
}

void MeasureGameplay(const File& file, const pvs::Pvs& world, Findings& findings) {
  std::vector<uint32_t> users(world.gameplay.size());
  for (const Instance instance : world.instances) {
    const int16_t record = instance[Instance::kGameplay];
    if (record >= 0 && static_cast<size_t>(record) < users.size())
      ++users[static_cast<size_t>(record)];
  }
  size_t routed = 0;
  size_t seasonal = 0;
  size_t neither = 0;
  size_t index = 0;
  for (const pvs::GameplayRecord& record : world.gameplay) {
    size_t& unrouted = record.season_mask != 0 ? seasonal : neither;
    (!record.routes.empty() || !record.tag.empty() ? routed : unrouted) += users[index++];
  }
  const Census census(findings, file);
  census.Count("instances with a gameplay record", routed + seasonal + neither);
  census.Count("with a route or tag", routed);
  census.Count("with only a season mask", seasonal);
  census.Count("with neither", neither);
}

void MeasureBoxes(const File& file, const pvs::Pvs& world, Findings& findings) {
  constexpr float kLargestHalf = Half{0x7BFF}.ToFloat();
  size_t empty = 0;
  size_t upright = 0;
  size_t saturated = 0;
  for (const pvs::ModelBound& bound : world.model_bounds) {
    if (bound.box.empty()) {
      ++empty;
      continue;
    }
    upright += bound.box.axes() == kIdentity ? 1 : 0;
    saturated += std::ranges::count(bound.box.half(), kLargestHalf) > 0 ? 1 : 0;
  }
  const Census census(findings, file);
  census.Count("empty boxes", empty);
  census.Count("boxes with identity axes", upright);
  census.Count("boxes with other axes", world.model_bounds.size() - empty - upright);
  census.Count("boxes with the largest half", saturated);
}

}  // namespace

std::vector<Claim> WorldFigures() {
  using enum ClaimKind;
  using enum Confidence;
  using pvs::rules::kPage;
  return {
      {{"pvs.census.files", kProven, kPage, "header",
        "How many files have version 0xA4, and the size, world byte and header word of each."},
       kPvs,
       kFigure,
       MeasurePvsFiles},
      {{"pvs.census.other-versions", kObserved, kPage, "header",
        "How many files have version 0x63, and their size."},
       kAnyPvs,
       kFigure,
       MeasureOtherVersions},
      WorldClaim(kFigure, "pvs.census.sections", kProven, "<count>",
                 "How many records each section of a world has, and the name in its tail.",
                 MeasureSections),
      WorldClaim(kFigure, "pvs.census.ungrouped", kProven, "transforms.group",
                 "How many transforms have no LOD profile group.", MeasureUngrouped),
      WorldClaim(kFigure, "pvs.census.catalogue", kProven, "instances.flags",
                 "How many instances are catalogue copies.", MeasureCatalogue),
      WorldClaim(kFigure, "pvs.census.origin", kObserved, "instances.flags instances.transform",
                 "How many instances stand at the origin, have both bits of 0x44, or wait there to "
                 "be moved by a clip.",
                 MeasureOrigin),
      WorldClaim(kFigure, "pvs.census.gameplay", kObserved, "instances.gameplay",
                 "How many instances have a gameplay record, by what the record holds.",
                 MeasureGameplay),
      WorldClaim(
          kFigure, "pvs.census.model-bounds", kObserved, "model_bounds.half model_bounds.axes",
          "How many model boxes are empty, upright or turned, and how many reach the largest f16.",
          MeasureBoxes),
  };
}

}  // namespace ftprove
