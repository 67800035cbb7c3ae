#include "changes/records/pairing.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

namespace ftprove {
namespace {

constexpr uint32_t kNoRecord = Pairing::kNone;

// Some records by their digests, which must be well mixed. A general hash map takes three times as
// long, and this is most of the work when all records differ.
class DigestIndex {
 public:
  DigestIndex(std::span<const uint32_t> records, std::span<const uint64_t> digests)
      : digests_(digests), slots_(std::bit_ceil(2 * records.size() + 1), kNoRecord) {
    for (size_t at = records.size(); at-- > 0;) {
      if (at >= kAhead) Prefetch(digests[records[at - kAhead]]);
      uint32_t& first = SlotOf(digests[records[at]]);
      if (first != kNoRecord) {
        if (next_.empty()) next_.resize(digests.size(), kNoRecord);
        next_[records[at]] = first;
      }
      first = records[at];
    }
  }

  static constexpr size_t kAhead = 12;
  void Prefetch(uint64_t digest) const { __builtin_prefetch(&slots_[Start(digest)]); }

  // The first record with this digest, and the one after a record. Each may be kNoRecord.
  uint32_t First(uint64_t digest) { return SlotOf(digest); }
  uint32_t Next(uint32_t record) const { return next_.empty() ? kNoRecord : next_[record]; }

 private:
  size_t Start(uint64_t digest) const { return digest & (slots_.size() - 1); }

  uint32_t& SlotOf(uint64_t digest) {
    size_t at = Start(digest);
    while (slots_[at] != kNoRecord && digests_[slots_[at]] != digest) at = Start(at + 1);
    return slots_[at];
  }

  std::span<const uint64_t> digests_;
  LargeVector<uint32_t> slots_;
  LargeVector<uint32_t> next_;
};

// Those of `records` whose digests may be among those of `others`. This is several times cheaper
// than looking them up, and leaves few when few are equal.
LargeVector<uint32_t> MayBeAmong(std::span<const uint32_t> records,
                                 std::span<const uint64_t> digests,
                                 std::span<const uint32_t> others,
                                 std::span<const uint64_t> other_digests) {
  LargeVector<uint64_t> words(std::bit_ceil(others.size() / 8 + 1), 0);
  const size_t mask = words.size() - 1;
  const auto bits_of = [](uint64_t digest) {
    return uint64_t{1} << (digest >> 58) | uint64_t{1} << (digest >> 52 & 63);
  };
  for (const uint32_t other : others)
    words[other_digests[other] & mask] |= bits_of(other_digests[other]);
  LargeVector<uint32_t> kept(records.size());
  size_t count = 0;
  for (const uint32_t record : records) {
    kept[count] = record;
    count += (bits_of(digests[record]) & ~words[digests[record] & mask]) == 0 ? 1 : 0;
  }
  kept.resize(count);
  return kept;
}

}  // namespace

Pairing::Pairing(BothSides<uint32_t> sizes) {
  for (const Side side : kSides) {
    partners_[side].assign(sizes[side], kNone);
    left_[side].resize(sizes[side]);
    std::iota(left_[side].begin(), left_[side].end(), 0U);
  }
}

void Pairing::PairEqual(std::span<const uint64_t> older, std::span<const uint64_t> newer) {
  const auto equal = [&](uint32_t a, uint32_t b) { return older[a] == newer[b]; };
  PairNeighbours(equal);
  if (is_done()) return;

  struct Found {
    uint32_t record;
    uint32_t first_old;
  };
  const LargeVector<uint32_t> records = MayBeAmong(left_[kNew], newer, left_[kOld], older);
  DigestIndex index(MayBeAmong(left_[kOld], older, records, newer), older);
  LargeVector<Found> found;
  found.reserve(records.size());
  for (size_t at = 0; at < records.size(); ++at) {
    if (at + DigestIndex::kAhead < records.size())
      index.Prefetch(newer[records[at + DigestIndex::kAhead]]);
    if (const uint32_t first = index.First(newer[records[at]]); first != kNone)
      found.push_back({records[at], first});
  }
  if (found.empty()) return;

  // Those that are alone with their digest go first, so that the others have neighbours to go by.
  LargeVector<uint32_t> by_first(older.size(), 0);
  for (const Found& each : found) ++by_first[each.first_old];
  for (const Found& each : found) {
    if (by_first[each.first_old] == 1 && index.Next(each.first_old) == kNone)
      Pair(each.first_old, each.record);
  }
  DropPaired();
  PairNeighbours(equal);

  LargeVector<uint32_t>& next_free = by_first;
  for (const Found& each : found) next_free[each.first_old] = each.first_old;
  for (const Found& each : found) {
    if (partners_[kNew][each.record] != kNone) continue;
    uint32_t& free = next_free[each.first_old];
    while (free != kNone && partners_[kOld][free] != kNone) free = index.Next(free);
    if (free != kNone) Pair(free, each.record);
  }
  DropPaired();
}

void Pairing::PairByIndex() {
  assert(left_[kOld] == left_[kNew]);
  for (const uint32_t index : left_[kNew]) Pair(index, index);
  DropPaired();
}

void Pairing::DropPaired() {
  if (!std::exchange(paired_any_, false)) return;
  for (const Side side : kSides)
    std::erase_if(left_[side], [&](uint32_t index) { return partners_[side][index] != kNone; });
}

}  // namespace ftprove
