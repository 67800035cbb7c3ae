#include "readers/pvs/wrong_lanes.h"

namespace ftprove::pvs {
namespace {

using At = const uint8_t*;

template <auto Target, const std::string_view& Noun>
std::string OutOfRange(const Pvs& pvs, const FieldInfo& field, At /*record*/, At at) {
  return absl::StrFormat("is %s, but there are %d %s", ValueText(field.type, at),
                         (pvs.*Target).size(), Noun);
}

constexpr std::string_view kClipNames = "clip names";
constexpr std::string_view kGroups = "LOD profile groups";
constexpr std::string_view kModels = "models";
constexpr std::string_view kTransforms = "transforms";
constexpr std::string_view kInstances = "instances";
constexpr std::string_view kGameplay = "gameplay records";
constexpr std::string_view kFrames = "frames";

std::string NotConstant(const Pvs& /*pvs*/, const FieldInfo& field, At /*record*/, At at) {
  return DescribeDisallowed(field, at);
}

template <const auto& Other>
std::string Disagrees(const Pvs& /*pvs*/, const FieldInfo& field, At record, At at) {
  return absl::StrFormat("is %s, but %s is %s", ValueText(field.type, at), Other.name,
                         ValueText(Other.type, record + Other.offset));
}

template <class R>
uint32_t IndexOf(Table<R> table, At record) {
  return static_cast<uint32_t>(static_cast<size_t>(record - table.bytes().data()) / R::kSize);
}

std::string RowGoesDown(const Pvs& /*pvs*/, const FieldInfo& /*field*/, At /*record*/, At at) {
  return absl::StrFormat("%d follows %d", Load<uint32_t>(at), Load<uint32_t>(at - LodRow::kSize));
}

std::string RowIsForeign(const Pvs& pvs, const FieldInfo& field, At record, At at) {
  const auto owner = Load<uint32_t>(at);
  if (owner >= pvs.instances.size())
    return OutOfRange<&Pvs::instances, kInstances>(pvs, field, record, at);
  return absl::StrFormat("is %d, but that instance has the %d rows from row %d", owner,
                         pvs.RowsOf(owner).size(), pvs.instances[owner][Instance::kFirstRow]);
}

std::string FirstRowIsWrong(const Pvs& pvs, const FieldInfo& /*field*/, At record, At at) {
  const auto first = Load<uint32_t>(at);
  if (IndexOf(pvs.instances, record) == 0) return absl::StrFormat("expected 0, found %d", first);
  return absl::StrFormat("is %d, after %d, and there are %d rows", first,
                         Load<uint32_t>(at - Instance::kSize), pvs.lod_rows.size());
}

std::string BandIsOutside(const Pvs& pvs, const FieldInfo& /*field*/, At record, At at) {
  return absl::StrFormat("is %d, but the instance has %d rows", *at,
                         pvs.RowsOf(IndexOf(pvs.instances, record)).size());
}

}  // namespace

void TestContext::Judged(std::initializer_list<const Test*> tests, size_t records,
                         size_t skipped) const {
  for (const Test* test : tests)
    Reporter{pvs.signature.bytes, &sink}.Judged(test->rule, records, skipped);
}

void ReportLanes(const Test& test, const TestContext& context, LanePlaces places, uint32_t lanes) {
  for (; lanes != 0; lanes &= lanes - 1) {
    const At record =
        places.first_record + static_cast<size_t>(std::countr_zero(lanes)) * places.record_size;
    const At at = record + test.field.OffsetOf(places.element);
    context.sink.Report(test.rule, static_cast<size_t>(at - context.pvs.signature.bytes),
                        [&] { return test.describe(context.pvs, test.field, record, at); });
  }
}

namespace tests {

constexpr Test kClipRange{rules::kTransformClipRange, Transform::kClip,
                          OutOfRange<&Pvs::clip_names, kClipNames>};
constexpr Test kClipRepeat{rules::kTransformClipRepeat, Transform::kClipRepeat,
                           Disagrees<Transform::kClip>};
constexpr Test kGroupFlag{rules::kTransformGroupFlag, Transform::kNoGroup,
                          Disagrees<Transform::kGroup>};
constexpr Test kZero{rules::kTransformZero, Transform::kZero, NotConstant};
constexpr Test kGroupRange{rules::kTransformGroupRange, Transform::kGroup,
                           OutOfRange<&Pvs::lod_groups, kGroups>};
constexpr Test kGroupMirror{rules::kTransformGroupMirror, Transform::kGroupMirror,
                            Disagrees<Transform::kGroup>};

constexpr Test kModelRange{rules::kLodRowModelRange, LodRow::kModel,
                           OutOfRange<&Pvs::models, kModels>};
constexpr Test kRowOrder{rules::kLodRowOrder, LodRow::kInstance, RowGoesDown};
constexpr Test kRowOwner{rules::kLodRowOwner, LodRow::kInstance, RowIsForeign};

constexpr Test kTransformRange{rules::kInstanceTransformRange, Instance::kTransform,
                               OutOfRange<&Pvs::transforms, kTransforms>};
constexpr Test kParentRange{rules::kInstanceParentRange, Instance::kParent,
                            OutOfRange<&Pvs::instances, kInstances>};
constexpr Test kParentFlag{rules::kInstanceParentFlag, Instance::kParentFlag,
                           Disagrees<Instance::kParent>};
constexpr Test kGameplayRange{rules::kInstanceGameplayRange, Instance::kGameplay,
                              OutOfRange<&Pvs::gameplay, kGameplay>};
constexpr Test kMinusOne{rules::kInstanceMinusOne, Instance::kMinusOne, NotConstant};
constexpr Test kFirstRow{rules::kInstanceFirstRow, Instance::kFirstRow, FirstRowIsWrong};
constexpr Test kBandRows{rules::kInstanceBandRows, Instance::kBandRows, BandIsOutside};
constexpr Test kFrameRange{rules::kInstanceFrameRange, Instance::kFrame,
                           OutOfRange<&Pvs::frames, kFrames>};

}  // namespace tests
}  // namespace ftprove::pvs
