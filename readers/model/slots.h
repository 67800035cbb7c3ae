#pragma once

#include "readers/model/model.h"

namespace ftprove::model {

// What a vertex layout asks of a mesh's bindings. It is worked out once, since many meshes may
// share a layout of many elements.
struct SlotNeeds {
  struct Slot {
    uint16_t number;
    uint32_t last_element;  // The one that ends furthest into a vertex,
    uint64_t end;           // and where.
  };

  struct Place {
    uint16_t slot;
    uint64_t offset;
  };

  // The first element that no binding could serve, and its field. There are then no slots.
  std::optional<uint32_t> wrong_element;
  const FieldInfo* wrong_field = nullptr;
  std::vector<Slot> slots;        // By number.
  std::optional<Place> position;  // Of POSITION 0, if it has format 13.
};

SlotNeeds NeedsOf(const VertexLayout& layout);

}  // namespace ftprove::model
