#include "invariants/engine/indexed_archive.h"

#include "invariants/engine/companions.h"

namespace ftprove {

IndexedArchive::IndexedArchive(const Catalogue& catalogue, const Listing& listing,
                               const FoundFile& file) {
  const FileType* type = catalogue.TypeOfFile(file.key);
  assert(type != nullptr && type->open != nullptr);
  items_.push_back({&file, type});
  const TrackFolder folder{std::string(ParentOf(file.path)), std::string(ParentOf(file.place))};
  for (const std::string& name : type->IndexNames(file.key)) {
    const FoundFile* beside = listing.Find(JoinPath(folder.place, Lower(name)));
    if (beside == nullptr) beside = &missing_.emplace_back(MissingFile(listing, folder, name));
    items_.push_back({beside, catalogue.TypeOfFile(name)});
  }
  for (Item& each : items_) ReadItem(each);
  PairCompanions(items_);
}

}  // namespace ftprove
