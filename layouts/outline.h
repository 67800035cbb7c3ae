#pragma once

#include <deque>

#include "layouts/shape.h"
#include "readers/core/guided_walker.h"

namespace ftprove {

// Every read that a format's walk can make, taken from that walk.
struct Outline {
  const Format* format = nullptr;
  std::deque<Step> steps;
  std::vector<Shape> known_shapes;    // Of each step.
  std::vector<const Step*> sections;  // The first has the version, if files have one.

  bool has_version() const { return format->guided->version_at.has_value(); }
  // Null if there is none.
  const Step* SectionNamed(std::string_view name) const;
};

// `format` is one that layout files cover. The outline lasts until the program ends.
const Outline& OutlineOf(const Format& format);

// Whether it is the step of a read with this name and run.
inline bool IsStepOf(const Step& step, std::string_view name, const Layout* run) {
  return step.run == run &&
         (step.name.data() == name.data() ? step.name.size() == name.size() : step.name == name);
}

}  // namespace ftprove
