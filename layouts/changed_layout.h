#pragma once

#include "layouts/outline.h"
#include "readers/core/schema.h"

namespace ftprove {

// A format's layout with some changes, ready for walking.
class ChangedLayout {
 public:
  struct AddedSection {
    Step step;
    Shape shape;
    bool is_after_anchor = false;
  };

  // The changes have been through AdmitChange().
  ChangedLayout(const Outline& outline, std::vector<LayoutChange> changes);
  ChangedLayout(const ChangedLayout&) = delete;
  ChangedLayout& operator=(const ChangedLayout&) = delete;

  const Outline& outline() const { return outline_; }
  const Format& format() const { return *outline_.format; }
  std::span<const LayoutChange> changes() const { return changes_; }

  const Shape& ShapeOf(const Step& step) const { return *shapes_[step.number]; }
  const std::vector<AddedSection>& added_sections() const { return added_; }
  // Whether a field has been removed from the step's records, or from any inside them.
  bool MayHaveShrunk(const Step& step) const;

  // A list whose records have no bytes left, with which it must not be walked. Or null.
  const Step* FindEmptyRecords() const;

  // What `dump` can show. It refers to this object.
  Schema MakeSchema() const;

 private:
  const Outline& outline_;
  std::vector<LayoutChange> changes_;
  std::vector<const Shape*> shapes_;  // Of each step.
  std::vector<std::unique_ptr<const Shape>> changed_;
  std::vector<AddedSection> added_;
};

}  // namespace ftprove
