#include "invariants/engine/companions.h"

namespace ftprove {
namespace {

void ApplyIndex(Item& archive, std::span<Item> items) {
  if (!archive.whole()) return;
  std::vector<Item*> index;
  for (const std::string& name : archive.type->IndexNames(archive.file->key)) {
    const auto beside = std::ranges::find_if(items, [&](const Item& item) {
      return EqualsIgnoringCase(FileName(item.file->key), name);
    });
    if (beside == items.end() || !beside->loaded()) {
      archive.index_problem =
          absl::StrFormat("there is no telling what its entries are without %s: %s", name,
                          beside == items.end() ? "it is missing" : beside->problem);
      return;
    }
    index.push_back(&*beside);
  }
  archive.index.assign(index.begin(), index.end());
  archive.type->index->apply(archive, index);
}

}  // namespace

void ReadCompanionEntry(const Catalogue& catalogue, Item& item) {
  const FileType* type = catalogue.TypeOfFile(item.file->key);
  assert(type != nullptr && type->open != nullptr);
  Item archive{item.file, type};
  ReadItem(archive);
  if (!archive.whole()) {
    item.entry.clear();  // The problem is the archive's.
    item.problem = archive.problem;
    return;
  }
  const absl::StatusOr<size_t> index = archive.as<Archive>().Find(item.entry);
  if (!index.ok()) {
    item.problem = std::string(index.status().message());
    return;
  }
  item.entry_index = *index;
  item.entry = archive.as<Archive>().names()[*index];
  ReadEntry(item, archive.as<Archive>());
}

void PairCompanions(std::span<Item> items) {
  std::map<const FileType*, std::vector<Item*>> by_type;
  for (Item& item : items) by_type[item.type].push_back(&item);
  for (const auto& [type, own] : by_type) {
    if (type->companion == nullptr || type->companion->pair == nullptr) continue;
    const std::vector<Item*>& others = by_type.at(type->companion->partner);
    assert(own.size() == others.size());
    for (size_t index = 0; index < own.size(); ++index)
      type->companion->pair(*own[index], *others[index]);
  }
  for (Item& item : items) {
    if (item.type->index != nullptr) ApplyIndex(item, items);
  }
}

}  // namespace ftprove
