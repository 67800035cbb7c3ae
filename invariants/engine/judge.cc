#include "invariants/engine/judge.h"

#include "base/safe_text.h"

namespace ftprove {

void Judge::Report(const OfferedFile& file, ListPlace place, Describe describe) {
  FindingLog& log = logs_of_files_.try_emplace(&file, max_listed_).first->second;
  if (place.list.empty()) return log.Report(*rule_, place.offset, describe);
  log.ReportEntry(*rule_, place.offset, place.list, place.index, describe);
}

void Census::Set(std::string_view name, Value value) const {
  constexpr size_t kLongest = 400;
  if (auto* text = std::get_if<std::string>(&value)) *text = SafeText(text->substr(0, kLongest));
  figures_.push_back({scope_, SafeText(name.substr(0, kLongest)), {}, std::move(value)});
}

}  // namespace ftprove
