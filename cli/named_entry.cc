#include "cli/named_entry.h"

#include "base/safe_text.h"
#include "cli/failure.h"
#include "files/disk.h"
#include "files/install_folder.h"
#include "invariants/claims/built_in.h"
#include "invariants/engine/indexed_archive.h"

namespace ftprove::cli {
namespace {

// The colon that follows the path of an archive that is there.
std::optional<size_t> EndOfArchive(std::string_view text) {
  for (size_t colon = text.find(':'); colon != std::string_view::npos;
       colon = text.find(':', colon + 1)) {
    const fs::path archive = PathFromText(text.substr(0, colon));
    const FileType* type = BuiltIn().TypeOfFile(TextOf(archive.filename()));
    if (type != nullptr && type->open != nullptr && EntryAt(archive).kind == DiskEntry::Kind::kFile)
      return colon;
  }
  return std::nullopt;
}

// The archive comes first.
std::vector<fs::path> WithItsIndex(const fs::path& archive) {
  const std::string name = TextOf(archive.filename());
  std::vector<fs::path> paths = {archive};
  for (const std::string& beside : BuiltIn().TypeOfFile(name)->IndexNames(name))
    std::ranges::move(FindChildren(AbsolutePath(archive).parent_path(), beside),
                      std::back_inserter(paths));
  return paths;
}

}  // namespace

bool NamesAnEntry(const fs::path& path) { return EndOfArchive(TextOf(path)).has_value(); }

NamedEntry ReadNamedEntry(const fs::path& path) {
  const std::string text = TextOf(path);
  const size_t colon = EndOfArchive(text).value();
  const fs::path location = PathFromText(text.substr(0, colon));
  NamedEntry named;
  Listing listing;
  for (const fs::path& each : WithItsIndex(location)) {
    const std::string name = TextOf(each.filename());
    listing.files.emplace_back(MakeFoundFile(name, name)).location = each;
    named.inputs.push_back(RealPath(each));
  }
  const std::string place = listing.files.front().place;
  listing.Finish();
  const IndexedArchive indexed(BuiltIn(), listing, *listing.Find(place));
  if (!indexed.problem().empty()) throw Failure(TextOf(location) + ": " + indexed.problem());
  const Archive& archive = indexed.archive();
  const size_t entry = Require(archive.Find(text.substr(colon + 1)), text);

  std::string name;
  archive.SpellName(entry, name);
  const std::string shown = NameWithEntry(indexed.item().file->path, name);
  named.file = MakeFoundFile(shown, shown);
  named.file.entry = SafeText(name);
  named.file.named = true;
  const auto bytes = std::make_shared<Buffer>();
  absl::Status read = archive.Read(entry, kMaxFileSize, *bytes);
  if (read.ok()) read = archive.CheckReadable();
  named.file.problem = std::string(read.message());
  named.file.open = [bytes] { return OpenInMemory(bytes->bytes()); };
  return named;
}

}  // namespace ftprove::cli
