#include "files/zip_archive.h"

#include <absl/cleanup/cleanup.h>
#include <zip.h>

#include <cassert>
#include <mutex>

#include "files/load.h"
#include "files/zip_source.h"
#include "readers/core/signatures.h"

namespace ftprove {
namespace {

absl::Status Failure(const char* verb, zip_error_t* error, const std::string& more = {}) {
  if (zip_error_code_zip(error) == ZIP_ER_MEMORY) throw std::bad_alloc();
  return absl::DataLossError(std::string("it cannot be ") + verb + ": " +
                             zip_error_strerror(error) + more);
}

class ZipArchive final : public Archive {
 public:
  explicit ZipArchive(std::unique_ptr<ByteSource> bytes) : source_(std::move(bytes)) {}

  absl::Status List() {
    // libzip would take an empty file for a new archive.
    if (source_.bytes().size() == 0) return absl::DataLossError("it cannot be listed: it is empty");
    zip_error_t error;
    zip_error_init(&error);
    const absl::Cleanup release_error = [&error] { zip_error_fini(&error); };
    zip_source_t* handle = source_.NewHandle(&error);
    if (handle != nullptr) zip_.reset(zip_open_from_source(handle, ZIP_RDONLY, &error));
    if (!zip_) zip_source_free(handle);
    // After a failed read, libzip goes on with whatever directory it had found before.
    if (absl::Status status = source_.Outcome(); !status.ok()) return status;
    if (!zip_) return Failure("listed", &error, OtherFormat());
    source_.LiftReadLimit();

    names_.resize(static_cast<size_t>(zip_get_num_entries(zip_.get(), 0)));
    for (size_t index = 0; index < names_.size(); ++index) {
      const char* name = zip_get_name(zip_.get(), index, ZIP_FL_ENC_RAW);
      if (name == nullptr) return Failure("listed", zip_get_error(zip_.get()));
      names_[index] = name;
    }
    return absl::OkStatus();
  }

  std::span<const std::string_view> names() const override { return names_; }

  std::optional<EntryFacts> FactsOf(size_t entry) const override {
    const std::lock_guard lock(mutex_);
    zip_stat_t stated;
    if (zip_stat_index(zip_.get(), entry, 0, &stated) != 0) return std::nullopt;
    return EntryFacts{stated.size, stated.comp_size, stated.comp_method == ZIP_CM_STORE};
  }

  absl::Status CheckReadable() const override { return source_.bytes().CheckUnchanged(); }

  absl::Status Read(size_t entry, uint64_t max_size, Buffer& out) const override {
    return Unpack(entry, [&](uint64_t size) -> absl::StatusOr<std::span<uint8_t>> {
      if (size > max_size) return TooLarge(size, max_size);
      out.Resize(size);
      return out.writable();
    });
  }

  absl::Status ReadStart(size_t entry, std::span<uint8_t> out) const override {
    return Unpack(entry, [out](uint64_t /*size*/) { return out; });
  }

 private:
  // Gives the room to fill, for an entry of the stated size.
  using RoomFor = absl::FunctionRef<absl::StatusOr<std::span<uint8_t>>(uint64_t size)>;

  std::string OtherFormat() const {
    constexpr uint64_t kStart = 16;
    std::vector<uint8_t> start(std::min(kStart, source_.bytes().size()));
    const bool is_other = source_.bytes().ReadAt(0, start).ok() && !AsText(start).starts_with("PK");
    return is_other ? StartsLikeClause(start) : "";
  }

  absl::Status Unpack(size_t entry, RoomFor room_for) const {
    assert(entry < names_.size());
    const std::lock_guard lock(mutex_);
    const absl::Status unpacked = UnpackLocked(entry, room_for);
    const absl::Status read = source_.Outcome();
    return read.ok() ? unpacked : read;
  }

  absl::Status UnpackLocked(size_t entry, RoomFor room_for) const {
    zip_stat_t stated;
    if (zip_stat_index(zip_.get(), entry, 0, &stated) != 0)
      return Failure("unpacked", zip_get_error(zip_.get()));
    constexpr uint16_t kGamesEncryption = 22;
    if (stated.comp_method == kGamesEncryption || stated.encryption_method != ZIP_EM_NONE)
      return absl::FailedPreconditionError("it is encrypted");
    const absl::StatusOr<std::span<uint8_t>> out = room_for(stated.size);
    if (!out.ok()) return out.status();
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(zip_.get(), entry, 0), zip_fclose);
    if (!file) return Failure("unpacked", zip_get_error(zip_.get()));
    const zip_int64_t size = zip_fread(file.get(), out->data(), out->size());
    // The checksum is only compared by a read that meets the end.
    uint8_t next = 0;
    const zip_int64_t beyond =
        size < 0 || out->size() < stated.size ? 0 : zip_fread(file.get(), &next, 1);
    if (size < 0 || beyond < 0) return Failure("unpacked", zip_file_get_error(file.get()));
    if (beyond > 0 || size != std::ssize(*out))
      return absl::DataLossError("it does not unpack to the size that it states");
    return absl::OkStatus();
  }

  mutable std::mutex mutex_;  // libzip lets one thread use an archive at a time.
  ZipSource source_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::vector<std::string_view> names_;  // libzip owns the text.
};

}  // namespace

OpenedArchive OpenZip(std::unique_ptr<ByteSource> source) {
  auto archive = std::make_unique<ZipArchive>(std::move(source));
  if (absl::Status status = archive->List(); !status.ok()) return status;
  return archive;
}

}  // namespace ftprove
