#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "corpus_manifest/platform.h"
#include "readers/core/bytes.h"

namespace ftprove {

enum class FileKind : uint8_t {
  kPvs,
  kPlib,
  kPpr,
  kParticles,
  kZip,
  kChunkMap,
  kContentsList,
  kLooseManifest,
  kArchivedManifest,  // Not a file of its own: the entry in a track's bin.zip.
  kUnlistedFolder,    // It could hold anything.
};

// A file that some claim may need.
struct FileEntry {
  std::string path;  // As reports show it.
  std::string key;   // The same in lower case.
  FileKind kind = FileKind::kPvs;
  fs::path location = {};
  std::optional<Bytes> contents = {};  // For a file that is in memory and has no location.
  std::optional<uint64_t> size = {};   // Not known yet for a zip: there are too many to ask twice.
  std::string problem = {};            // Why it cannot be read, if that is known already.
};

// The files of one run, sorted by key.
struct Corpus {
  bool is_install = false;
  fs::path root;  // The folder that holds `media`, for an install on disk.
  std::string build;
  std::vector<FileEntry> files;
  std::vector<std::string> notes;
};

// The kind of file that a name stands for, in any letter case. Nothing if no claim needs it.
std::optional<FileKind> KindOfFile(std::string_view name);

// The N of ChunkMapN.dat or ChunkContentsMiniZipN.txt.
std::optional<uint32_t> ChunkNumber(std::string_view name);

std::string_view FileName(std::string_view path);
std::string_view ParentOf(std::string_view path);

// The entry of `folder` with this name in any letter case.
std::optional<fs::path> FindChild(const fs::path& folder, std::string_view name);

// The `media` folder of the install at `folder`, if it is one.
std::optional<fs::path> FindMedia(const fs::path& folder);

// Finds the files of one install, or of loose files and folders. It opens none of them.
absl::StatusOr<Corpus> FindFiles(std::span<const fs::path> paths);

struct MemoryFile {
  std::string path;
  Bytes contents;
};

// A corpus of files in memory, which must outlive it.
Corpus CorpusOf(std::span<const MemoryFile> files, bool is_install);

}  // namespace ftprove
