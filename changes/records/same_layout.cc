#include "changes/records/same_layout.h"

#include "layouts/common_changes.h"

namespace ftprove {
namespace {

std::span<const LayoutChange> ChangesOf(const Item& item) {
  return item.layout != nullptr ? item.layout->layout->changes() : std::span<const LayoutChange>();
}

}  // namespace

SameLayout::SameLayout(BothSides<const Item*> items) : items_(items) {
  if (items[kOld] == nullptr || items[kNew] == nullptr) return;
  const BothSides<std::span<const LayoutChange>> own = {ChangesOf(*items[kOld]),
                                                        ChangesOf(*items[kNew])};
  if (std::ranges::equal(own[kOld], own[kNew])) return;
  CommonChanges common = ChangesInCommon(own);
  const auto layout = std::make_shared<const ChangedLayout>(OutlineOf(*items[kNew]->type->format),
                                                            std::move(common.changes));
  if (layout->FindEmptyRecords() != nullptr) {
    why_not_ = "the two layouts have a list without a field in common";
    return;
  }
  for (const Side side : kSides) {
    std::ranges::copy_if(common.only_in[side], std::back_inserter(only_in_[side]),
                         [&](std::string_view path) {
                           return items[side]->HasSection(path.substr(0, path.find('.')));
                         });
    layouts_[side].layout = layout;
    if (!std::ranges::equal(own[side], layout->changes()))
      items_[side] = &copies_[side].emplace(CopyOf(*items[side], side));
  }
}

Item SameLayout::CopyOf(const Item& item, Side side) {
  const ChangedLayout& layout = *layouts_[side].layout;
  const ChangedLayout known(layout.outline(), {});
  Item copy{item.file, item.type, item.options};
  copy.layout = &layouts_[side];
  const Translation translation(item.layout != nullptr ? *item.layout->layout : known, item.bytes(),
                                item.options, &layout);
  copy.buffer.Resize(translation.bytes().size());
  std::ranges::copy(translation.bytes(), copy.buffer.writable().begin());
  const WalkEnd end = WalkChanged(layout, copy.bytes(), copy.options, nullptr);
  for (const Section& section : end.sections) copy.log.Located(section);
  copy.problem = WhyNotAllSections(item);
  if (copy.whole() && end.stop) why_not_ = "in one layout with the other it would be over 2 GiB";
  return copy;
}

}  // namespace ftprove
