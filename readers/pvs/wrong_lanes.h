#pragma once

#include "readers/pvs/pvs.h"

// The cold half of hot_loops.cc: turns a mask of wrong records into findings. It decides nothing.
namespace ftprove::pvs {

struct Test;

struct TestContext {
  const Pvs& pvs;
  Sink& sink;

  // Reporter::Judged() for the rule of each of `tests`.
  void Judged(std::initializer_list<const Test*> tests, size_t records, size_t skipped = 0) const;
};

struct Test {
  const Rule& rule;
  const FieldInfo& field;
  // Says what is wrong with the element of `field` at `at`, in the record at `record`.
  std::string (*describe)(const Pvs& pvs, const FieldInfo& field, const uint8_t* record,
                          const uint8_t* at);
};

struct LanePlaces {
  const uint8_t* first_record;
  size_t record_size;
  size_t element;
};

[[gnu::cold]] void ReportLanes(const Test& test, const TestContext& context, LanePlaces places,
                               uint32_t lanes);

namespace tests {
extern const Test kClipRange, kClipRepeat, kGroupFlag, kZero, kGroupRange, kGroupMirror;
extern const Test kModelRange, kRowOrder, kRowOwner;
extern const Test kTransformRange, kParentRange, kParentFlag, kGameplayRange, kMinusOne, kFirstRow,
    kBandRows, kFrameRange;
}  // namespace tests

}  // namespace ftprove::pvs
