#pragma once

#include <map>

#include "invariants/engine/item.h"
#include "invariants/engine/result.h"

namespace ftprove {

class Check;
struct OfferedFile;

// Text from a file as an argument of a message. It is only quoted if the finding gets listed.
struct Quote {
  std::string_view text;
  bool is_utf8 = false;

  friend absl::FormatConvertResult<absl::FormatConversionCharSet::kString> AbslFormatConvert(
      const Quote& quote, const absl::FormatConversionSpec& /*spec*/, absl::FormatSink* sink) {
    sink->Append(Quoted(quote.text, quote.is_utf8));
    return {true};
  }
};

// What a check did with one record.
enum class Outcome : uint8_t {
  kJudged,      // Whether it passed or got a finding.
  kSkipped,     // It depends on a value that is another rule's finding. The claim cannot hold.
  kNotCovered,  // The statement is not about it.
};

// What one check says about one item or track. The records go through Each() or CountIf(), which
// count them: a check that judges nothing does not hold.
class Judge {
 public:
  Judge(const Rule& rule, size_t max_listed, const Listing& run_listing)
      : listing(run_listing), rule_(&rule), max_listed_(max_listed) {}

  // Calls `check(record)`, which returns an Outcome, or nothing for kJudged.
  template <class Records, class CheckOne>
  void Each(Records&& records, CheckOne check) {
    uint64_t judged = 0;
    uint64_t skipped = 0;
    for (const auto& record : records) {
      if constexpr (std::is_void_v<decltype(check(record))>) {
        check(record);
        ++judged;
      } else {
        const Outcome outcome = check(record);
        judged += outcome == Outcome::kJudged ? 1 : 0;
        skipped += outcome == Outcome::kSkipped ? 1 : 0;
      }
    }
    AddCounts(judged, skipped);
  }

  // The same for a check of one thing.
  template <class CheckOne>
  void Once(CheckOne check) {
    Each(std::array{0}, [&](int /*record*/) { return check(); });
  }

  template <class Records, class Test>
  uint64_t CountIf(Records&& records, Test test) {
    uint64_t count = 0;
    Each(records, [&](const auto& record) { count += std::invoke(test, record) ? 1 : 0; });
    return count;
  }

  // For a loop that takes records in batches, and for those that a reader had to leave out.
  void AddCounts(uint64_t judged, uint64_t skipped) {
    judged_ += judged;
    skipped_ += skipped;
  }

  // The field at `at`, in an item of a format with a walk, contradicts the claim.
  template <class... Args>
  void Report(const Item& item, const uint8_t* at, const absl::FormatSpec<Args...>& format,
              const Args&... args) {
    assert(item.type->format != nullptr);
    LogOf(item).Report(*rule_, item.OffsetOf(at), [&] { return absl::StrFormat(format, args...); });
  }

  // The same for record `index` of a `list` that no walk names.
  struct ListPlace {
    uint64_t offset;
    std::string_view list;
    uint64_t index = FindingLog::kNoIndex;
  };

  template <class... Args>
  void Report(const Item& item, ListPlace place, const absl::FormatSpec<Args...>& format,
              const Args&... args) {
    LogOf(item).ReportEntry(*rule_, place.offset, place.list, place.index,
                            [&] { return absl::StrFormat(format, args...); });
  }

  // The same for a check that opens its own files. Without a list, the file's walk names the place.
  void Report(const OfferedFile& file, ListPlace place, Describe describe);

  void CannotCheck(std::string reason) { reasons_.push_back(std::move(reason)); }

  const Listing& listing;  // For a check that must look at another file.

 private:
  friend class Census;
  friend class ItemGroup;
  friend class ItemSeries;
  friend class Stream;
  friend struct Tally;

  void RunOn(const Item& item, Check& check, bool is_figure);
  bool has_findings() const { return !logs_.empty(); }
  // Into the logs of the items that they are in, which must be among these.
  void MoveFindingsTo(std::span<Item> items);

  FindingLog& LogOf(const Item& item) {
    if (last_item_ != &item) {
      last_item_ = &item;
      last_log_ = &logs_.try_emplace(&item, max_listed_).first->second;
    }
    return *last_log_;
  }

  const Rule* rule_;
  size_t max_listed_;
  uint64_t judged_ = 0;
  uint64_t skipped_ = 0;
  std::vector<std::string> reasons_;
  std::vector<Figure> figures_;
  std::map<const Item*, FindingLog> logs_;
  std::map<const OfferedFile*, FindingLog> logs_of_files_;
  const Item* last_item_ = nullptr;
  FindingLog* last_log_ = nullptr;
};

// Writes down the figures of one scope.
class Census {
 public:
  explicit Census(Judge& judge, std::string_view scope = kInstallScope)
      : figures_(judge.figures_), scope_(scope) {}
  Census(Judge& judge, const Item& item) : Census(judge, item.key()) {}

  void Set(std::string_view name, Value value) const;
  void Count(std::string_view name, std::integral auto count) const {
    Set(name, static_cast<double>(count));
  }

  // For a map from names to counts.
  template <class Map>
  void CountAll(const Map& counts) const {
    for (const auto& [name, count] : counts) Count(name, count);
  }

 private:
  std::vector<Figure>& figures_;
  std::string scope_;
};

}  // namespace ftprove
