#pragma once

#include "layouts/changed_layout.h"

// Walks a file that has a changed layout. The format's own walk still says what comes next.
namespace ftprove {

// Is told what is read, in file order. Pointers point into the file.
class ShapeVisitor {
 public:
  virtual ~ShapeVisitor() = default;

  // May give the section's end, for the walk to leap there.
  virtual const uint8_t* StartSection(const Step& section, const uint8_t* at) = 0;
  virtual void EndSection(const Step& section, Bytes bytes) = 0;
  // `pieces` has the bytes of each piece of the shape, which follow each other from `at` on.
  virtual void Read(const Shape& shape, const uint8_t* at, std::span<const Bytes> pieces) = 0;
  virtual void Rows(const Shape& shape, const uint8_t* first, uint32_t count) = 0;

  bool gives_up = false;  // Set it to end the walk.
};

struct WalkEnd {
  std::vector<Section> sections;  // Those that were read to their ends, and any surplus.
  std::optional<Stop> stop;
  const Rule* stop_rule = nullptr;
  size_t read = 0;  // How many bytes.

  bool is_whole() const { return !stop && sections.back().name != kSurplusSection; }
};

// `options` say which known version the layout starts from.
WalkEnd WalkChanged(const ChangedLayout& layout, Bytes file, const ReadOptions& options,
                    ShapeVisitor* visitor);
void ObserveChanged(const ChangedLayout& layout, Bytes file, const ReadOptions& options,
                    Observer& observer);

// The characters of a piece that is a text.
inline std::string_view CharactersOf(const Piece& piece, Bytes bytes) {
  const size_t length_size = piece.layout.size;
  return AsText(length_size > 0 ? bytes.subspan(length_size) : bytes.first(bytes.size() - 1));
}

}  // namespace ftprove
