#pragma once

#include <functional>
#include <map>

#include "invariants/install.h"
#include "invariants/result.h"

namespace ftprove {

// Text from a file as an argument of a message. It is only quoted if the finding gets listed.
struct Quote {
  std::string_view text;

  friend absl::FormatConvertResult<absl::FormatConversionCharSet::kString> AbslFormatConvert(
      const Quote& quote, const absl::FormatConversionSpec& /*spec*/, absl::FormatSink* sink) {
    sink->Append(Quoted(quote.text));
    return {true};
  }
};

// What one claim's check finds and measures.
class Findings {
 public:
  Findings(const Rule& rule, size_t max_listed) : rule_(&rule), max_listed_(max_listed) {}

  // The field at `at`, in a file of one of the binary formats, contradicts the claim.
  template <class... Args>
  void Add(const File& file, const uint8_t* at, const absl::FormatSpec<Args...>& format,
           const Args&... args) {
    LogOf(file).Report(*rule_, static_cast<size_t>(at - file.bytes().data()),
                       [&] { return absl::StrFormat(format, args...); });
  }

  // The same for entry `index` of a `list` that no walk names.
  struct Entry {
    size_t offset;
    std::string_view list;
    uint64_t index;
  };

  template <class... Args>
  void Add(const File& file, Entry entry, const absl::FormatSpec<Args...>& format,
           const Args&... args) {
    LogOf(file).ReportEntry(*rule_, entry.offset, entry.list, entry.index,
                            [&] { return absl::StrFormat(format, args...); });
  }

  void CannotCheck(std::string reason) { obstacles.push_back(std::move(reason)); }

  std::map<const File*, FindingLog> logs;
  std::vector<std::string> obstacles;
  std::vector<Figure> figures;
  std::optional<uint64_t> records_examined;  // If it is not simply all in the claim's sections.

 private:
  FindingLog& LogOf(const File& file) {
    if (last_file_ != &file) {
      last_file_ = &file;
      last_log_ = &logs.try_emplace(&file, max_listed_).first->second;
    }
    return *last_log_;
  }

  const Rule* rule_;
  size_t max_listed_;
  const File* last_file_ = nullptr;
  FindingLog* last_log_ = nullptr;
};

// Writes down the figures of one scope.
class Census {
 public:
  Census(Findings& findings, std::string_view scope = kInstallScope)
      : figures_(findings.figures), scope_(scope) {}
  Census(Findings& findings, const File& file) : Census(findings, file.entry.key) {}

  void Set(std::string_view name, Value value) const;
  void Count(std::string_view name, std::integral auto count) const {
    Set(name, static_cast<double>(count));
  }

  // For an ordered map from names to counts.
  template <class Counts>
  void CountAll(const Counts& counts) const {
    for (const auto& [name, count] : counts) Count(name, count);
  }

 private:
  std::vector<Figure>& figures_;
  std::string_view scope_;
};

enum class ClaimKind : uint8_t {
  kRule,         // Applies to loose files too.
  kInstallRule,  // Needs other files, or a file's place in the install.
  kFigure,       // Only measured if all its inputs were read to their end.
};

using Check = std::function<void(const Install&, Findings&)>;

struct Claim {
  Rule rule;
  Inputs inputs = 0;
  ClaimKind kind = ClaimKind::kRule;
  Check check = {};                    // Empty if a reader checks it.
  std::optional<Value> expected = {};  // What a user's figure should be, unless a manifest says.
};

// Makes a check from `check(file, content, findings)`, which is run on each file with that part.
template <class T, class CheckOne>
Check EachFile(Input input, CheckOne check) {
  return [=](const Install& install, Findings& findings) {
    install.ForEach<T>(input,
                       [&](const File& file, const T& content) { check(file, content, findings); });
  };
}

}  // namespace ftprove
