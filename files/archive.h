#pragma once

#include <string_view>

#include "base/buffer.h"
#include "files/byte_source.h"

namespace ftprove {

// A file that holds named entries. Any thread may call. An error gives the cause, and leaves naming
// the archive and the entry to the caller.
class Archive {
 public:
  virtual ~Archive() = default;

  // Of its entries, in the archive's own order and spelling.
  virtual std::span<const std::string_view> names() const = 0;
  // Unpacks one entry. It refuses one of more than `max_size` bytes before it allocates.
  virtual absl::Status Read(size_t entry, uint64_t max_size, Buffer& out) const = 0;
  // Fills `out` with the first bytes of an entry, and unpacks no more.
  virtual absl::Status ReadStart(size_t entry, std::span<uint8_t> out) const = 0;

  // The one entry with this name in any letter case.
  absl::StatusOr<size_t> Find(std::string_view name) const;
};

// Of the names of its entries, in any order.
uint64_t DigestOfNames(const Archive& archive);

using OpenedArchive = absl::StatusOr<std::unique_ptr<Archive>>;

}  // namespace ftprove
