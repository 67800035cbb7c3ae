#pragma once

#include <string>
#include <vector>

#include "readers/core/format.h"
#include "readers/core/sink.h"

namespace ftprove {

struct Finding {
  uint64_t offset = 0;
  std::string path;     // "transforms[7].zero"
  std::string what;     // "expected 0, found 1"
  uint32_t length = 0;  // From the offset to the end of the field. 0 if it is in no field.

  std::string Message() const { return path.empty() ? what : path + ": " + what; }
};

// Everything that contradicts one rule in one file.
struct RuleFindings {
  const Rule* rule = nullptr;
  uint64_t count = 0;
  std::vector<Finding> listed = {};    // Those with the lowest offsets, in order.
  std::vector<uint32_t> offsets = {};  // Of all that came through Report(); sorted by NamePlaces().
  uint64_t digest = 0;                 // Of the paths of all of them. Offsets play no part.
  uint64_t cutoff = UINT64_MAX;        // No finding at this offset or beyond can get into `listed`.

  // The first of them, as the error of a strict call.
  absl::Status AsStatus() const;
};

// Collects the findings in one file: it counts them all, and keeps the text of the first few. Only
// one thread may use it at a time.
class FindingLog : public Sink {
 public:
  explicit FindingLog(size_t max_listed = 20) : max_listed_(max_listed) {}

  void Report(const Rule& rule, size_t offset, Describe describe) override;
  void Located(const Section& section) override;
  void Stopped(const Stop& stop) override { stop_ = stop; }
  RuleCounts* counts() override { return &counts_; }

  // A finding whose place no walk can name. Its path is `list[index]`, or with kNoIndex `list`.
  static constexpr uint64_t kNoIndex = UINT64_MAX;
  void ReportEntry(const Rule& rule, uint64_t offset, std::string_view list, uint64_t index,
                   Describe describe);

  // Takes over the findings of another log of the same file, which has none under these rules.
  void Absorb(FindingLog&& other);

  // Empties it for another file, and keeps its memory.
  void Clear();

  // Gives the findings from Report() their paths and digests. Call it once, after the last. The
  // checks only note offsets, so that a clean file pays nothing for paths.
  void NamePlaces(const Format& format, Bytes file, const ReadOptions& options = {});
  // The same, with another walk of the file than its format's.
  void NamePlaces(Bytes file, absl::FunctionRef<void(Observer&)> walk);

  const std::vector<RuleFindings>& rules() const;
  RuleCounts::Counted CountsOf(const Rule& rule) const { return counts_.Of(rule); }
  const std::vector<Section>& sections() const { return sections_; }
  const std::optional<Stop>& stop() const { return stop_; }

  // Nothing if the walk ended on the file's last byte. Bytes that are left over mean that some
  // count was wrong or that a section is new, so the records that were read may not be all.
  std::optional<std::string> WhyNotWhole() const;

 private:
  RuleFindings& CountFinding(const Rule& rule);
  Finding* MakeRoom(RuleFindings& findings, uint64_t offset);
  void SortListed(RuleFindings& findings) const;

  size_t max_listed_;
  // Until rules() tidies it, `listed` may be out of order and up to twice too long.
  mutable std::vector<RuleFindings> rules_;
  mutable bool untidy_ = false;
  RuleCounts counts_;
  std::vector<Section> sections_;
  std::optional<Stop> stop_;
};

}  // namespace ftprove
