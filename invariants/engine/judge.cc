#include "invariants/engine/judge.h"

#include "base/safe_text.h"
#include "invariants/engine/claim.h"

namespace ftprove {

void Judge::Report(const OfferedFile& file, ListPlace place, Describe describe) {
  FindingLog& log = logs_of_files_.try_emplace(&file, max_listed_).first->second;
  if (place.list.empty()) return log.Report(*rule_, place.offset, describe);
  log.ReportEntry(*rule_, place.offset, place.list, place.index, describe);
}

void Judge::RunOn(const Item& item, Check& check, bool is_figure) {
  const uint64_t before = judged_;
  check.OnItem(item, *this);
  // Zero is a value: where a figure finds nothing to count, the item is its record.
  if (is_figure && judged_ == before) ++judged_;
}

void Judge::MoveFindingsTo(std::span<Item> items) {
  for (auto& [item, log] : logs_) {
    const auto index = static_cast<size_t>(item - items.data());
    assert(index < items.size());
    items[index].log.Absorb(std::move(log));
  }
  logs_.clear();
  last_item_ = nullptr;
}

void Census::Set(std::string_view name, Value value) const {
  constexpr size_t kLongest = 400;
  if (auto* text = std::get_if<std::string>(&value)) *text = SafeText(text->substr(0, kLongest));
  figures_.push_back({scope_, SafeText(name.substr(0, kLongest)), {}, std::move(value)});
}

}  // namespace ftprove
