// The bands of a world's instances against the levels of their models.
#include <atomic>

#include "invariants/claims/model/model_numbers.h"
#include "invariants/claims/model/model_type.h"
#include "invariants/claims/pvs/pvs_type.h"

namespace ftprove {
namespace {

class BandRule final : public Check {
 public:
  void BeforeEntries(const Track& track, Judge& /*judge*/) override {
    numbers_ = ModelNumbers(track);
    size_t models = 0;
    for (const Item* world : track.ItemsWith(kTrackWorld))
      models = std::max<size_t>(models, world->as<pvs::Pvs>().models.size());
    masks_ = std::vector<Masks>(models);
  }

  void OnItem(const Item& item, Judge& /*judge*/) override {
    const uint32_t number = numbers_.Of(item);
    if (number >= masks_.size()) return;  // No sound row names it.
    const model::Header* header = item.as<model::Model>().header();
    const uint16_t mask = header != nullptr ? header->fields[model::HeaderFields::kLevelMask] : 0;
    masks_[number].had |= header != nullptr ? mask : model::kEveryLevel;
    masks_[number].lacked |= static_cast<uint16_t>(~mask);
  }

  void OnTrack(const Track& track, Judge& judge) override {
    for (const Item* item : track.ItemsWith(kTrackWorld)) {
      const auto& world = item->as<pvs::Pvs>();
      judge.Each(world.instances, [&, index = uint32_t{0}](pvs::Instance instance) mutable {
        const Table<pvs::LodRow> rows = world.RowsOf(index++);
        if (rows.size() > 1) return CheckInstance(*item, instance, rows, judge);
        return rows.located() ? Outcome::kNotCovered : Outcome::kSkipped;
      });
    }
  }

 private:
  // The bits that some entry of a model has, and those that some entry lacks.
  struct Masks {
    std::atomic<uint16_t> had;
    std::atomic<uint16_t> lacked;
  };

  enum class Level : uint8_t { kNoEntry, kHad, kLacked, kUnknown };

  Level LevelOf(pvs::LodRow row, uint32_t level) const {
    const uint32_t number = row[pvs::LodRow::kModel];
    if (number >= masks_.size()) return Level::kUnknown;
    const bool is_had = (masks_[number].had & model::BitOfLevel(level)) != 0;
    if ((masks_[number].lacked & model::BitOfLevel(level)) == 0)
      return is_had ? Level::kHad : Level::kNoEntry;
    return is_had ? Level::kUnknown : Level::kLacked;
  }

  // Band 0 need only name LOD 0 if the instance has that.
  Level LevelOfBand(Table<pvs::LodRow> rows, uint8_t row, uint32_t band) const {
    if (row >= rows.size()) return Level::kUnknown;
    const Level own = LevelOf(rows[row], band);
    if (band > 0 || own != Level::kLacked) return own;
    Level verdict = Level::kNoEntry;
    for (const pvs::LodRow other : rows) {
      if (LevelOf(other, 0) == Level::kHad) return Level::kLacked;
      if (LevelOf(other, 0) == Level::kUnknown) verdict = Level::kUnknown;
    }
    return verdict;
  }

  Outcome CheckInstance(const Item& item, pvs::Instance instance, Table<pvs::LodRow> rows,
                        Judge& judge) const {
    using pvs::Instance;
    const std::array bands = instance[Instance::kBandRows];
    Outcome outcome = Outcome::kNotCovered;
    for (uint32_t band = 0; band < bands.size(); ++band) {
      const uint8_t row = bands[band];
      if (row == Instance::kNoRow || (band > 0 && row == bands[band - 1])) continue;
      const Level level = LevelOfBand(rows, row, band);
      if (level == Level::kUnknown) outcome = Outcome::kSkipped;
      if (level != Level::kNoEntry && outcome == Outcome::kNotCovered) outcome = Outcome::kJudged;
      if (level != Level::kLacked) continue;
      const uint32_t number = rows[row][pvs::LodRow::kModel];
      judge.Report(item, instance.at(Instance::kBandRows, band),
                   "row %d has model %d, whose level mask 0x%04X lacks LOD %d", row, number,
                   masks_[number].had.load(), band);
    }
    return outcome;
  }

  ModelNumbers numbers_;
  std::vector<Masks> masks_;  // By model number.
};

}  // namespace

std::vector<Claim> BandRules() {
  return {WithReading(
      {{"track.instance.band-level", Confidence::kObserved, pvs::rules::kPage,
        "instances.first_row instances.band_rows lod_rows.model model_headers.level_mask",
        "In an instance with several rows, band k draws a model that has LOD k, unless it repeats "
        "the band before."},
       ClaimKind::kRule,
       {&kTrackWorld, &kTrackModels},
       [] { return std::make_unique<BandRule>(); }},
      "Nothing is asked of a band without a row, of a model without an entry, or of band 0 if none "
      "of the instance's models has LOD 0. The notes checked one instance in a hundred.")};
}

}  // namespace ftprove
