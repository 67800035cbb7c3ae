#include "invariants/engine/inventory.h"

namespace ftprove {

Inventory TakeInventory(const Catalogue& catalogue, const RunState& run,
                        std::span<FileOutcome> outcomes) {
  Inventory inventory;
  for (const auto& [type, claims] : run.claims_by_type) {
    if (type->open != nullptr && !claims.empty()) inventory.archives.emplace();
  }
  for (size_t index = 0; index < outcomes.size(); ++index) {
    const FoundFile& file = run.listing.files[index];
    const FileType* type = catalogue.TypeOfFile(file.key);
    if (type == nullptr || (type->open != nullptr && !inventory.archives)) continue;
    std::optional<FileRecord>& record = outcomes[index].record;
    if (const auto size = record ? std::nullopt : file.Size()) record = {file.path, *size};
    if (!record) {
      inventory.unread.push_back(file.path);
    } else {
      (type->open != nullptr ? *inventory.archives : inventory.files).push_back(*std::move(record));
    }
  }
  for (const HiddenPlace& hidden : run.listing.hidden) inventory.unread.push_back(hidden.path);
  return inventory;
}

}  // namespace ftprove
