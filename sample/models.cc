#include "sample/models.h"

namespace ftprove::sample {
namespace {

using model::Binding;
using model::Element;
using model::HeaderFields;
using model::Kind;
using model::MeshFields;
using model::MeshScales;

constexpr uint16_t kPositionStride = 8;
constexpr uint16_t kAttributeStride = 12;
constexpr uint32_t kOccluderLayout = 1;
constexpr float kModelScale =
    8;  // Far more than the vertices use, so that it says nothing of them.

FileBytes BytesOfText(std::string_view text) { return {text.begin(), text.end()}; }

// Ids are not positions.
int16_t MaterialId(size_t material) { return static_cast<int16_t>(2 * material + 1); }

class ModelWriter {
 public:
  ModelWriter(const ModelShape& shape, uint64_t seed) : shape_(shape), random_(seed) {}

  FileBytes Write() && {
    AddSkeleton();
    for (uint32_t material = 0; material < shape_.materials; ++material) AddMaterial(material);
    for (uint32_t mesh = 0; mesh < shape_.meshes.size(); ++mesh) AddMesh(mesh);
    const bool is_wide = shape_.has_wide_indices;
    blobs_.push_back(BufferBlob(Kind::kIndexBuffer, 0, is_wide ? 4 : 2, 1,
                                is_wide ? model::kIndex32 : model::kIndex16, indices_.bytes));
    AddLayout(Kind::kVertexLayout, 0, 4);
    AddLayout(Kind::kVertexLayout, kOccluderLayout, 1);
    AddVertexBuffers();
    if (shape_.is_car) {
      AddLayout(Kind::kInstanceLayout, 0, 1);
      blobs_.push_back(
          BlobOfKind(Kind::kMorphNames, Writer().Put<uint16_t>(1).String("dent").bytes));
    }
    blobs_.insert(shape_.is_car ? blobs_.begin() : blobs_.end(), HeaderBlob());
    Recount(blobs_);
    return WriteBundle(blobs_);
  }

 private:
  uint16_t mask() const {
    return shape_.level ? static_cast<uint16_t>(model::BitOfLevel(*shape_.level))
                        : model::kEveryLevel;
  }

  void AddSkeleton() {
    using model::BoneFields;
    Writer out;
    const int16_t bones = shape_.has_skin ? 2 : 1;
    out.Put(bones);
    for (int16_t bone = 0; bone < bones; ++bone) {
      out.String(bone == 0 ? "<root>" : "door")
          .Add<BoneFields>()
          .Set(BoneFields::kParent, static_cast<int16_t>(bone - 1))
          .Set(BoneFields::kFirstChild, static_cast<int16_t>(bone + 1 < bones ? bone + 1 : -1))
          .Set(BoneFields::kNextSibling, -1)
          .Set(BoneFields::kMatrix, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    }
    blobs_.push_back(BlobOfKind(Kind::kSkeleton, out.Put(0).bytes));
  }

  void AddMaterial(uint32_t material) {
    const FileBytes name = BytesOfText(absl::StrFormat("paint_%d", material));
    const Blob source{grub::Tag("MATI"), 1, BytesOfText("synthetic"), {{model::kNameTag, name}}};
    const Blob parameters{grub::Tag("MTPR"), 2, Writer().RandomWords(random_, 3).bytes};
    Blob& blob = blobs_.emplace_back(
        BlobOfKind(Kind::kMaterial, material == 1 ? FileBytes() : WriteBundle({source, parameters}),
                   static_cast<uint32_t>(MaterialId(material))));
    blob.metadata.front().payload = name;
  }

  // Returns how many.
  uint32_t AddTriangles(uint32_t first_vertex) {
    const uint32_t triangles = shape_.vertices - 2;
    for (uint32_t triangle = 0; triangle < triangles; ++triangle) {
      for (const uint32_t corner : {2, 0, 1}) {
        const uint32_t index = first_vertex + triangle + corner;
        shape_.has_wide_indices ? indices_.Put(index) : indices_.Put(static_cast<uint16_t>(index));
      }
    }
    return triangles;
  }

  void AddGroups(Writer& out, uint32_t groups) {
    for (uint32_t group = 0; group < groups; ++group) {
      const RecordWriter record = out.Add<model::MaterialGroup>();
      for (const Field<int16_t>& season : model::MaterialGroup::kSeasons) {
        const uint32_t material = random_.Below(shape_.materials + 1);
        record.Set(season, material < shape_.materials ? MaterialId(material) : int16_t{-1});
      }
    }
  }

  void AddMesh(uint32_t mesh) {
    const bool is_occluder = shape_.meshes[mesh].starts_with("OCC_");
    const bool has_variants = mesh == 0 && shape_.variant_rows;
    const int32_t run = mesh == 0 ? 0 : 1;
    const uint32_t run_start = mesh == 0 ? 0 : shape_.vertices;
    const auto triangles = static_cast<int32_t>(AddTriangles(mesh * shape_.vertices));
    const auto level = static_cast<uint8_t>(shape_.level.value_or(0));
    Writer out;
    if (has_variants) out.Count(2);
    AddGroups(out, has_variants ? 2 : 1);
    out.Add<MeshFields>()
        .Set(MeshFields::kLevelMask, mask())
        .Set(MeshFields::kLevels,
             shape_.level ? std::array{level, level} : std::array<uint8_t, 2>{30, 255})
        .Set(MeshFields::kPasses, is_occluder                                 ? 0x58
                                  : shape_.meshes[mesh] == shape_.see_through ? 0x1C
                                                                              : 0x19)
        .Set(MeshFields::kSkinInfluences, shape_.has_skin ? 2 : 0)
        .Set(MeshFields::kMorphTargets, shape_.is_car ? 1 : 0)
        .Set(MeshFields::kHasWideIndices, shape_.has_wide_indices ? 1 : 0)
        .Set(MeshFields::kFirstIndex, static_cast<int32_t>(mesh) * 3 * triangles)
        .Set(MeshFields::kBaseVertex, -static_cast<int32_t>(run_start))
        .Set(MeshFields::kIndexCount, 3 * triangles)
        .Set(MeshFields::kTriangleCount, triangles);
    out.Count(1).Put(random_.Word()).Put(is_occluder ? kOccluderLayout : 0).Count(2);
    out.Add<Binding>()
        .Set(Binding::kStride, kPositionStride)
        .Set(Binding::kByteOffset, run_start * kPositionStride);
    out.Add<Binding>()
        .Set(Binding::kBuffer, 1 + run)
        .Set(Binding::kSlot, 1)
        .Set(Binding::kStride, kAttributeStride);
    out.Put(shape_.is_car ? run : model::kNoId).Put(shape_.has_skin ? run : model::kNoId);
    out.Count(1).Put(-1);
    out.Add<MeshScales>()
        .Set(MeshScales::kUScale, {1, 1, 1, 1, 1})
        .Set(MeshScales::kVScale, {1, 1, 1, 1, 1})
        .Set(MeshScales::kPositionScale, {kModelScale, kModelScale, kModelScale})
        .Set(MeshScales::kPositionOffset, shape_.centre);
    Blob& blob = blobs_.emplace_back(BlobOfKind(Kind::kMesh, std::move(out.bytes)));
    blob.metadata.front().payload = BytesOfText(shape_.meshes[mesh]);
    if (has_variants) ++blob.minor;
  }

  // The first so many of the usual elements.
  void AddLayout(Kind kind, uint32_t id, uint16_t count) {
    static constexpr std::array<std::pair<const char*, uint32_t>, 4> kElements = {
        {{"POSITION", model::kSigned16x4},
         {"NORMAL", model::kSigned16x2},
         {"TEXCOORD", model::kUnsigned16x2},
         {"COLOR", model::kByte4}}};
    Writer out;
    out.Put(count);
    for (const auto& [name, format] : std::span(kElements).first(count)) out.String(name);
    out.Put(count);
    for (int index = 0; index < count; ++index) {
      out.Add<Element>()
          .Set(Element::kNameIndex, static_cast<int16_t>(index))
          .Set(Element::kSlot, index > 0 ? 1 : 0)
          .Set(Element::kFormat, kElements[static_cast<size_t>(index)].second)
          .Set(Element::kByteOffset,
               shape_.is_car ? 4 * std::max(index - 1, 0) : Element::kAppended);
    }
    blobs_.push_back(BlobOfKind(kind, out.RandomWords(random_, count + 1).bytes, id));
  }

  void AddVertexBuffers() {
    constexpr uint32_t kReach = 1000;  // A quarter of a metre.
    const auto all = static_cast<uint32_t>(shape_.meshes.size() * shape_.vertices);
    Writer positions;
    for (uint32_t value = 0; value < 4 * all; ++value)
      positions.Put(static_cast<int16_t>(random_.Below(2 * kReach) - kReach));
    blobs_.push_back(BufferBlob(Kind::kVertexBuffer, 0, kPositionStride, 1, model::kSigned16x4,
                                positions.bytes));
    const uint32_t first = std::min(shape_.vertices, all);
    for (uint32_t run = 0; const uint32_t vertices : {first, all - first}) {
      Writer attributes;
      for (uint32_t vertex = 0; vertex < vertices; ++vertex)
        attributes.Put(vertex / 4 % 12).Put(random_.Word()).Put(UINT32_MAX);
      blobs_.push_back(BufferBlob(Kind::kVertexBuffer, 1 + run, kAttributeStride, 3,
                                  model::kSigned16x2, attributes.bytes));
      if (shape_.has_skin)
        blobs_.push_back(BufferBlob(Kind::kSkinBuffer, run, 8, 2, model::kHalf2,
                                    FileBytes(size_t{8} * vertices)));
      if (shape_.is_car)
        blobs_.push_back(BufferBlob(Kind::kMorphBuffer, run, 16, 2, model::kHalf4,
                                    FileBytes(size_t{16} * vertices)));
      ++run;
    }
  }

  Blob HeaderBlob() {
    const auto level = static_cast<int8_t>(shape_.level.value_or(0));
    Writer out;
    out.Add<HeaderFields>()
        .Set(HeaderFields::kLevelled, shape_.level ? 1 : 0)
        .Set(HeaderFields::kCoarsest, level)
        .Set(HeaderFields::kFinest, level)
        .Set(HeaderFields::kLevelMask, mask());
    if (const std::optional<uint32_t> rows = shape_.variant_rows) {
      const size_t columns = shape_.meshes.size();
      out.Count(*rows);
      for (size_t at = 0; at < *rows * columns; ++at)
        out.Put<uint8_t>(at > 0 && at % columns == 0 ? 1 : 0);
    }
    Blob blob = BlobOfKind(Kind::kHeader, std::move(out.bytes));
    if (shape_.variant_rows) ++blob.minor;
    if (!shape_.has_wide_indices)
      blob.metadata.push_back(
          {model::kTexturesTag, Writer().Count(2).RandomWords(random_, 2).bytes});
    return blob;
  }

  const ModelShape& shape_;
  Random random_;
  Writer indices_;
  std::vector<Blob> blobs_;
};

}  // namespace

ModelShape ModelOfKind(uint32_t kind) {
  ModelShape shape{.has_wide_indices = kind == 3, .has_skin = kind == 4};
  if (kind == 1) shape.variant_rows = 2;
  if (kind == 2) shape.meshes.emplace_back("OCC_wall");
  return shape;
}

ModelShape CarModel() {
  return {
      .meshes = {"body", "glass", "bumper"}, .variant_rows = 2, .has_skin = true, .is_car = true};
}

FileBytes WriteModel(const ModelShape& shape, uint64_t seed) {
  return ModelWriter(shape, seed).Write();
}

Blob BlobOfKind(Kind kind, FileBytes data, uint32_t id) {
  const model::KindInfo& info = InfoOf(kind);
  Blob blob{info.stored_tag, info.major, std::move(data), {}, info.first_minor};
  for (const uint32_t tag : std::span(info.metadata).first(info.least_records)) {
    FileBytes& payload = blob.metadata.emplace_back(BlobMetadata{tag, {}}).payload;
    if (tag == model::kIdTag) payload = Writer().Put(id).bytes;
    if (tag == model::kBoxTag) payload.resize(model::BoundingBox::kSize);
  }
  return blob;
}

Blob BufferBlob(Kind kind, uint32_t id, uint16_t stride, uint8_t values, uint32_t format,
                Bytes payload) {
  using model::BufferFields;
  const auto size = static_cast<uint32_t>(payload.size());
  Writer out;
  out.Add<BufferFields>()
      .Set(BufferFields::kElements, size / stride)
      .Set(BufferFields::kPayloadSize, size)
      .Set(BufferFields::kStride, stride)
      .Set(BufferFields::kValues, values)
      .Set(BufferFields::kFormat, format);
  return BlobOfKind(kind, std::move(out.Raw(payload).bytes), id);
}

void Recount(std::vector<Blob>& blobs) {
  const auto count = [&blobs](auto... kinds) {
    return static_cast<uint16_t>(
        (std::ranges::count(blobs, InfoOf(kinds).stored_tag, &Blob::tag) + ...));
  };
  for (Blob& blob : blobs) {
    if (model::KindOf(blob.tag) != Kind::kHeader || blob.data.size() < HeaderFields::kSize)
      continue;
    RecordWriter(blob.data, 0)
        .Set(HeaderFields::kMeshCount, count(Kind::kMesh))
        .Set(HeaderFields::kBufferCount,
             count(Kind::kIndexBuffer, Kind::kVertexBuffer, Kind::kMorphBuffer, Kind::kSkinBuffer))
        .Set(HeaderFields::kLayoutCount, count(Kind::kVertexLayout))
        .Set(HeaderFields::kMaterialCount, count(Kind::kMaterial));
  }
}

}  // namespace ftprove::sample
