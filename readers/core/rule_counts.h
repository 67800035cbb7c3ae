#pragma once

#include <algorithm>
#include <vector>

#include "readers/core/rule.h"

namespace ftprove {

// How many records of one file each rule judged, and how many it had to pass over.
class RuleCounts {
 public:
  struct Counted {
    const Rule* rule = nullptr;
    uint64_t judged = 0;
    uint64_t skipped = 0;
    uint64_t last_record = 0;
  };

  void Add(const Rule& rule, uint64_t judged, uint64_t skipped = 0) {
    Counted& counted = EntryOf(rule);
    counted.judged += judged;
    counted.skipped += skipped;
  }

  // Counts a record once, however many of its fields the rule looks at. `record` starts at 1.
  void AddOnce(const Rule& rule, uint64_t record) {
    Counted& counted = EntryOf(rule);
    counted.judged += counted.last_record != record ? 1 : 0;
    counted.last_record = record;
  }

  void Add(const RuleCounts& other) {
    for (size_t index = 0; const Counted& each : other.entries_) {
      const bool is_in_step = index < entries_.size() && entries_[index].rule == each.rule;
      Counted& own = is_in_step ? entries_[index] : EntryOf(*each.rule);
      own.judged += each.judged;
      own.skipped += each.skipped;
      ++index;
    }
  }

  void Clear() {
    for (Counted& each : entries_) each = {each.rule};
  }

  Counted Of(const Rule& rule) const {
    const auto found = std::ranges::find(entries_, &rule, &Counted::rule);
    return found != entries_.end() ? *found : Counted{&rule};
  }

 private:
  // From the back, where the rules of the section that is being read are.
  Counted& EntryOf(const Rule& rule) {
    for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
      if (entry->rule == &rule) return *entry;
    }
    return AddEntry(rule);
  }

  [[gnu::noinline]] Counted& AddEntry(const Rule& rule) {
    return entries_.emplace_back(Counted{&rule});
  }

  std::vector<Counted> entries_;
};

}  // namespace ftprove
