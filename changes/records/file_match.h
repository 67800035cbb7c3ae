#pragma once

#include <deque>

#include "changes/records/section_match.h"
#include "readers/core/schema.h"

namespace ftprove {

// Matches the records of two loaded files of one layout, which must outlive it. One may be null.
class FileMatch {
 public:
  explicit FileMatch(BothSides<const Item*> items);

  // How many sections may have a record that differs.
  size_t section_count() const { return differing_.size(); }
  // Matches them, and hands each to `done` with its number in the format's order, on any thread.
  void Run(Workers& workers, absl::FunctionRef<void(size_t, SectionMatch&)> done);
  // The sections that were not read on one side, and the fields that lead into them.
  const std::vector<std::string>& not_compared() const { return not_compared_; }

 private:
  void AddSections(const Format& format, BothSides<const Item*> items);
  SectionMatch* Find(std::string_view name);
  // Fails if the section's key leads into one that is not compared.
  bool SetColumns(SectionMatch& section, const Format& format);

  Schema schema_;
  std::deque<SectionMatch> all_;
  std::vector<SectionMatch*> differing_;
  std::vector<std::string> not_compared_;
};

}  // namespace ftprove
