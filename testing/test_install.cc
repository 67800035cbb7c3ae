#include "testing/test_install.h"

#include "base/safe_text.h"

namespace ftprove::test {
namespace {

class FailingSource final : public ByteSource {
 public:
  FailingSource(Bytes bytes, ReadFault fault) : sound_(OpenInMemory(bytes)), fault_(fault) {}

  uint64_t size() const override { return sound_->size(); }

  // It delivers the bytes all the same, so that only heeding the error tells.
  absl::Status ReadAt(uint64_t offset, std::span<uint8_t> out) const override {
    const absl::Status read = sound_->ReadAt(offset, out);
    const bool fails =
        fault_.kind == ReadFault::kFailsAtOffset && offset + out.size() > fault_.offset;
    return fails ? CannotRead(std::make_error_code(std::errc::io_error)) : read;
  }

  absl::Status CheckUnchanged() const override {
    return fault_.kind == ReadFault::kChangesMeanwhile ? ChangedWhileRead() : absl::OkStatus();
  }

 private:
  std::unique_ptr<ByteSource> sound_;
  ReadFault fault_;
};

}  // namespace

const Format& FormatOfFile(std::string_view path) {
  const FileType* type = BuiltIn().TypeOfFile(path);
  if (type == nullptr || type->format == nullptr)
    throw std::invalid_argument(std::string(path) + " has no format");
  return *type->format;
}

Listing FindOnDisk(std::span<const fs::path> paths) {
  return FindFiles(paths, BuiltIn().filter()).value();
}

absl::StatusOr<Result> RunOnDisk(std::span<const fs::path> paths, const RunOptions& options) {
  return RunClaims(BuiltIn(), FindOnDisk(paths), options);
}

sample::Editor TestInstall::Edit(const std::string& path) {
  return {FormatOfFile(path), files.at(path)};
}

void TestInstall::Replace(const std::string& path, std::string_view from, std::string_view to) {
  std::string text(AsText(files.at(path)));
  text.replace(text.find(from), from.size(), to);
  files[path].assign(text.begin(), text.end());
}

void TestInstall::ChangeSkies(absl::FunctionRef<void(sample::PropertyFile&)> change) {
  sample::PropertyFile skies = sample::BrioProperties(0, 1);
  change(skies);
  files[kSkiesFile] = WriteProperties(skies);
}

Listing TestInstall::AsListing() const {
  std::vector<MemoryFile> views;
  views.reserve(files.size());
  for (const auto& [path, contents] : files) views.push_back({path, contents});
  Listing listing = ListingOf(views, true);
  for (const auto& [path, fault] : faults) {
    const auto file = std::ranges::find(listing.files, SafeText(path), &FoundFile::path);
    file->open = [bytes = Bytes(files.at(path)), own = fault]() -> OpenedSource {
      if (own.kind == ReadFault::kCannotOpen)
        return CannotRead(std::make_error_code(std::errc::permission_denied));
      return std::make_unique<FailingSource>(bytes, own);
    };
  }
  return listing;
}

Result TestInstall::Run(RunOptions options) const {
  if (options.expected == nullptr) options.expected = &CleanRecord(deep);
  options.deep |= deep;
  return RunClaims(BuiltIn(), AsListing(), options).value();
}

const CorpusManifest& CleanRecord(bool deep) {
  const auto record = [](const TestInstall& install) {
    return CorpusManifestOf(
        RunClaims(BuiltIn(), install.AsListing(), {.deep = install.deep}).value());
  };
  if (deep) {
    static const CorpusManifest kWithArchives = record(TestInstall::WithArchives());
    return kWithArchives;
  }
  static const CorpusManifest kManifest = record({});
  return kManifest;
}

Result RunLoose(const std::string& name, Bytes contents, const RunOptions& options) {
  const MemoryFile file{name, contents};
  return RunClaims(BuiltIn(), ListingOf({&file, 1}, false), options).value();
}

const ClaimResult& ClaimOf(const Result& result, std::string_view id) {
  const auto claim = std::ranges::find(result.claims, id, &ClaimResult::id);
  if (claim == result.claims.end())
    throw std::invalid_argument("the result has no " + std::string(id));
  return *claim;
}

Ids IdsWith(const Result& result, Status status) {
  Ids ids;
  for (const ClaimResult& claim : result.claims) {
    if (claim.status == status) ids.insert(claim.id);
  }
  return ids;
}

}  // namespace ftprove::test
