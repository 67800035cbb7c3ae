#include "invariants/read_files.h"

#include <atomic>

#include "corpus_manifest/load.h"
#include "corpus_manifest/parallel.h"

namespace ftprove {
namespace {

template <class T>
const T& Keep(File& file, T content) {
  file.content = std::make_unique<File::Content>(std::move(content));
  return std::get<T>(*file.content);
}

void ReadPvs(File& file) {
  const pvs::Kind kind = Keep(file, pvs::CollectPvs(file.bytes(), file.log, file.options)).kind;
  if (kind == pvs::Kind::kOtherVersion) file.inputs = kAnyPvs;
  if (kind == pvs::Kind::kTexturesOnly) file.inputs = kAnyPvs | kPvs;
}

void ReadPlib(File& file) {
  const uint32_t version =
      Keep(file, plib::CollectPlib(file.bytes(), file.log, file.options)).version;
  if (version == plib::kTemplatesVersion) file.inputs &= ~kGrassGroups;
  if (version == plib::kGroupsVersion) file.inputs = kPlib | kGrassGroups;
}

void ReadPpr(File& file) {
  const ppr::Ppr& ppr =
      Keep(file, Properties(ppr::CollectPpr(file.bytes(), file.log, file.options))).file();
  if (!ppr.root) return;
  const std::string_view root = ppr.root_name().value_or(Text{});
  if (root != "TimeOfDay_Brio")
    file.inputs = root == "TimeOfDay" ? kPpr | kTimeOfDay : Inputs{kPpr};
}

void ReadManifest(File& file, companions::ManifestKind kind) {
  const auto& manifest = Keep(file, CollectAssetManifest(file.buffer.writable(), kind, file.log));
  file.entries = manifest.asset_names.size() + manifest.textures.size() + manifest.models.size() +
                 manifest.instances.size();
  file.buffer = {};
}

void RunReader(File& file) {
  switch (file.entry.kind) {
    case FileKind::kPvs:
      return ReadPvs(file);
    case FileKind::kPlib:
      return ReadPlib(file);
    case FileKind::kPpr:
      return ReadPpr(file);
    case FileKind::kParticles:
      Keep(file, particles::CollectParticles(file.bytes(), file.log, file.options));
      return;
    case FileKind::kChunkMap:
      file.entries = Keep(file, companions::CollectChunkMap(file.bytes(), file.log)).size();
      return;
    case FileKind::kContentsList:
      file.entries =
          Keep(file, companions::CollectContentsList(file.bytes(), file.log)).lines.size();
      return;
    case FileKind::kLooseManifest:
      return ReadManifest(file, companions::ManifestKind::kLoose);
    case FileKind::kArchivedManifest:
      return ReadManifest(file, companions::ManifestKind::kArchived);
    case FileKind::kZip:
    case FileKind::kUnlistedFolder:
      return;
  }
}

void ReadZip(File& file, const ReadPlan& plan) {
  if ((plan.needed & kZipEntries) != 0) {
    if (absl::StatusOr<ZipListing> listing = ListZip(file.entry); listing.ok()) {
      file.listing = *std::move(listing);
      file.entries = file.listing.entries;
      file.entry.size = file.listing.size;
    } else {
      file.problem = std::string(listing.status().message());
    }
  }
  if (file.entry.size) return;
  std::error_code error;
  if (const uint64_t size = fs::file_size(file.entry.location, error); !error)
    file.entry.size = size;
}

void ReadFile(File& file, const ReadPlan& plan, unsigned jobs) {
  file.log = FindingLog(plan.max_findings);
  if (file.entry.kind == FileKind::kZip) return ReadZip(file, plan);
  const bool archived = file.entry.kind == FileKind::kArchivedManifest;
  absl::StatusOr<Buffer> loaded =
      archived ? LoadZipEntry(file.entry, "AssetManifest.xml") : LoadFile(file.entry, jobs);
  if (!loaded.ok()) {
    file.problem = std::string(loaded.status().message());
    return;
  }
  file.buffer = *std::move(loaded);
  // The binary formats are hashed later, beside the claims. A manifest's bytes will be gone then.
  if (plan.digests && file.format == nullptr && !archived) file.digest = Digest(file.bytes());
  RunReader(file);
  if (const std::optional<Stop>& stop = file.log.stop()) {
    file.problem = stop->Message();
  }
}

void TryReadFile(File& file, const ReadPlan& plan, unsigned jobs) {
  try {
    ReadFile(file, plan, jobs);
  } catch (const std::bad_alloc&) {
    file.content.reset();
    file.log = FindingLog();
    file.buffer = {};
    file.problem = "there is not enough memory to read it";
  }
}

void PairChunks(const Install& install) {
  for (const Track& track : install.tracks) {
    for (const Chunk& chunk : track.chunks) {
      const auto* map = chunk.map->as<companions::ChunkMap>();
      const auto* list = chunk.list->as<companions::ContentsList>();
      if (map != nullptr && list != nullptr && list->complete &&
          !CheckSameLength(*map, *list, chunk.list->log)) {
        chunk.list->problem = "its lines cannot be paired with its chunk map's entries";
      }
    }
  }
}

}  // namespace

void ReadFiles(Install& install, const ReadPlan& plan) {
  // The tree of a loose manifest takes more memory than all else. So it is gone before the other
  // files are loaded, and only the zips, which take little, are listed beside it.
  std::array<std::vector<File*>, 2> rounds;
  for (File& file : install.files) {
    const bool early =
        file.entry.kind == FileKind::kLooseManifest || file.entry.kind == FileKind::kZip;
    if ((file.inputs & plan.needed) != 0) rounds[early ? 0 : 1].push_back(&file);
  }
  std::atomic<size_t> done = 0;
  for (std::vector<File*>& queue : rounds) {
    if (queue.empty()) continue;
    // The longest job first. Zips have no size yet, and so fill the gaps at the end.
    std::ranges::stable_sort(queue, std::greater(),
                             [](const File* file) { return file->entry.size.value_or(0); });
    const unsigned jobs_per_file = std::max(plan.jobs / static_cast<unsigned>(queue.size()), 1U);
    ParallelFor(queue.size(), plan.jobs, [&](size_t index) {
      TryReadFile(*queue[index], plan, jobs_per_file);
      if (plan.progress) plan.progress(++done, rounds[0].size() + rounds[1].size());
    });
  }
  PairChunks(install);
}

}  // namespace ftprove
