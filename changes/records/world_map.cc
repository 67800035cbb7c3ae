#include "changes/records/world_map.h"

#include <cmath>

namespace ftprove {
namespace {

std::vector<uint32_t> EvenSample(std::span<const uint32_t> all, size_t most) {
  std::vector<uint32_t> sample(std::min(all.size(), most));
  for (size_t at = 0; at < sample.size(); ++at) sample[at] = all[at * all.size() / sample.size()];
  return sample;
}

}  // namespace

WorldMap MapChanges(SectionMatch& match, BothSides<RecordLabels*> labels) {
  constexpr size_t kMostOfAKind = 1000;
  const Pairing& pairing = match.pairing();
  BothSides<RecordLabels::Positions> positions;
  for (const Side side : kSides) {
    if (labels[side] != nullptr) positions[side] = labels[side]->PositionsIn(match.info().path);
  }
  const auto position = [&](Side side, uint32_t index) -> std::optional<Point> {
    const std::optional<Point> point = positions[side](index);
    const auto is_finite = [](float value) { return std::isfinite(value); };
    return point && std::ranges::all_of(*point, is_finite) ? point : std::nullopt;
  };
  const auto spot = [&](Side side, uint32_t index) -> std::optional<WorldMap::Spot> {
    const std::optional<Point> point = position(side, index);
    return point ? std::optional(WorldMap::Spot{(*point)[0], (*point)[2]}) : std::nullopt;
  };
  std::vector<uint32_t> moved;
  std::vector<uint32_t> stayed;
  for (uint32_t newer = 0; newer < match.size(kNew); ++newer) {
    if (const uint32_t older = pairing.PartnerOf(kNew, newer); older != Pairing::kNone)
      (position(kOld, older) != position(kNew, newer) ? moved : stayed).push_back(newer);
  }
  WorldMap map;
  const auto mark = [&](RecordChange::Kind kind, Side side, std::span<const uint32_t> all) {
    map.counts[static_cast<size_t>(kind)] = all.size();
    const std::vector<uint32_t> sample = EvenSample(all, kMostOfAKind);
    for (size_t at = 0; std::string& name : NamesOf(match, side, labels[side], sample)) {
      const uint32_t index = sample[at++];
      const auto to = spot(side, index);
      const auto from =
          kind == RecordChange::Kind::kChanged ? spot(kOld, pairing.PartnerOf(kNew, index)) : to;
      if (from && to) map.marks.push_back({kind, std::move(name), *from, *to});
    }
  };
  mark(RecordChange::Kind::kAdded, kNew, pairing.left(kNew));
  mark(RecordChange::Kind::kRemoved, kOld, pairing.left(kOld));
  mark(RecordChange::Kind::kChanged, kNew, moved);
  for (const uint32_t index : EvenSample(stayed, kMostOfAKind)) {
    if (const auto at = spot(kNew, index)) map.others.push_back(*at);
  }
  return map;
}

}  // namespace ftprove
