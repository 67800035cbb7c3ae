#pragma once

#include "readers/model/model.h"

// The walks of the blobs' data. Each starts with what the table and the metadata say of its blob.
namespace ftprove::model {

template <class W>
void ShowName(W& w, const Blob& blob) {
  w.Again(blob.name_bytes, [&] { w.StringToEnd("name"); });
}

template <class W>
void ShowId(W& w, const Blob& blob) {
  // No mesh refers to an ILay, so its id may mean something outside the file.
  w.Again(blob.id_bytes, [&] {
    blob.kind == Kind::kInstanceLayout ? w.template Number<uint32_t>(kIdName)
                                       : w.template EncodingNumber<uint32_t>(kIdName);
  });
}

template <class T, class W>
void ShowFromTable(W& w, const Blob& blob, const Field<T>& field, std::string_view name) {
  w.Again(Bytes(blob.record.at(field), sizeof(T)), [&] { w.template Number<T>(name); });
}

template <class W>
void ShowVersionAndBox(W& w, const Blob& blob) {
  ShowFromTable(w, blob, grub::BlobRecord::kMinor, "minor_version");
  w.Again(blob.box_bytes, [&] { w.template Fixed<BoundingBox>(); });
}

template <class W>
Skeleton WalkSkeleton(W& w, const Blob& blob) {
  const Skeleton skeleton{blob, w.template Entries<Bone, uint16_t>("bones")};
  w.template Number<uint32_t>("unknown_after_bones");
  return skeleton;
}

template <class W>
Material WalkMaterial(W& w, const Blob& blob) {
  ShowName(w, blob);
  ShowId(w, blob);
  ShowFromTable(w, blob, grub::BlobRecord::kDataSize, "size");
  return {blob, w.Payload("payload", w.remaining())};
}

template <class W>
DataBuffer WalkBuffer(W& w, const Blob& blob) {
  ShowId(w, blob);
  const auto fields = w.template Fixed<BufferFields>();
  const uint32_t size = fields[BufferFields::kPayloadSize];
  const uint8_t* size_at = fields.at(BufferFields::kPayloadSize);
  w.Expect(fields.has_sound_size(), rules::kBufferSize, size_at,
           "is %d, but there are %d elements of %d bytes", size, fields[BufferFields::kElements],
           fields[BufferFields::kStride]);
  w.Require(size <= w.remaining(), rules::kLayout, size_at, "is %d, but only %d bytes are left",
            size, w.remaining());
  return {blob, fields, w.Payload("payload", size)};
}

template <class W>
VertexLayout WalkLayout(W& w, const Blob& blob) {
  // So that elements which share a name do not multiply its length.
  constexpr size_t kLongestShownName = 64;
  ShowId(w, blob);
  VertexLayout layout{blob};
  const Count names = w.template TakeCount<uint16_t>();
  w.Each("names", names, names.at, Name::kMinSize,
         [&](uint32_t /*index*/) { layout.names.push_back(Name::Read(w).name); });
  const Count count = w.template TakeCount<uint16_t>();
  layout.elements = {w.at(), count.value};
  w.Each("elements", count, count.at, Element::kSize, [&](uint32_t /*index*/) {
    const auto element = w.template Fixed<Element>();
    const std::optional<std::string_view> name = layout.NameOf(element);
    w.Expect(name.has_value(), rules::kElementNameRange, element.at(Element::kNameIndex),
             "is %d, but the layout has %d names", element[Element::kNameIndex], names.value);
    w.Again(name ? std::optional(AsBytes(name->substr(0, kLongestShownName))) : std::nullopt,
            [&] { w.StringToEnd("name"); });
  });
  w.template Rows<Scalar<uint32_t>>("element_words", Count{count.value});
  w.template Number<uint32_t>("unknown_after_words");
  return layout;
}

template <class W>
Mesh WalkMesh(W& w, const Blob& blob) {
  ShowName(w, blob);
  ShowVersionAndBox(w, blob);
  Mesh mesh{blob};
  Count groups{1};
  if (w.When(blob.has_later_version())) groups = w.TakeCount();
  mesh.groups = w.template Rows<MaterialGroup>("groups", groups, groups.at);
  const MeshFields fields = mesh.fields = w.template Fixed<MeshFields>();
  w.Expect(fields[MeshFields::kIndexCount] == int64_t{3} * fields[MeshFields::kTriangleCount],
           rules::kTriangles, fields.at(MeshFields::kTriangleCount),
           "is %d, but there are %d indices", fields[MeshFields::kTriangleCount],
           fields[MeshFields::kIndexCount]);
  w.template Rows<Scalar<uint32_t>>("unknown_words");
  mesh.layout_id = w.template Fixed<LayoutId>();
  mesh.bindings = w.template CheckedRows<Binding>("bindings");
  mesh.deformers = w.template Fixed<DeformerIds>();
  w.template Rows<Scalar<int32_t>>("unknown_numbers");
  mesh.scales = w.template Fixed<MeshScales>();
  return mesh;
}

// The meshes of a variant table's columns. With these in the header, a comparison notices when the
// meshes change places under the same table.
template <class W>
void ShowVariantMeshes(W& w, std::span<const Blob* const> meshes) {
  w.Each("variant_meshes", {static_cast<uint32_t>(meshes.size())}, nullptr, 0,
         [&](uint32_t index) { ShowName(w, index < meshes.size() ? *meshes[index] : Blob()); });
}

// `meshes` are for an observer, and may be empty without one.
template <class W>
Header WalkHeader(W& w, const Blob& blob, std::span<const Blob* const> meshes) {
  using Word = Scalar<uint32_t>;
  ShowVersionAndBox(w, blob);
  w.Again(blob.texture_bytes, [&] {
    w.template Rows<Word>("textures", Count{static_cast<uint32_t>(w.remaining() / Word::kSize)});
  });
  Header header{blob, w.template Fixed<HeaderFields>()};
  if (w.When(blob.has_later_version())) {
    const uint8_t* rows_at = w.at();
    w.Require(w.remaining() >= sizeof(uint32_t), rules::kVariantLength, header.fields.bytes,
              "it ends before its number of variant rows");
    const auto rows = w.template Number<uint32_t>("variant_rows");
    const uint16_t columns = header.fields[HeaderFields::kMeshCount];
    const uint64_t size = uint64_t{rows} * columns;
    w.Require(size == w.remaining(), rules::kVariantLength, rows_at,
              "%d rows for %d meshes take %d bytes, but %d are left", rows, columns, size,
              w.remaining());
    const bool names_columns = size > 0 && blob.number == 0 && columns == meshes.size();
    ShowVariantMeshes(w, names_columns ? meshes : meshes.first(0));
    header.variants =
        w.template Rows<Scalar<uint8_t>>("variants", Count{static_cast<uint32_t>(size)});
  }
  return header;
}

}  // namespace ftprove::model
