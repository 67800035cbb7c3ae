#include "files/listing.h"

#include <absl/container/flat_hash_map.h>

#include "base/safe_text.h"
#include "files/disk.h"
#include "readers/core/text.h"

namespace ftprove {
namespace {

// The place with any link in it replaced by the place that the link leads to.
std::string Unaliased(const Listing& listing, std::string_view place) {
  if (listing.aliases.empty() || ParentOf(place).empty()) return std::string(place);
  const std::string parent = Unaliased(listing, ParentOf(place));
  const auto alias = listing.aliases.find(parent);
  return JoinPath(alias != listing.aliases.end() ? alias->second : parent, FileName(place));
}

}  // namespace

OpenedSource FoundFile::Open() const {
  if (!problem.empty()) return absl::FailedPreconditionError(problem);
  return open ? open() : OpenOnDisk(location);
}

std::optional<uint64_t> FoundFile::Size() const {
  if (open || !problem.empty()) {
    const OpenedSource source = Open();
    return source.ok() ? std::optional((*source)->size()) : std::nullopt;
  }
  return SizeOfFile(location);
}

const FoundFile* Listing::Find(std::string_view place) const {
  const std::string real = Unaliased(*this, place);
  const auto found = std::ranges::lower_bound(files, real, {}, &FoundFile::place);
  return found != files.end() && found->place == real ? &*found : nullptr;
}

bool Listing::MayHide(std::string_view place) const {
  const std::string real = Unaliased(*this, place);
  for (std::string_view outer = real; !outer.empty(); outer = ParentOf(outer)) {
    if (std::ranges::binary_search(hidden, outer, {}, &HiddenPlace::place)) return true;
  }
  return false;
}

bool Listing::HasOtherFile(std::string_view path) const {
  return std::ranges::any_of(
      other_files, [path](const OtherFile& other) { return EqualsIgnoringCase(other.path, path); });
}

void Listing::Finish() {
  const auto by_place = [](const auto& a, const auto& b) {
    return std::tie(a.place, a.path) < std::tie(b.place, b.path);
  };
  std::ranges::sort(files, by_place);
  std::ranges::sort(hidden, by_place);
  std::ranges::sort(other_files, {}, &OtherFile::path);
  std::ranges::sort(notes);
  absl::flat_hash_map<std::string_view, FoundFile*> first_with_key;
  first_with_key.reserve(files.size());
  for (FoundFile& file : files) {
    FoundFile& first = *first_with_key.try_emplace(file.key, &file).first->second;
    if (&first == &file) continue;
    for (const auto& [one, other] : {std::pair(&file, &first), std::pair(&first, &file)})
      one->problem = "it has the same name as " + other->path + " apart from letter case";
  }
}

FoundFile MakeFoundFile(std::string_view path, std::string_view place) {
  FoundFile file{SafeText(path), {}, Lower(SafeText(place))};
  file.key = Lower(file.path);
  return file;
}

std::string_view FileName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view ParentOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, slash);
}

std::string JoinPath(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() ? "" : "/").append(name);
}

Listing ListingOf(std::span<const MemoryFile> files, bool is_install) {
  Listing listing;
  listing.is_install = is_install;
  for (const MemoryFile& file : files) {
    listing.files.push_back(MakeFoundFile(file.path, JoinPath(is_install ? "" : "0", file.path)));
    listing.files.back().open = [contents = file.contents] { return OpenInMemory(contents); };
  }
  listing.Finish();
  return listing;
}

}  // namespace ftprove
