// The levels of detail that a track's models and their meshes say they are.
#include "invariants/claims/model/model_type.h"

namespace ftprove {
namespace {

using model::HeaderFields;
using model::kEveryLevel;
using model::MeshFields;

constexpr std::string_view kLevelsPage = "LODs and clusters";

bool IsStatic(const Item& item) { return EndsWithIgnoringCase(item.entry, ".i.modelbin"); }
bool IsAnimated(const Item& item) { return EndsWithIgnoringCase(item.entry, ".a.modelbin"); }

// The level of a mask that has just one.
std::optional<int> OnlyLevelOf(uint16_t mask) {
  if (!std::has_single_bit(mask) || mask == 1) return std::nullopt;
  return std::countr_zero(mask) - 1;
}

void CheckModelLevel(const Item& item, const model::Model& file, Judge& judge) {
  if (!IsStatic(item)) return;
  judge.Once([&] {
    if (file.header() == nullptr) return Outcome::kSkipped;
    const HeaderFields header = file.header()->fields;
    const uint16_t mask = header[HeaderFields::kLevelMask];
    const std::array<int, 3> found = {header[HeaderFields::kLevelled],
                                      header[HeaderFields::kCoarsest],
                                      header[HeaderFields::kFinest]};
    const std::optional<int> level = OnlyLevelOf(mask);
    if (level ? found != std::array{1, *level, *level}
              : mask != kEveryLevel || found != std::array{0, 0, 0}) {
      judge.Report(item, header.at(HeaderFields::kLevelled),
                   "is %d, with the levels %d and %d and the mask 0x%04X", found[0], found[1],
                   found[2], mask);
    }
    return Outcome::kJudged;
  });
}

void CheckMeshMasks(const Item& item, const model::Model& file, Judge& judge) {
  const bool is_static = IsStatic(item);
  if (!is_static && !IsAnimated(item)) return;
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    const uint16_t mask = mesh.fields[MeshFields::kLevelMask];
    const uint8_t* at = mesh.fields.at(MeshFields::kLevelMask);
    if (!is_static) {
      if (!OnlyLevelOf(mask)) judge.Report(item, at, "0x%04X is not the bit of one level", mask);
      return Outcome::kJudged;
    }
    if (file.header() == nullptr) return Outcome::kSkipped;
    if (const uint16_t own = file.header()->fields[HeaderFields::kLevelMask]; mask != own)
      judge.Report(item, at, "is 0x%04X, but the model has 0x%04X", mask, own);
    return Outcome::kJudged;
  });
}

void CheckMeshLevels(const Item& item, const model::Model& file, Judge& judge) {
  if (!IsStatic(item)) return;
  judge.Each(file.meshes, [&](const model::Mesh& mesh) {
    const uint16_t mask = mesh.fields[MeshFields::kLevelMask];
    const auto [first, second] = mesh.fields[MeshFields::kLevels];
    const std::optional<int> level = OnlyLevelOf(mask);
    if (level ? first == *level && second == *level
              : mask == kEveryLevel && first == 30 && second == 255)
      return;
    judge.Report(item, mesh.fields.at(MeshFields::kLevels), "are %d and %d, with the mask 0x%04X",
                 first, second, mask);
  });
}

}  // namespace

std::vector<Claim> LevelRules() {
  return {
      TrackModelRule("track.model.level", kLevelsPage,
                     "model_headers.levelled model_headers.coarsest_level "
                     "model_headers.finest_level model_headers.level_mask",
                     "An .i model is levelled, with one level as its coarsest, its finest and its "
                     "mask. Or else those three are 0, and the mask has every bit.",
                     CheckModelLevel),
      TrackModelRule("track.model.mesh-mask", kLevelsPage,
                     "meshes.level_mask model_headers.level_mask",
                     "A mesh of an .i model has the model's level mask, and one of an .a model has "
                     "the bit of one level.",
                     CheckMeshMasks),
      TrackModelRule(
          "track.model.mesh-levels", kLevelsPage, "meshes.level_mask meshes.levels",
          "A mesh of an .i model has the one level of its mask twice, or else 30 and 255 "
          "with the mask 0xFFFF.",
          CheckMeshLevels),
  };
}

}  // namespace ftprove
