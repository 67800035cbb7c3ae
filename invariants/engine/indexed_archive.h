#pragma once

#include <deque>

#include "invariants/engine/catalogue.h"

namespace ftprove {

// An archive, read outside a run, with the files beside it that name its entries, if it needs any.
class IndexedArchive {
 public:
  // `file` is of a type of archive. It and the listing must outlive this.
  IndexedArchive(const Catalogue& catalogue, const Listing& listing, const FoundFile& file);
  IndexedArchive(const IndexedArchive&) = delete;
  IndexedArchive& operator=(const IndexedArchive&) = delete;

  const Item& item() const { return items_.front(); }
  // Why there is no telling what entries it has. Empty if there is.
  std::string problem() const { return item().WhyNoEntries(); }
  // Only without a problem.
  const Archive& archive() const { return item().as<Archive>(); }

 private:
  std::deque<FoundFile> missing_;
  std::vector<Item> items_;
};

}  // namespace ftprove
