#pragma once

#include "readers/core/sink.h"

namespace ftprove {

// A file that has been through its reader, which located `sections`.
struct WalkedFile {
  Bytes bytes;
  ReadOptions options;
  std::span<const Section> sections;
};

}  // namespace ftprove
