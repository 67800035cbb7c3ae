#pragma once

#include "files/archive.h"
#include "readers/companions/chunk_index.h"
#include "readers/pgzp/directory.h"

namespace ftprove {

// A GeoChunk archive. It holds no names, so it has no entries until WithIndex() gives it those.
class ChunkArchive final : public Archive {
 public:
  // Reads the directory and nothing else. What is wrong with that goes into `log`.
  static OpenedArchive Open(std::unique_ptr<ByteSource> source, FindingLog& log);

  // Both have an item for each entry, and their bytes must outlive the result.
  std::unique_ptr<ChunkArchive> WithIndex(companions::ChunkMap map,
                                          const companions::ContentsList& list) const;

  const pgzp::Directory& directory() const { return opened_->directory; }
  const ByteSource& source() const { return *opened_->source; }
  uint32_t TypeOf(size_t entry) const { return companions::TypeOf(map_[entry].value()); }
  uint32_t IdOf(size_t entry) const { return companions::IdOf(map_[entry].value()); }

  Bytes head() const override { return opened_->head.bytes(); }
  // Each is a path below the cache folder, or a bare name. It is empty for a malformed line.
  std::span<const std::string_view> names() const override { return names_; }
  // With / for \. One that repeats an earlier name, or has none, starts with # and its number.
  void SpellName(size_t entry, std::string& out) const override;
  absl::StatusOr<size_t> Find(std::string_view name) const override;
  std::optional<EntryFacts> FactsOf(size_t entry) const override;
  absl::Status CheckReadable() const override;
  absl::Status Read(size_t entry, uint64_t max_size, Buffer& out) const override;
  absl::Status ReadStart(size_t entry, std::span<uint8_t> out) const override;

 private:
  struct Opened {
    std::unique_ptr<ByteSource> source;
    Buffer head;
    pgzp::Directory directory;
  };

  absl::StatusOr<pgzp::Entry> Locate(size_t entry) const;

  std::shared_ptr<const Opened> opened_;
  companions::ChunkMap map_;
  std::vector<std::string_view> names_;
  std::vector<bool> is_numbered_;
};

}  // namespace ftprove
