#include "readers/grub/grub.h"

#include "readers/grub/walk.h"

namespace ftprove::grub {
namespace {

template <class W>
void Walk(W& w, Bundle& bundle) {
  WalkFrontMatter(w, bundle);
  w.EachSection("data", bundle.blobs.size(), [&](uint32_t index) {
    w.template CheckedRows<PaddingByte>("padding",
                                        Count{index == 0 ? 0 : PaddingAfter(w.offset())});
    const uint32_t size = BeginData(w, bundle.blobs.Find(index).value_or(BlobRecord{}));
    bundle.data.push_back(w.template Rows<Scalar<uint8_t>>("bytes", {size}).bytes());
  });
  WalkEnd(w);
}

void Observe(Bytes file, Observer& observer, const ReadOptions& /*options*/) {
  Bundle bundle;
  RunWalk(file, kWalkRules, observer, [&](auto& w) { Walk(w, bundle); });
}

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
  bundle.complete = RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, bundle); });
  return bundle;
}

absl::StatusOr<Bundle> ReadBundle(Bytes file) { return ReadStrictly(kFormat, file, CollectBundle); }

}  // namespace ftprove::grub
