#include "layouts/search/column_fit.h"

#include <cmath>

#include "readers/core/path.h"

namespace ftprove {
namespace {

// For a byte that is as in the record before, or in the first record 0.
constexpr int kBitsOfARepeat = 6;

int ZeroBytesIn(uint64_t bits, int from, int to) {
  int zeros = 0;
  for (int byte = from; byte < to; ++byte) zeros += (bits >> 8 * byte & 0xFF) == 0 ? 1 : 0;
  return zeros;
}

bool IsOddFloat(const Element& element, uint64_t stored) {
  if (element.type == Type::kF16)
    return !std::isfinite(Half{static_cast<uint16_t>(stored)}.ToFloat());
  if (element.type != Type::kF32) return false;
  const float size = std::abs(std::bit_cast<float>(static_cast<uint32_t>(stored)));
  return size != 0 && !(size > 1e-12F && size < 1e12F);
}

}  // namespace

void Scores::operator+=(const Scores& other) {
  evidence += other.evidence;
  order += other.order;
  plainness += other.plainness;
  places += other.places;
  ruled_places += other.ruled_places;
}

std::optional<bool> ColumnFit::Add(const Piece& piece, const Element& element, Bytes bytes,
                                   size_t nth) {
  const ElementValue value = ValueOfElement(piece, element, bytes);
  const FieldInfo& field = *element.field;
  if (piece.is_text()) return AddText(bytes, CharactersOf(piece, bytes), value.bits, nth);
  if (old != nullptr) likeness += old->Likeness(value.bits, nth, field.size);

  const uint64_t stored = LoadBits(&bytes[element.offset], element.size);
  const uint64_t change = stored ^ std::exchange(previous, stored);
  const int bits_of_a_repeat = nth == 0 ? kBitsOfARepeat / 2 : kBitsOfARepeat;
  regularity += bits_of_a_repeat * ZeroBytesIn(change, 0, field.size);
  widening += bits_of_a_repeat * ZeroBytesIn(change, field.size, element.size);
  const bool is_index = !field.points_into.empty() && element.size == sizeof(uint32_t);
  const bool is_small = stored >> 24 == 0 || element.none == stored;
  oddness += IsOddFloat(element, stored) || (!value.fits && !(is_index && is_small)) ? 1 : 0;
  if (is_index && is_small && !element.is_widened()) expected += 7;
  if (field.allowed_count == 0) return std::nullopt;
  const bool is_allowed = value.fits && field.Allows(static_cast<uint32_t>(value.bits));
  expected += is_allowed ? 8 * field.size - 1 : 0;
  return is_allowed;
}

// It scores by the byte, as the same bytes would if they were taken for numbers.
bool ColumnFit::AddText(Bytes stored, std::string_view text, uint64_t digest, size_t nth) {
  constexpr size_t kLongestScored = 64;
  constexpr int kDigestBits = 64;
  stored = stored.first(std::min(stored.size(), kLongestScored));
  const int bits = 8 * static_cast<int>(stored.size());
  const int like = old != nullptr ? old->Likeness(digest, nth, kDigestBits / 8) : 0;
  if (like > kDigestBits / 2) likeness += like - kDigestBits + bits;
  for (size_t at = 0; at < std::min(stored.size(), previous_text.size()); ++at)
    regularity += stored[at] == previous_text[at] ? kBitsOfARepeat : 0;
  previous_text = stored;
  text = text.substr(0, kLongestScored);
  if (!IsPrintable(text)) return false;
  expected += static_cast<int>(text.size()) + kBitsOfARepeat * std::max(first->size - 1, 0);
  return true;
}

void ColumnFit::AddTo(Scores& scores) const {
  const int64_t evidence = std::max({likeness, expected, int64_t{0}});
  scores.evidence += evidence + (first->field->is_added ? 0 : regularity / 3);
  scores.order += evidence + std::max(evidence, regularity) + widening - oddness;
  // An index that is followed by zeros has probably been widened.
  const bool is_index = !first->field->points_into.empty() || !first->field->resolves_as.empty();
  if (first->field->is_added) scores.plainness += regularity;
  if (first->is_widened() && is_index) scores.plainness += widening + 1;
  if (first->field->is_added && old == nullptr) return;
  const uint64_t digest =
      MixDigest(MixDigest(first->column, first->none.value_or(0)), MixDigest(first->size, offsets));
  scores.places += digest;
  if (is_ruled) scores.ruled_places += digest;
}

}  // namespace ftprove
