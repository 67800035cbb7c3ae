#pragma once

#include "layouts/changed_layout.h"

namespace ftprove {

// A name that many records share is shown cut to this, so that an output stays in proportion.
inline constexpr size_t kLongestResolvedName = 1024;

// A file that has been through its reader, which located `sections`.
struct WalkedFile {
  const Format& format;
  Bytes bytes;
  ReadOptions options = {};
  std::span<const Section> sections = {};
  const ChangedLayout* layout = nullptr;  // Null for the known one.

  // Use these in place of the format's, which know of no changed layout.
  void Observe(Observer& observer) const;
  NameLookup Names() const;  // Null if the format has no references.
  Schema MakeSchema() const;

  // Null unless the reader got through the section.
  const uint8_t* EndOf(std::string_view section) const;
};

}  // namespace ftprove
