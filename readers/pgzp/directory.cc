#include "readers/pgzp/directory.h"

#include "readers/core/signatures.h"

namespace ftprove::pgzp {
namespace {

// Why there is no telling where the entries are.
struct LostPlace {
  const Rule& rule;
  uint64_t offset;
  std::string path;
  std::string reason;
};

// With the filler, which makes it a multiple of 8.
uint64_t FolderTableSize(Header header) {
  return (uint64_t{header[Header::kFolderCount]} + 2) / 2 * 8;
}

uint64_t DirectorySize(Header header) {
  return header[Header::kTableOffset] + FolderTableSize(header) +
         uint64_t{header[Header::kGroupCount]} * sizeof(uint64_t) +
         (uint64_t{header[Header::kEntryCount]} + 1) * EntryRecord::kSize;
}

std::optional<LostPlace> CheckHeader(Bytes start, uint64_t file_size) {
  constexpr std::string_view kMagic = "PGZP";
  const auto at = [](const Rule& rule, const FieldInfo& field, std::string reason) {
    return LostPlace{rule, field.offset, "header." + std::string(field.name), std::move(reason)};
  };
  if (const std::string_view magic = AsText(start).substr(0, kMagic.size());
      !kMagic.starts_with(magic)) {
    return at(rules::kHeader, Header::kMagic,
              "expected \"PGZP\", found " + Quoted(magic) + StartsLikeClause(start));
  }
  if (start.size() < Header::kSize) {
    return LostPlace{rules::kLayout, 0, "header",
                     absl::StrFormat("it needs 32 bytes, and the file has %d", start.size())};
  }
  const Header header{{start.data()}};
  if (const uint32_t version = header[Header::kVersion];
      version != kVersion && version != kOlderVersion)
    return at(rules::kHeader, Header::kVersion,
              absl::StrFormat("expected 101 or 100, found %d", version));
  if (const uint32_t offset = header[Header::kTableOffset]; offset < Header::kSize)
    return at(rules::kHeader, Header::kTableOffset,
              absl::StrFormat("%d is inside the header", offset));
  const uint64_t group_size = header[Header::kGroupSize];
  if (group_size == 0) return at(rules::kHeader, Header::kGroupSize, "is 0");
  const uint32_t entries = header[Header::kEntryCount];
  if (const uint64_t groups = (entries + group_size - 1) / group_size;
      header[Header::kGroupCount] != groups) {
    return at(rules::kGroupCount, Header::kGroupCount,
              absl::StrFormat("is %d, but %d entries make %d groups of %d",
                              header[Header::kGroupCount], entries, groups, group_size));
  }
  if (DirectorySize(header) <= file_size) return std::nullopt;
  return at(
      rules::kLayout, Header::kEntryCount,
      absl::StrFormat("%d entries in %d folders need a directory of %d bytes, and the file has %d",
                      entries, header[Header::kFolderCount], DirectorySize(header), file_size));
}

// Nothing if its span is wrong. It may end past the file.
std::optional<Entry> SpanOf(const Directory& directory, uint32_t index) {
  const EntryRecord record = directory.RecordOf(index);
  const std::optional<uint64_t> start = directory.StartOf(index);
  const std::optional<uint64_t> next = directory.StartOf(index + 1);
  const uint32_t padding = directory.PaddingOf(record);
  if (!start || !next || *start < directory.bytes.size() || *next < *start ||
      *next - *start < padding)
    return std::nullopt;
  return Entry{*start, *next - *start - padding, record[EntryRecord::kUnpackedSize],
               directory.MethodOf(record)};
}

bool IsKnownMethod(uint32_t method) { return std::ranges::contains(kMethods, method); }

class DirectoryChecker {
 public:
  DirectoryChecker(const Directory& directory, FindingLog& log)
      : directory_(directory), log_(log) {}

  // Returns whether it is sound.
  bool CheckFolderTable() {
    const Table<Scalar<uint32_t>> table = directory_.folders;
    bool is_sound = true;
    const auto expect = [&](bool holds, uint32_t index, const char* relation, uint32_t value) {
      if (holds) return;
      is_sound = false;
      Report(rules::kFolderTable, table[index].bytes, "folders", index, "expected %s%d, found %d",
             relation, value, table[index].value());
    };
    const uint32_t last = table.size() - 1;
    expect(table[0].value() == 0, 0, "", 0);
    for (uint32_t index = 1; index <= last; ++index) {
      const uint32_t before = table[index - 1].value();
      expect(table[index].value() >= before, index, "at least ", before);
    }
    expect(table[last].value() == directory_.entry_count(), last, "", directory_.entry_count());
    log_.counts()->Add(rules::kFolderTable, table.size());
    return is_sound;
  }

  void CheckEntryFolders() {
    if (!directory_.has_sound_folders)
      return log_.counts()->Add(rules::kEntryFolder, 0, directory_.entry_count());
    directory_.ForEachEntryInFolders([this](uint32_t entry, uint32_t folder) {
      const EntryRecord record = directory_.RecordOf(entry);
      if (record[EntryRecord::kFolder] == static_cast<uint16_t>(folder)) return;
      Report(rules::kEntryFolder, record.at(EntryRecord::kFolder), "entries", entry,
             "its record has folder %d, but the table puts it in folder %d",
             record[EntryRecord::kFolder], folder);
    });
    log_.counts()->Add(rules::kEntryFolder, directory_.entry_count());
  }

  void CheckEntries() {
    const uint32_t count = directory_.entry_count();
    uint64_t stored = 0;
    uint64_t stored_without_span = 0;
    for (uint32_t index = 0; index < count; ++index) {
      const EntryRecord record = directory_.RecordOf(index);
      const uint32_t method = directory_.MethodOf(record);
      if (!IsKnownMethod(method)) {
        Report(rules::kEntryMethod, record.at(EntryRecord::kFlags), "entries", index,
               "expected method 0, 8 or 31, found %d", method);
      }
      const std::optional<Entry> entry = SpanOf(directory_, index);
      if (!entry) ReportSpan(index);
      if (method != kStored) continue;
      ++(entry ? stored : stored_without_span);
      if (entry && entry->packed_size != entry->size) {
        Report(rules::kStoredSize, record.at(EntryRecord::kUnpackedSize), "entries", index,
               "its size is %d, but it takes %d bytes", entry->size, entry->packed_size);
      }
    }
    log_.counts()->Add(rules::kEntryMethod, count);
    log_.counts()->Add(rules::kStoredSize, stored, stored_without_span);
    log_.counts()->Add(rules::kLayout, uint64_t{count} + 1);
  }

  void CheckEnd() {
    const std::optional<uint64_t> end = directory_.StartOf(directory_.entry_count());
    if (end && *end <= directory_.file_size) return;
    Report(rules::kLayout, directory_.RecordOf(directory_.entry_count()).bytes, "end_record",
           FindingLog::kNoIndex, "the data ends at %s, but the file has %d bytes",
           end ? std::to_string(*end) : "2^64 or beyond", directory_.file_size);
  }

 private:
  template <class... Args>
  void Report(const Rule& rule, const uint8_t* at, std::string_view list, uint64_t index,
              const absl::FormatSpec<Args...>& format, const Args&... args) {
    log_.ReportEntry(rule, directory_.OffsetOf(at), list, index,
                     [&] { return absl::StrFormat(format, args...); });
  }

  // A next start that does not fit is its own record's finding.
  void ReportSpan(uint32_t index) {
    const EntryRecord record = directory_.RecordOf(index);
    const std::optional<uint64_t> start = directory_.StartOf(index);
    const std::optional<uint64_t> next = directory_.StartOf(index + 1);
    if (!start) {
      Report(rules::kLayout, record.bytes, "entries", index, "its start does not fit in 64 bits");
    } else if (*start < directory_.bytes.size()) {
      Report(rules::kLayout, record.bytes, "entries", index,
             "it starts at %d, inside the directory of %d bytes", *start, directory_.bytes.size());
    } else if (next) {
      Report(rules::kLayout, record.bytes, "entries", index,
             "it starts at %d and has %d bytes of padding, but what follows starts at %d", *start,
             directory_.PaddingOf(record), *next);
    }
  }

  const Directory& directory_;
  FindingLog& log_;
};

}  // namespace

EntryRecord Directory::RecordOf(uint32_t entry) const {
  assert(complete && entry <= entry_count());
  const uint64_t bases =
      entry == entry_count() ? group_count() : entry / header[Header::kGroupSize] + 1;
  return {{groups + bases * sizeof(uint64_t) + uint64_t{entry} * EntryRecord::kSize}};
}

std::optional<uint64_t> Directory::StartOf(uint32_t entry) const {
  const uint32_t offset = RecordOf(entry)[EntryRecord::kOffset];
  if (entry_count() == 0) return bytes.size() + offset;
  // The end record has no base of its own, even after a full group.
  const auto base =
      Load<uint64_t>(GroupAt(std::min(entry, entry_count() - 1) / header[Header::kGroupSize]));
  return base <= UINT64_MAX - offset ? std::optional(base + offset) : std::nullopt;
}

absl::StatusOr<Entry> Directory::Locate(uint32_t index) const {
  const std::optional<Entry> entry = SpanOf(*this, index);
  if (!entry) return absl::FailedPreconditionError("its place in the archive is wrong");
  if (!IsKnownMethod(entry->method))
    return absl::FailedPreconditionError(
        absl::StrFormat("its method %d is not known", entry->method));
  if (entry->method == kStored && entry->packed_size != entry->size)
    return absl::FailedPreconditionError("it is stored, and does not have the size that it states");
  if (entry->start + entry->packed_size > file_size)
    return absl::FailedPreconditionError("it ends past the end of the archive");
  return *entry;
}

uint64_t HeadSize(Bytes start, uint64_t file_size) {
  if (CheckHeader(start, file_size)) return std::min<uint64_t>(Header::kSize, file_size);
  return DirectorySize({{start.data()}});
}

Directory CollectDirectory(Bytes head, uint64_t file_size, FindingLog& log) {
  Directory directory;
  directory.file_size = file_size;
  // A head that is too short reads like a file that ends there.
  const uint64_t room = std::min<uint64_t>(head.size(), kMaxFileSize) < HeadSize(head, file_size)
                            ? std::min<uint64_t>(head.size(), kMaxFileSize)
                            : file_size;
  if (const std::optional<LostPlace> lost = CheckHeader(head, room)) {
    log.ReportEntry(lost->rule, lost->offset, lost->path, FindingLog::kNoIndex,
                    [&] { return lost->reason; });
    log.Stopped({lost->offset, "header", lost->reason});
    return directory;
  }
  for (const Rule* rule : {&rules::kHeader, &rules::kGroupCount}) log.counts()->Add(*rule, 1);
  const Header header = directory.header = {{head.data()}};
  directory.complete = true;
  directory.bytes = head.first(DirectorySize(header));
  directory.folders = {&head[header[Header::kTableOffset]], header[Header::kFolderCount] + 1};
  directory.groups = directory.folders.bytes().data() + FolderTableSize(header);
  DirectoryChecker checker(directory, log);
  directory.has_sound_folders = checker.CheckFolderTable();
  checker.CheckEntryFolders();
  checker.CheckEntries();
  checker.CheckEnd();
  return directory;
}

absl::StatusOr<Directory> ReadDirectory(Bytes head, uint64_t file_size) {
  FindingLog log(1);
  const Directory directory = CollectDirectory(head, file_size, log);
  for (const RuleFindings& findings : log.rules()) {
    if (findings.rule != &rules::kEntryMethod) return findings.AsStatus();
  }
  return directory;
}

}  // namespace ftprove::pgzp
