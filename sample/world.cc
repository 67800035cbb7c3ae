#include "sample/world.h"

#include <cmath>

#include "readers/companions/chunk_index.h"
#include "readers/pvs/pvs.h"

namespace ftprove::sample {
namespace {

using pvs::Instance;
using pvs::Transform;

constexpr uint8_t kUnderlayGroup = 19;
constexpr uint8_t kBackdropGroup = 63;
constexpr float kLargestHalf = 65504;
// Into kNamedModels.
enum NamedModel : uint8_t { kEvolving, kVista, kOcean, kFirstProxy, kUnderlay = 6 };

void WriteHeader(Writer& out, bool world) {
  out.Add<pvs::Signature>()
      .Set(pvs::Signature::kMagic, pvs::kMagic)
      .Set(pvs::Signature::kVersion, pvs::kVersion);
  out.Add<pvs::Header>()
      .Set(pvs::Header::kWorld, world ? 1 : 0)
      .Set(pvs::Header::kUnknown19, world ? 14'000'000 : 0);
}

void WriteTextures(Writer& out, Random& random, uint32_t count) {
  out.Count(count).RandomWords(random, count * pvs::TextureDescriptor::kSize / 4);
}

class WorldWriter {
 public:
  WorldWriter(const WorldShape& shape, uint64_t seed, std::string_view track)
      : shape_(shape), random_(seed), track_(track) {
    world_.shape = shape;
  }

  World Write() && {
    WriteHeader(out_, true);
    WriteMegatexturesAndBounds();
    WriteGameplay();
    WriteUnexplainedTables();
    WriteTextures(out_, random_, shape_.textures);
    world_.shaders = WriteAssets(shape_.shaders, "shader");
    world_.materials = WriteAssets(shape_.materials, "material");
    out_.Count(shape_.models).RandomWords(random_, shape_.models);
    WriteCells();
    out_.Count(shape_.dependencies);
    for (const uint32_t entries : random_.Split(shape_.dependency_entries, shape_.dependencies))
      out_.Count(entries).RandomWords(random_, size_t{2} * entries);
    WriteFrames();
    WriteTransforms();
    WriteLodRows();
    WriteLodGroups();
    WriteInstances();
    WriteModelBounds();
    WriteTail();
    world_.file = std::move(out_.bytes);
    return std::move(world_);
  }

 private:
  pvs::Vector Place() {
    return {random_.Between(-9000, 9000), random_.Between(1, 900), random_.Between(-9000, 9000)};
  }

  // The model of all the instance's rows, if it has one of kNamedModels.
  std::optional<uint32_t> NamedModelOf(uint32_t instance) const {
    if (!shape_.has_details) return std::nullopt;
    if (instance == 0) return kEvolving;
    const uint32_t model = instance - shape_.catalogue;
    return model > 0 && model < kNamedModels.size() ? std::optional(model) : std::nullopt;
  }

  pvs::Matrix Yaw(float scale) {
    const auto [cos, sin] = random_.Turn();
    return {cos * scale, 0, -sin * scale, 0, scale, 0, sin * scale, 0, cos * scale};
  }

  void WriteMegatexturesAndBounds() {
    out_.Add<pvs::SectionZero<uint8_t>>();
    out_.Count(shape_.megatextures)
        .RandomWords(random_, size_t{2} * shape_.megatextures)
        .Add<pvs::MegatextureNamesHeader>();
    out_.Count(shape_.megatextures);
    for (uint32_t i = 0; i < shape_.megatextures; ++i)
      out_.String(absl::StrFormat("synthetic_ground_%d", i)).RandomWords(random_, 2);
    out_.RandomWords(random_, 2).Count(shape_.bounds);
    for (uint32_t i = 0; i < shape_.bounds; ++i) {
      using pvs::Bound;
      out_.Add<Bound>()
          .Set(Bound::kUnknown00, i)
          .Set(Bound::kMarker, random_.Pick<uint8_t>({0, 0xFF}))
          .Set(Bound::kCentre, Place())
          .SetHalves(Bound::kUnknown11, {5, 3, 7, 9});
    }
  }

  void WriteGameplay() {
    out_.Add<pvs::GameplayHeader>().Set(pvs::GameplayHeader::kPgeoIdCount, shape_.pgeo_ids);
    out_.Count(shape_.gameplay);
    for (uint32_t i = 0; i < shape_.gameplay; ++i) {
      std::vector<uint16_t> routes;
      if (i % 3 == 0) routes = {500, static_cast<uint16_t>(501 + random_.Below(46))};
      if (i == 0 && shape_.has_details) routes = {0};  // The train's.
      out_.Put(static_cast<uint8_t>(routes.size())).Put<uint8_t>(i % 3 == 1 ? 0x88 : 0);
      for (const uint16_t route : routes) out_.Put(route);
      out_.Put(i % 3 == 2 ? static_cast<int32_t>(i) : -1);
      out_.Raw(AsBytes(i % 6 == 0 ? absl::StrFormat("SYNTHETIC_GATE_%d", i) : "")).Put<uint8_t>(0);
    }
  }

  void WriteUnexplainedTables() {
    out_.Count(shape_.pgeo_ids);
    for (uint32_t i = 0; i < shape_.pgeo_ids; ++i)
      out_.Put(random_.OneIn(2) && i % 4 == 1 ? static_cast<int32_t>(i) : -1);
    out_.Count(shape_.pgeo_ids);
    for (uint32_t i = 0; i < shape_.pgeo_ids; ++i) out_.Put<uint8_t>(random_.OneIn(8) ? 1 : 0xFF);
    out_.Add<pvs::SectionZero<uint32_t>>();
    out_.Count(shape_.index_tables);
    for (uint32_t table = 0; table < shape_.index_tables; ++table) {
      out_.Put(table).Count(shape_.index_entries);
      for (uint32_t i = 0; i < shape_.index_entries; ++i)
        out_.Put(static_cast<int32_t>(random_.Below(5000)) - 1);
    }
    out_.Add<pvs::FixedBlock>();
    out_.Count(2).RandomWords(random_, 4).Add<pvs::SectionZero<uint8_t>>();
  }

  std::vector<std::string> WriteAssets(uint32_t count, std::string_view kind) {
    std::vector<std::string> names;
    out_.Count(count);
    for (uint32_t i = 0; i < count; ++i) {
      names.push_back(absl::StrFormat("%ss\\synthetic_%d.%sbin", kind, i, kind));
      out_.Put(random_.Word())
          .String(absl::StrFormat(R"(game:\media\tracks\%s\bin\%s)", track_, names.back()));
    }
    return names;
  }

  void WriteCells() {
    const uint32_t stride = shape_.cell_stride;
    // Two runs of ids, far enough apart that no first word is another cell's.
    for (uint32_t i = 0; i < 2 * stride; ++i)
      world_.cell_ids.push_back(i < stride ? i : i + 3 * stride);
    out_.Count(3 * world_.cell_ids.size());
    for (const uint32_t id : world_.cell_ids) {
      const uint32_t word = companions::kCellType << 24 | id;
      for (uint8_t level = 1; level <= 3; ++level) {
        out_.Add<pvs::Cell>()
            .Set(pvs::Cell::kFirst, word + level * stride)
            .Set(pvs::Cell::kSecond, word)
            .Set(pvs::Cell::kLevel, level);
      }
    }
  }

  void WriteFrames() {
    using pvs::Frame;
    out_.Count(shape_.frames).Add<Frame>();
    for (uint32_t i = 1; i < shape_.frames; ++i) {
      const auto [x, y, z] = Place();
      out_.Add<Frame>()
          .Set(Frame::kOrigin, {x, y, z, 0})
          .Set(Frame::kAxisA, {0, 0, 1})
          .Set(Frame::kScaleA, 0.125F)
          .Set(Frame::kAxisB, {0, 1, 0})
          .Set(Frame::kScaleB, 0.125F);
    }
  }

  void WriteTransforms() {
    out_.Count(shape_.transforms);
    for (uint32_t i = 0; i < shape_.transforms; ++i) {
      const World::Placed& placed = world_.transforms.emplace_back(
          i < 2 ? World::Placed{{}, pvs::kIdentity}
                : World::Placed{Place(), Yaw(random_.Between(0.5F, 4))});
      const uint16_t clip = i == 1 ? 0 : Transform::kNoClip;
      const RecordWriter transform = out_.Add<Transform>();
      transform.Set(Transform::kClip, clip)
          .Set(Transform::kClipRepeat, clip)
          .Set(Transform::kPosition, placed.position)
          .SetHalves(Transform::kMatrix, placed.matrix);
      transform.Set(Transform::kTint, {random_.Between(0, 1), 1, 1, 1});
      transform.Set(Transform::kGroup, static_cast<uint8_t>(random_.Below(shape_.lod_groups)));
      if (shape_.has_details && (i == kVista + 1 || i == kOcean + 1))
        transform.Set(Transform::kGroup, kBackdropGroup);
      if (shape_.has_details && i == kUnderlay + 1)
        transform.Set(Transform::kGroup, kUnderlayGroup);
      if (i >= shape_.transforms - shape_.ungrouped) {
        transform.Set(Transform::kNoGroup, 1)
            .Set(Transform::kGroup, Transform::kUngrouped)
            .Set(Transform::kGroupMirror, 0xFF);
      }
    }
  }

  void WriteLodRows() {
    world_.row_counts = random_.Split(shape_.lod_rows, shape_.instances);
    std::vector<uint32_t> models = random_.Permutation(shape_.models - 1);  // One stays unused.
    if (shape_.has_details)
      std::erase_if(models, [](uint32_t model) { return model < kNamedModels.size(); });
    out_.Count(shape_.lod_rows);
    for (uint32_t instance = 0; instance < shape_.instances; ++instance) {
      for (uint32_t row = 0; row < world_.row_counts[instance]; ++row) {
        world_.row_models.push_back(
            NamedModelOf(instance).value_or(models[world_.row_models.size() % models.size()]));
        out_.Add<pvs::LodRow>()
            .Set(pvs::LodRow::kModel, world_.row_models.back())
            .Set(pvs::LodRow::kInstance, instance);
      }
    }
  }

  void WriteLodGroups() {
    using pvs::LodProfile;
    out_.Count(shape_.lod_groups);
    for (uint32_t group = 0;
         const uint32_t profiles : random_.Split(shape_.lod_profiles, shape_.lod_groups)) {
      out_.Count(profiles);
      const std::array passes =
          group == kUnderlayGroup ? std::array{0, 1, 8, 9} : std::array{2, 0, 1, 8};
      const float near = group++ == kBackdropGroup ? kLargestHalf : 20;
      for (uint32_t i = 0; i < profiles; ++i) {
        out_.Add<LodProfile>()
            .Set(LodProfile::kTier, static_cast<uint16_t>(i / 4))
            .Set(LodProfile::kPass, static_cast<uint16_t>(passes[i % 4]))
            .SetHalves(LodProfile::kDistance, {near, 60, 150, 400, 1000, 3000})
            .SetHalves(LodProfile::kFade, {1, 2, 4, 8, 16, 32});
      }
    }
  }

  void WriteInstances() {
    out_.Count(shape_.instances);
    uint32_t first_row = 0;
    for (uint32_t i = 0; i < shape_.instances; ++i) {
      const RecordWriter instance = out_.Add<Instance>();
      const uint32_t placed = 2 + random_.Below(shape_.transforms - shape_.ungrouped - 2);
      const uint32_t at_origin = i < shape_.catalogue ? 0 : 1;
      instance.Set(Instance::kUnknown00, random_.Word());
      instance.Set(Instance::kFlags,
                   (i < shape_.catalogue ? Instance::kCatalogueFlag : 0) | (i % 4 == 0 ? 4 : 0));
      instance.Set(Instance::kUnknown06, random_.Pick<uint16_t>({0, 0, 0, 0, 16, 16, 32, 48}));
      instance.Set(Instance::kTransform,
                   static_cast<int32_t>(i <= shape_.catalogue ? at_origin : placed));
      instance.Set(Instance::kParent, static_cast<int32_t>(random_.Below(shape_.instances)));
      if (!random_.OneIn(4)) instance.Set(Instance::kParent, -1).Set(Instance::kParentFlag, 0xFF);
      instance.Set(
          Instance::kGameplay,
          static_cast<int16_t>(i % 5 == 0 ? static_cast<int>(i / 5 % shape_.gameplay) : -1));
      std::array<uint8_t, pvs::kBands> bands{};
      for (size_t band = 0; band < bands.size(); ++band)
        bands[band] = band < world_.row_counts[i] ? static_cast<uint8_t>(band) : Instance::kNoRow;
      const uint32_t named = NamedModelOf(i).value_or(kEvolving);
      if (named != kEvolving) instance.Set(Instance::kTransform, static_cast<int32_t>(named + 1));
      if (named >= kFirstProxy && named < kUnderlay) bands[0] = Instance::kNoRow;
      if (shape_.has_details && i == shape_.catalogue) instance.Set(Instance::kGameplay, 0);
      instance.Set(Instance::kFirstRow, first_row)
          .Set(Instance::kBandRows, bands)
          .Set(Instance::kFrame, static_cast<uint16_t>(random_.Below(shape_.frames)));
      first_row += world_.row_counts[i];
    }
  }

  void WriteModelBounds() {
    using pvs::Box;
    out_.Add<pvs::SectionZero<uint32_t>>();
    out_.Count(shape_.models);
    const std::vector<uint32_t> order = random_.Permutation(shape_.models - 1);
    for (uint32_t i = 0; i < shape_.models; ++i) {
      const uint32_t words = random_.Below(16);
      const RecordWriter box = out_.Count(words).RandomWords(random_, words).Add<Box>();
      box.SetHalves(Box::kHalf, {-1, -1, -1});
      if (i == order.size()) break;
      box.Set(Box::kFlag, random_.Pick<uint8_t>({0, 1}))
          .Set(Box::kCentre, {random_.Between(-5, 5), 2, 0});
      box.SetHalves(Box::kHalf, {random_.Between(1, 50), 2, 4})
          .SetHalves(Box::kAxes, order[i] % 5 < 2 ? Yaw(1) : pvs::kIdentity);
      if (shape_.has_details && i == kOcean)
        box.SetHalves(Box::kHalf, {kLargestHalf, 400, kLargestHalf});
    }
  }

  void WriteTail() {
    out_.String(std::string(track_) + "out").Add<pvs::TailBytes>();
    out_.Count(shape_.clips);
    for (uint32_t i = 0; i < shape_.clips; ++i)
      out_.String(absl::StrFormat("synthetic_clip_%d", i));
    out_.Add<pvs::TailWords>();
    out_.Count(shape_.textures);
    uint32_t key = 0;
    for (const uint32_t descriptor : random_.Permutation(shape_.textures)) {
      key += 1 + random_.Below(UINT32_MAX / shape_.textures);
      out_.Add<pvs::TextureKey>()
          .Set(pvs::TextureKey::kKey, key)
          .Set(pvs::TextureKey::kDescriptor, descriptor);
    }
    out_.Add<pvs::SectionZero<uint8_t>>();
    const auto hash = [](uint64_t file) { return 0xC11F'0000'0000'0000 + file; };
    out_.Count(shape_.clip_files);
    for (uint32_t i = 0; i < shape_.clip_files; ++i)
      out_.Put<uint64_t>(hash(i)).String(absl::StrFormat("synthetic_%d.clipd", i));
    out_.Count(shape_.clips);
    for (uint32_t i = 0; i < shape_.clips; ++i)
      out_.Add<pvs::ClipRecord>()
          .Set(pvs::ClipRecord::kId, i)
          .Set(pvs::ClipRecord::kFileHash, hash(i % shape_.clip_files));
    out_.Put(random_.Word());
  }

  const WorldShape& shape_;
  Random random_;
  std::string_view track_;
  Writer out_;
  World world_;
};

}  // namespace

uint32_t Scaled(uint32_t full, double scale, uint32_t least, uint32_t most) {
  return static_cast<uint32_t>(std::clamp<double>(std::round(full * scale), least, most));
}

WorldShape WorldShape::AtScale(double scale, bool with_details) {
  WorldShape shape;
  if (with_details) {
    shape.has_details = true;
    shape.models += kNamedModels.size();
    shape.gameplay = 4;
    shape.lod_groups = kBackdropGroup + 1;
    shape.lod_profiles = 4 * shape.lod_groups;
    shape.lod_rows = 3 * shape.instances;
  }
  const auto grow = [scale](uint32_t& count, uint32_t full, uint32_t most = UINT32_MAX) {
    count = Scaled(full, scale, count, most);
  };
  grow(shape.megatextures, 1'476);
  grow(shape.bounds, 76'907);
  grow(shape.pgeo_ids, 120'225);
  grow(shape.gameplay, 1'079, INT16_MAX);
  grow(shape.index_tables, 5, 5);
  grow(shape.index_entries, 15'104);
  grow(shape.textures, 48'733);
  grow(shape.shaders, 46);
  grow(shape.materials, 419);
  grow(shape.models, 134'330, 0xFFFFFF);
  grow(shape.cell_stride, 6'851, 0xFFFFFF / 8);
  grow(shape.dependencies, 17'560);
  grow(shape.dependency_entries, 850'000);  // Not published: it brings the file near its real size.
  grow(shape.frames, 5'489, UINT16_MAX);
  grow(shape.transforms, 111'452);
  grow(shape.ungrouped, 2'069);
  grow(shape.lod_rows, 593'706);
  grow(shape.lod_groups, 155, Transform::kUngrouped);
  grow(shape.lod_profiles, 2'232);
  grow(shape.instances, 154'254);
  grow(shape.catalogue, 3'483);
  grow(shape.clips, 14, Transform::kNoClip);
  grow(shape.clip_files, 5);
  return shape;
}

World WriteWorld(const WorldShape& shape, uint64_t seed, std::string_view track) {
  return WorldWriter(shape, seed, track).Write();
}

FileBytes WriteTexturesOnly(uint32_t textures, uint64_t seed) {
  Writer out;
  Random random(seed);
  WriteHeader(out, false);
  WriteTextures(out, random, textures);
  return std::move(out.bytes);
}

FileBytes WriteUndescribedPvs(uint32_t words, uint64_t seed) {
  Random random(seed);
  return Writer().Put(pvs::kMagic).Put(pvs::kUndescribedVersion).RandomWords(random, words).bytes;
}

}  // namespace ftprove::sample
