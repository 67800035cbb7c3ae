#pragma once

#include <absl/functional/function_ref.h>
#include <absl/strings/str_format.h>

#include <optional>
#include <string>

#include "readers/core/bytes.h"
#include "readers/core/rule.h"
#include "readers/core/rule_counts.h"

namespace ftprove {

struct Layout;

// A top-level part of a file: one record, or a list with its count. The sections of an accepted
// file cover it with no gap or overlap.
struct Section {
  std::string_view name;
  size_t offset = 0;
  size_t size = 0;
  uint32_t records = 1;
  const Layout* table = nullptr;  // Set for a table of fixed records, which then end the section.
  // It is one run of a section's records. Others of the same name may follow anywhere.
  bool is_piece = false;
};

// Of all the sections with this name.
inline uint32_t RecordsIn(std::span<const Section> sections, std::string_view name) {
  uint32_t records = 0;
  for (const Section& section : sections) records += section.name == name ? section.records : 0;
  return records;
}

// The section of the bytes that follow the last section of the layout, and that of a file whose
// version is known to have another layout.
inline constexpr std::string_view kSurplusSection = "surplus";
inline constexpr std::string_view kUndescribedSection = "undescribed";
inline constexpr std::string_view kUndescribedReason = "its version has a layout that is not known";

// Where a reader lost its place.
struct Stop {
  size_t offset = 0;
  std::string_view section;
  std::string reason;

  std::string Message() const {
    return absl::StrFormat("reading stopped at 0x%X, in %s: %s", offset, section, reason);
  }
};

// Builds a finding's text. It is only called for the findings that get listed.
using Describe = absl::FunctionRef<std::string()>;

// Receives what a collecting read finds. The base class ignores it all.
class Sink {
 public:
  virtual ~Sink() = default;

  // The field at `offset` breaks `rule`.
  virtual void Report(const Rule& /*rule*/, size_t /*offset*/, Describe /*describe*/) {}
  virtual void Located(const Section& /*section*/) {}
  // Follows the report of the finding that ended the walk.
  virtual void Stopped(const Stop& /*stop*/) {}
  // Where to count what each rule judges. Without it, a read pays nothing for counting.
  virtual RuleCounts* counts() { return nullptr; }
};

// A sink that takes pointers into one file instead of offsets.
struct Reporter {
  const uint8_t* file;
  Sink* sink;

  template <class... Args>
  [[gnu::always_inline]] void operator()(const Rule& rule, const uint8_t* at,
                                         const absl::FormatSpec<Args...>& format,
                                         Args... args) const {
    Send<Args...>(*sink, rule, static_cast<size_t>(at - file), format, args...);
  }

  // For a loop to call at its end: it went through `records`, and passed over `skipped` of them.
  void Judged(const Rule& rule, uint64_t records, uint64_t skipped = 0) const {
    if (RuleCounts* counts = sink->counts()) counts->Add(rule, records - skipped, skipped);
  }

 private:
  // Out of line and by value, so that a caller's loop keeps its state in registers.
  template <class... Args>
  [[gnu::noinline, gnu::cold]] static void Send(Sink& sink, const Rule& rule, size_t offset,
                                                const absl::FormatSpec<Args...>& format,
                                                Args... args) {
    sink.Report(rule, offset, [&] { return absl::StrFormat(format, args...); });
  }
};

// Reads version `found` with the layout of version `layout`. The version rule stays broken.
struct AssumedVersion {
  uint32_t found = 0;
  uint32_t layout = 0;
  std::string_view because_of = "--assume-version";  // For the finding.
};

struct ReadOptions {
  std::optional<AssumedVersion> assumed;

  uint32_t LayoutFor(uint32_t version) const {
    return assumed && assumed->found == version ? assumed->layout : version;
  }
};

}  // namespace ftprove
