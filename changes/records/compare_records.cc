#include "changes/records/compare_records.h"

#include "base/safe_text.h"
#include "changes/records/file_match.h"
#include "changes/records/same_layout.h"
#include "changes/records/section_changes.h"
#include "changes/records/world_map.h"

namespace ftprove {

void CompareRecords(BothSides<ComparedFile> files, size_t max_listed, Workers& workers,
                    RecordChanges& changes) {
  const Side named = files[kNew].item != nullptr ? kNew : kOld;
  FileRecordChanges file{files[named].item->file->path, {}};
  const SameLayout same({files[kOld].item, files[kNew].item});
  if (!same.why_not().empty()) {
    changes.not_compared.push_back({file.file, {}, std::string(same.why_not())});
    return;
  }
  for (const Side side : kSides) {
    if (same.only_in(side).empty()) continue;
    changes.not_compared.push_back(
        {file.file, same.only_in(side), WhyOn(side, "its layout has what the other lacks")});
  }
  FileMatch match(same.items());
  BothSides<std::unique_ptr<RecordLabels>> owned;
  BothSides<std::string> whys;
  for (const Side side : kSides) {
    if (files[side].item == nullptr) continue;
    owned[side] = LabelsOf(*files[side].item, *files[side].listing);
    whys[side] = WhyNotAllSections(*files[side].item);
  }
  const bool is_one_cause = whys[kOld] == whys[kNew];
  for (const Side side : kSides) {
    if (whys[side].empty() || (is_one_cause && side == kOld)) continue;
    changes.not_compared.push_back(
        {file.file, match.not_compared(),
         is_one_cause ? SafeText("on both sides, " + whys[side]) : WhyOn(side, whys[side])});
  }
  const BothSides<RecordLabels*> labels = {owned[kOld].get(), owned[kNew].get()};

  file.sections.resize(match.section_count());
  std::mutex labels_mutex;
  match.Run(workers, [&](size_t index, SectionMatch& section) {
    file.sections[index] = ListChanges(section, labels, max_listed, labels_mutex);
    if (!labels[named]->IsOnMap(section.info().path)) return;
    const std::lock_guard lock(labels_mutex);
    file.map = MapChanges(section, labels);
  });
  std::erase_if(file.sections, [](const SectionChanges& section) {
    return std::ranges::max(section.counts) == 0;
  });
  if (!file.sections.empty()) changes.files.push_back(std::move(file));
}

std::string WhyOn(Side side, std::string_view why) {
  return SafeText(absl::StrFormat("on the %s side, %s", side == kOld ? "old" : "new", why));
}

}  // namespace ftprove
