#pragma once

#include <cassert>

#include "readers/core/observer.h"
#include "readers/core/record.h"
#include "readers/core/sink.h"
#include "readers/core/text.h"

namespace ftprove {

// A format's layout is written once, as a function of a Walker. The mode decides what it does.
enum class Mode : uint8_t {
  kCheck,    // Reports wrong values to a sink.
  kCount,    // The same, and counts the records that each rule judges.
  kObserve,  // Shows every field to an observer.
  kReplay,   // Decodes an entry again that an earlier walk has passed, for a List.
};

// What an entry's layout or rules need to know from earlier in the file.
struct WalkContext {
  uint32_t version = 0;
  uint32_t name_count = 0;
};

// The rules that a walk enforces by itself.
struct WalkRules {
  const Rule* layout = nullptr;
  const Rule* strings = nullptr;
  bool is_utf8 = false;  // What `strings` asks for, in place of printable ASCII.
};

// Why a walk stops at what does not fit in the file.
inline constexpr char kFieldTooLong[] =
    "the data ends too soon: the next field needs %d bytes, and %d are left";
inline constexpr char kStringTooLong[] = "the string has %d bytes, but only %d are left";
inline constexpr char kListTooLong[] = "%d entries need at least %d bytes, but only %d are left";

template <class T>
class List;

namespace walk_internal {

struct ReadingStopped {
  const Rule* rule;
  const uint8_t* at;
  std::string reason;
};

template <class... Args>
[[noreturn, gnu::noinline, gnu::cold]] void StopReading(const Rule& rule, const uint8_t* at,
                                                        const absl::FormatSpec<Args...>& format,
                                                        Args... args) {
  throw ReadingStopped{&rule, at, absl::StrFormat(format, args...)};
}

[[gnu::noinline, gnu::cold]] inline void CheckUnprintable(Reporter report, const Rule& rule,
                                                          bool is_utf8, Text text) {
  if (is_utf8 && IsUtf8(text)) return;
  report.sink->Report(rule, static_cast<size_t>(text.at - report.file),
                      [=] { return is_utf8 ? DescribeNotUtf8(text) : DescribeUnprintable(text); });
}

}  // namespace walk_internal

// A cursor with named reads. A read that does not fit ends the walk: see RunWalk in walk.h.
// docs/adding-a-format.md says what a walk may and may not do.
template <Mode M>
class Walker {
 public:
  static constexpr bool kChecks = M == Mode::kCheck || M == Mode::kCount;

  Walker(const uint8_t* at, WalkContext walk_context)
      : context(walk_context), at_(at), rules_{&kNoRule, &kNoRule} {}
  Walker(Bytes file, WalkRules rules, Sink* sink, Observer* observer, std::string_view* section)
      : report{file.data(), sink},
        at_(file.data()),
        end_(file.data() + file.size()),
        rules_(rules),
        observer_(observer),
        section_(section),
        counts_(M == Mode::kCount ? sink->counts() : nullptr) {}

  WalkContext context;
  Reporter report{};  // Only for use where kChecks.

  const uint8_t* at() const { return at_; }
  size_t offset() const { return static_cast<size_t>(at_ - report.file); }
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }
  const Rule& layout_rule() const { return *rules_.layout; }

  // Chooses between layouts. A walk for the schema takes every alternative.
  bool When(bool condition) const { return condition || Is(Observer::Extent::kSchema); }

  // Counts the open record for a rule that is checked without Expect() or Require(). The layout
  // rule is counted by the sections that fit.
  [[gnu::always_inline]] void Judged(const Rule& rule) {
    if (M == Mode::kCount && &rule != rules_.layout) counts_->AddOnce(rule, record_number_);
  }

  // A rule after whose breach the next field is still known.
  template <class... Args>
  [[gnu::always_inline]] void Expect(bool holds, const Rule& rule, const uint8_t* where,
                                     const absl::FormatSpec<Args...>& format, Args... args) {
    Judged(rule);
    if (kChecks && !holds) [[unlikely]] {
      report(rule, where, format, args...);
    }
  }

  // A rule whose breach loses the place.
  template <class... Args>
  [[gnu::always_inline]] void Require(bool holds, const Rule& rule, const uint8_t* where,
                                      const absl::FormatSpec<Args...>& format, Args... args) {
    Judged(rule);
    if constexpr (M != Mode::kReplay) {
      if (!When(holds)) [[unlikely]] {
        walk_internal::StopReading<Args...>(rule, where, format, args...);
      }
    }
  }

  // A run of fixed fields. Those with allowed values are checked.
  template <class R>
  R Fixed() {
    const R record{{Take(R::kSize)}};
    if constexpr (kChecks) CheckAllowedValues(report, record);
    if constexpr (M == Mode::kCount) ForEachRuleOf<R>([this](const Rule& rule) { Judged(rule); });
    if (shown()) observer_->Fields(kLayoutOf<R>, record.bytes);
    return record;
  }

  // One number that may have any value.
  template <class T>
  T Number(std::string_view name) {
    return TakeNumber<T>(name, false);
  }

  // The same for one that only serves the encoding, such as a count.
  template <class T>
  T EncodingNumber(std::string_view name) {
    return TakeNumber<T>(name, true);
  }

  // A string after its length.
  template <class Length = uint32_t>
  Text String(std::string_view name) {
    const uint8_t* field = Take(sizeof(Length));
    const size_t size = Load<Length>(field);
    Require(size <= remaining(), *rules_.layout, field, kStringTooLong, size, remaining());
    return FinishString(name, field, size, 0);
  }

  // A string up to a zero byte. Without one it takes all that is left, and `terminated` is false.
  Text TerminatedString(std::string_view name, bool& terminated) {
    const char* text = reinterpret_cast<const char*>(at_);
    const size_t size = M == Mode::kReplay ? std::strlen(text) : strnlen(text, remaining());
    terminated = M == Mode::kReplay || size < remaining();
    return FinishString(name, at_, size, terminated ? 1 : 0);
  }

  // A string that takes all that is left.
  Text StringToEnd(std::string_view name) { return FinishString(name, at_, remaining(), 0); }

  // Bytes that are too many or too foreign for fields. They are shown as their digest.
  Bytes Payload(std::string_view name, size_t size) {
    const Bytes payload(Take(size), size);
    if (shown()) observer_->Payload(name, payload);
    return payload;
  }

  // Zeros that end a record, and are none of its fields.
  void Padding(size_t size) {
    const Bytes padding(Take(size), size);
    for (const uint8_t& byte : padding)
      Expect(byte == 0, *rules_.layout, &byte, "expected 0, found %d", byte);
    if (shown()) observer_->Padding(padding);
  }

  // Shows bytes that the walk has passed as fields of the open record too, such as its name in a
  // table of contents. `read` must fit into them. It is only called for an observer.
  template <class Read>
  void Again(std::optional<Bytes> passed, Read read) {
    if (!shown()) return;
    if (Is(Observer::Extent::kSchema)) return read();
    if (!passed) return;
    assert(passed->data() + passed->size() <= at_);
    const uint8_t* at = std::exchange(at_, passed->data());
    const uint8_t* end = std::exchange(end_, at_ + passed->size());
    read();
    at_ = at;
    end_ = end;
  }

  // The count that leads a list, for the calls that are given one.
  template <class Length = uint32_t>
  Count TakeCount() {
    const uint8_t* count = Take(sizeof(Length));
    return {Load<Length>(count), count, sizeof(Length)};
  }

  // A table after its u32 count. The caller checks its records.
  template <class R>
  Table<R> Rows(std::string_view name) {
    const Count count = TakeCount();
    return Rows<R>(name, count, count.at);
  }

  // A table whose count is given elsewhere.
  template <class R>
  Table<R> Rows(std::string_view name, Count count, const uint8_t* start = nullptr) {
    if (shown()) observer_->Enter({name, start != nullptr ? start : at_, true, count});
    RequireRoom(count, R::kSize);
    if (shown())
      observer_->Rows(kLayoutOf<R>, at_, Is(Observer::Extent::kSchema) ? 1 : count.value);
    const Table<R> table(at_, count.value);
    Advance(count.value * R::kSize);
    if (shown()) observer_->Leave(at_);
    return table;
  }

  // A table after its count, with the allowed values of its records checked.
  template <class R, class... Where>
  Table<R> CheckedRows(std::string_view name, Where... count) {
    const Table<R> table = Rows<R>(name, count...);
    if constexpr (kChecks) {
      for (const R record : table) CheckAllowedValues(report, record);
    }
    if constexpr (M == Mode::kCount)
      ForEachRuleOf<R>([&](const Rule& rule) { counts_->Add(rule, table.size()); });
    return table;
  }

  // A list of T after its count. T has kMinSize and a static Read(Walker&).
  template <class T, class Length = uint32_t>
  List<T> Entries(std::string_view name) {
    const Count count = TakeCount<Length>();
    return Entries<T>(name, count, count.at);
  }

  template <class T>
  List<T> Entries(std::string_view name, Count count, const uint8_t* start = nullptr) {
    const List<T> list(at_, count.value, context.version, true);
    Each(name, count, start, T::kMinSize, [this](uint32_t /*index*/) { T::Read(*this); });
    return list;
  }

  // Calls `read(index)` for each entry of a list.
  template <class Read>
  void Each(std::string_view name, Count count, const uint8_t* start, size_t min_size, Read read) {
    if (shown()) observer_->Enter({name, start != nullptr ? start : at_, true, count});
    RequireRoom(count, min_size);
    const uint32_t entries = Is(Observer::Extent::kSchema) ? 1 : count.value;
    for (uint32_t index = 0; index < entries; ++index) Entry(index, read);
    if (shown()) observer_->Leave(at_);
  }

  // A section that is one record.
  template <class Read>
  void Section(std::string_view name, Read read) {
    const uint8_t* start = Open(name);
    if (shown()) observer_->Enter({name, at_});
    read();
    if (shown()) observer_->Leave(at_);
    Close(name, start, 1, nullptr);
  }

  template <class R>
  void FixedSection(std::string_view name, R& out) {
    Section(name, [&] { out = Fixed<R>(); });
  }

  template <class R, class... Where>
  void TableSection(std::string_view name, Table<R>& out, Where... count) {
    const uint8_t* start = Open(name);
    out = Rows<R>(name, count...);
    Close(name, start, out.size(), &kLayoutOf<R>);
  }

  // `out` keeps the entries that were read whole, even if the walk stops among them. `visit` gets
  // every entry with its index, unless an observer leaps over the section.
  template <class T, class Visit>
  void ListSection(std::string_view name, List<T>& out, Visit visit) {
    const uint8_t* start = Open(name);
    const Count count = TakeCount();
    if (const uint8_t* end = M == Mode::kObserve && !shown_ ? observer_->KnownEnd(name) : nullptr) {
      out = List<T>(std::exchange(at_, end), count.value, context.version, true);
      return;
    }
    out = List<T>(at_, 0, context.version, false);
    Each(name, count, start, T::kMinSize, [&](uint32_t index) {
      visit(T::Read(*this), index);
      out.size_ = index + 1;
    });
    out.whole_ = true;
    Close(name, start, count.value, nullptr);
  }

  template <class T>
  void ListSection(std::string_view name, List<T>& out) {
    ListSection(name, out, [](const T& /*entry*/, uint32_t /*index*/) {});
  }

  // A section that is a list without a count of its own.
  template <class Read>
  void EachSection(std::string_view name, uint32_t entries, Read read) {
    const uint8_t* start = Open(name);
    Each(name, {entries}, start, 0, read);
    Close(name, start, entries, nullptr);
  }

  // A section that is a list of entries up to the end.
  template <class Read>
  void SectionToEnd(std::string_view name, Read read) {
    const uint8_t* start = Open(name);
    if (shown()) observer_->Enter({name, at_, true});
    uint32_t index = 0;
    for (; Is(Observer::Extent::kSchema) ? index == 0 : at_ != end_; ++index) Entry(index, read);
    if (shown()) observer_->Leave(at_);
    Close(name, start, index, nullptr);
  }

  // For records of several sections that come in any order: calls `read(index)` for each of them,
  // which reads it with Piece().
  template <class Read>
  void EachPiece(uint32_t pieces, Read read) {
    for (uint32_t index = 0; index < (Is(Observer::Extent::kSchema) ? 1 : pieces); ++index)
      read(index);
  }

  // Entry `index` of a section whose entries lie among those of others.
  template <class Read>
  void Piece(std::string_view name, uint32_t index, Read read) {
    const uint8_t* start = Open(name);
    if (shown()) observer_->Enter({.name = name, .at = at_, .is_list = true, .is_piece = true});
    const auto read_entry = [&](uint32_t /*index*/) { read(); };
    Entry(index, read_entry);
    if (shown()) observer_->Leave(at_);
    Close(name, start, 1, nullptr, true);
  }

  // Walks a part of `size` bytes, which must fit, as if it were a file with rules of its own.
  template <class Read>
  void Within(size_t size, WalkRules rules, Read read) {
    assert(size <= remaining());
    const uint8_t* outer_end = std::exchange(end_, at_ + size);
    const WalkRules outer_rules = std::exchange(rules_, rules);
    read();
    end_ = outer_end;
    rules_ = outer_rules;
  }

  // The last section must end on the last byte. What follows it is shown as a section of bytes.
  void ExpectEnd() {
    if (remaining() == 0 || Is(Observer::Extent::kSchema)) return;
    Expect(false, *rules_.layout, at_, "%d more bytes follow the last section", remaining());
    Table<Scalar<uint8_t>> surplus;
    TableSection(kSurplusSection, surplus, Count{static_cast<uint32_t>(remaining())});
  }

 private:
  static constexpr Rule kNoRule{};

  bool shown() const { return M == Mode::kObserve && shown_; }
  bool Is(Observer::Extent extent) const { return M == Mode::kObserve && extent_ == extent; }

  void Advance(size_t size) {
    if (!Is(Observer::Extent::kSchema)) at_ += size;
  }

  const uint8_t* Take(size_t size) {
    Require(size <= remaining(), *rules_.layout, at_, kFieldTooLong, size, remaining());
    const uint8_t* taken = at_;
    Advance(size);
    return taken;
  }

  template <class T>
  T TakeNumber(std::string_view name, bool is_encoding) {
    const uint8_t* value = Take(sizeof(T));
    if (shown()) {
      Field<T> field{name, 0};
      field.is_encoding = is_encoding;
      observer_->Value(field, value);
    }
    return Load<T>(value);
  }

  void RequireRoom(Count count, size_t entry_size) {
    Require(uint64_t{count.value} * entry_size <= remaining(), *rules_.layout,
            count.at != nullptr ? count.at : at_, kListTooLong, count.value,
            uint64_t{count.value} * entry_size, remaining());
  }

  Text FinishString(std::string_view name, const uint8_t* field, size_t size, size_t terminator) {
    const Text text{AsText({at_, size}), field};
    Judged(*rules_.strings);
    if (kChecks && !IsPrintable(at_, size, end_)) [[unlikely]] {
      walk_internal::CheckUnprintable(report, *rules_.strings, rules_.is_utf8, text);
    }
    Advance(size + terminator);
    if (shown()) observer_->String(name, text, at_);
    return text;
  }

  template <class Read>
  void Entry(uint32_t index, Read& read) {
    if (M == Mode::kCount) ++record_number_;
    if (shown()) observer_->BeginEntry(index, at_);
    read(index);
    if (shown()) observer_->EndEntry(at_);
  }

  const uint8_t* Open(std::string_view name) {
    *section_ = name;
    if (M == Mode::kCount) ++record_number_;
    if constexpr (M == Mode::kObserve) {
      extent_ = observer_->extent();
      shown_ = observer_->Wants(name);
    }
    return at_;
  }

  void Close(std::string_view name, const uint8_t* start, uint32_t records, const Layout* table,
             bool is_piece = false) {
    if constexpr (kChecks) {
      report.sink->Located({name, static_cast<size_t>(start - report.file),
                            static_cast<size_t>(at_ - start), records, table, is_piece});
    }
    if constexpr (M == Mode::kCount) counts_->Add(*rules_.layout, records);
  }

  const uint8_t* at_;
  const uint8_t* end_ = at_;
  WalkRules rules_;
  Observer* observer_ = nullptr;
  std::string_view* section_ = nullptr;
  RuleCounts* counts_ = nullptr;
  uint64_t record_number_ = 1;
  Observer::Extent extent_ = Observer::Extent::kAsChecked;
  bool shown_ = false;
};

}  // namespace ftprove
