#pragma once

#include <set>

#include "base/buffer.h"
#include "layouts/changed_walk.h"
#include "layouts/conversion.h"

namespace ftprove {

// A file rewritten from its own layout into another, as far as it can be read. In the known layout,
// the format's reader and claims take it like any file. The file and the layouts must outlive it.
class Translation {
 public:
  // `to` adds nothing that `from` lacks. Null is the known layout.
  Translation(const ChangedLayout& from, Bytes file, const ReadOptions& options,
              const ChangedLayout* to = nullptr);

  Bytes bytes() const { return buffer_.bytes().first(size_); }
  // Where the file has what is at `offset` in bytes().
  size_t RealOffset(size_t offset) const;

  // Why a check of bytes() that reads `fields`, as in Rule::fields, would say nothing of the file.
  // Empty if it would.
  std::string WhyNotChecked(std::string_view fields) const;

  // Has `read` run the format's reader on bytes(), and tells `sink` what that means for the file.
  void Check(Sink& sink, absl::FunctionRef<void(Bytes, Sink&)> read) const;

 private:
  class Writer;

  // From here on, bytes() follows the file byte for byte, or with a conversion row for row.
  struct Stretch {
    uint32_t offset;
    uint32_t real_offset;
    const Conversion* rows = nullptr;
    size_t real_row_size = 0;
  };

  bool HasFalseFindings(const Rule& rule) const;

  const ChangedLayout& from_;
  Bytes file_;
  Buffer buffer_;
  size_t size_ = 0;
  WalkEnd end_;
  std::vector<std::vector<Conversion>> conversions_;  // By step.
  std::vector<Stretch> stretches_;
  std::set<std::string> misfits_;        // The fields with a value that bytes() could not take.
  std::vector<Text> unprintable_texts_;  // Of the fields that bytes() lacks.
};

// Why a claim that reads `fields` cannot be checked in this layout. Empty if it can.
std::string WhyFieldIsGone(const ChangedLayout& layout, std::string_view fields);

}  // namespace ftprove
