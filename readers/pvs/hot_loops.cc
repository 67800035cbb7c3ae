#include "readers/pvs/hot_loops.h"

#include <limits>
#include <stdexcept>

#define HWY_DISABLED_TARGETS HWY_SSSE3
#define HWY_IS_DEBUG_BUILD 0  // Its assertions would need the shared library: see below.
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

HWY_INLINE Mask NeitherIndexNor(Vec values, uint32_t limit, uint32_t none) {
  return hn::AndNot(Equals(values, none), NotBelow(values, All(limit)));
}

// A flag field allows two values: the first if something is there, and the second if it is absent.
HWY_INLINE Mask FlagIsWrong(Vec flags, const FieldInfo& field, Mask absent) {
  return Differs(flags, hn::IfThenElse(absent, All(field.allowed[1]), All(field.allowed[0])));
}

HWY_INLINE void Decode(Transform transform, DecodedTransform& out) {
  out.position = transform[Transform::kPosition];
  DecodeHalves<Transform::kMatrix.count>(transform.at(Transform::kMatrix), out.matrix.data());
  out.tint = transform[Transform::kTint];
}

// The starts of the rows of `owners`, and their ends. `owners` are at most the number of
// instances.
HWY_INLINE void LoadSpans(const uint32_t* starts, Vec owners, Vec& first, Vec& end) {
  const Words tag;
  const uint32_t lowest = hn::GetLane(owners);
  const Vec near = hn::Sub(owners, All(lowest));
  // Sorted rows have neighbouring owners, and a shuffle costs a tenth of a gather.
  if (HWY_LIKELY(hn::AllTrue(tag, hn::Lt(near, All(static_cast<uint32_t>(hn::Lanes(tag))))))) {
    const auto lanes = hn::IndicesFromVec(tag, near);
    first = hn::TableLookupLanes(hn::LoadU(tag, starts + lowest), lanes);
    end = hn::TableLookupLanes(hn::LoadU(tag, starts + lowest + 1), lanes);
  } else {
    const auto indexes = hn::BitCast(hn::RebindToSigned<Words>(), owners);
    first = hn::GatherIndex(tag, starts, indexes);
    end = hn::GatherIndex(tag, starts + 1, indexes);
  }
}

// What depends on a span is only judged if the span is valid, so that one fault is reported once.
HWY_INLINE Mask SpanIsInvalid(Vec first, Vec end, uint32_t rows) {
  return hn::Or(hn::Gt(first, end), hn::Gt(end, All(rows)));
}

template <size_t Band, class Word>
HWY_INLINE void CheckBand(const Batch<Instance>& batch, const Word& word, Vec row_counts,
                          const TestContext& context) {
  const Vec row = word.template Get<Instance::kBandRows, Band>();
  batch.Flag(hn::AndNot(Equals(row, Instance::kNoRow), NotBelow(row, row_counts)), tests::kBandRows,
             context, Band);
}

// Stands in for a Batch, and only notes whether anything is wrong. A loop without calls keeps its
// vectors in registers.
struct Probe {
  Mask any;

  HWY_INLINE void Flag(Mask wrong, const Test& /*test*/, const TestContext& /*context*/) {
    any = hn::Or(any, wrong);
  }
};

// What LOD rows are judged by. It is a copy, which the compiler can keep in registers.
struct RowLimits {
  uint32_t models;
  uint32_t instances;
  uint32_t rows;
  const uint32_t* starts;
};

// `rows` has the batch's records, after the record before them.
template <class Flagged>
HWY_INLINE void CheckRowBatch(Flagged&& batch, size_t index, const uint8_t* rows,
                              const RowLimits& limits, const TestContext& context) {
  static_assert(LodRow::kModel.offset == 0 && LodRow::kInstance.offset == 4);
  const Vec previous_owners = LoadColumn<1>(rows);
  const Vec models = LoadColumn<0>(rows + LodRow::kSize);
  const Vec owners = LoadColumn<1>(rows + LodRow::kSize);
  batch.Flag(NotBelow(models, All(limits.models)), tests::kModelRange, context);
  batch.Flag(hn::Lt(owners, previous_owners), tests::kRowOrder, context);
  if (limits.starts == nullptr) return;

  const Mask exists = hn::Lt(owners, All(limits.instances));
  Vec first;
  Vec end;
  LoadSpans(limits.starts, hn::Min(owners, All(limits.instances)), first, end);
  const Vec row = hn::Add(hn::Iota(Words(), 0), All(static_cast<uint32_t>(index)));
  const Mask inside = hn::Lt(hn::Sub(row, first), hn::Sub(end, first));
  const Mask passes = hn::Or(inside, SpanIsInvalid(first, end, limits.rows));
  batch.Flag(hn::Not(hn::And(exists, passes)), tests::kRowOwner, context);
}

// Decodes whole batches from row `index`, which is not the first, if there is an output.
HWY_NOINLINE bool AnyRowWrong(Table<LodRow> table, size_t index, size_t end, RowLimits limits,
                              const TestContext& context, uint32_t* out_models,
                              uint32_t* out_owners) {
  Probe probe{hn::FirstN(Words(), 0)};
  for (; index < end; index += hn::Lanes(Words())) {
    FetchAhead<hn::MaxLanes(Words()) * LodRow::kSize>(table[index].bytes);
    CheckRowBatch(probe, index, table[index - 1].bytes, limits, context);
    if (out_models == nullptr) continue;
    hn::StoreU(LoadColumn<0>(table[index].bytes), Words(), out_models + index);
    hn::StoreU(LoadColumn<1>(table[index].bytes), Words(), out_owners + index);
  }
  return !hn::AllFalse(Words(), probe.any);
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
    const auto [clip_word, flag_word] = batch.WordsAt<Transform::kClip.offset>();
    const Vec clip = clip_word.Get<Transform::kClip>();
    batch.Flag(NeitherIndexNor(clip, clips, Transform::kNoClip), tests::kClipRange, context);
    batch.Flag(Differs(clip_word.Get<Transform::kClipRepeat>(), clip), tests::kClipRepeat, context);

    const auto [late_word, last_word] = batch.WordsAt<Transform::kSize - 8>();
    const Vec group = last_word.Get<Transform::kGroup>();
    const Mask ungrouped = Equals(group, Transform::kUngrouped);
    const Vec no_group = flag_word.Get<Transform::kNoGroup>();
    batch.Flag(FlagIsWrong(no_group, Transform::kNoGroup, ungrouped), tests::kGroupFlag, context);
    const Vec zero = Across<Transform::kZero>(late_word, last_word);
    batch.Flag(Differs(zero, All(Transform::kZero.allowed[0])), tests::kZero, context);
    batch.Flag(NeitherIndexNor(group, groups, Transform::kUngrouped), tests::kGroupRange, context);
    batch.Flag(
        FlagIsWrong(last_word.Get<Transform::kGroupMirror>(), Transform::kGroupMirror, ungrouped),
        tests::kGroupMirror, context);

    if (out.empty()) continue;
    for (size_t i = index; i < index + batch.size(); ++i) Decode(table[i], out[i]);
  }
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
  constexpr size_t kBlock = 8 * kMaxLanes;
  size_t copied = 0;
  for (size_t index = 0; index < table.size(); index += lanes) {
    FetchAhead<hn::MaxLanes(Words()) * Instance::kSize>(table[copied].bytes);
    const size_t ahead = std::min<size_t>(index + kBlock, table.size());
#pragma GCC unroll 4
    for (; copied < ahead; ++copied) {
      starts[copied] = table[copied][Instance::kFirstRow];
    }
    const Batch batch(table, index);
    const auto [transform_word, parent_word] = batch.WordsAt<Instance::kTransform.offset>();
    const Vec transform = transform_word.Get<Instance::kTransform>();
    batch.Flag(NotBelow(transform, All(pvs.transforms.size())), tests::kTransformRange, context);
    const Vec parent = parent_word.Get<Instance::kParent>();
    batch.Flag(NeitherIndexNor(parent, table.size(), ~0U), tests::kParentRange, context);
    const auto [flag_word, constant_word] = batch.WordsAt<Instance::kMinusOne.offset - 4>();
    batch.Flag(FlagIsWrong(flag_word.Get<Instance::kParentFlag>(), Instance::kParentFlag,
                           Equals(parent, ~0U)),
               tests::kParentFlag, context);
    batch.Flag(NeitherIndexNor(flag_word.Get<Instance::kGameplay>(), gameplay, 0xFFFF),
               tests::kGameplayRange, context);
    const Vec minus_one = constant_word.Get<Instance::kMinusOne>();
    batch.Flag(Differs(minus_one, All(Instance::kMinusOne.allowed[0])), tests::kMinusOne, context);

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

    const Vec row_counts =
        hn::IfThenElse(SpanIsInvalid(first, end, rows), All(~0U), hn::Sub(end, first));
    const auto [band_word, last_word] = batch.WordsAt<Instance::kBandRows.offset>();
    CheckBand<0>(batch, band_word, row_counts, context);
    CheckBand<1>(batch, band_word, row_counts, context);
    CheckBand<2>(batch, band_word, row_counts, context);
    CheckBand<3>(batch, band_word, row_counts, context);
    CheckBand<4>(batch, last_word, row_counts, context);
    CheckBand<5>(batch, last_word, row_counts, context);
    batch.Flag(NotBelow(last_word.Get<Instance::kFrame>(), All(pvs.frames.size())),
               tests::kFrameRange, context);
  }
  return spans;
}

void CheckLodRows(const Pvs& pvs, const RowSpans& spans, Sink& sink, std::span<uint32_t> out_models,
                  std::span<uint32_t> out_owners) {
  if (!out_models.empty())
    RequireRoom(std::min(out_models.size(), out_owners.size()), pvs.lod_rows.size());
  const TestContext context{pvs, sink};
  const Table<LodRow> table = pvs.lod_rows;
  const RowLimits limits{pvs.models.size(), pvs.instances.size(), table.size(), spans.starts.get()};
  const Words tag;
  const size_t lanes = hn::Lanes(tag);
  // The first batch has no record before it, and the last may be short.
  const auto check_edge = [&](size_t index) HWY_ATTR {
    const Batch batch(table, index);
    std::array<uint8_t, LodRow::kSize*(kMaxLanes + 1)> padded{};
    const size_t before = index > 0 ? 1 : 0;
    std::memcpy(&padded[(1 - before) * LodRow::kSize], table[index - before].bytes,
                (before + batch.size()) * LodRow::kSize);
    CheckRowBatch(batch, index, padded.data(), limits, context);
    if (out_models.empty()) return;
    for (size_t row = index; row < index + batch.size(); ++row) {
      out_models[row] = table[row][LodRow::kModel];
      out_owners[row] = table[row][LodRow::kInstance];
    }
  };
  if (!table.empty()) check_edge(0);
  size_t index = lanes;
  while (index + lanes <= table.size()) {
    constexpr size_t kBlock = 64 * kMaxLanes;
    const size_t end = std::min(index + kBlock, table.size() / lanes * lanes);
    if (HWY_LIKELY(!AnyRowWrong(table, index, end, limits, context,
                                out_models.empty() ? nullptr : out_models.data(),
                                out_owners.data())))
      index = end;
    for (; index < end; index += lanes)
      CheckRowBatch(Batch(table, index), index, table[index - 1].bytes, limits, context);
  }
  if (index < table.size()) check_edge(index);
}

}  // namespace

HotLoops Loops() {
  return {hwy::TargetName(HWY_TARGET), CheckTransforms, CheckInstances, CheckLodRows};
}

}  // namespace ftprove::pvs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace ftprove::pvs {

// The compiler's own test of the processor, and not Highway's: that one is in a shared library
// which spends 4 ms on calibrating a timer as it loads, a third of a whole check of a world.
const std::vector<HotLoops>& AvailableHotLoops() {
  static const std::vector<HotLoops> kAvailable = [] {
    std::vector<HotLoops> loops;
#if HWY_ARCH_X86
    __builtin_cpu_init();
#if HWY_TARGETS & HWY_AVX3
    if (__builtin_cpu_supports("x86-64-v4")) loops.push_back(N_AVX3::Loops());
#endif
#if HWY_TARGETS & HWY_AVX2
    if (__builtin_cpu_supports("x86-64-v3")) loops.push_back(N_AVX2::Loops());
#endif
#if HWY_TARGETS & HWY_SSE4
    if (__builtin_cpu_supports("x86-64-v2")) loops.push_back(N_SSE4::Loops());
#endif
#endif
    loops.push_back(HWY_STATIC_DISPATCH(Loops)());
    return loops;
  }();
  return kAvailable;
}

}  // namespace ftprove::pvs
#endif
