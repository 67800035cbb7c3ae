#include "layouts/search/old_values.h"

#include "base/digest.h"

namespace ftprove {
namespace {

class ValueCollector final : public ShapeVisitor {
 public:
  const uint8_t* StartSection(const Step& /*section*/, const uint8_t* /*at*/) override {
    return nullptr;
  }
  void EndSection(const Step& /*section*/, Bytes /*bytes*/) override {}

  void Read(const Shape& shape, const uint8_t* /*at*/, std::span<const Bytes> pieces) override {
    Take(shape, pieces);
  }

  void Rows(const Shape& shape, const uint8_t* first, uint32_t count) override {
    const size_t size = shape.pieces.front().layout.size;
    for (size_t index = 0; index < count; ++index) {
      const Bytes row(first + index * size, size);
      if (!Take(shape, {&row, 1})) return;
    }
  }

  OldValues values;

 private:
  // Returns false once it has enough of the shape.
  bool Take(const Shape& shape, std::span<const Bytes> pieces) {
    auto& [columns, taken] = by_shape_[&shape];
    if (taken == OldColumn::kMostValues) return false;
    size_t column = 0;
    for (size_t index = 0; index < pieces.size(); ++index) {
      for (const Element& element : shape.pieces[index].elements) {
        if (taken == 0) columns.push_back(&values[element.column]);
        columns[column++]->Add(ValueOfElement(shape.pieces[index], element, pieces[index]).bits);
      }
    }
    ++taken;
    return true;
  }

  absl::flat_hash_map<const Shape*, std::pair<std::vector<OldColumn*>, size_t>> by_shape_;
};

}  // namespace

// The surest sign is the same value in the same record, then one from any record, and then a value
// of a usual size.
int OldColumn::Likeness(uint64_t value, size_t nth, int size) {
  constexpr int kUnlike = -4;
  if (nth < values_.size() && values_[nth] == value) return 8 * size - 1;
  const auto top_byte = [size](uint64_t bits) { return bits >> 8 * (size - 1) & 0xFF; };
  if (counts_.empty()) {
    top_byte_counts_.resize(256);
    for (const uint64_t each : values_) {
      ++counts_[each];
      ++top_byte_counts_[top_byte(each)];
    }
  }
  const auto bits_to_choose = [this](uint32_t count) {
    return static_cast<int>(std::bit_width(values_.size() / count));
  };
  if (const auto same = counts_.find(value); same != counts_.end())
    return std::max(8 * size - 1 - bits_to_choose(same->second), kUnlike);
  const uint32_t alike = top_byte_counts_[top_byte(value)];
  return alike > 0 ? std::max(6 - bits_to_choose(alike), kUnlike) : kUnlike;
}

OldValues ReadOldValues(const ChangedLayout& layout, Bytes file, const ReadOptions& options) {
  ValueCollector collector;
  WalkChanged(layout, file, options, &collector);
  return std::move(collector.values);
}

ElementValue ValueOfElement(const Piece& piece, const Element& element, Bytes piece_bytes) {
  constexpr size_t kLongestCompared = 256;
  ElementValue value;
  if (element.type == Type::kText) {
    value.bits = Digest(AsBytes(CharactersOf(piece, piece_bytes).substr(0, kLongestCompared)));
  } else if (element.is_widened()) {
    value.fits = ConvertNumber(element, &piece_bytes[element.offset], Unwidened(element),
                               reinterpret_cast<uint8_t*>(&value.bits));
  } else {
    value.bits = LoadBits(&piece_bytes[element.offset], element.size);
  }
  return value;
}

}  // namespace ftprove
