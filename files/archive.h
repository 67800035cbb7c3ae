#pragma once

#include <optional>
#include <string_view>

#include "base/buffer.h"
#include "files/byte_source.h"

namespace ftprove {

struct EntryFacts {
  uint64_t size = 0;
  uint64_t packed_size = 0;
  bool is_stored = false;
};

// A file that holds named entries. Any thread may call. An error gives the cause, and leaves naming
// the archive and the entry to the caller.
class Archive {
 public:
  virtual ~Archive() = default;

  // Of its entries, in the archive's own order and spelling.
  virtual std::span<const std::string_view> names() const = 0;
  // Sets `out` to what a finding calls the entry.
  virtual void SpellName(size_t entry, std::string& out) const { out = names()[entry]; }
  // Nothing if there is no telling without reading it.
  virtual std::optional<EntryFacts> FactsOf(size_t /*entry*/) const { return std::nullopt; }
  // The start of the file, if that is all that opening it takes. A snapshot keeps it.
  virtual Bytes head() const { return {}; }

  // Unpacks one entry. It refuses one of more than `max_size` bytes before it allocates. A DataLoss
  // error means that the packed bytes are wrong.
  virtual absl::Status Read(size_t entry, uint64_t max_size, Buffer& out) const = 0;
  // Fills `out` with the first bytes of an entry, and unpacks no more.
  virtual absl::Status ReadStart(size_t entry, std::span<uint8_t> out) const = 0;
  // Fails if no entry can be read, or if the file has changed, so that those read may be wrong.
  virtual absl::Status CheckReadable() const { return absl::OkStatus(); }

  // The one entry with this name in any letter case, and with either slash.
  virtual absl::StatusOr<size_t> Find(std::string_view name) const;
};

// Of the names of its entries, in any order.
uint64_t DigestOfNames(const Archive& archive);

using OpenedArchive = absl::StatusOr<std::unique_ptr<Archive>>;

}  // namespace ftprove
