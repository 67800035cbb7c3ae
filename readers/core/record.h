#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <iterator>
#include <utility>

#include "readers/core/field.h"
#include "readers/core/sink.h"

namespace ftprove {

// Stands in for the bytes of a record that the walk never reached.
inline constexpr std::array<uint8_t, 256> kZeroBytes{};

// A view of a fixed record. A derived type lists its fields in `kFields`.
template <size_t Size>
struct Record {
  static_assert(Size <= kZeroBytes.size());
  static constexpr size_t kSize = Size;

  const uint8_t* bytes = kZeroBytes.data();

  // The field's value, or a std::array of them.
  template <class T, size_t N>
  auto operator[](const Field<T, N>& field) const {
    if constexpr (N == 1) {
      return Load<T>(at(field));
    } else {
      std::array<T, N> values;
      for (size_t i = 0; i < N; ++i) values[i] = Load<T>(at(field, i));
      return values;
    }
  }

  const uint8_t* at(const FieldInfo& field, size_t element = 0) const {
    assert(element < field.count && field.OffsetOf(element) + field.size <= Size);
    return bytes + field.OffsetOf(element);
  }
};

// The entry of a plain list of numbers.
template <class T>
struct Scalar : Record<sizeof(T)> {
  static constexpr Field<T> kValue{"value", 0};
  static constexpr auto kFields = FieldTable(kValue);

  T value() const { return (*this)[kValue]; }
};

template <class R>
constexpr Layout MakeLayout() {
  constexpr auto kEveryByteOnce = [] {
    std::array<int, R::kSize> owners{};
    for (const FieldInfo& field : R::kFields) {
      for (size_t byte = 0; byte < size_t{field.count} * field.size; ++byte) {
        ++owners[field.OffsetOf(byte / field.size) + byte % field.size];
      }
    }
    return std::ranges::all_of(owners, [](int count) { return count == 1; });
  };
  static_assert(kEveryByteOnce(), "the fields must cover the record with no gap or overlap");
  return {R::kFields, R::kSize};
}

template <class R>
inline constexpr Layout kLayoutOf = MakeLayout<R>();

[[gnu::noinline, gnu::cold]] inline void ReportDisallowed(Reporter report, const FieldInfo& field,
                                                          const uint8_t* at) {
  report.sink->Report(*field.rule, static_cast<size_t>(at - report.file),
                      [&] { return DescribeDisallowed(field, at); });
}

// Calls `visit(field, at)` for each element of each field that allows only some values.
template <class R, size_t I = 0, class Visit>
[[gnu::always_inline]] inline void ForEachConstant(R record, Visit visit) {
  if constexpr (I < R::kFields.size()) {
    constexpr const FieldInfo& kField = R::kFields[I];
    if constexpr (kField.allowed_count > 0) {
#pragma GCC unroll 8
      for (size_t element = 0; element < kField.count; ++element)
        visit(kField, record.at(kField, element));
    }
    ForEachConstant<R, I + 1>(record, visit);
  }
}

// Calls `visit(rule)` once for each rule that the fields of R name.
template <class R, size_t I = 0, class Visit>
[[gnu::always_inline]] inline void ForEachRuleOf(Visit visit) {
  if constexpr (I < R::kFields.size()) {
    constexpr auto kHasTheRule = [](const FieldInfo& field) {
      return field.allowed_count > 0 && field.rule->id == R::kFields[I].rule->id;
    };
    if constexpr (R::kFields[I].allowed_count > 0) {
      if constexpr (std::none_of(R::kFields.begin(), R::kFields.begin() + I, kHasTheRule))
        visit(*R::kFields[I].rule);
    }
    ForEachRuleOf<R, I + 1>(visit);
  }
}

// Reports each field of `record` that has a value which its table does not allow.
template <class R>
[[gnu::always_inline]] inline void CheckAllowedValues(Reporter report, R record) {
  ForEachConstant(
      record, [report](const FieldInfo& field, const uint8_t* at) __attribute__((always_inline)) {
        if (!field.Allows(field.BitsAt(at))) [[unlikely]]
          ReportDisallowed(report, field, at);
      });
}

// A view of consecutive fixed records. It is empty if the walk never reached it.
template <class R>
class Table {
 public:
  struct Iterator {
    using value_type = R;
    using difference_type = std::ptrdiff_t;

    const uint8_t* at = nullptr;

    R operator*() const { return R{{at}}; }
    Iterator& operator++() {
      at += R::kSize;
      return *this;
    }
    Iterator operator++(int) { return {std::exchange(at, at + R::kSize)}; }
    bool operator==(const Iterator&) const = default;
  };

  Table() = default;
  Table(const uint8_t* first, uint32_t size) : first_(first), size_(size) {}

  bool located() const { return first_ != nullptr; }
  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Bytes bytes() const { return {first_, size_ * R::kSize}; }
  // The u32 count, for a table that directly follows it.
  const uint8_t* count_at() const {
    assert(located());
    return first_ - sizeof(uint32_t);
  }

  // `index` must be below size().
  R operator[](size_t index) const {
    assert(index < size_);
    return R{{first_ + index * R::kSize}};
  }
  // For an index that comes from the file: nothing if it is out of range.
  std::optional<R> Find(int64_t index) const {
    if (index < 0 || index >= size_) return std::nullopt;
    return (*this)[static_cast<size_t>(index)];
  }

  Iterator begin() const { return {first_}; }
  Iterator end() const { return {first_ + size_ * R::kSize}; }

 private:
  const uint8_t* first_ = nullptr;
  uint32_t size_ = 0;
};

// CheckAllowedValues() for a large table. Blocks are tried first in a loop without branches,
// which the compiler can give vectors.
template <class R>
[[gnu::flatten]] void CheckAllRecords(Reporter report, Table<R> table) {
  constexpr size_t kBlock = 32;
  for (size_t first = 0; first < table.size(); first += kBlock) {
    const size_t end = std::min<size_t>(first + kBlock, table.size());
    FetchAhead<kBlock * R::kSize>(table[first].bytes);
    if (end - first == kBlock) {
      uint8_t wrong = 0;
      for (size_t i = 0; i < kBlock; ++i) {
        ForEachConstant(table[first + i], [&](const FieldInfo& field, const uint8_t* at) {
          wrong |= field.Allows(field.BitsAt(at)) ? 0 : 1;
        });
      }
      if (wrong == 0) continue;
    }
    for (size_t index = first; index < end; ++index) CheckAllowedValues(report, table[index]);
  }
  ForEachRuleOf<R>([&](const Rule& rule) { report.Judged(rule, table.size()); });
}

}  // namespace ftprove
