#include "readers/grub/grub.h"

#include "readers/core/finding_log.h"
#include "readers/grub/walk.h"

namespace ftprove::grub {
namespace {

template <class W>
void Walk(W& w, Bundle& bundle) {
  WalkFrontMatter(w, bundle);
  w.EachSection("data", bundle.blobs.size(), [&](uint32_t index) {
    const uint32_t size = BeginData(w, bundle.blobs.Find(index).value_or(BlobRecord{}));
    bundle.data.push_back(w.Payload("payload", size));
    EndData(w, bundle, index);
  });
  WalkEnd(w);
}

void Observe(Bytes file, Observer& observer, const ReadOptions& /*options*/) {
  Bundle bundle;
  RunWalk(file, kWalkRules, observer, [&](auto& w) { Walk(w, bundle); });
}

bool CheckBundle(Bytes file, Sink& sink, Bundle& bundle) {
  return RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, bundle); });
}

struct EarliestFault final : Sink {
  void Report(const Rule& /*rule*/, size_t at, Describe /*describe*/) override {
    offset = std::min(offset, at);
  }

  size_t offset = SIZE_MAX;
};

}  // namespace

constinit const Format kFormat{
    "grub",
    "",
    rules::kAll,
    {},
    [](Bytes file, Sink& sink, const ReadOptions& options) { CollectBundle(file, sink, options); },
    Observe,
    nullptr};

Bundle CollectBundle(Bytes file, Sink& sink, const ReadOptions& /*options*/) {
  Bundle bundle;
  bundle.complete = CheckBundle(file, sink, bundle);
  return bundle;
}

void CheckNested(Reporter report, const Rule& rule, Bytes nested, Bundle& scratch) {
  scratch.metadata.clear();
  scratch.data.clear();
  EarliestFault fault;
  CheckBundle(nested, fault, scratch);
  if (fault.offset == SIZE_MAX) return;
  report.sink->Report(rule, static_cast<size_t>(nested.data() - report.file) + fault.offset, [&] {
    FindingLog log(1);
    CollectBundle(nested, log);
    log.NamePlaces(kFormat, nested);
    return "in its bundle, " + log.rules().front().listed.front().Message();
  });
}

absl::StatusOr<Bundle> ReadBundle(Bytes file) { return ReadStrictly(kFormat, file, CollectBundle); }

}  // namespace ftprove::grub
