#include "corpus_manifest/zip_archive.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_format.h>
#include <zip.h>

#include <algorithm>
#include <vector>

namespace ftprove {
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

absl::StatusOr<Archive> Open(const FileEntry& zip, uint64_t* size = nullptr) {
  if (!zip.problem.empty()) return absl::FailedPreconditionError(zip.problem);
  zip_error_t error;
  zip_error_init(&error);
  const absl::Cleanup release_error = [&error] { zip_error_fini(&error); };
  // libzip would take an empty buffer for a new archive.
  if (zip.contents && zip.contents->empty())
    return absl::DataLossError("it cannot be listed: it is empty");
  zip_source_t* source =
      zip.contents ? zip_source_buffer_create(zip.contents->data(), zip.contents->size(), 0, &error)
                   : zip_source_file_create(TextOf(zip.location).c_str(), 0, -1, &error);
  Archive archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr,
                  zip_discard);
  if (archive) {
    if (zip_stat_t known; size != nullptr && zip_source_stat(source, &known) == 0)
      *size = known.size;
    return archive;
  }
  zip_source_free(source);
  return absl::DataLossError(
      absl::StrFormat("it cannot be listed: %s", zip_error_strerror(&error)));
}

}  // namespace

absl::StatusOr<ZipListing> ListZip(const FileEntry& zip) {
  ZipListing listing;
  const absl::StatusOr<Archive> archive = Open(zip, &listing.size);
  if (!archive.ok()) return archive.status();
  listing.entries = static_cast<uint64_t>(zip_get_num_entries(archive->get(), 0));
  for (uint64_t index = 0; index < listing.entries; ++index) {
    const char* name = zip_get_name(archive->get(), index, ZIP_FL_ENC_RAW);
    if (name == nullptr) return absl::DataLossError(absl::StrFormat("entry %d has no name", index));
    listing.names.append(name).push_back('\0');
  }
  listing.names.shrink_to_fit();
  return listing;
}

absl::StatusOr<Buffer> LoadZipEntry(const FileEntry& zip, const char* name) {
  const absl::StatusOr<Archive> archive = Open(zip);
  if (!archive.ok()) return archive.status();
  const auto failure = [name](const char* cause) {
    return absl::DataLossError(absl::StrFormat("its %s cannot be read: %s", name, cause));
  };
  const char* too_large = "it inflates past the limit of 256 MiB";
  zip_stat_t stated;
  if (zip_stat(archive->get(), name, ZIP_FL_NOCASE, &stated) != 0)
    return failure(zip_strerror(archive->get()));
  if (stated.size > kMaxInflatedSize) return failure(too_large);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry(
      zip_fopen_index(archive->get(), stated.index, 0), zip_fclose);
  if (!entry) return failure(zip_strerror(archive->get()));

  // The stated size may be false, so memory follows what really comes out.
  std::vector<uint8_t> inflated;
  std::vector<uint8_t> piece(size_t{1} << 16);
  while (const zip_int64_t size = zip_fread(entry.get(), piece.data(), piece.size())) {
    if (size < 0) return failure(zip_file_strerror(entry.get()));
    if (inflated.size() + static_cast<uint64_t>(size) > kMaxInflatedSize) return failure(too_large);
    inflated.insert(inflated.end(), piece.begin(), piece.begin() + size);
  }
  Buffer buffer(inflated.size());
  std::ranges::copy(inflated, buffer.writable().begin());
  return buffer;
}

}  // namespace ftprove
