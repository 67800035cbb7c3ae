// What is counted in .pvs files.
#include "invariants/claims/pvs/pvs_type.h"

namespace ftprove {
namespace {

using pvs::Instance;
using pvs::Transform;

Totals MeasurePvsFile(const Item& item, Judge& judge) {
  const auto& pvs = item.as<pvs::Pvs>();
  const Census census(judge, item);
  census.Count("bytes", item.bytes().size());
  census.Count("world", pvs.header[pvs::Header::kWorld]);
  census.Count("header word", pvs.header[pvs::Header::kUnknown19]);
  if (pvs.kind == pvs::Kind::kTexturesOnly)
    census.Count("texture descriptors", pvs.textures.size());
  return {
      {"files of version 0xA4", pvs.signature[pvs::Signature::kVersion] == pvs::kVersion ? 1 : 0}};
}

Totals CountOtherVersion(const Item& item, Judge& /*judge*/) {
  const bool is_other = item.as<pvs::Pvs>().kind == pvs::Kind::kOtherVersion;
  return {{"files of version 0x63", is_other ? 1 : 0},
          {"bytes of version 0x63", is_other ? item.bytes().size() : 0}};
}

void MeasureSections(const Item& item, const pvs::Pvs& world, Judge& judge) {
  uint32_t shortest = world.index_tables.empty() ? 0 : world.index_tables.front().entries.size();
  uint32_t longest = 0;
  for (const pvs::IndexTable& table : world.index_tables) {
    shortest = std::min(shortest, table.entries.size());
    longest = std::max(longest, table.entries.size());
  }
  size_t profiles = 0;
  for (const pvs::LodGroup& group : world.lod_groups) profiles += group.profiles.size();

  const Census census(judge, item);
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

void MeasureUngrouped(const Item& item, const pvs::Pvs& world, Judge& judge) {
  Census(judge, item)
      .Count("transforms without a group",
             judge.CountIf(world.transforms, std::not_fn(&Transform::has_group)));
}

void MeasureCatalogue(const Item& item, const pvs::Pvs& world, Judge& judge) {
  Census(judge, item)
      .Count("catalogue copies", judge.CountIf(world.instances, &Instance::is_catalogue_copy));
}

void MeasureOrigin(const Item& item, const pvs::Pvs& world, Judge& judge) {
  constexpr uint16_t kBothBits = 0x44;
  size_t at_origin = 0;
  size_t both_bits = 0;
  size_t animated = 0;
  judge.Each(world.instances, [&](Instance instance) {
    both_bits += (instance[Instance::kFlags] & kBothBits) == kBothBits ? 1 : 0;
    const std::optional<Transform> transform = world.TransformOf(instance);
    if (!transform) return Outcome::kSkipped;
    if (transform->at_origin()) {
      ++at_origin;
      animated += !instance.is_catalogue_copy() && transform->has_clip() &&
                          transform->matrix() == pvs::kIdentity
                      ? 1
                      : 0;
    }
    return Outcome::kJudged;
  });
  const Census census(judge, item);
  census.Count("instances at the origin", at_origin);
  census.Count("instances with both bits of 0x44", both_bits);
  census.Count("instances with a clip on an identity transform at the origin", animated);
}

void MeasureGameplay(const Item& item, const pvs::Pvs& world, Judge& judge) {
  std::vector<uint32_t> users(world.gameplay.size());
  judge.Each(world.instances, [&](Instance instance) {
    const int16_t record = instance[Instance::kGameplay];
    if (record < -1 || record >= std::ssize(users)) return Outcome::kSkipped;
    if (record >= 0) ++users[static_cast<size_t>(record)];
    return Outcome::kJudged;
  });
  size_t routed = 0;
  size_t seasonal = 0;
  size_t neither = 0;
  size_t index = 0;
  for (const pvs::GameplayRecord& record : world.gameplay) {
    size_t& unrouted = record.season_mask != 0 ? seasonal : neither;
    (!record.routes.empty() || !record.tag.empty() ? routed : unrouted) += users[index++];
  }
  const Census census(judge, item);
  census.Count("instances with a gameplay record", routed + seasonal + neither);
  census.Count("with a route or tag", routed);
  census.Count("with only a season mask", seasonal);
  census.Count("with neither", neither);
}

void MeasureBoxes(const Item& item, const pvs::Pvs& world, Judge& judge) {
  constexpr float kLargestHalf = Half{0x7BFF}.ToFloat();
  size_t empty = 0;
  size_t upright = 0;
  size_t saturated = 0;
  judge.Each(world.model_bounds, [&](const pvs::ModelBound& bound) {
    if (bound.box.empty()) {
      ++empty;
      return;
    }
    upright += bound.box.axes() == pvs::kIdentity ? 1 : 0;
    saturated += std::ranges::contains(bound.box.half(), kLargestHalf) ? 1 : 0;
  });
  const Census census(judge, item);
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
      {{"pvs.census.files", kProven, kPage, "header.version header.world header.unknown_0x19",
        "How many files have version 0xA4, and the size, world byte and header word of each."},
       kFigure,
       {&kPvs},
       SumUp(MeasurePvsFile)},
      {{"pvs.census.other-versions", kObserved, kPage, "header.version",
        "How many files have version 0x63, and their size."},
       kFigure,
       {&kAnyPvs},
       SumUp(CountOtherVersion)},
      WorldClaim(kFigure, "pvs.census.sections", kProven,
                 "<count> gameplay_header.pgeo_id_count tail.name",
                 "How many records each section of a world has, and the name in its tail.",
                 MeasureSections),
      WorldClaim(kFigure, "pvs.census.ungrouped", kProven, "transforms.group",
                 "How many transforms have no LOD profile group.", MeasureUngrouped),
      WorldClaim(kFigure, "pvs.census.catalogue", kProven, "instances.flags",
                 "How many instances are catalogue copies.", MeasureCatalogue),
      WithReading(
          WorldClaim(
              kFigure, "pvs.census.origin", kObserved,
              "instances.flags instances.transform transforms.position transforms.clip "
              "transforms.matrix",
              "How many instances stand at the origin, have both bits of 0x44, or wait there to "
              "be moved by a clip.",
              MeasureOrigin),
          "The copies with 0x44 have both of its bits. A train has a clip on an identity transform "
          "at the origin, and is no catalogue copy."),
      WorldClaim(kFigure, "pvs.census.gameplay", kObserved,
                 "instances.gameplay gameplay.season_mask gameplay.tag",
                 "How many instances have a gameplay record, by what the record holds.",
                 MeasureGameplay),
      WithReading(WorldClaim(kFigure, "pvs.census.model-bounds", kObserved,
                             "model_bounds.half model_bounds.axes",
                             "How many model boxes are empty, upright or turned, and how many "
                             "reach the largest f16.",
                             MeasureBoxes),
                  "A box is upright if its axes are exactly the identity, and the empty ones count "
                  "for neither kind."),
  };
}

}  // namespace ftprove
