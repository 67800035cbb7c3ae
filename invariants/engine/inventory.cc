#include "invariants/engine/inventory.h"

namespace ftprove {

Inventory TakeInventory(const Catalogue& catalogue, const RunState& run,
                        std::span<FileOutcome> outcomes) {
  Inventory inventory;
  for (const auto& [type, claims] : run.claims_by_type) {
    if (type->open != nullptr && !type->is_deep && !claims.empty()) inventory.archives.emplace();
  }
  if (run.deep) inventory.deep_archives.emplace();
  for (size_t index = 0; index < outcomes.size(); ++index) {
    const FoundFile& file = run.listing.files[index];
    const FileType* type = catalogue.TypeOfFile(file.key);
    if (type == nullptr) continue;
    std::optional<std::vector<FileRecord>>& archives =
        type->is_deep ? inventory.deep_archives : inventory.archives;
    if (type->open != nullptr && !archives) continue;
    std::optional<FileRecord>& record = outcomes[index].record;
    if (const auto size = record ? std::nullopt : file.Size()) record = {file.path, *size};
    if (!record) {
      inventory.unread.push_back(file.path);
    } else {
      (type->open != nullptr ? *archives : inventory.files).push_back(*std::move(record));
    }
  }
  for (const HiddenPlace& hidden : run.listing.hidden) inventory.unread.push_back(hidden.path);
  return inventory;
}

}  // namespace ftprove
