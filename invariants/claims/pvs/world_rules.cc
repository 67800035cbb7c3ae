// The regularities of a world's instances, frames and boxes.
#include <cmath>

#include "invariants/claims/pvs/pvs_type.h"
#include "readers/pvs/hot_loops.h"

namespace ftprove {
namespace {

using pvs::Instance;
using pvs::Transform;

void CheckUngroupedUnused(const Item& item, const pvs::Pvs& world, Judge& judge) {
  // A byte a transform stays in the cache, which the table that instances jump around in does not.
  std::vector<uint8_t> ungrouped(world.transforms.size());
  for (size_t i = 0; i < ungrouped.size(); ++i)
    ungrouped[i] = world.transforms[i].has_group() ? 0 : 1;
  judge.Each(world.instances, [&](Instance instance) {
    const auto transform = static_cast<uint32_t>(instance[Instance::kTransform]);
    if (transform >= ungrouped.size()) return Outcome::kSkipped;
    if (ungrouped[transform] != 0) {
      judge.Report(item, instance.at(Instance::kTransform), "transform %d has no LOD profile group",
                   transform);
    }
    return Outcome::kJudged;
  });
}

void CheckCatalogueOrigin(const Item& item, const pvs::Pvs& world, Judge& judge) {
  judge.Each(world.instances, [&](Instance instance) {
    if (!instance.is_catalogue_copy()) return Outcome::kNotCovered;
    const std::optional<Transform> transform = world.TransformOf(instance);
    if (!transform) return Outcome::kSkipped;
    if (!transform->at_origin()) {
      const auto [x, y, z] = (*transform)[Transform::kPosition];
      judge.Report(item, instance.at(Instance::kFlags), "a catalogue copy stands at (%g, %g, %g)",
                   x, y, z);
    }
    return Outcome::kJudged;
  });
}

void CheckFirstFrame(const Item& item, const pvs::Pvs& world, Judge& judge) {
  if (world.frames.empty()) return;
  judge.Once([&] {
    for (size_t offset = 0; offset < pvs::Frame::kSize; offset += sizeof(float)) {
      const uint8_t* at = world.frames[0].bytes + offset;
      if (Load<float>(at) != 0) judge.Report(item, at, "expected 0, found %g", Load<float>(at));
    }
  });
}

void CheckMostlyNone(const Item& item, const pvs::Pvs& world, Judge& judge) {
  const uint64_t none =
      judge.CountIf(world.pgeo_words, [](Scalar<int32_t> word) { return word.value() == -1; });
  if (!world.pgeo_words.empty() && 2 * none <= world.pgeo_words.size()) {
    judge.Report(item, world.pgeo_words.count_at(), "only %d of the %d words are -1", none,
                 world.pgeo_words.size());
  }
}

template <size_t A, size_t B>
[[gnu::always_inline]] inline bool AxesFit(const Item& item, pvs::Box box, const pvs::Matrix& axes,
                                           Judge& judge) {
  constexpr float kTolerance = 0.004F;
  const float dot = axes[3 * A] * axes[3 * B] + axes[3 * A + 1] * axes[3 * B + 1] +
                    axes[3 * A + 2] * axes[3 * B + 2];
  if (std::abs(dot - (A == B ? 1.0F : 0.0F)) <= kTolerance) [[likely]]
    return true;
  if (!box.empty())
    judge.Report(item, box.at(pvs::Box::kAxes), "axis %d times axis %d is %g", A, B, float{dot});
  return false;
}

[[gnu::flatten]] void CheckOrthonormal(const Item& item, const pvs::Pvs& world, Judge& judge) {
  const auto decode_axes = pvs::AvailableHotLoops().front().decode_axes;
  judge.Each(world.model_bounds, [&](const pvs::ModelBound& bound) {
    const pvs::Box box = bound.box;
    const pvs::Matrix axes = decode_axes(box);
    // Stops at a box's first pair that does not fit.
    std::ignore = AxesFit<0, 0>(item, box, axes, judge) && AxesFit<1, 1>(item, box, axes, judge) &&
                  AxesFit<2, 2>(item, box, axes, judge) && AxesFit<0, 1>(item, box, axes, judge) &&
                  AxesFit<0, 2>(item, box, axes, judge) && AxesFit<1, 2>(item, box, axes, judge);
  });
}

}  // namespace

std::vector<Claim> WorldRules() {
  using enum ClaimKind;
  using enum Confidence;
  return {
      WorldClaim(kRule, "pvs.transform.ungrouped-unused", kProven,
                 "instances.transform transforms.group",
                 "The transform of every instance has a LOD profile group.", CheckUngroupedUnused),
      WorldClaim(kRule, "pvs.catalogue.origin", kProven,
                 "instances.flags instances.transform transforms.position",
                 "A catalogue copy, which is an instance with flag 0x40, stands at the origin.",
                 CheckCatalogueOrigin),
      WorldClaim(kRule, "pvs.pgeo-table.mostly-none", kProven, "pgeo_words.value",
                 "In the list of words by pgeo id, more than half are -1.", CheckMostlyNone),
      WorldClaim(kRule, "pvs.frame.first-zero", kObserved, "frames",
                 "Every float of the first frame is 0 or -0.", CheckFirstFrame),
      WorldClaim(kRule, "pvs.model-bound.orthonormal", kObserved,
                 "model_bounds.axes model_bounds.half",
                 "Unless a box is empty, its axes have length 1 and are at right angles: each dot "
                 "product is off by 0.004 at most.",
                 CheckOrthonormal),
  };
}

}  // namespace ftprove
