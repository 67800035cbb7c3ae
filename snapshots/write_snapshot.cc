#include "base/digest.h"
#include "base/safe_text.h"
#include "files/load.h"
#include "snapshots/snapshot.h"

namespace ftprove {
namespace {

// What one file of the install adds to a snapshot.
struct Contribution {
  SavedArchive saved;  // Only a SavedFile, unless it is an archive.
  std::string names;
  uint64_t head_size = 0;
  std::vector<uint64_t> digests;
  std::vector<PackedEntry> packed;
};

void Keep(const absl::Status& read, Bytes contents, std::string name, SavedFile& saved,
          std::vector<PackedEntry>& packed) {
  if (!read.ok()) {
    saved.problem = SafeText(std::string(read.message()));
    return;
  }
  saved.size = contents.size();
  saved.digest = Digest(contents);
  packed.push_back(Pack(std::move(name), contents));
}

void SaveFile(const FoundFile& file, const FileType& type, Contribution& out) {
  Buffer buffer;
  const OpenedSource source = file.Open();
  const absl::Status read =
      source.ok() ? LoadInto(**source, buffer, {type.max_size}) : source.status();
  Keep(read, buffer.bytes(), file.path, out.saved, out.packed);
}

// Also one that is damaged, which then has the same findings in the snapshot.
void SaveDirectory(const FoundFile& file, const FileType& type, Contribution& out) {
  Item item{&file, &type};
  ReadItem(item);
  absl::Status read = item.loaded() ? absl::OkStatus() : absl::UnavailableError(item.problem);
  if (read.ok() && file.entry_digests) {
    const absl::StatusOr<std::vector<uint64_t>> digests = file.entry_digests();
    read = digests.status();
    out.digests = digests.value_or(std::vector<uint64_t>());
  }
  const Bytes head = read.ok() ? item.as<Archive>().head() : Bytes();
  Keep(read, head, SavedDirectory{{file.path}}.head_name(), out.saved, out.packed);
  out.head_size = head.size();
  out.saved.size = item.size;
}

bool IsCompanionIn(const FileType& type, std::string_view archive_name) {
  return type.companion != nullptr && !type.companion->entry.empty() &&
         std::ranges::any_of(type.companion->file_names({}), [&](const std::string& name) {
           return EqualsIgnoringCase(name, archive_name);
         });
}

void SaveArchive(const Catalogue& catalogue, const FoundFile& file, const FileType& type,
                 Contribution& out) {
  Item item{&file, &type};
  ReadItem(item);
  out.saved.size = item.size;
  out.saved.problem = SafeText(item.problem);
  if (!item.whole()) return;
  const auto& archive = item.as<Archive>();
  for (const std::string_view name : archive.names()) out.names.append(name).push_back('\0');
  out.saved.names_size = out.names.size();
  for (const FileType* companion : catalogue.types()) {
    if (!IsCompanionIn(*companion, FileName(file.path))) continue;
    const absl::StatusOr<size_t> index = archive.Find(companion->companion->entry);
    if (!index.ok()) continue;  // The names show why.
    SavedFile& entry =
        out.saved.entries.emplace_back(SavedFile{std::string(archive.names()[*index])});
    Buffer buffer;
    const absl::Status read = archive.Read(*index, companion->max_size, buffer);
    Keep(read, buffer.bytes(), out.saved.NameOf(entry), entry, out.packed);
  }
}

}  // namespace

SnapshotWriter::SnapshotWriter(const Catalogue& catalogue, const Listing& install, Workers& workers)
    : index_{install, {}, {}} {
  const std::span<const FoundFile> files = install.files;
  std::vector<Contribution> contributions(files.size());
  std::vector<const FileType*> types;
  std::vector<size_t> largest_first;
  for (const FoundFile& file : files) {
    SavedArchive& saved = contributions[types.size()].saved;
    largest_first.push_back(types.size());
    const FileType* type = types.emplace_back(catalogue.TypeOfFile(file.key));
    saved.path = file.path;
    if (type != nullptr && type->open == nullptr) saved.size = file.Size();
  }
  std::erase_if(largest_first, [&](size_t index) { return types[index] == nullptr; });
  const std::vector<size_t> in_order = largest_first;
  std::ranges::stable_sort(largest_first, std::greater(),
                           [&](size_t index) { return contributions[index].saved.size; });
  workers.ForEach(largest_first.size(), [&](size_t at) {
    const size_t index = largest_first[at];
    if (types[index]->index != nullptr) {
      SaveDirectory(files[index], *types[index], contributions[index]);
    } else if (types[index]->open != nullptr) {
      SaveArchive(catalogue, files[index], *types[index], contributions[index]);
    } else {
      SaveFile(files[index], *types[index], contributions[index]);
    }
  });

  std::string names;
  for (const size_t at : in_order) {
    Contribution& each = contributions[at];
    if (types[at]->index != nullptr) {
      index_.directories.push_back({each.saved, each.head_size});
      digests_[each.saved.path] = std::move(each.digests);
    } else if (types[at]->open != nullptr) {
      index_.archives.push_back(std::move(each.saved));
    } else {
      index_.files.push_back(each.saved);
    }
    names += each.names;
    std::ranges::move(each.packed, std::back_inserter(entries_));
  }
  if (names.size() > kMaxEntryNamesSize)
    throw std::runtime_error("the names in the zips: " +
                             std::string(TooLarge(names.size(), kMaxEntryNamesSize).message()));
  index_.entry_names_digest = Digest(AsBytes(names));
  entries_.push_back(Pack(std::string(kEntryNamesName), AsBytes(names)));
}

absl::Status SnapshotWriter::AddEntryDigests(const Inventory& inventory) {
  for (const FileRecord& record : inventory.deep_archives.value()) {
    if (record.entry_digests.empty()) continue;
    const auto saved = std::ranges::find(index_.directories, record.path, &SavedFile::path);
    if (saved == index_.directories.end() || record.digest != saved->digest ||
        record.size != saved->size)
      return absl::AbortedError(record.path + ": " + std::string(ChangedWhileRead().message()));
    digests_[record.path] = record.entry_digests;
  }
  return absl::OkStatus();
}

std::vector<uint8_t> SnapshotWriter::Finish() && {
  for (SavedDirectory& archive : index_.directories) {
    const std::vector<uint64_t>& digests = digests_.at(archive.path);
    if (digests.empty()) continue;
    const Bytes bytes(reinterpret_cast<const uint8_t*>(digests.data()),
                      digests.size() * sizeof(uint64_t));
    archive.digest_of_digests = Digest(bytes);
    entries_.push_back(Pack(archive.digests_name(), bytes));
  }
  // The index goes first, where even a cut file shows it.
  entries_.insert(entries_.begin(), Pack(std::string(kIndexName), AsBytes(IndexToJson(index_))));
  return WriteZip(std::move(entries_));
}

}  // namespace ftprove
