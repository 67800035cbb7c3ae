#pragma once

#include "readers/core/list.h"
#include "readers/model/geometry.h"
#include "readers/model/records.h"

// Reads .modelbin files: meshes, with their materials and buffers, in a Grub bundle.
namespace ftprove::model {

// What the container says of a blob.
struct Blob {
  Kind kind = Kind::kUnknown;
  uint32_t number = 0;  // Among the blobs of its kind.
  grub::BlobRecord record;
  // The payloads of its metadata. It has none of them if that is not what its tag asks for.
  std::optional<Bytes> name_bytes = {};
  std::optional<Bytes> id_bytes = {};
  std::optional<Bytes> box_bytes = {};
  std::optional<Bytes> texture_bytes = {};  // Without their count.

  uint8_t minor_version() const { return record[grub::BlobRecord::kMinor]; }
  bool has_later_version() const { return minor_version() > InfoOf(kind).first_minor; }
  std::string_view name() const { return AsText(name_bytes.value_or(Bytes())); }
  std::optional<uint32_t> id() const {
    return id_bytes ? std::optional(Load<uint32_t>(id_bytes->data())) : std::nullopt;
  }
};

struct Bone {
  static constexpr size_t kMinSize = 4 + BoneFields::kSize;
  Text name;
  BoneFields fields;

  template <class W>
  static Bone Read(W& w) {
    return {w.String("name"), w.template Fixed<BoneFields>()};
  }
};

struct Skeleton : Blob {
  List<Bone> bones = {};
};

struct MorphNames : Blob {
  List<Name> names = {};
};

struct Material : Blob {
  Bytes bundle = {};  // Empty, or for grub::ReadBundle().
};

struct DataBuffer : Blob {
  BufferFields fields = {};
  Bytes payload = {};
};

struct VertexLayout : Blob {
  std::vector<std::string_view> names = {};
  Table<Element> elements = {};

  // Nothing if its index is out of range.
  std::optional<std::string_view> NameOf(Element element) const {
    const int16_t index = element[Element::kNameIndex];
    if (index < 0 || index >= std::ssize(names)) return std::nullopt;
    return names[static_cast<size_t>(index)];
  }
};

struct Mesh : Blob {
  Table<MaterialGroup> groups = {};
  MeshFields fields = {};
  LayoutId layout_id = {};
  Table<Binding> bindings = {};
  DeformerIds deformers = {};
  MeshScales scales = {};

  // A model without findings has both.
  std::optional<uint32_t> layout = {};  // In Model::vertex_layouts.
  std::optional<Geometry> geometry = {};
};

struct Header : Blob {
  HeaderFields fields = {};
  // Row after row, with a material group for each mesh.
  Table<Scalar<uint8_t>> variants = {};
};

// Views of a file, which the caller's bytes must outlive. Each list has the blobs that were read,
// in file order. A model without findings has one header and one skeleton.
struct Model {
  bool complete = false;  // The walk kept its place to the end.
  grub::Bundle bundle;    // Without `data`.
  std::vector<Blob> blobs;

  std::vector<Skeleton> skeletons;
  std::vector<MorphNames> morphs;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::vector<DataBuffer> index_buffers;
  std::vector<VertexLayout> vertex_layouts;
  std::vector<VertexLayout> instance_layouts;
  std::vector<DataBuffer> vertex_buffers;
  std::vector<DataBuffer> morph_buffers;
  std::vector<DataBuffer> skin_buffers;
  std::vector<Header> headers;

  // Null unless there is just one.
  const Header* header() const { return headers.size() == 1 ? &headers.front() : nullptr; }
};

// The strict call: fails with the first finding.
absl::StatusOr<Model> ReadModel(Bytes file);

// The collecting call: reports every finding, and returns what it could read.
Model CollectModel(Bytes file, Sink& sink, const ReadOptions& options = {});

extern const Format kFormat;

}  // namespace ftprove::model
