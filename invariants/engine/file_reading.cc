#include "invariants/engine/file_reading.h"

#include "base/safe_text.h"

namespace ftprove {

std::shared_ptr<const OpenFile> FileReading::Open(const OfferedFile& file) {
  if (const std::shared_ptr<const OpenFile>* open = recent_.Use(file)) return *open;
  std::shared_ptr<const OpenFile> open = cache.Open(file);
  if (!opened_.try_emplace(&file, false).second) bytes_read_again_ += open->size();
  recent_.Add(file, open);
  return open;
}

std::shared_ptr<const OpenFile> FileReading::OpenAs(const Role& role, const OfferedFile& file,
                                                    bool& is_whole) {
  Answer& answer = answers_.try_emplace({&role, &file}, Answer::kCannotTell).first->second;
  is_whole = true;
  if (answer == Answer::kNo) return nullptr;
  std::shared_ptr<const OpenFile> open = Open(file);
  const Item& item = open->item();
  answer = role.Has(item);
  if (answer == Answer::kNo) return nullptr;
  is_whole = answer == Answer::kYes && item.whole();
  if (!is_whole) AddUnread(item.name() + ": " + role.WhyUnread(item));
  if (answer != Answer::kYes) return nullptr;
  if (!std::exchange(opened_.at(&file), true)) examined_.push_back(&file);
  return open;
}

void FileReading::AddUnread(std::string_view reason) { unread_.insert(SafeText(reason)); }

bool FileReading::HasMet(const Role& role) const {
  return !cache.PlacesHiding(*role.type).empty() ||
         std::ranges::any_of(cache.FilesOf(*role.type), [&](const OfferedFile& file) {
           const auto known = answers_.find({&role, &file});
           return known == answers_.end() || known->second != Answer::kNo;
         });
}

}  // namespace ftprove
