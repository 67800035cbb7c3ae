#pragma once

#include "readers/core/format.h"
#include "readers/core/list.h"
#include "readers/core/walk.h"

namespace ftprove {

// Does the reads of a format's walk in its place, and so may find the fields elsewhere. The walk
// only says what comes next. After Stop(), it goes on to its end, and reads nothing but zeros.
class Guide {
 public:
  virtual ~Guide() = default;

  virtual bool takes_every_alternative() const = 0;
  virtual const uint8_t* at() const = 0;

  // Returns false to leave the section out.
  virtual bool OpenSection(std::string_view name) = 0;
  virtual void CloseSection() = 0;
  // For a section that is one record.
  virtual void OpenRecord() = 0;
  virtual void CloseRecord() = 0;
  // Without a `count`, the list starts with its own.
  virtual void OpenList(std::string_view name, std::optional<uint32_t> count, size_t min_size) = 0;
  // Ends the open entry, if any, and starts the next. After the last, it closes the list.
  virtual bool NextEntry() = 0;
  virtual void Rows(std::string_view name, const Layout& row, std::optional<uint32_t> count) = 0;

  // These two give bytes in the known layout, which last until the next read. Of a run, only the
  // essential fields need be right.
  virtual const uint8_t* Fields(const Layout& run) = 0;
  virtual const uint8_t* Number(const FieldInfo& field) = 0;
  // A `length_size` of 0 is for a string that ends with a zero byte.
  virtual void String(std::string_view name, size_t length_size) = 0;

  // `where` is in what the last read gave.
  virtual void Stop(const Rule& rule, const uint8_t* where, std::string reason) = 0;
  virtual void End() = 0;
};

// What a format needs so that its layout can be changed without compiling.
struct GuidedFormat {
  void (*walk)(Guide& guide, const ReadOptions& options);
  WalkRules rules;
  const Versions* versions;
  // Nothing if files do not say. All are then taken to have the one version of `versions`.
  std::optional<size_t> version_at;
  // The fields that say what is read next or what the file is, with spaces between them.
  std::string_view essential_fields;
  std::string_view names_section = {};  // Whose entries Format::names gives.
};

// Has the calls of Walker, and hands each to a Guide. The views that it returns are empty.
class GuidedWalker {
 public:
  static constexpr bool kChecks = false;

  explicit GuidedWalker(Guide& guide) : guide_(guide) {}

  WalkContext context;
  Reporter report{};

  const uint8_t* at() const { return guide_.at(); }
  static size_t remaining() { return 0; }
  bool When(bool condition) const { return condition || guide_.takes_every_alternative(); }
  static void Judged(const Rule& /*rule*/) {}

  template <class... Args>
  static void Expect(bool /*holds*/, const Rule& /*rule*/, const uint8_t* /*where*/,
                     const absl::FormatSpec<Args...>& /*format*/, Args... /*args*/) {}

  template <class... Args>
  void Require(bool holds, const Rule& rule, const uint8_t* where,
               const absl::FormatSpec<Args...>& format, Args... args) {
    if (!When(holds)) guide_.Stop(rule, where, absl::StrFormat(format, args...));
  }

  template <class R>
  R Fixed() {
    return R{{guide_.Fields(kLayoutOf<R>)}};
  }

  template <class T>
  T Number(std::string_view name) {
    return Load<T>(guide_.Number(Field<T>{name, 0}));
  }

  template <class T>
  T EncodingNumber(std::string_view name) {
    return Load<T>(guide_.Number(Field<T>{name, 0}.AsEncoding()));
  }

  template <class Length = uint32_t>
  Text String(std::string_view name) {
    guide_.String(name, sizeof(Length));
    return {};
  }

  Text TerminatedString(std::string_view name, bool& terminated) {
    guide_.String(name, 0);
    terminated = true;  // Or else the guide has stopped.
    return {};
  }

  template <class R>
  Table<R> Rows(std::string_view name) {
    guide_.Rows(name, kLayoutOf<R>, std::nullopt);
    return {};
  }

  template <class R>
  Table<R> Rows(std::string_view name, Count count) {
    guide_.Rows(name, kLayoutOf<R>, count.value);
    return {};
  }

  template <class R>
  Table<R> CheckedRows(std::string_view name) {
    return Rows<R>(name);
  }

  template <class T>
  List<T> Entries(std::string_view name) {
    return EachEntry<T>(name, std::nullopt);
  }

  template <class T>
  List<T> Entries(std::string_view name, Count count) {
    return EachEntry<T>(name, count.value);
  }

  template <class Read>
  void Section(std::string_view name, Read read) {
    if (!guide_.OpenSection(name)) return;
    guide_.OpenRecord();
    read();
    guide_.CloseRecord();
    guide_.CloseSection();
  }

  template <class R>
  void FixedSection(std::string_view name, R& /*out*/) {
    Section(name, [&] { Fixed<R>(); });
  }

  template <class R, class... Where>
  void TableSection(std::string_view name, Table<R>& /*out*/, Where... count) {
    if (!guide_.OpenSection(name)) return;
    Rows<R>(name, count...);
    guide_.CloseSection();
  }

  template <class T, class... Visit>
  void ListSection(std::string_view name, List<T>& out, Visit... /*visit*/) {
    out = NoEntries<T>();
    if (!guide_.OpenSection(name)) return;
    Entries<T>(name);
    guide_.CloseSection();
  }

  void ExpectEnd() { guide_.End(); }

 private:
  template <class T>
  static List<T> NoEntries() {
    return {kZeroBytes.data() + sizeof(uint32_t), 0, 0, false};
  }

  template <class T>
  List<T> EachEntry(std::string_view name, std::optional<uint32_t> count) {
    guide_.OpenList(name, count, T::kMinSize);
    while (guide_.NextEntry()) T::Read(*this);
    return NoEntries<T>();
  }

  Guide& guide_;
};

}  // namespace ftprove
