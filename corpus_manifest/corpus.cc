#include "corpus_manifest/corpus.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <set>

#include "corpus_manifest/game.h"
#include "corpus_manifest/safe_text.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

constexpr std::string_view kMapPrefix = "chunkmap";
constexpr std::string_view kListPrefix = "chunkcontentsminizip";

std::optional<uint32_t> NumberBetween(std::string_view name, std::string_view prefix,
                                      std::string_view ending) {
  if (name.size() <= prefix.size() + ending.size() || !EndsWithIgnoringCase(name, ending) ||
      !EqualsIgnoringCase(name.substr(0, prefix.size()), prefix)) {
    return std::nullopt;
  }
  const std::string_view digits =
      name.substr(prefix.size(), name.size() - prefix.size() - ending.size());
  return digits.size() > 1 && digits[0] == '0' ? std::nullopt : ParseDecimal(digits);
}

FileEntry MakeEntry(std::string_view path, FileKind kind) {
  FileEntry entry{SafeText(path), {}, kind};
  entry.key = Lower(entry.path);
  return entry;
}

FileEntry EntryOnDisk(const fs::directory_entry& file, std::string_view path, FileKind kind) {
  FileEntry entry = MakeEntry(path, kind);
  entry.location = file.path();
  std::error_code error;
  if (file.is_directory(error)) {
    entry.problem = "it is a folder, not a file";
  } else if (!file.is_regular_file(error)) {
    entry.problem = error ? "it cannot be opened: " + error.message() : "it is not a regular file";
  } else if (kind != FileKind::kZip) {
    if (const uint64_t size = file.file_size(error); !error) entry.size = size;
  }
  return entry;
}

class FolderWalk {
 public:
  explicit FolderWalk(std::vector<FileEntry>& files) : files_(files) {}

  void Visit(const fs::path& folder, const fs::path& real, const std::string& prefix) {
    open_.push_back(real);
    std::error_code error;
    for (fs::directory_iterator next(folder, error); !error && next != end(next);
         next.increment(error)) {
      VisitEntry(*next, real, prefix);
    }
    if (error) {
      files_.push_back(MakeEntry(prefix.empty() ? "." : prefix, FileKind::kUnlistedFolder));
      files_.back().problem = "the folder cannot be listed: " + error.message();
    }
    open_.pop_back();
  }

 private:
  void VisitEntry(const fs::directory_entry& entry, const fs::path& real_parent,
                  const std::string& prefix) {
    const std::string name = TextOf(entry.path().filename());
    std::error_code error;
    if (const std::optional<FileKind> kind = KindOfFile(name)) {
      files_.push_back(EntryOnDisk(entry, prefix + name, *kind));
    } else if (entry.is_directory(error)) {
      const bool linked = MayBeLink(entry);
      const fs::path real = linked ? RealPath(entry.path()) : real_parent / entry.path().filename();
      const bool loops = linked && std::ranges::any_of(open_, [&](const fs::path& open) {
                           return IsInside(open, real);
                         });
      // Windows cannot always tell where a link leads, but no real folder lies this deep.
      if (!loops && open_.size() < kDeepest) Visit(entry.path(), real, prefix + name + "/");
    }
  }

  static constexpr size_t kDeepest = 100;

  std::vector<FileEntry>& files_;
  std::vector<fs::path> open_;
};

void SortByKey(std::vector<FileEntry>& files) {
  std::ranges::sort(files, [](const FileEntry& a, const FileEntry& b) {
    return std::tie(a.key, a.path) < std::tie(b.key, b.path);
  });
  for (size_t i = 1; i < files.size(); ++i) {
    if (files[i].key == files[i - 1].key) {
      files[i].problem = "it has the same name as " + files[i - 1].path + " apart from letter case";
    }
  }
}

Corpus FindInstallFiles(const fs::path& media) {
  Corpus corpus;
  corpus.is_install = true;
  corpus.root = media.parent_path();
  corpus.build = FindBuild(corpus.root);
  if (FindChild(corpus.root, "mediapc"))
    corpus.notes.emplace_back(
        "There is a mediapc folder of mods beside media. It was not checked.");
  FolderWalk(corpus.files).Visit(media, RealPath(media), "media/");
  SortByKey(corpus.files);
  return corpus;
}

// Files from different places that would share a name get as many of their folders as it takes.
void TellApart(std::vector<FileEntry>& files) {
  for (bool grew = true; grew;) {
    grew = false;
    absl::flat_hash_map<std::string, int> uses;
    for (const FileEntry& file : files) ++uses[file.key];
    for (FileEntry& file : files) {
      if (uses[file.key] == 1 || file.location.empty()) continue;
      fs::path outer = fs::absolute(file.location).lexically_normal().parent_path();
      for (auto depth = std::ranges::count(file.path, '/'); depth > 0; --depth)
        outer = outer.parent_path();
      if (!outer.has_filename()) continue;
      file.path = SafeText(TextOf(outer.filename())) + "/" + file.path;
      file.key = Lower(file.path);
      grew = true;
    }
  }
}

absl::Status AddLoose(const fs::path& path, std::vector<FileEntry>& files) {
  std::error_code error;
  const fs::directory_entry entry(path, error);
  const std::string name = TextOf(path.filename());
  const std::string shown = TextOf(path);
  if (!fs::exists(fs::symlink_status(path, error))) {
    return absl::NotFoundError(
        absl::StrFormat("%s: %s", shown, error ? error.message() : "no such file or folder"));
  }
  if (const std::optional<FileKind> kind = KindOfFile(name)) {
    files.push_back(EntryOnDisk(entry, name, *kind));
  } else if (FindMedia(path)) {
    return absl::InvalidArgumentError(shown + " is an install: check it on its own");
  } else if (fs::is_directory(path, error)) {
    FolderWalk(files).Visit(path, RealPath(path), "");
  } else {
    return absl::InvalidArgumentError(shown +
                                      " is not a .pvs, .plib, .ppr, .particlebin or .zip file");
  }
  return absl::OkStatus();
}

}  // namespace

std::optional<FileKind> KindOfFile(std::string_view name) {
  if (EndsWithIgnoringCase(name, ".zip")) return FileKind::kZip;
  if (EndsWithIgnoringCase(name, ".pvs")) return FileKind::kPvs;
  if (EndsWithIgnoringCase(name, ".plib")) return FileKind::kPlib;
  if (EndsWithIgnoringCase(name, ".ppr")) return FileKind::kPpr;
  if (EndsWithIgnoringCase(name, ".particlebin")) return FileKind::kParticles;
  if (EqualsIgnoringCase(name, "AssetManifest.xml")) return FileKind::kLooseManifest;
  if (NumberBetween(name, kMapPrefix, ".dat")) return FileKind::kChunkMap;
  if (NumberBetween(name, kListPrefix, ".txt")) return FileKind::kContentsList;
  return std::nullopt;
}

std::optional<uint32_t> ChunkNumber(std::string_view name) {
  const std::optional<uint32_t> map = NumberBetween(name, kMapPrefix, ".dat");
  return map ? map : NumberBetween(name, kListPrefix, ".txt");
}

std::string_view FileName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view ParentOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, slash);
}

std::optional<fs::path> FindChild(const fs::path& folder, std::string_view name) {
  std::error_code error;
  if (fs::path exact = folder / PathFromText(name); fs::exists(exact, error)) return exact;
  std::optional<fs::path> found;
  for (fs::directory_iterator next(folder, error); !error && next != end(next);
       next.increment(error)) {
    if (EqualsIgnoringCase(TextOf(next->path().filename()), name) &&
        (!found || next->path() < *found))
      found = next->path();
  }
  return found;
}

std::optional<fs::path> FindMedia(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) return std::nullopt;
  const std::optional<fs::path> content = FindChild(folder, "Content");
  for (const fs::path& parent : {folder, content.value_or(folder)}) {
    std::optional<fs::path> media = FindChild(parent, "media");
    if (media && fs::is_directory(*media, error)) return media;
  }
  fs::path named = fs::absolute(folder, error).lexically_normal();
  if (!named.has_filename()) named = named.parent_path();
  for (const fs::path& itself : {named, RealPath(folder)}) {
    if (EqualsIgnoringCase(TextOf(itself.filename()), "media")) return itself;
  }
  return std::nullopt;
}

absl::StatusOr<Corpus> FindFiles(std::span<const fs::path> paths) {
  if (paths.size() == 1) {
    if (const std::optional<fs::path> media = FindMedia(paths[0])) return FindInstallFiles(*media);
  }
  Corpus corpus;
  for (const fs::path& path : paths) {
    if (absl::Status status = AddLoose(path, corpus.files); !status.ok()) return status;
  }
  if (paths.size() > 1) {
    std::set<fs::path> seen;
    std::erase_if(corpus.files, [&](const FileEntry& file) {
      return !file.location.empty() && !seen.insert(RealPath(file.location)).second;
    });
    TellApart(corpus.files);
  }
  SortByKey(corpus.files);
  return corpus;
}

Corpus CorpusOf(std::span<const MemoryFile> files, bool is_install) {
  Corpus corpus;
  corpus.is_install = is_install;
  for (const MemoryFile& file : files) {
    if (const std::optional<FileKind> kind = KindOfFile(FileName(file.path))) {
      FileEntry& entry = corpus.files.emplace_back(MakeEntry(file.path, *kind));
      entry.contents = file.contents;
      entry.size = file.contents.size();
    }
  }
  SortByKey(corpus.files);
  return corpus;
}

}  // namespace ftprove
