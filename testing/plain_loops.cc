#include "testing/plain_loops.h"

#include <algorithm>

#include "readers/model/hot_loops.h"

namespace ftprove::test {
namespace {

class Expectations {
 public:
  Expectations(const pvs::Pvs& pvs, std::vector<Breach>& breaches)
      : file_(pvs.signature.bytes), breaches_(breaches) {}

  void operator()(bool holds, std::string_view id, const uint8_t* at) const {
    if (!holds) breaches_.emplace_back(id, at - file_);
  }

 private:
  const uint8_t* file_;
  std::vector<Breach>& breaches_;
};

uint32_t FirstRow(const pvs::Pvs& pvs, size_t instance) {
  return instance < pvs.instances.size() ? Load<uint32_t>(pvs.instances[instance].bytes + 23)
                                         : pvs.lod_rows.size();
}

bool HasValidSpan(const pvs::Pvs& pvs, size_t instance) {
  return FirstRow(pvs, instance) <= FirstRow(pvs, instance + 1) &&
         FirstRow(pvs, instance + 1) <= pvs.lod_rows.size();
}

struct Outcome final : Sink {
  explicit Outcome(const pvs::Pvs& pvs)
      : transforms(pvs.transforms.size()),
        models(pvs.lod_rows.size()),
        instances(pvs.lod_rows.size()) {}

  void Report(const Rule& rule, size_t offset, Describe /*describe*/) override {
    breaches.emplace_back(rule.id, offset);
  }

  bool SameAs(Outcome& other) {
    std::ranges::sort(breaches);
    std::ranges::sort(other.breaches);
    return breaches == other.breaches && models == other.models && instances == other.instances &&
           std::ranges::equal(std::as_bytes(std::span(transforms)),
                              std::as_bytes(std::span(other.transforms)));
  }

  std::vector<Breach> breaches;
  std::vector<pvs::DecodedTransform> transforms;
  std::vector<uint32_t> models;
  std::vector<uint32_t> instances;
};

}  // namespace

void PlainTransforms(const pvs::Pvs& pvs, std::vector<Breach>& breaches,
                     std::span<pvs::DecodedTransform> out) {
  const Expectations expect(pvs, breaches);
  for (size_t i = 0; i < pvs.transforms.size(); ++i) {
    const uint8_t* at = pvs.transforms[i].bytes;
    const auto clip = Load<uint16_t>(at);
    const bool grouped = at[56] != 0xFF;
    expect(clip == 0xFFFF || clip < pvs.clip_names.size() || !pvs.clip_names.whole(),
           "pvs.transform.clip-range", at);
    expect(Load<uint16_t>(at + 2) == clip, "pvs.transform.clip-repeat", at + 2);
    expect(at[4] == (grouped ? 0 : 1), "pvs.transform.group-flag", at + 4);
    expect(Load<uint32_t>(at + 51) == 0, "pvs.transform.zero", at + 51);
    expect(!grouped || at[56] < pvs.lod_groups.size() || !pvs.lod_groups.whole(),
           "pvs.transform.group-range", at + 56);
    expect(at[57] == (grouped ? 0 : 0xFF), "pvs.transform.group-mirror", at + 57);
    std::memcpy(out[i].position.data(), at + 5, 12);
    for (size_t k = 0; k < 9; ++k) out[i].matrix[k] = Load<Half>(at + 17 + 2 * k).ToFloat();
    std::memcpy(out[i].tint.data(), at + 35, 16);
  }
}

void PlainLodRows(const pvs::Pvs& pvs, std::vector<Breach>& breaches, std::span<uint32_t> models,
                  std::span<uint32_t> instances) {
  const Expectations expect(pvs, breaches);
  for (size_t row = 0; row < pvs.lod_rows.size(); ++row) {
    const uint8_t* at = pvs.lod_rows[row].bytes;
    models[row] = Load<uint32_t>(at);
    const size_t owner = instances[row] = Load<uint32_t>(at + 4);
    expect(models[row] < pvs.models.size(), "pvs.lod-row.model-range", at);
    expect(row == 0 || instances[row - 1] <= owner, "pvs.lod-row.order", at + 4);
    if (!pvs.instances.located()) continue;
    const bool owned = owner < pvs.instances.size() &&
                       (!HasValidSpan(pvs, owner) ||
                        (FirstRow(pvs, owner) <= row && row < FirstRow(pvs, owner + 1)));
    expect(owned, "pvs.lod-row.owner", at + 4);
  }
}

void PlainInstances(const pvs::Pvs& pvs, std::vector<Breach>& breaches) {
  const Expectations expect(pvs, breaches);
  const auto is_index = [](int64_t index, uint32_t size) { return index >= 0 && index < size; };
  for (size_t i = 0; i < pvs.instances.size(); ++i) {
    const uint8_t* at = pvs.instances[i].bytes;
    const auto parent = Load<int32_t>(at + 12);
    const auto gameplay = Load<int16_t>(at + 17);
    expect(is_index(Load<int32_t>(at + 8), pvs.transforms.size()), "pvs.instance.transform-range",
           at + 8);
    expect(parent == -1 || is_index(parent, pvs.instances.size()), "pvs.instance.parent-range",
           at + 12);
    expect(at[16] == (parent == -1 ? 0xFF : 1), "pvs.instance.parent-flag", at + 16);
    expect(gameplay == -1 || is_index(gameplay, pvs.gameplay.size()), "pvs.instance.gameplay-range",
           at + 17);
    expect(Load<int32_t>(at + 19) == -1, "pvs.instance.minus-one", at + 19);
    const uint32_t first = FirstRow(pvs, i);
    const uint32_t rows = pvs.lod_rows.size();
    expect(i == 0 ? first == 0
                  : first <= rows && (first >= FirstRow(pvs, i - 1) || FirstRow(pvs, i - 1) > rows),
           "pvs.instance.first-row", at + 23);
    for (const uint8_t* band = at + 27; band < at + 33 && HasValidSpan(pvs, i); ++band) {
      expect(*band == 0x7F || *band < FirstRow(pvs, i + 1) - first, "pvs.instance.band-rows", band);
    }
    expect(Load<uint16_t>(at + 33) < pvs.frames.size(), "pvs.instance.frame-range", at + 33);
  }
}

std::vector<std::string_view> DisagreeingInstructionSets(const pvs::Pvs& pvs) {
  Outcome plain(pvs);
  PlainTransforms(pvs, plain.breaches, plain.transforms);
  PlainLodRows(pvs, plain.breaches, plain.models, plain.instances);
  PlainInstances(pvs, plain.breaches);
  std::vector<std::string_view> disagreeing;
  for (const pvs::HotLoops& loops : pvs::AvailableHotLoops()) {
    Outcome vector(pvs);
    loops.check_transforms(pvs, vector, vector.transforms);
    loops.check_lod_rows(pvs, loops.check_instances(pvs, vector), vector, vector.models,
                         vector.instances);
    const auto same_axes = [&](const pvs::ModelBound& bound) {
      using Bits = std::array<uint32_t, 9>;
      return std::bit_cast<Bits>(loops.decode_axes(bound.box)) ==
             std::bit_cast<Bits>(bound.box.axes());
    };
    if (!vector.SameAs(plain) || !std::ranges::all_of(pvs.model_bounds, same_axes))
      disagreeing.emplace_back(loops.instruction_set);
  }
  return disagreeing;
}

std::vector<std::string_view> DisagreeingInstructionSets(Table<pgeo::Placement> records,
                                                         const pgeo::Cell& cell) {
  pgeo::RecordsSummary summary;
  uint32_t outside = 0;
  const auto is_in = [&](double metres, int64_t number) {
    return static_cast<double>(number) * cell.size <= metres &&
           metres < static_cast<double>(number + 1) * cell.size;
  };
  for (const pgeo::Placement record : records) {
    const auto word = [record](size_t offset) { return Load<uint32_t>(record.bytes + offset); };
    const std::array ranks = {pgeo::RankOf(word(0)), pgeo::RankOf(word(4)), pgeo::RankOf(word(8))};
    summary.region.TakeIn({ranks, ranks});
    summary.frames_needed = std::max(summary.frames_needed, record.frames_needed());
    summary.has_wrong_constant |=
        word(48) != 0x80800000 || word(56) != 0 || record.bytes[61] != 0 || word(72) != 0;
    outside += is_in(record.position()[0], cell.x) && is_in(record.position()[2], cell.z) ? 0 : 1;
  }
  std::vector<std::string_view> disagreeing;
  for (const pgeo::HotLoops& loops : pgeo::AvailableHotLoops()) {
    if (loops.summarise(records) != summary ||
        loops.count_outside(records, RegionOf(cell)) != outside)
      disagreeing.emplace_back(loops.instruction_set);
  }
  return disagreeing;
}

std::vector<std::string_view> DisagreeingInstructionSets(const model::Geometry& geometry,
                                                         uint16_t limit) {
  const model::IndexRun run = geometry.indices;
  model::IndexBounds bounds;
  for (size_t at = 0; at < run.count; ++at) {
    uint32_t index = 0;
    std::memcpy(&index, run.first + at * run.width, run.width);
    bounds.TakeIn({index, index});
  }
  // With such small weights, floats are exact.
  const model::StoredSlabs slabs = {{{{1, 0, 0}, 0, static_cast<float>(limit)},
                                     {{0, -1, 2}, 5, 3.0F * static_cast<float>(limit)},
                                     {{0, 1, 0}, -7, static_cast<float>(limit)}}};
  const model::Positions positions = geometry.positions.value_or(model::Positions());
  size_t inside = 0;
  for (; inside < positions.count; ++inside) {
    const auto value = [&](size_t axis) {
      return std::max<int>(Load<int16_t>(positions.first + inside * positions.stride + 2 * axis),
                           -32767);
    };
    if (std::abs(value(0)) > limit || std::abs(2 * value(2) - value(1) + 5) > 3 * limit ||
        std::abs(value(1) - 7) > limit)
      break;
  }
  if (inside < positions.count) inside -= inside % model::kVertexBlock;
  std::vector<std::string_view> disagreeing;
  for (const model::HotLoops& loops : model::AvailableHotLoops()) {
    if (loops.bounds_of(run) != bounds || loops.skip_inside(positions, 0, slabs) != inside)
      disagreeing.emplace_back(loops.instruction_set);
  }
  return disagreeing;
}

}  // namespace ftprove::test
