#include "invariants/claims/pgzp/chunk_archive.h"

#include <absl/container/flat_hash_set.h>

#include "base/digest.h"
#include "base/phrases.h"
#include "files/load.h"
#include "readers/pgzp/unpack.h"

namespace ftprove {

// The largest of the reference build has 5 MB.
constexpr uint64_t kMaxDirectorySize = uint64_t{128} << 20;

OpenedArchive ChunkArchive::Open(std::unique_ptr<ByteSource> source, FindingLog& log) {
  const auto opened = std::make_shared<Opened>();
  const auto load = [&](uint64_t size) {
    opened->head.Resize(size);
    return source->ReadAt(0, opened->head.writable());
  };
  absl::Status status = load(std::min<uint64_t>(pgzp::Header::kSize, source->size()));
  if (!status.ok()) return status;
  const uint64_t size = pgzp::HeadSize(opened->head.bytes(), source->size());
  if (size > kMaxDirectorySize) {
    return absl::ResourceExhaustedError(absl::StrFormat("its directory has %s, and the limit is %s",
                                                        Counted(size, "byte"),
                                                        LimitText(kMaxDirectorySize)));
  }
  status = load(size);
  if (status.ok()) status = source->CheckUnchanged();
  if (!status.ok()) return status;
  opened->directory = pgzp::CollectDirectory(opened->head.bytes(), source->size(), log);
  opened->source = std::move(source);
  auto archive = std::make_unique<ChunkArchive>();
  archive->opened_ = opened;
  return archive;
}

std::unique_ptr<ChunkArchive> ChunkArchive::WithIndex(companions::ChunkMap map,
                                                      const companions::ContentsList& list) const {
  assert(map.size() == directory().entry_count() && list.lines.size() == map.size());
  auto named = std::make_unique<ChunkArchive>();
  named->opened_ = opened_;
  named->map_ = map;
  named->names_.reserve(map.size());
  named->is_numbered_.resize(map.size());
  // Two names with one digest cost no more than a needless number.
  absl::flat_hash_set<uint64_t> seen(map.size());
  for (size_t entry = 0; entry < map.size(); ++entry) {
    const std::string_view name =
        named->names_.emplace_back(companions::PathInCache(list.NameOf(entry).value_or("")));
    named->is_numbered_[entry] = name.empty() || !seen.insert(Digest(AsBytes(name))).second;
  }
  return named;
}

void ChunkArchive::SpellName(size_t entry, std::string& out) const {
  out.clear();
  if (is_numbered_[entry]) absl::StrAppendFormat(&out, "#%d/", entry);
  out += names_[entry];
  for (char& c : out) c = c == '\\' ? '/' : c;
}

absl::StatusOr<size_t> ChunkArchive::Find(std::string_view name) const {
  std::string wanted(name);
  std::ranges::replace(wanted, '\\', '/');
  std::string own;
  std::optional<size_t> in_other_case;
  for (size_t entry = 0; entry < names_.size(); ++entry) {
    if (names_[entry].size() != name.size() && !is_numbered_[entry]) continue;
    SpellName(entry, own);
    if (own == wanted) return entry;
    if (!in_other_case && EqualsIgnoringCase(own, wanted)) in_other_case = entry;
  }
  if (in_other_case) return *in_other_case;
  return absl::NotFoundError("it is missing");
}

absl::StatusOr<pgzp::Entry> ChunkArchive::Locate(size_t entry) const {
  if (source().is_packed()) return CheckReadable();
  if (names_[entry].empty())
    return absl::FailedPreconditionError("its line of the contents list gives it no name");
  return directory().Locate(static_cast<uint32_t>(entry));
}

std::optional<EntryFacts> ChunkArchive::FactsOf(size_t entry) const {
  const absl::StatusOr<pgzp::Entry> place = directory().Locate(static_cast<uint32_t>(entry));
  if (!place.ok()) return std::nullopt;
  return EntryFacts{place->size, place->packed_size, place->method == pgzp::kStored};
}

absl::Status ChunkArchive::CheckReadable() const {
  return source().is_packed()
             ? absl::FailedPreconditionError("a snapshot has its directory, and not its entries")
             : source().CheckUnchanged();
}

absl::Status ChunkArchive::Read(size_t entry, uint64_t max_size, Buffer& out) const {
  const absl::StatusOr<pgzp::Entry> place = Locate(entry);
  if (!place.ok()) return place.status();
  if (absl::Status status = pgzp::CheckSizes(*place); !status.ok()) return status;
  if (place->size > max_size) return TooLarge(place->size, max_size);
  if (place->method == pgzp::kStored) {
    out.Resize(place->size);
    return source().ReadAt(place->start, out.writable());
  }
  // The packed bytes go behind the unpacked ones, so that there is one buffer to reuse.
  out.Resize(place->size + place->packed_size);
  const std::span<uint8_t> packed = out.writable().subspan(place->size);
  out.Shorten(place->size);
  if (absl::Status status = source().ReadAt(place->start, packed); !status.ok()) return status;
  const absl::Status unpacked = pgzp::Unpack(*place, packed, out.writable());
  // Bytes that the store has just replaced are no damage.
  const absl::Status unchanged = unpacked.ok() ? unpacked : source().CheckUnchanged();
  return unchanged.ok() ? unpacked : unchanged;
}

absl::Status ChunkArchive::ReadStart(size_t entry, std::span<uint8_t> out) const {
  const absl::StatusOr<pgzp::Entry> place = Locate(entry);
  if (!place.ok()) return place.status();
  if (place->method != pgzp::kStored || place->size < out.size())
    return absl::FailedPreconditionError("it can only be read whole");
  return source().ReadAt(place->start, out);
}

}  // namespace ftprove
