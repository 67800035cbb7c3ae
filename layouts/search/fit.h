#pragma once

#include <absl/container/flat_hash_set.h>

#include "layouts/search/column_fit.h"

// How well a layout fits a file, scored by the first few records of each kind.
namespace ftprove {

struct SectionFit {
  size_t position = 0;  // Step::section
  Scores scores = {};
  size_t end = 0;  // Or where reading stopped in it.
  bool is_finished = false;
  bool looks_wrong = false;  // Many of its values are not allowed.
  // How often each changed step was read. The step is null for a new section.
  std::vector<std::pair<const Step*, uint64_t>> changed_reads = {};
};

struct Fit {
  // In file order, with the one that reading stopped in. They belong to the Fitter.
  std::vector<std::pair<std::string, const SectionFit*>> sections;
  Scores scores;
  bool is_whole = false;
  size_t end() const { return sections.back().second->end; }

  uint64_t TimesRead(const LayoutChange& change) const;
};

// Tries layouts on one file, and reads no section twice in the same way.
class Fitter {
 public:
  struct Sample {
    uint32_t records;  // How many of each kind to score.
    // If given, reading ends in that section, once it has had those records of a changed step.
    std::string_view last_section = {};
  };

  // The file must outlive it. `old` may be empty.
  Fitter(const Outline& outline, Bytes file, OldValues old);

  Fit Try(const ChangedLayout& layout, const ReadOptions& options, Sample sample);

  // A unit of work is about one value looked at.
  void Spend(uint64_t work) { work_ += work; }
  bool is_spent() const { return work_ >= most_work_; }
  void Allow(uint64_t more_work) { most_work_ = work_ + more_work; }

 private:
  class Scorer;

  Bytes file_;
  OldValues old_;
  absl::flat_hash_set<uint64_t> ruled_columns_;
  absl::node_hash_map<uint64_t, SectionFit> known_;
  uint64_t work_ = 0;
  uint64_t most_work_ = 0;
};

}  // namespace ftprove
