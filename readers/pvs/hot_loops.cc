#include "readers/pvs/hot_loops.h"

#include <limits>
#include <stdexcept>

#include "readers/core/instruction_sets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "readers/pvs/hot_loops.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "readers/pvs/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace ftprove::pvs::HWY_NAMESPACE {
namespace {

// A reference into a list that was not read whole is not judged.
template <class T>
uint32_t LimitOf(const List<T>& list) {
  return list.whole() ? list.size() : std::numeric_limits<uint32_t>::max();
}

// `none` has all the bits of the field set, and so wraps round to 0.
HWY_INLINE Mask NeitherIndexNor(Vec values, uint32_t limit, uint32_t none) {
  return hn::Gt(hn::And(hn::Add(values, All(1)), All(none)), All(limit));
}

// A flag field allows two values: the first if something is there, and the second if it is absent.
HWY_INLINE Mask FlagFits(Vec flags, const FieldInfo& field, Mask absent) {
  return hn::Eq(flags, hn::IfThenElse(absent, All(field.allowed[1]), All(field.allowed[0])));
}

HWY_INLINE void Decode(Transform transform, DecodedTransform& out) {
  out.position = transform[Transform::kPosition];
  DecodeHalves<Transform::kMatrix.count>(transform.at(Transform::kMatrix), out.matrix.data());
  out.tint = transform[Transform::kTint];
}

// What depends on a span is only judged if the span is valid, so that one fault is reported once.
HWY_INLINE Mask SpanIsInvalid(Vec first, Vec end, uint32_t rows) {
  return hn::Gt(hn::Max(first, end), hn::Min(end, All(rows)));
}

// How many rows an instance must have for one of its bands.
template <size_t Band, class Word>
HWY_INLINE Vec RowsNeeded(const Word& word) {
  const Vec row = word.template Get<Instance::kBandRows, Band>();
  return hn::IfThenZeroElse(Equals(row, Instance::kNoRow), hn::Add(row, All(1)));
}

template <class... Needed>
HWY_INLINE void CheckBands(const Batch<Instance>& batch, Vec row_counts, const TestContext& context,
                           Needed... needed) {
  Vec most = All(0);
  ((most = hn::Max(most, needed)), ...);
  if (HWY_LIKELY(hn::AllFalse(Words(), hn::Gt(most, row_counts)))) return;
  size_t band = 0;
  (batch.Flag(hn::Gt(needed, row_counts), tests::kBandRows, context, band++), ...);
}

// Stands in for a Batch, and only notes whether anything may be wrong. A loop without calls keeps
// its vectors in registers.
struct Probe {
  Vec fine;  // 0 in each lane that has had a wrong record.

  HWY_INLINE void Expect(Mask holds, const Test& /*test*/, const TestContext& /*context*/) {
    fine = hn::IfThenElseZero(holds, fine);
  }
};

// What LOD rows are judged by. It is a copy, which the compiler can keep in registers.
struct RowLimits {
  uint32_t models;
  uint32_t instances;
  uint32_t rows;
  const uint32_t* starts;
};

// Reads LOD rows a vector at a time, each beside the owner of the row before it.
class RowReader {
 public:
  HWY_INLINE RowReader(Table<LodRow> table, size_t index)
      : models(All(0)),
        owners(All(0)),
        previous_owners(All(0)),
        numbers(hn::Iota(Words(), static_cast<uint32_t>(index - hn::Lanes(Words())))),
        rotated_(All(index == 0 ? 0 : table[index - 1][LodRow::kInstance])) {}

  HWY_INLINE void Read(const uint8_t* rows) {
    static_assert(LodRow::kModel.offset == 0 && LodRow::kInstance.offset == 4);
    const Words tag;
    models = LoadColumn<0>(rows);
    owners = LoadColumn<1>(rows);
    first_owner = LodRow{{rows}}[LodRow::kInstance];
    const auto last = static_cast<uint32_t>(hn::Lanes(tag) - 1);
    const auto lane_before = hn::IndicesFromVec(tag, hn::And(hn::Iota(tag, last), All(last)));
    const Vec rotated = hn::TableLookupLanes(owners, lane_before);
    previous_owners = hn::IfThenElse(hn::FirstN(tag, 1), rotated_, rotated);
    rotated_ = rotated;
    numbers = hn::Add(numbers, All(last + 1));
  }

  Vec models;
  Vec owners;
  Vec previous_owners;
  Vec numbers;
  uint32_t first_owner = 0;

 private:
  Vec rotated_;  // Its first lane is the owner of the last row that was read.
};

// Where the rows of each row's owner start and end. An owner that does not exist gets the empty
// span after the last row.
HWY_INLINE void LoadSpans(const RowReader& rows, const RowLimits& limits, Vec& first, Vec& end) {
  const Words tag;
  const uint32_t lowest = rows.first_owner;
  const Vec near = hn::Sub(rows.owners, All(lowest));
  const Mask is_near = Below(near, static_cast<uint32_t>(hn::Lanes(tag)));
  // Sorted rows have neighbouring owners, and a shuffle costs a tenth of a gather.
  if (HWY_LIKELY(lowest < limits.instances && hn::AllTrue(tag, is_near))) {
    const auto lanes = hn::IndicesFromVec(tag, near);
    first = hn::TableLookupLanes(hn::LoadU(tag, limits.starts + lowest), lanes);
    end = hn::TableLookupLanes(hn::LoadU(tag, limits.starts + lowest + 1), lanes);
  } else {
    const auto indexes =
        hn::BitCast(hn::RebindToSigned<Words>(), hn::Min(rows.owners, All(limits.instances)));
    first = hn::GatherIndex(tag, limits.starts, indexes);
    end = hn::GatherIndex(tag, limits.starts + 1, indexes);
  }
}

// Returns how many rows it passed over, because their owner's span is invalid.
template <class Flagged>
HWY_INLINE size_t CheckRowBatch(Flagged& batch, const RowReader& rows, const RowLimits& limits,
                                const TestContext& context) {
  const Vec owners = rows.owners;
  batch.Expect(Below(rows.models, limits.models), tests::kModelRange, context);
  batch.Expect(hn::Eq(hn::Max(owners, rows.previous_owners), owners), tests::kRowOrder, context);
  if (limits.starts == nullptr) return 0;

  Vec first;
  Vec end;
  LoadSpans(rows, limits, first, end);
  Mask owned = hn::AndNot(SignedBelow(rows.numbers, first), SignedBelow(rows.numbers, end));
  // The probe leaves the exception to the second look, which saves a third of its work.
  size_t skipped = 0;
  if constexpr (!std::is_same_v<Flagged, Probe>) {
    const Mask invalid = SpanIsInvalid(first, end, limits.rows);
    owned = hn::Or(owned, invalid);
    skipped = hn::CountTrue(Words(), hn::And(invalid, hn::FirstN(Words(), batch.size())));
  }
  batch.Expect(owned, tests::kRowOwner, context);
  return skipped;
}

// For whole batches. It also decodes them, if there is an output.
HWY_NOINLINE bool AnyRowWrong(Table<LodRow> table, size_t index, size_t end, RowLimits limits,
                              const TestContext& context, uint32_t* out_models,
                              uint32_t* out_owners) {
  Probe probe{All(1)};
  RowReader rows(table, index);
  for (; index < end; index += hn::Lanes(Words())) {
    FetchAhead<hn::MaxLanes(Words()) * LodRow::kSize>(table[index].bytes);
    rows.Read(table[index].bytes);
    CheckRowBatch(probe, rows, limits, context);
    if (out_models == nullptr) continue;
    hn::StoreU(rows.models, Words(), out_models + index);
    hn::StoreU(rows.owners, Words(), out_owners + index);
  }
  return !hn::AllFalse(Words(), Equals(probe.fine, 0));
}

Matrix DecodeAxes(Box box) {
  Matrix axes;
  DecodeHalves<Box::kAxes.count>(box.at(Box::kAxes), axes.data());
  return axes;
}

void RequireRoom(size_t room, size_t records) {
  if (room < records) throw std::length_error("the output is shorter than the table");
}

void CheckTransforms(const Pvs& pvs, Sink& sink, std::span<DecodedTransform> out) {
  if (!out.empty()) RequireRoom(out.size(), pvs.transforms.size());
  const TestContext context{pvs, sink};
  const Table<Transform> table = pvs.transforms;
  const uint32_t clips = LimitOf(pvs.clip_names);
  const uint32_t groups = LimitOf(pvs.lod_groups);
  for (size_t index = 0; index < table.size(); index += hn::Lanes(Words())) {
    const Batch batch(table, index);
    const auto head = batch.WordsAt<0>();
    const Vec clip = head.first.Get<Transform::kClip>();
    batch.Flag(NeitherIndexNor(clip, clips, Transform::kNoClip), tests::kClipRange, context);
    batch.Expect(hn::Eq(head.first.Get<Transform::kClipRepeat>(), clip), tests::kClipRepeat,
                 context);

    const auto tail = batch.WordsAt<Transform::kSize - 16>();
    const Vec group = tail.fourth.Get<Transform::kGroup>();
    const Mask ungrouped = Equals(group, Transform::kUngrouped);
    const Vec no_group = head.second.Get<Transform::kNoGroup>();
    batch.Expect(FlagFits(no_group, Transform::kNoGroup, ungrouped), tests::kGroupFlag, context);
    const Vec zero = Across<Transform::kZero>(tail.third, tail.fourth);
    batch.Expect(hn::Eq(zero, All(Transform::kZero.allowed[0])), tests::kZero, context);
    batch.Flag(NeitherIndexNor(group, groups, Transform::kUngrouped), tests::kGroupRange, context);
    batch.Expect(
        FlagFits(tail.fourth.Get<Transform::kGroupMirror>(), Transform::kGroupMirror, ungrouped),
        tests::kGroupMirror, context);

    if (out.empty()) continue;
    for (size_t i = index; i < index + batch.size(); ++i) Decode(table[i], out[i]);
  }
  context.Judged({&tests::kClipRepeat, &tests::kGroupFlag, &tests::kZero, &tests::kGroupMirror},
                 table.size());
  context.Judged({&tests::kClipRange}, table.size(), pvs.clip_names.whole() ? 0 : table.size());
  context.Judged({&tests::kGroupRange}, table.size(), pvs.lod_groups.whole() ? 0 : table.size());
}

RowSpans CheckInstances(const Pvs& pvs, Sink& sink) {
  if (!pvs.instances.located()) return {};
  constexpr size_t kClosing = 1 + kMaxLanes;
  RowSpans spans{std::make_unique_for_overwrite<uint32_t[]>(pvs.instances.size() + kClosing)};
  uint32_t* starts = spans.starts.get();
  std::fill_n(starts + pvs.instances.size(), kClosing, pvs.lod_rows.size());

  const Words tag;
  const TestContext context{pvs, sink};
  const Table<Instance> table = pvs.instances;
  const uint32_t rows = pvs.lod_rows.size();
  const uint32_t gameplay = std::min(pvs.gameplay.size(), 0x8000U);  // The field is signed.
  const size_t lanes = hn::Lanes(tag);
  // Enough ahead that the loads below do not wait for these stores, and still in the cache.
  constexpr size_t kBlock = 3 * kMaxLanes;
  size_t copied = 0;
  size_t invalid_spans = 0;
  for (size_t index = 0; index < table.size(); index += lanes) {
    const size_t ahead = std::min<size_t>(index + kBlock, table.size());
#pragma GCC unroll 4
    for (; copied < ahead; ++copied) {
      starts[copied] = table[copied][Instance::kFirstRow];
    }
    const Batch batch(table, index);
    const auto head = batch.WordsAt<Instance::kTransform.offset>();
    const Vec transform = head.first.Get<Instance::kTransform>();
    batch.Expect(Below(transform, pvs.transforms.size()), tests::kTransformRange, context);
    const Vec parent = head.second.Get<Instance::kParent>();
    batch.Flag(NeitherIndexNor(parent, table.size(), ~0U), tests::kParentRange, context);
    batch.Expect(FlagFits(head.third.Get<Instance::kParentFlag>(), Instance::kParentFlag,
                          Equals(parent, ~0U)),
                 tests::kParentFlag, context);
    batch.Flag(NeitherIndexNor(head.third.Get<Instance::kGameplay>(), gameplay, 0xFFFF),
               tests::kGameplayRange, context);
    const auto tail = batch.WordsAt<Instance::kMinusOne.offset>();
    const Vec minus_one = tail.first.Get<Instance::kMinusOne>();
    batch.Expect(hn::Eq(minus_one, All(Instance::kMinusOne.allowed[0])), tests::kMinusOne, context);

    const Vec first = hn::LoadU(tag, starts + index);
    const Vec end = hn::LoadU(tag, starts + index + 1);
    const Mask is_first = Equals(hn::Add(hn::Iota(tag, 0), All(static_cast<uint32_t>(index))), 0);
    std::array<uint32_t, kMaxLanes + 1> from_zero;
    if (index == 0) {
      from_zero[0] = 0;
      std::copy_n(starts, kMaxLanes, &from_zero[1]);
    }
    const Vec before = hn::LoadU(tag, index == 0 ? from_zero.data() : starts + index - 1);
    const Mask goes_down = hn::AndNot(hn::Gt(before, All(rows)), hn::Lt(first, before));
    const Mask too_high = hn::Gt(first, hn::IfThenZeroElse(is_first, All(rows)));
    batch.Flag(hn::Or(goes_down, too_high), tests::kFirstRow, context);

    const Mask invalid = SpanIsInvalid(first, end, rows);
    invalid_spans += hn::CountTrue(tag, invalid);
    const Vec row_counts = hn::IfThenElse(invalid, All(~0U), hn::Sub(end, first));
    CheckBands(batch, row_counts, context, RowsNeeded<0>(tail.third), RowsNeeded<1>(tail.third),
               RowsNeeded<2>(tail.third), RowsNeeded<3>(tail.third), RowsNeeded<4>(tail.fourth),
               RowsNeeded<5>(tail.fourth));
    batch.Expect(Below(tail.fourth.Get<Instance::kFrame>(), pvs.frames.size()), tests::kFrameRange,
                 context);
  }
  context.Judged(
      {&tests::kTransformRange, &tests::kParentRange, &tests::kParentFlag, &tests::kGameplayRange,
       &tests::kMinusOne, &tests::kFirstRow, &tests::kFrameRange},
      table.size());
  context.Judged({&tests::kBandRows}, table.size(), invalid_spans);
  spans.invalid = invalid_spans;
  return spans;
}

void CheckLodRows(const Pvs& pvs, const RowSpans& spans, Sink& sink, std::span<uint32_t> out_models,
                  std::span<uint32_t> out_owners) {
  if (!out_models.empty())
    RequireRoom(std::min(out_models.size(), out_owners.size()), pvs.lod_rows.size());
  const TestContext context{pvs, sink};
  const Table<LodRow> table = pvs.lod_rows;
  const RowLimits limits{pvs.models.size(), pvs.instances.size(), table.size(), spans.starts.get()};
  const size_t lanes = hn::Lanes(Words());
  size_t skipped = limits.starts == nullptr ? table.size() : 0;
  const auto place_findings = [&](size_t index) HWY_ATTR {
    const Batch batch(table, index);
    std::array<uint8_t, LodRow::kSize * kMaxLanes> padded{};
    std::memcpy(padded.data(), table[index].bytes, batch.size() * LodRow::kSize);
    RowReader rows(table, index);
    rows.Read(padded.data());
    skipped += CheckRowBatch(batch, rows, limits, context);
  };
  constexpr size_t kBlock = 64 * kMaxLanes;
  const size_t whole = table.size() / lanes * lanes;
  for (size_t first = 0; first < whole; first += kBlock) {
    const size_t end = std::min(first + kBlock, whole);
    if (HWY_LIKELY(!AnyRowWrong(table, first, end, limits, context,
                                out_models.empty() ? nullptr : out_models.data(),
                                out_owners.data()) &&
                   spans.invalid == 0))
      continue;
    for (size_t index = first; index < end; index += lanes) place_findings(index);
  }
  if (whole < table.size()) place_findings(whole);
  for (size_t row = whole; row < table.size() && !out_models.empty(); ++row) {
    out_models[row] = table[row][LodRow::kModel];
    out_owners[row] = table[row][LodRow::kInstance];
  }
  context.Judged({&tests::kModelRange, &tests::kRowOrder}, table.size());
  context.Judged({&tests::kRowOwner}, table.size(), skipped);
}

}  // namespace

HotLoops Loops() {
  return {hwy::TargetName(HWY_TARGET), CheckTransforms, CheckInstances, CheckLodRows, DecodeAxes};
}

}  // namespace ftprove::pvs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ftprove::pvs {

const std::vector<HotLoops>& AvailableHotLoops() {
  static const std::vector<HotLoops> kAvailable = FTPROVE_AVAILABLE_LOOPS(Loops);
  return kAvailable;
}

}  // namespace ftprove::pvs
#endif
