#include "sample/placements.h"

#include <cmath>

namespace ftprove::sample {
namespace {

using pgeo::Placement;
using Corner = std::array<float, 3>;

uint32_t PositionWord(float metres) {
  const double size = std::abs(metres);
  const auto whole = static_cast<uint32_t>(size);
  return (metres < 0 ? 1U << 31 : 0) | whole << 16 |
         static_cast<uint32_t>(std::lround((size - whole) * 65535));
}

void WriteBlocks(Writer& out, const Placements& file, std::span<const PlacedBlock> blocks) {
  Random random(file.seed);  // Both lists of a ulc file get the same bytes.
  out.Count(blocks.size());
  for (const PlacedBlock& block : blocks) {
    out.String(block.name).Count(block.positions.size());
    for (const auto& [x, y, z] : block.positions) {
      const auto [cos, sin] = random.Turn();
      const float scale = random.Between(0.6F, 1.6F);
      out.Add<Placement>()
          .Set(Placement::kPosition, {PositionWord(x), PositionWord(y), PositionWord(z)})
          .Set(Placement::kXAxis, {cos, 0, -sin})
          .Set(Placement::kYAxis, {0, 1, 0})
          .Set(Placement::kScale, {scale, scale, scale})
          .Set(Placement::kMaterialVariant, random.Pick<uint8_t>({0, 0, 3}))
          .Set(Placement::kFrame,
               random.OneIn(8) ? random.Pick<uint16_t>({1, 2, Placement::kSpecialFrame}) : 0)
          .Set(Placement::kUnknown40, {0, random.Word()})
          .Set(Placement::kUnknown4C, 0x200);
    }
    out.Count(block.has_curves ? block.positions.size() : 0);
    for (size_t index = 0; block.has_curves && index < block.positions.size(); ++index) {
      const auto& [x, y, z] = block.positions[index];
      if (index % 2 == 1) {
        out.Put(pgeo::Curve::kMarker);
      } else {
        out.Add<pgeo::Curve>()
            .Set(pgeo::Curve::kPosition, {x, y, z, 2})
            .Set(pgeo::Curve::kUp, {0, 1, 0});
      }
    }
    out.Count(block.sources.size());
    for (uint32_t first = 0; const uint32_t records : block.sources)
      out.String("SYNTHETIC_" + file.category + "_0")
          .Put(std::exchange(first, first + records))
          .Put(records);
  }
}

// An entry for the first source of each block of list B.
void WriteTable(Writer& out, const Placements& file) {
  const size_t entries = file.kind == pgeo::kOrdinaryKind ? file.list_b.size() : 0;
  out.Count(entries);
  for (size_t index = 0; index < entries; ++index) {
    const pgeo::Range range{static_cast<int32_t>(index), 0, file.list_b[index].sources.at(0)};
    out.Put(0).Put(static_cast<uint32_t>(file.seed + index)).Put(range);
    out.Put(file.list_a.empty() ? pgeo::Range() : range);
  }
}

std::pair<Corner, Corner> BoxOf(const Placements& file) {
  std::optional<std::pair<Corner, Corner>> box;
  for (const std::vector<PlacedBlock>* list : {&file.list_a, &file.list_b}) {
    for (const PlacedBlock& block : *list) {
      for (const Corner& position : block.positions) {
        if (!box) box = {position, position};
        for (size_t axis = 0; axis < position.size(); ++axis) {
          box->first[axis] = std::min(box->first[axis], position[axis]);
          box->second[axis] = std::max(box->second[axis], position[axis]);
        }
      }
    }
  }
  return box && file.kind != pgeo::kSplineKind ? *box
                                               : std::pair(Corner{-40, 90, 10}, Corner{20, 95, 70});
}

}  // namespace

Placements RandomPlacements(uint32_t number, uint32_t records, uint64_t seed) {
  enum Kind : uint8_t { kDo, kUlc, kSo, kUlp, kGrass, kCrowd, kSpline };
  constexpr std::array<const char*, kPlacementKinds> kStems = {
      "trees_do",         "trees_ulc",         "trees_so", "trees_ulp",
      "grasstemplate_do", "crowdtemplate_cwd", "cwdspline"};
  Random random(seed, number);
  // The crowds are few.
  const uint32_t kind =
      number % (number < 10 * kPlacementKinds ? kPlacementKinds : uint32_t{kCrowd});
  const int size = random.Pick({75, 100, 125});
  const int x = static_cast<int>(random.Below(60)) - 30;
  const int z = static_cast<int>(random.Below(60)) - 30;
  Placements file{absl::StrFormat(R"(tracks\brio\scene\proc\cellsize\%d\%d_%d\)", size, x, z),
                  absl::StrFormat("c%d_%s", size, kStems[kind]),
                  kind == kSpline  ? pgeo::kSplineKind
                  : kind == kCrowd ? pgeo::kCrowdKind
                                   : pgeo::kOrdinaryKind,
                  kind >= kCrowd   ? "CROWDTEMPLATE"
                  : kind == kGrass ? "GRASSTEMPLATE"
                                   : "TREES",
                  kind == kUlc ? "~351;8008" : "",
                  kind == kSo ? uint8_t{0x77} : uint8_t{0}};
  file.seed = random.Word();
  const auto across = [&](int cell) {
    return (static_cast<float>(cell) + random.Between(-0.01F, 1.01F)) * static_cast<float>(size);
  };
  std::vector<PlacedBlock> blocks(kind == kSpline ? 1 : 2 + random.Below(records > 2 ? 7 : 1));
  for (uint32_t index = 0; PlacedBlock& block : blocks) {
    const uint32_t count = 2 + random.Below(2 * records - 2);
    block.name = kind >= kCrowd ? "PEDESTRIAN" : absl::StrFormat("Shape_%06d_3D", index);
    for (uint32_t each = 0; each < count; ++each)
      block.positions.push_back(
          kind == kSpline ? Corner{} : Corner{across(x), random.Between(90, 140), across(z)});
    block.has_curves = kind == kDo && index == 0;
    if (kind < kCrowd) block.sources = index == 0 ? std::vector{1U, count - 1} : std::vector{count};
    ++index;
  }
  if (kind == kUlc || kind == kSo || kind == kUlp) file.list_a = blocks;
  if (kind != kSo && kind != kUlp) file.list_b = std::move(blocks);
  return file;
}

Placements MovedPlacements(Placements placements) {
  placements.list_b.at(0).positions.at(0)[1] += 12;
  return placements;
}

FileBytes WritePlacements(const Placements& placements) {
  const bool is_spline = placements.kind == pgeo::kSplineKind;
  const auto [min, max] = BoxOf(placements);
  Writer out;
  out.String(placements.stem + "_section0").Put(placements.kind);
  if (is_spline) out.Add<pgeo::SplineMark>();
  out.Add<pgeo::HeaderBox>().Set(pgeo::HeaderBox::kMin, min).Set(pgeo::HeaderBox::kMax, max);
  out.String(placements.category).Put(4.5F).String(placements.route).String("");
  out.Add<pgeo::HeaderEnd>().Set(pgeo::HeaderEnd::kSeasonMask, placements.season_mask);
  WriteTable(out, placements);
  WriteBlocks(out, placements, placements.list_a);
  WriteBlocks(out, placements, placements.list_b);
  out.Add<pgeo::ListsEnd>();
  if (!is_spline) return std::move(out.bytes);
  out.Count(1).String("synthetic-spline");
  out.Add<pgeo::SplineBox>().Set(pgeo::SplineBox::kMin, min).Set(pgeo::SplineBox::kMax, max);
  out.Count(2);
  for (const Corner& point : {min, max})
    out.Add<pgeo::SplinePoint>().Set(pgeo::SplinePoint::kUnknown00, point);
  return std::move(out.Count(1).Put(0.5F).Count(2).Put(1.0F).Put(2.0F).bytes);
}

}  // namespace ftprove::sample
