#pragma once

#include <cassert>
#include <map>
#include <typeinfo>

#include "base/workers.h"
#include "files/listing.h"
#include "invariants/engine/file_type.h"
#include "layouts/layout_file.h"
#include "layouts/translation.h"
#include "readers/core/finding_log.h"
#include "tables/walked_file.h"

namespace ftprove {

// The --assume-version options, by Format::name.
using AssumedVersions = std::map<std::string_view, AssumedVersion>;

// How to read what has no known layout. The layouts must outlive every item.
struct Assumptions {
  AssumedVersions versions = {};
  std::span<const LayoutFile> layouts = {};
};

ReadOptions OptionsFor(const FileType& type, const Assumptions& assumed);

// A file, or an entry of an archive, while it is in memory. Its FoundFile must outlive it. Checks
// get it as const, on any number of threads.
struct Item {
  enum class Tie : uint8_t { kNone, kBelowTrack, kStaysWithTrack, kInTrackArchive };

  const FoundFile* file;
  const FileType* type;
  ReadOptions options = {};
  FindingLog log{};
  Tie tie = Tie::kNone;
  std::string entry = {};  // Its name in the archive `file`, or empty.
  size_t entry_index = 0;

  std::span<const LayoutFile> offered_layouts = {};

  Buffer buffer = {};
  // Both are null for a known layout. In any other, the content is a view of the translation.
  const LayoutFile* layout = nullptr;
  std::unique_ptr<const Translation> translation = {};
  std::optional<uint64_t> size = {};
  std::optional<uint64_t> digest = {};
  std::string problem = "it was not read";  // Empty once it has been read whole.
  // For an archive with an ArchiveIndex: the items of that, and why they do not name its entries.
  std::vector<const Item*> index = {};
  std::string index_problem = {};

  Bytes bytes() const { return buffer.bytes(); }
  bool whole() const { return problem.empty(); }
  // For an archive. Empty if its entries are known.
  const std::string& WhyNoEntries() const { return whole() ? index_problem : problem; }
  // Empty if they are known and can be read, or could be up to now.
  std::string WhyEntriesUnreadable() const;
  // "a/b.pvs", or "a/b.zip:c.xml". The key is in lower case, and has / for the colon.
  std::string name() const;
  std::string key() const;

  // Call it before reading.
  void Assume(const Assumptions& assumed);

  // These are for a loaded item of a format with a walk.
  WalkedFile walked() const;
  // Where the file has what is at `at`, in bytes() or in the content.
  size_t OffsetOf(const uint8_t* at) const;
  bool HasSection(std::string_view section) const;
  // Why a check of the file itself cannot read `fields`, as in Rule::fields. Empty if it can.
  std::string WhyFieldIsGone(std::string_view fields) const;
  void NamePlaces();  // Of its log's findings.

  // It is not whole, and layout files cover its format.
  bool MayHaveNewLayout() const {
    return loaded() && !whole() && type->format != nullptr && type->format->guided != nullptr;
  }

  // Whether it has content, which its reader may have left unfinished.
  bool loaded() const { return content != nullptr; }

  template <class T>
  const T& as() const {
    assert(loaded() && *content_type == typeid(T));
    return *static_cast<const T*>(content.get());
  }

  template <class T>
  void Keep(std::shared_ptr<const T> kept) {
    content = std::move(kept);
    content_type = &typeid(T);
  }

  std::shared_ptr<const void> content = {};
  const std::type_info* content_type = nullptr;
};

// Why there may be more to a loaded file than the sections that were read. Empty if there is not.
std::string WhyNotAllSections(const Item& item);

// A FileType::read made of a reader's collecting call. `Complete(content, item)` may make more of
// what that gives.
template <auto Collect, auto Complete = nullptr>
void ReadWith(Item& item) {
  const auto collect = [&item](Bytes bytes, auto& sink) {
    const auto read = [&] {
      if constexpr (std::is_null_pointer_v<decltype(Complete)>) {
        return Collect(bytes, sink, item.options);
      } else {
        return Complete(Collect(bytes, sink, item.options), item);
      }
    };
    item.Keep(std::make_shared<const decltype(read())>(read()));
  };
  if constexpr (std::is_invocable_v<decltype(Collect), Bytes, Sink&, ReadOptions>) {
    if (item.translation) return item.translation->Check(item.log, collect);
  }
  collect(item.bytes(), item.log);
}

inline constexpr std::string_view kNoMemoryToRead = "there is not enough memory to read it";

struct ItemReading {
  Workers* workers = nullptr;
  bool digest = false;  // Whether to hash bytes that the reader is about to overwrite.
};

// Loads an item from its file, or from the archive that it is an entry of, and runs its reader.
// Whatever goes wrong becomes its problem, running out of memory included.
void ReadItem(Item& item, const ItemReading& reading = {});
void ReadEntry(Item& item, const Archive& archive);
// The same for an item whose bytes are in its buffer.
void ReadFromBuffer(Item& item);

}  // namespace ftprove
