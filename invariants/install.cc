#include "invariants/install.h"

#include <set>

#include "corpus_manifest/load.h"
#include "readers/formats.h"

namespace ftprove {
namespace {

constexpr Inputs kCompanions = kChunkMaps | kContentsLists | kLooseManifest;

Inputs InputsByName(const FileEntry& entry) {
  Inputs inputs = PossibleInputs(entry.kind);
  if (entry.kind == FileKind::kUnlistedFolder) return inputs;
  if (!("/" + std::string(ParentOf(entry.key))).ends_with("/summer/objects"))
    inputs &= ~kSummerTemplates;
  // These parts only come with a place in a track.
  return inputs & ~(kCompanions | kTrackWorld);
}

class TrackFinder {
 public:
  explicit TrackFinder(Install& install) : install_(install) {
    for (File& file : install.files) {
      if (file.entry.kind != FileKind::kZip || FileName(file.entry.key) == "bin.zip")
        by_key_.emplace(file.entry.key, &file);
    }
  }

  void FindTracks() {
    std::map<std::string, std::vector<File*>> worlds;  // By the key of the track's folder.
    std::map<std::string, std::string> paths;
    std::set<std::string> with_pvs;
    for (const auto& [key, file] : by_key_) {
      if (file->entry.kind != FileKind::kPvs || FileName(ParentOf(key)) != "ribbon_00") continue;
      const std::string folder(ParentOf(ParentOf(key)));
      with_pvs.insert(folder);
      // One whose header cannot be read may be a world, and must not let its track pass unseen.
      const pvs::Kind kind = pvs::KindOf(LoadHead(file->entry, pvs::kHeadSize), file->options);
      if (kind != pvs::Kind::kWorld && kind != pvs::Kind::kUnknown) continue;
      worlds[folder].push_back(file);
      paths.try_emplace(folder, ParentOf(ParentOf(file->entry.path)));
    }
    for (const auto& [key, file] : by_key_) {
      const std::string folder(ParentOf(key));
      if (FileName(key) != "chunkmap0.dat" || with_pvs.contains(folder) ||
          FileName(ParentOf(folder)) != "tracks")
        continue;
      paths[folder] = ParentOf(file->entry.path);
      worlds[folder].push_back(Claim(paths[folder] + "/Ribbon_00/*.pvs", FileKind::kPvs));
    }
    for (const auto& [key, files] : worlds)
      install_.tracks.push_back(MakeTrack(key, paths[key], files));
  }

 private:
  File* Add(FileEntry entry) {
    File& file = install_.files.emplace_back(File{std::move(entry)});
    file.inputs = PossibleInputs(file.entry.kind);
    return &file;
  }

  // The file at `path`, or a stand-in that says it is missing.
  File* Claim(const std::string& path, FileKind kind) {
    const auto found = by_key_.find(Lower(path));
    if (found == by_key_.end()) {
      FileEntry missing{path, Lower(path), kind};
      missing.problem = "it is missing";
      File* file = Add(std::move(missing));
      file->exists = false;
      return file;
    }
    if (kind == FileKind::kArchivedManifest) {
      FileEntry inner = found->second->entry;
      inner.kind = kind;
      return Add(std::move(inner));
    }
    found->second->inputs = PossibleInputs(kind);
    return found->second;
  }

  Track MakeTrack(const std::string& key, const std::string& path,
                  const std::vector<File*>& worlds) {
    Track track;
    track.key = key;
    for (File* world : worlds) world->inputs |= kTrackWorld;
    track.worlds.assign(worlds.begin(), worlds.end());
    track.files = track.worlds;
    std::set<uint32_t> numbers = {0};
    for (auto next = by_key_.lower_bound(key + "/");
         next != by_key_.end() && next->first.starts_with(key + "/"); ++next) {
      if (next->second->entry.kind == FileKind::kPlib) track.files.push_back(next->second);
      const std::optional<uint32_t> number = ChunkNumber(FileName(next->first));
      if (number && ParentOf(next->first) == key) numbers.insert(*number);
    }
    for (const uint32_t number : numbers) {
      const Chunk chunk{
          number, Claim(absl::StrFormat("%s/ChunkMap%d.dat", path, number), FileKind::kChunkMap),
          Claim(absl::StrFormat("%s/ChunkContentsMiniZip%d.txt", path, number),
                FileKind::kContentsList)};
      track.chunks.push_back(chunk);
      track.files.insert(track.files.end(), {chunk.map, chunk.list});
    }
    track.loose_manifest = Claim(path + "/AssetManifest.xml", FileKind::kLooseManifest);
    track.archived_manifest = Claim(path + "/bin.zip", FileKind::kArchivedManifest);
    track.files.insert(track.files.end(), {track.loose_manifest, track.archived_manifest});
    return track;
  }

  Install& install_;
  std::map<std::string, File*> by_key_;
};

}  // namespace

ReadOptions OptionsFor(const Format& format, const AssumedVersions& assumed) {
  const auto found = assumed.find(format.name);
  return {found == assumed.end() ? std::nullopt : std::optional(found->second)};
}

Install ArrangeInstall(Corpus corpus, const AssumedVersions& assumed) {
  Install install;
  for (FileEntry& entry : corpus.files) {
    File& file = install.files.emplace_back(File{std::move(entry)});
    file.inputs = InputsByName(file.entry);
    file.format = FormatOfFile(file.entry.key);
    if (file.format != nullptr) file.options = OptionsFor(*file.format, assumed);
  }
  if (corpus.is_install) TrackFinder(install).FindTracks();
  return install;
}

}  // namespace ftprove
