#include "readers/model/slots.h"

#include <map>

namespace ftprove::model {
namespace {

const FieldInfo* WrongFieldOf(Element element) {
  if (element[Element::kNumber] < 0) return &Element::kNumber;
  if (ElementSize(element[Element::kFormat]) == 0) return &Element::kFormat;
  return element[Element::kByteOffset] < Element::kAppended ? &Element::kByteOffset : nullptr;
}

}  // namespace

SlotNeeds NeedsOf(const VertexLayout& layout) {
  struct Filling {
    SlotNeeds::Slot slot;
    uint64_t summed_sizes;
  };
  std::map<uint16_t, Filling> by_number;
  SlotNeeds needs;
  for (uint32_t index = 0; index < layout.elements.size(); ++index) {
    const Element element = layout.elements[index];
    if (const FieldInfo* field = WrongFieldOf(element)) return {index, field, {}, {}};
    const uint16_t number = element[Element::kSlot];
    auto& [slot, summed_sizes] = by_number[number];
    const int32_t stated = element[Element::kByteOffset];
    const uint64_t offset =
        stated == Element::kAppended ? summed_sizes : static_cast<uint64_t>(stated);
    const uint32_t size = ElementSize(element[Element::kFormat]);
    summed_sizes += size;
    if (offset + size > slot.end) slot = {number, index, offset + size};
    if (!needs.position && element[Element::kFormat] == kSigned16x4 &&
        element[Element::kNumber] == 0 && layout.NameOf(element) == "POSITION")
      needs.position = {number, offset};
  }
  needs.slots.reserve(by_number.size());
  for (const auto& [number, filling] : by_number) needs.slots.push_back(filling.slot);
  return needs;
}

}  // namespace ftprove::model
