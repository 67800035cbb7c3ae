#pragma once

#include "layouts/changed_layout.h"

namespace ftprove {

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
};

}  // namespace ftprove
