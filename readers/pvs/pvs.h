#pragma once

#include "readers/core/format.h"
#include "readers/pvs/entries.h"

// Reads .pvs files: a track's hand-placed instances, or texture descriptors alone.
namespace ftprove::pvs {

inline constexpr uint32_t kMagic = 0x46505653;  // "SVPF"
inline constexpr uint32_t kVersion = 0xA4;
inline constexpr uint32_t kUndescribedVersion = 0x63;  // Known, but its layout is not.

enum class Kind : uint8_t { kUnknown, kOtherVersion, kTexturesOnly, kWorld };

// Views of a file's sections, which the caller's bytes must outlive. A section that the file does
// not have, or that the walk did not reach, is empty. Every member is safe to use whatever was
// found in the file.
struct Pvs {
  Kind kind = Kind::kUnknown;
  bool complete = false;  // The walk kept its place to the end.

  Signature signature;
  Header header;
  Table<WordPair> megatextures;
  MegatextureNamesHeader megatexture_names_header;
  List<MegatextureName> megatexture_names;
  WordPair bounds_header;
  Table<Bound> bounds;
  GameplayHeader gameplay_header;
  List<GameplayRecord> gameplay;
  Table<Scalar<int32_t>> pgeo_words;
  Table<PgeoByte> pgeo_bytes;
  List<IndexTable> index_tables;
  FixedBlock fixed_block;
  Table<WordPair> fixed_pairs;
  Table<TextureDescriptor> textures;
  List<Asset> shaders;
  List<Asset> materials;
  Table<Scalar<uint32_t>> models;
  Table<Cell> cells;
  List<DependencyBlock> dependencies;
  Table<Frame> frames;
  Table<Transform> transforms;
  Table<LodRow> lod_rows;
  List<LodGroup> lod_groups;
  Table<Instance> instances;
  List<ModelBound> model_bounds;
  Text tail_name;
  TailBytes tail_bytes;
  List<Name> clip_names;
  TailWords tail_words;
  Table<TextureKey> texture_keys;
  List<ClipFile> clip_files;
  Table<ClipRecord> clip_records;
  uint32_t tail_end_unknown_0x00 = 0;

  std::optional<Transform> TransformOf(Instance instance) const {
    return transforms.Find(instance[Instance::kTransform]);
  }

  // The LOD rows of an instance. Empty and not located() if there is no such instance, or its span
  // is not valid.
  Table<LodRow> RowsOf(uint32_t instance) const;

  // The model that an instance draws in a band of its LOD profile, if any.
  std::optional<uint32_t> ModelInBand(uint32_t instance, size_t band) const;
};

// The strict call: fails with the first finding.
absl::StatusOr<Pvs> ReadPvs(Bytes file);

// The collecting call: reports every finding, and returns what it could locate.
Pvs CollectPvs(Bytes file, Sink& sink, const ReadOptions& options = {});

// What kind of file starts with `head`. The first kHeadSize bytes are enough.
inline constexpr size_t kHeadSize = Signature::kSize + Header::kSize;
Kind KindOf(Bytes head, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::pvs
