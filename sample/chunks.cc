#include "sample/chunks.h"

#include <lz4.h>

#include <cmath>
#include <map>

#include "files/zip_writer.h"
#include "readers/companions/chunk_index.h"
#include "readers/pvs/pvs.h"
#include "sample/library.h"
#include "sample/models.h"
#include "sample/placements.h"

namespace ftprove::sample {
namespace {

constexpr uint32_t kTextureType = 5;
constexpr uint32_t kGroupSize = 512;
constexpr std::string_view kCache = R"(<PREZIPPED>d:\synthetic\zipcache\pc\)";

FileBytes PackLz4(Bytes contents) {
  const int size = static_cast<int>(contents.size());
  FileBytes packed(static_cast<size_t>(LZ4_compressBound(size)));
  packed.resize(static_cast<size_t>(LZ4_compress_default(
      reinterpret_cast<const char*>(contents.data()), reinterpret_cast<char*>(packed.data()), size,
      static_cast<int>(packed.size()))));
  return packed;
}

// Models and placement files share the gigabytes.
double BytesOfEachKind(const ChunksShape& shape) { return shape.gigabytes * 1e9 / 2; }

// Gives each model of a world a file that lies inside its box and has the levels that its bands
// need. A few hundred different files stand for them all.
class ModelPool {
 public:
  ModelPool(const World& world, const ChunksShape& shape)
      : seed_(shape.seed), large_bytes_left_(BytesOfEachKind(shape)) {
    Sink ignore;
    const pvs::Pvs read = pvs::CollectPvs(world.file, ignore);
    for (const pvs::ModelBound& bound : read.model_bounds)
      needs_.push_back({std::round(bound.box[pvs::Box::kCentre][0])});
    for (uint32_t instance = 0; instance < read.instances.size(); ++instance) {
      for (uint32_t band = 0; band < pvs::kBands; ++band) {
        const std::optional<uint32_t> model = read.ModelInBand(instance, band);
        if (model && *model < needs_.size()) needs_[*model].levels |= 1U << band;
      }
    }
  }

  const PackedFile& FileOf(uint32_t model) {
    const Needs needs = model < needs_.size() ? needs_[model] : Needs();
    const std::optional<uint32_t> level = std::has_single_bit(needs.levels)
                                              ? std::optional(std::countr_zero(needs.levels))
                                              : std::nullopt;
    const bool is_large = large_bytes_left_ > 0;
    const auto [file, is_new] = files_.try_emplace({level, needs.x, model % kModelKinds, is_large});
    if (is_new) {
      ModelShape shape = ModelOfKind(model % kModelKinds);
      shape.level = level;
      shape.centre = {needs.x, 2, 0};
      if (is_large) shape.vertices = 200 + Random(seed_, model).Below(1000);
      file->second = PackEntry(WriteModel(shape, seed_ + model), pgzp::kLz4);
    }
    large_bytes_left_ -= file->second.size;
    return file->second;
  }

 private:
  struct Needs {
    float x = 0;  // Every box has the points within half a metre of the nearest (x, 2, 0).
    uint32_t levels = 0;
  };

  uint64_t seed_;
  double large_bytes_left_;
  std::vector<Needs> needs_;
  std::map<std::tuple<std::optional<uint32_t>, float, uint32_t, bool>, PackedFile> files_;
};

// A few different files stand for them all.
class PlacementPool {
 public:
  explicit PlacementPool(const ChunksShape& shape)
      : count_(shape.placement_files), is_patched_(shape.patched) {
    const bool is_large = shape.gigabytes > 0;
    const uint32_t kinds = is_large ? 700 : std::min(count_, 70U);
    double bytes = 0;
    for (uint32_t number = 0; number < kinds; ++number) {
      Placements placements = RandomPlacements(number, is_large ? 50 : 2, shape.seed);
      if (shape.patched && number == 0) changed_ = Packed(MovedPlacements(placements), number);
      files_.emplace_back(placements.folder + placements.stem, Packed(placements, number));
      bytes += files_.back().second.size;
    }
    if (is_large)
      count_ =
          std::max(kPlacementKinds, static_cast<uint32_t>(BytesOfEachKind(shape) * kinds / bytes));
  }

  // The patch changes the first, and puts a new one in the place of the second.
  void AddTo(ChunkWriter& chunk) const {
    for (uint32_t id = 0; id < count_; ++id) {
      const auto& [path, file] = files_[id % files_.size()];
      chunk.Add(companions::kPlacementsType, id,
                absl::StrFormat("%s%s_%d.pgeo", kCache, path, is_patched_ && id == 1 ? count_ : id),
                is_patched_ && id == 0 ? changed_ : file);
    }
  }

 private:
  static PackedFile Packed(const Placements& placements, uint32_t number) {
    return PackEntry(WritePlacements(placements), number % 10 == 2 ? pgzp::kStored : pgzp::kLz4);
  }

  uint32_t count_;
  bool is_patched_;
  std::vector<std::pair<std::string, PackedFile>> files_;
  PackedFile changed_;
};

}  // namespace

PackedFile PackEntry(Bytes contents, uint32_t method) {
  PackedFile file{method, static_cast<uint32_t>(contents.size())};
  if (method == pgzp::kLz4) {
    file.bytes = PackLz4(contents);
  } else if (method == pgzp::kDeflate) {
    file.bytes = Pack({}, contents).deflated;
  } else {
    file.bytes.assign(contents.begin(), contents.end());
  }
  file.padding = static_cast<uint32_t>(-file.bytes.size() % 4);
  file.bytes.resize(file.bytes.size() + file.padding);
  return file;
}

std::vector<Bytes> ChunkFiles::ArchivePieces() const {
  std::vector<Bytes> pieces = {directory};
  pieces.insert(pieces.end(), data.begin(), data.end());
  return pieces;
}

void ChunkWriter::Add(uint32_t type, uint32_t id, std::string_view name, const PackedFile& file) {
  map_.Put(type << 24 | id);
  list_.Raw(AsBytes(name)).Raw(AsBytes(absl::StrFormat("|%d\r\n", size() / folder_size_)));
  files_.push_back(&file);
}

ChunkFiles ChunkWriter::Finish() && {
  using pgzp::EntryRecord;
  using pgzp::Header;
  static constexpr std::array<uint8_t, 4096> kPage{};
  const uint32_t folders = (size() + folder_size_ - 1) / folder_size_;
  const uint32_t groups = (size() + kGroupSize - 1) / kGroupSize;
  Writer out;
  out.Add<Header>()
      .Set(Header::kMagic, Load<uint32_t>(AsBytes("PGZP").data()))
      .Set(Header::kVersion, pgzp::kVersion)
      .Set(Header::kTableOffset, Header::kSize)
      .Set(Header::kEntryCount, size())
      .Set(Header::kFolderCount, folders)
      .Set(Header::kGroupSize, kGroupSize)
      .Set(Header::kGroupCount, groups);
  for (uint32_t folder = 0; folder <= folders; ++folder)
    out.Put(std::min(folder * folder_size_, size()));
  if (folders % 2 == 0) out.Put(0);

  ChunkFiles chunk{std::move(map_.bytes), std::move(list_.bytes), {}, {}};
  uint64_t start =
      out.bytes.size() + groups * sizeof(uint64_t) + (files_.size() + 1) * EntryRecord::kSize;
  uint64_t base = start;
  for (uint32_t entry = 0; const PackedFile* file : files_) {
    if (entry % kGroupSize == 0) out.Put(base = start);
    out.Add<EntryRecord>()
        .Set(EntryRecord::kOffset, static_cast<uint32_t>(start - base))
        .Set(EntryRecord::kUnpackedSize, file->size)
        .Set(EntryRecord::kFlags, static_cast<uint16_t>(file->padding << 12 | file->method))
        .Set(EntryRecord::kFolder, static_cast<uint16_t>(entry++ / folder_size_));
    chunk.data.emplace_back(file->bytes);
    start += file->bytes.size();
  }
  out.Add<EntryRecord>().Set(EntryRecord::kOffset, static_cast<uint32_t>(start - base));
  chunk.data.push_back(Bytes(kPage).first(-start % kPage.size()));
  chunk.directory = std::move(out.bytes);
  return chunk;
}

void WriteChunks(const World& world, const ChunksShape& shape,
                 absl::FunctionRef<void(size_t number, const ChunkFiles&)> write) {
  const FileBytes bundle = WriteBundle({});
  const std::array bundles = {PackEntry(bundle, pgzp::kLz4), PackEntry(bundle, pgzp::kStored)};
  const PackedFile cell = PackEntry(AsBytes("synthetic"), pgzp::kDeflate);
  const PlacementPool placements(shape);
  std::optional<ModelPool> models;
  if (shape.placement_files > 0) models.emplace(world, shape);
  uint32_t texture = 0;
  for (size_t number = 0; number < shape.entries.size(); ++number) {
    // Chunk 1 has two folders, because only an even number of them is followed by a filler.
    ChunkWriter chunk = number == 1 ? ChunkWriter((shape.entries[1] + 1) / 2) : ChunkWriter();
    if (number == 0) {
      for (uint32_t model = 0; model < shape.shipped_models; ++model) {
        const std::string stem = world.shape.has_details && model < kNamedModels.size()
                                     ? R"(tracks\brio\scene\)" + std::string(kNamedModels[model])
                                     : ModelStem(model / 3);
        chunk.Add(companions::kModelType, model,
                  absl::StrFormat("%s%s_cluster%03d.i.modelbin", kCache, stem, model % 3),
                  models ? models->FileOf(model) : bundles[0]);
      }
      for (const uint32_t id : world.cell_ids)
        chunk.Add(companions::kCellType, id, absl::StrFormat("__%05d.pvsz", id), cell);
      placements.AddTo(chunk);
    }
    for (; chunk.size() < shape.entries[number]; ++texture) {
      chunk.Add(kTextureType, texture,
                absl::StrFormat(R"(%stracks\brio\textures\synthetic\pattern_%07d_diffuse.pb)",
                                kCache, texture),
                bundles[texture % bundles.size()]);
    }
    write(number, std::move(chunk).Finish());
  }
}

}  // namespace ftprove::sample
