#include <absl/strings/str_format.h>

#include "base/digest.h"
#include "files/load.h"
#include "files/zip_archive.h"
#include "snapshots/index.h"
#include "snapshots/snapshot.h"

namespace ftprove {
namespace {

absl::Status Damaged(std::string_view why) {
  return absl::DataLossError(absl::StrFormat("the snapshot is damaged: %s", why));
}

absl::Status Damaged(std::string_view entry, const absl::Status& status) {
  return Damaged(absl::StrFormat("%s: %s", entry, std::string(status.message())));
}

// What the files of a snapshot's listing share.
struct OpenedSnapshot {
  std::unique_ptr<Archive> zip;
  absl::flat_hash_map<std::string_view, size_t> entries;  // By name.
  Buffer entry_names;
  SnapshotIndex index;

  absl::Status Load(std::string_view name, uint64_t max_size, Buffer& out) const {
    const auto entry = entries.find(name);
    if (entry == entries.end()) return Damaged(absl::StrFormat("it has no %s", name));
    const absl::Status status = zip->Read(entry->second, max_size, out);
    return status.ok() ? status : Damaged(name, status);
  }
};

using Shared = std::shared_ptr<const OpenedSnapshot>;

// Of a file that has no problem. Only a zip's size is kept, so it has no `entry`. Of a GeoChunk
// archive, the entry has only the first `kept_size` bytes.
class SavedSource final : public ByteSource {
 public:
  SavedSource(Shared snapshot, const SavedFile& file, std::optional<size_t> entry,
              std::optional<uint64_t> kept_size = {})
      : snapshot_(std::move(snapshot)), file_(file), entry_(entry), kept_size_(kept_size) {}

  uint64_t size() const override { return *file_.size; }
  bool is_packed() const override { return true; }

  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    if (!file_.problem.empty()) return absl::FailedPreconditionError(file_.problem);
    if (!entry_) return absl::FailedPreconditionError("a snapshot has only the names in it");
    if (offset > 0) return Damaged("it is read in a way that its kind of file is not");
    if (const absl::Status status = snapshot_->zip->ReadStart(*entry_, out); !status.ok())
      return Damaged(std::string(status.message()));
    return out.size() < kept_size_.value_or(size()) || Digest(out) == file_.digest
               ? absl::OkStatus()
               : Damaged("it is not the file that was saved");
  }

 private:
  Shared snapshot_;
  const SavedFile& file_;
  std::optional<size_t> entry_;
  std::optional<uint64_t> kept_size_;
};

class ArchiveInSnapshot final : public Archive {
 public:
  ArchiveInSnapshot(Shared snapshot, const SavedArchive& saved, std::string_view names)
      : snapshot_(std::move(snapshot)), saved_(saved) {
    for (size_t end = 0; (end = names.find('\0')) != std::string_view::npos;
         names.remove_prefix(end + 1))
      names_.push_back(names.substr(0, end));
  }

  std::span<const std::string_view> names() const override { return names_; }

  absl::Status Read(size_t entry, uint64_t max_size, Buffer& out) const override {
    const absl::StatusOr<SavedSource> source = SourceOf(entry);
    return source.ok() ? LoadInto(*source, out, {max_size}) : source.status();
  }

  absl::Status ReadStart(size_t entry, std::span<uint8_t> out) const override {
    const absl::StatusOr<SavedSource> source = SourceOf(entry);
    return source.ok() ? source->ReadAt(0, out) : source.status();
  }

 private:
  absl::StatusOr<SavedSource> SourceOf(size_t entry) const {
    const auto kept = std::ranges::find(saved_.entries, names_[entry], &SavedFile::path);
    if (kept == saved_.entries.end()) return absl::NotFoundError("the snapshot has only its name");
    if (!kept->problem.empty()) return absl::FailedPreconditionError(kept->problem);
    return SavedSource(snapshot_, *kept, snapshot_->entries.at(saved_.NameOf(*kept)));
  }

  Shared snapshot_;
  const SavedArchive& saved_;
  std::vector<std::string_view> names_;
};

absl::Status CheckContents(const OpenedSnapshot& snapshot) {
  std::vector<std::string> needed;
  for (const SavedFile& file : snapshot.index.files) {
    if (file.problem.empty()) needed.push_back(file.path);
  }
  for (const SavedDirectory& archive : snapshot.index.directories) {
    if (archive.problem.empty()) needed.push_back(archive.head_name());
    if (archive.digest_of_digests) needed.push_back(archive.digests_name());
  }
  const Bytes names = snapshot.entry_names.bytes();
  uint64_t end = 0;
  for (const SavedArchive& archive : snapshot.index.archives) {
    for (const SavedFile& entry : archive.entries) {
      if (entry.problem.empty()) needed.push_back(archive.NameOf(entry));
    }
    if (archive.names_size > names.size() - end ||
        (archive.names_size > 0 && names[end + archive.names_size - 1] != 0))
      return Damaged("the names in " + archive.path + " are not where it says");
    end += archive.names_size;
  }
  if (end != names.size() || Digest(names) != snapshot.index.entry_names_digest)
    return Damaged("the names in the zips are not those that were saved");
  for (const std::string& name : needed) {
    if (!snapshot.entries.contains(name)) return Damaged("it has no " + name);
  }
  return absl::OkStatus();
}

FoundFile& AddFile(const Shared& snapshot, const SavedFile& saved, std::optional<size_t> entry,
                   Listing& listing, std::optional<uint64_t> kept_size = {}) {
  FoundFile& file = listing.files.emplace_back(MakeFoundFile(saved.path, saved.path));
  if (!saved.size) file.problem = saved.problem;
  file.open = [snapshot, &saved, entry, kept_size]() -> OpenedSource {
    return std::make_unique<SavedSource>(snapshot, saved, entry, kept_size);
  };
  return file;
}

absl::StatusOr<std::vector<uint64_t>> LoadDigests(const OpenedSnapshot& snapshot,
                                                  const SavedDirectory& saved) {
  Buffer bytes;
  if (absl::Status status = snapshot.Load(saved.digests_name(), kMaxDigestsSize, bytes);
      !status.ok())
    return status;
  if (Digest(bytes.bytes()) != saved.digest_of_digests)
    return Damaged("the digests are not those that were saved");
  std::vector<uint64_t> digests(bytes.bytes().size() / sizeof(uint64_t));
  for (size_t index = 0; index < digests.size(); ++index)
    digests[index] = Load<uint64_t>(&bytes.bytes()[index * sizeof(uint64_t)]);
  return digests;
}

Listing ListingOfSnapshot(const Shared& snapshot) {
  Listing listing = snapshot->index.install;
  for (const SavedFile& saved : snapshot->index.files) {
    if (!saved.problem.empty()) {
      AddFile(snapshot, saved, std::nullopt, listing);
    } else {
      AddFile(snapshot, saved, snapshot->entries.at(saved.path), listing).digest = saved.digest;
    }
  }
  std::string_view all_names = AsText(snapshot->entry_names.bytes());
  for (const SavedArchive& saved : snapshot->index.archives) {
    const std::string_view names = all_names.substr(0, saved.names_size);
    all_names.remove_prefix(names.size());
    AddFile(snapshot, saved, std::nullopt, listing).open_archive = [snapshot, &saved,
                                                                    names]() -> OpenedArchive {
      if (!saved.problem.empty()) return absl::FailedPreconditionError(saved.problem);
      return std::make_unique<ArchiveInSnapshot>(snapshot, saved, names);
    };
  }
  for (const SavedDirectory& saved : snapshot->index.directories) {
    const std::optional<size_t> entry = saved.problem.empty()
                                            ? std::optional(snapshot->entries.at(saved.head_name()))
                                            : std::nullopt;
    FoundFile& file = AddFile(snapshot, saved, entry, listing, saved.head_size);
    if (saved.digest_of_digests)
      file.entry_digests = [snapshot, &saved] { return LoadDigests(*snapshot, saved); };
  }
  listing.Finish();
  return listing;
}

std::vector<std::string> WhatWasLeftOut(const SnapshotIndex& index) {
  std::vector<std::string> lines;
  const auto add = [&](const std::string& name, const std::string& why) {
    if (!why.empty()) lines.push_back(name + ": " + why);
  };
  for (const HiddenPlace& hidden : index.install.hidden) {
    if (hidden.why != kBeingUpdated) add(hidden.path, hidden.why);
  }
  for (const SavedFile& file : index.files) add(file.path, file.problem);
  for (const SavedDirectory& archive : index.directories) add(archive.path, archive.problem);
  for (const SavedArchive& archive : index.archives) {
    add(archive.path, archive.problem);
    for (const SavedFile& entry : archive.entries)
      add(archive.path + ":" + entry.path, entry.problem);
  }
  return lines;
}

bool StartsWithIndex(const ByteSource& source) {
  constexpr size_t kNameOffset = 30;  // In the header of a zip's first entry.
  std::array<uint8_t, kNameOffset + kIndexName.size()> start{};
  return source.size() >= start.size() && source.ReadAt(0, start).ok() &&
         AsText(start).ends_with(kIndexName);
}

}  // namespace

bool IsSnapshot(const fs::path& path) {
  OpenedSource source = OpenOnDisk(path);
  if (!source.ok()) return false;
  if (StartsWithIndex(**source)) return true;
  // Another program may have packed it again, in another order.
  const OpenedArchive zip = OpenZip(*std::move(source));
  return zip.ok() && std::ranges::contains((*zip)->names(), kIndexName);
}

absl::StatusOr<Snapshot> OpenSnapshot(std::unique_ptr<ByteSource> source) {
  const bool starts_well = StartsWithIndex(*source);
  OpenedArchive zip = OpenZip(std::move(source));
  if (!zip.ok()) {
    return absl::DataLossError(absl::StrFormat(
        "%s: %s", starts_well ? "the snapshot is cut short or damaged" : "it is not a snapshot",
        std::string(zip.status().message())));
  }
  const auto snapshot = std::make_shared<OpenedSnapshot>();
  snapshot->zip = *std::move(zip);
  for (size_t index = 0; const std::string_view name : snapshot->zip->names())
    snapshot->entries.emplace(name, index++);
  if (!snapshot->entries.contains(kIndexName)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "it is a zip, but not a snapshot from `ftprove accept`: it has no %s", kIndexName));
  }
  Buffer text;
  if (absl::Status status = snapshot->Load(kIndexName, kMaxIndexSize, text); !status.ok())
    return status;
  absl::StatusOr<SnapshotIndex> index = IndexFromJson(AsText(text.bytes()));
  if (!index.ok()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: %s", kIndexName, std::string(index.status().message())));
  }
  snapshot->index = *std::move(index);
  absl::Status status = snapshot->Load(kEntryNamesName, kMaxEntryNamesSize, snapshot->entry_names);
  if (status.ok()) status = CheckContents(*snapshot);
  if (!status.ok()) return status;
  return Snapshot{ListingOfSnapshot(snapshot), DigestText(Digest(text.bytes())),
                  WhatWasLeftOut(snapshot->index)};
}

}  // namespace ftprove
