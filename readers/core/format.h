#pragma once

#include <absl/status/statusor.h>

#include <functional>
#include <vector>

#include "readers/core/list_info.h"
#include "readers/core/observer.h"
#include "readers/core/sink.h"

namespace ftprove {

// Gives the text that a field with `resolves_as` stands for, cut to `max_size` bytes.
using NameLookup = std::function<std::optional<std::string_view>(uint32_t value, size_t max_size)>;

NameLookup LookupByIndex(std::vector<std::string_view> names);

struct GuidedFormat;

// A binary format, for code that works on any of them.
struct Format {
  std::string_view name;
  std::string_view extension;
  std::span<const Rule* const> rules;         // What its reader checks.
  std::span<const uint32_t> layout_versions;  // What --assume-version may name.
  void (*check)(Bytes file, Sink& sink, const ReadOptions& options);
  void (*observe)(Bytes file, Observer& observer, const ReadOptions& options);
  NameLookup (*names)(Bytes file, const ReadOptions& options);  // Null if it has no references.
  std::span<const uint32_t> undescribed_versions = {};          // Known, and under no rule.
  // For a version that is written MAJOR.MINOR. Null if a version is one number.
  uint32_t (*version_of)(uint32_t major, uint32_t minor) = nullptr;
  std::span<const ListInfo> lists = {};
  const GuidedFormat* guided = nullptr;  // Null if layout files do not cover it.
  bool has_utf8 = false;                 // Its strings are UTF-8, and not ASCII.
  // Where another format has a field of the same path, the path alone means that one.
  bool yields_paths = false;

  // Whether `word` is its name, or its extension without the dot.
  bool IsCalled(std::string_view word) const {
    return word == name || (!extension.empty() && word == extension.substr(1));
  }
};

// Runs `collect` up to its first finding, and returns that as a DataLoss status.
absl::Status FirstFinding(const Format& format, Bytes file, absl::FunctionRef<void(Sink&)> collect);

// The strict call of a format, made from its collecting call.
template <class Collect>
auto ReadStrictly(const Format& format, Bytes file, Collect collect) {
  absl::StatusOr<decltype(collect(file, std::declval<Sink&>(), ReadOptions{}))> result(
      absl::in_place);
  const absl::Status status =
      FirstFinding(format, file, [&](Sink& sink) { *result = collect(file, sink, ReadOptions{}); });
  if (!status.ok()) result = status;
  return result;
}

}  // namespace ftprove
