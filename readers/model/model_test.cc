#include "readers/model/model.h"

#include <gmock/gmock.h>

#include "readers/core/finding_log.h"
#include "sample/editor.h"
#include "sample/models.h"

namespace ftprove::model {
namespace {

using sample::Editor;
using sample::FileBytes;
using sample::Writer;
using testing::ElementsAre;
using testing::HasSubstr;

// One triangle with positions only, with every offset written out.
FileBytes SpelledOutTriangle() {
  Writer out;
  out.Raw(AsBytes("burG")).Put(0x0101).Put(320).Put(756).Put(7);
  struct Row {
    const char* tag;
    uint8_t minor;
    uint16_t records;
    std::array<uint32_t, 3> places;
  };
  for (const auto& [tag, minor, records, places] :
       {Row{"lekS", 0, 0, {188, 320, 86}}, Row{"ItaM", 0, 2, {188, 408, 0}},
        Row{"hseM", 12, 2, {209, 408, 218}}, Row{"BdnI", 0, 1, {250, 628, 22}},
        Row{"yaLV", 1, 1, {262, 652, 44}}, Row{"BreV", 1, 1, {274, 696, 40}},
        Row{"ldoM", 4, 1, {286, 736, 18}}})
    out.Raw(AsBytes(tag)).Put<uint8_t>(1).Put(minor).Put(records).Put(places).Put(places[2]);
  const auto record = [&](const char* tag, uint16_t size, uint16_t distance) -> Writer& {
    return out.Raw(AsBytes(tag)).Put(static_cast<uint16_t>(size << 4)).Put(distance);
  };
  const auto zeros = [&](size_t count) { out.bytes.resize(out.bytes.size() + count); };
  record("emaN", 1, 16);
  record("  dI", 4, 9).Put('m').Put(0);
  record("emaN", 1, 16);
  record("xoBB", 24, 9).Put('t');
  zeros(24);
  for (const int id : {5, 6, 7}) record("  dI", 4, 8).Put(id);
  record("xoBB", 24, 8);
  zeros(24 + 2);

  out.Put<uint16_t>(1).String("<root>").Put(std::array<int16_t, 3>{-1, -1, -1});
  zeros(64 + 4 + 2);
  out.Put(std::array<int16_t, 4>{0, -1, -1, 0});
  out.Put<int16_t>(0).Put<uint16_t>(0xFFFF).Put<uint8_t>(30).Put<uint8_t>(255).Put<uint16_t>(0x19);
  zeros(8);
  out.Put<uint16_t>(4).Put(std::array{5, 0, 0, -10, 3, 1}).Put(0.5F).Put(9).Count(0);
  out.Put(6).Count(1).Put(std::array{7, 0, 8, 0, 0}).Put(-1).Put(-1).Count(0).Put(0);
  zeros(80);
  out.Put(std::array<float, 8>{2, 4, 8, 0, 100, 200, 300, 0});
  zeros(2);
  out.Put(3).Put(6).Put<uint16_t>(2).Put<uint16_t>(1).Put(57).Put(
      std::array<uint16_t, 4>{12, 10, 11, 0});
  out.Put<uint16_t>(1).String("POSITION").Put<uint16_t>(1).Put(std::array{0, 0, 13, -1, 0, 0, 0});
  out.Put(3).Put(24).Put<uint16_t>(8).Put<uint16_t>(1).Put(13);
  out.Put(std::array<int16_t, 12>{32767, 0, 0, 9, 0, -32767, 0, 9, 0, 0, -32768, 9});
  out.Put(std::array<uint16_t, 4>{1, 2, 1, 1})
      .Put(std::array<int8_t, 4>{1, -3, 2, 0})
      .Put<uint16_t>(8);
  zeros(4 + 2);
  return out.bytes;
}

TEST(Model, FieldsAreWhereTheLayoutPutsThem) {
  const FileBytes file = SpelledOutTriangle();
  ASSERT_EQ(file.size(), 756U);
  const Model model = ReadModel(file).value();
  EXPECT_EQ(model.skeletons.at(0).bones.front().name, "<root>");
  EXPECT_EQ(model.materials.at(0).name(), "m");
  EXPECT_TRUE(model.materials[0].bundle.empty());
  EXPECT_EQ(model.vertex_buffers.at(0).id(), 7U);
  EXPECT_EQ(model.header()->fields[HeaderFields::kCoarsest], -3);
  EXPECT_EQ(model.header()->fields[HeaderFields::kLevelMask], BitOfLevel(2));
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_EQ(mesh.name(), "t");
  EXPECT_EQ(mesh.fields[MeshFields::kPasses], 0x19);
  EXPECT_EQ(mesh.groups[0][MaterialGroup::kSummer], kNoId);
  const Geometry geometry = mesh.geometry.value_or(Geometry());
  EXPECT_THAT(DecodeIndices(geometry), ElementsAre(2, 0, 1));
  EXPECT_THAT(DecodePositions(geometry),
              ElementsAre(Vector{102, 200, 300}, Vector{100, 196, 300}, Vector{100, 200, 292}));
}

std::vector<std::vector<Vector>> PositionsOfMeshes(Bytes file) {
  std::vector<std::vector<Vector>> all;
  const Model model = ReadModel(file).value();
  for (const Mesh& mesh : model.meshes)
    all.push_back(DecodePositions(mesh.geometry.value_or(Geometry())));
  return all;
}

TEST(Model, ALaterRunHasBothItsBaseVertexAndItsByteOffset) {
  const FileBytes file = sample::WriteModel({}, 1);
  const Model model = ReadModel(file).value();
  ASSERT_EQ(model.meshes[2].fields[MeshFields::kBaseVertex], -4);
  const Positions all{model.vertex_buffers[0].payload.data(), 8, 12, {8, 8, 8}, {}};
  EXPECT_THAT(PositionsOfMeshes(file)[2], ElementsAre(all[8], all[9], all[10], all[11]));
}

TEST(Model, BlobsMayComeInAnyOrder) {
  const FileBytes file = sample::WriteModel(sample::ModelOfKind(4), 1);
  const std::vector<sample::Blob> blobs = sample::BlobsOf(file);
  sample::Random random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<sample::Blob> shuffled;
    for (const uint32_t index : random.Permutation(static_cast<uint32_t>(blobs.size())))
      shuffled.push_back(blobs[index]);
    EXPECT_THAT(PositionsOfMeshes(WriteBundle(shuffled, round % 2 == 0)),
                testing::UnorderedElementsAreArray(PositionsOfMeshes(file)));
  }
}

TEST(Model, RowsWithoutMeshesTakeNoBytes) {
  FileBytes file = sample::WriteModel({.meshes = {}, .variant_rows = 0}, 1);
  Editor(kFormat, file).Set("model_headers[0].variant_rows", UINT32_MAX);
  EXPECT_TRUE(ReadModel(file).value().header()->variants.empty());
  struct Entries final : Observer {
    void BeginEntry(uint32_t /*index*/, const uint8_t* /*at*/) override { ++count; }
    size_t count = 0;
  } entries;
  kFormat.observe(file, entries, {});
  EXPECT_LT(entries.count, file.size());
}

TEST(Model, ASpanWithAnEmptyLayoutTakesNoBytes) {
  std::vector<sample::Blob> blobs =
      sample::BlobsOf(sample::WriteModel({.meshes = {"a"}, .has_wide_indices = true}, 1));
  blobs.push_back(sample::BlobOfKind(Kind::kVertexLayout, FileBytes(8), 9));
  sample::Recount(blobs);
  FileBytes file = WriteBundle(blobs);
  const Editor edit(kFormat, file);
  std::fill_n(&file[edit.Set("meshes[0].layout", 9).OffsetOf("index_buffers[0].payload")], 4, 0xFF);
  const Geometry geometry = ReadModel(file).value().meshes[0].geometry.value_or(Geometry());
  EXPECT_EQ(geometry.span, uint64_t{1} << 32);
  EXPECT_TRUE(DecodePositions(geometry).empty());
}

TEST(Model, AMeshWithoutIndicesNeedsOnlyItsReferences) {
  FileBytes file = sample::WriteModel({}, 1);
  const Editor edit(kFormat, file);
  edit.Set("meshes[0].index_count", 0).Set("meshes[0].triangle_count", 0);
  edit.Set("meshes[0].base_vertex", -99).Set("meshes[0].bindings[1].slot", 9);
  EXPECT_THAT(PositionsOfMeshes(file)[0], testing::IsEmpty());
  edit.Set("meshes[0].layout", 9);
  EXPECT_THAT(std::string(ReadModel(file).status().message()), HasSubstr("no VLay has the id 9"));
}

TEST(Model, AFaultInAMaterialIsNamedByItsOwnField) {
  FileBytes file = sample::WriteModel({}, 1);
  const size_t at = Editor(kFormat, file).OffsetOf("materials[2].payload") + 20 + 24 + 20;
  ++file[at];
  EXPECT_EQ(ReadModel(file).status().message(),
            absl::StrFormat("model.material.bundle at 0x%X: materials[2].payload: in its bundle, "
                            "blobs[1].size_again: expected 12, found 13",
                            at));
}

TEST(Model, WhatAnotherFindingLeavesUnclearIsSkipped) {
  std::vector<sample::Blob> blobs = sample::BlobsOf(sample::WriteModel({}, 1));
  std::ranges::find(blobs, grub::Tag("IndB"), &sample::Blob::tag)->metadata.clear();
  const FileBytes file = WriteBundle(blobs);
  FindingLog log;
  EXPECT_FALSE(CollectModel(file, log).meshes.at(0).geometry.has_value());
  ASSERT_EQ(log.rules().size(), 1U);
  EXPECT_EQ(log.rules()[0].rule, &rules::kMetadata);
  for (const Rule* rule :
       {&rules::kMeshReferences, &rules::kIndexWidth, &rules::kIndexRange, &rules::kVertexRange})
    EXPECT_EQ(log.CountsOf(*rule).skipped, 3U) << rule->id;
  EXPECT_EQ(log.CountsOf(rules::kElements).judged, 3U);
}

}  // namespace
}  // namespace ftprove::model
