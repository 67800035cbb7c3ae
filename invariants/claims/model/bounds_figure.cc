// The vertices of a track's models against the boxes that its worlds have for them.
#include <atomic>

#include "invariants/claims/model/model_numbers.h"
#include "invariants/claims/model/model_type.h"
#include "invariants/claims/model/sticking_out.h"
#include "invariants/claims/pvs/pvs_type.h"

namespace ftprove {
namespace {

class BoundsFigure final : public Check {
 public:
  void BeforeEntries(const Track& track, Judge& /*judge*/) override {
    numbers_ = ModelNumbers(track);
    for (const Item* item : track.ItemsWith(kTrackWorld)) {
      const List<pvs::ModelBound>& bounds = item->as<pvs::Pvs>().model_bounds;
      Boxes& world = worlds_.emplace_back(Boxes{item, {}, std::vector<Marks>(bounds.size())});
      world.boxes.reserve(bounds.size());
      for (const pvs::ModelBound& bound : bounds) world.boxes.push_back(bound.box);
    }
  }

  void OnItem(const Item& item, Judge& judge) override {
    const uint32_t number = numbers_.Of(item);
    const std::vector<model::Mesh>& meshes = item.as<model::Model>().meshes;
    for (Boxes& world : worlds_) {
      if (number >= world.boxes.size()) return judge.AddCounts(0, 1);
      if (world.boxes[number].empty()) continue;
      judge.Each(meshes, [](const model::Mesh& mesh) {
        return mesh.geometry ? Outcome::kJudged : Outcome::kSkipped;
      });
      const Answer answer = SticksOut(meshes, item.bytes().size(), SlabsOf(world.boxes[number]));
      world.marks[number] |= answer == Answer::kYes ? kHasEntry | kSticksOut : kHasEntry;
      if (answer != Answer::kCannotTell) continue;
      judge.CannotCheck(absl::StrFormat(
          "%s: its meshes scale shared vertices to more than the limit of %d positions a byte",
          item.name(), kMostPositionsPerByte));
    }
  }

  void OnTrack(const Track& /*track*/, Judge& judge) override {
    for (const Boxes& world : worlds_) {
      uint64_t boxed = 0;
      uint64_t turned = 0;
      uint64_t sticking_out = 0;
      for (size_t number = 0; number < world.boxes.size(); ++number) {
        const uint8_t marks = world.marks[number];
        if (marks == 0) continue;
        ++boxed;
        turned += world.boxes[number].axes() != pvs::kIdentity ? 1 : 0;
        sticking_out += (marks & kSticksOut) != 0 ? 1 : 0;
      }
      const Census census(judge, *world.item);
      census.Count("models with an entry and a box", boxed);
      census.Count("those with other axes than the identity", turned);
      census.Count("those that stick out", sticking_out);
    }
  }

 private:
  using Marks = std::atomic<uint8_t>;
  static constexpr uint8_t kHasEntry = 1;
  static constexpr uint8_t kSticksOut = 2;

  // Both by model number.
  struct Boxes {
    const Item* item;
    std::vector<pvs::Box> boxes;
    std::vector<Marks> marks;
  };

  ModelNumbers numbers_;
  std::vector<Boxes> worlds_;
};

}  // namespace

std::vector<Claim> BoundsFigures() {
  return {WithReading(
      {{"track.census.bounds", Confidence::kObserved, pvs::rules::kPage,
        "model_bounds.centre model_bounds.half model_bounds.axes meshes.position_scale "
        "meshes.position_offset vertex_buffers.payload",
        "How many models have both an entry and a box, how many of those boxes are turned, and how "
        "many of the models stick out of theirs."},
       ClaimKind::kFigure,
       {&kTrackWorld, &kTrackModels},
       [] { return std::make_unique<BoundsFigure>(); }},
      "A vertex sticks out if it is beyond a face by more than 6 cm plus 0.2% of the sum of the "
      "box's three halves. The notes count 12 models and give no tolerance, so any number up to 12 "
      "matches them.")};
}

}  // namespace ftprove
