#pragma once

#include <deque>
#include <map>
#include <variant>

#include "corpus_manifest/buffer.h"
#include "corpus_manifest/zip_archive.h"
#include "invariants/inputs.h"
#include "invariants/properties.h"
#include "readers/companions/asset_manifest.h"
#include "readers/companions/chunk_index.h"
#include "readers/core/finding_log.h"
#include "readers/particles/particles.h"
#include "readers/plib/plib.h"
#include "readers/pvs/pvs.h"

namespace ftprove {

// The --assume-version options, by Format::name.
using AssumedVersions = std::map<std::string_view, AssumedVersion>;

ReadOptions OptionsFor(const Format& format, const AssumedVersions& assumed);

// A file as the claims see it.
struct File {
  using Content =
      std::variant<pvs::Pvs, plib::Plib, Properties, particles::Particles, companions::ChunkMap,
                   companions::ContentsList, companions::AssetManifest>;

  FileEntry entry;
  Inputs inputs = 0;         // The parts that it plays; while it is unread, those that it might.
  bool exists = true;        // False for one that a track should have and has not.
  std::string problem = {};  // Why it was not read to its end.
  const Format* format = nullptr;
  ReadOptions options = {};
  Buffer buffer = {};
  std::optional<uint64_t> digest = {};
  uint64_t entries = 0;  // How many a companion or a zip has.
  FindingLog log{};
  std::unique_ptr<Content> content = {};
  ZipListing listing = {};

  Bytes bytes() const { return buffer.bytes(); }
  bool whole() const { return problem.empty(); }

  // Null if it is of another kind, or could not be loaded.
  template <class T>
  const T* as() const {
    return std::get_if<T>(content.get());
  }
};

struct Chunk {
  uint32_t number;
  File* map;
  File* list;
};

// A folder whose Ribbon_00 holds a world. Every pointer is set: see File::exists.
struct Track {
  std::string key;  // Of its folder.
  std::vector<const File*> worlds;
  std::vector<Chunk> chunks;  // Chunk 0 is the first.
  const File* loose_manifest = nullptr;
  const File* archived_manifest = nullptr;
  std::vector<const File*> files;  // All of the above, and the libraries below the folder.

  // Whether all its files that play one of these parts were read to their end.
  bool Has(Inputs inputs) const {
    return std::ranges::all_of(files, [inputs](const File* file) {
      return (file->inputs & inputs) == 0 || file->whole();
    });
  }
};

// Everything that the claims look at: an install, or loose files.
struct Install {
  std::deque<File> files;
  std::vector<Track> tracks;

  // Calls `visit(file, content)` for each loaded file that plays the part, whole or not.
  template <class T, class Visit>
  void ForEach(Input input, Visit visit) const {
    for (const File& file : files) {
      if ((file.inputs & input) == 0) continue;
      if (const T* content = file.as<T>()) visit(file, *content);
    }
  }
};

// Gives the files their parts as far as names and headers tell, and groups them into tracks.
Install ArrangeInstall(Corpus corpus, const AssumedVersions& assumed);

}  // namespace ftprove
