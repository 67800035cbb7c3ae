// Records that come in any order, and refer to each other by id.
#include <gmock/gmock.h>

#include "sample/editor.h"
#include "sample/models.h"
#include "testing/compared.h"

namespace ftprove::test {
namespace {

class ModelChanges : public testing::Test {
 protected:
  sample::Editor Edit() { return {model::kFormat, newer_}; }
  RecordChanges Compare() const { return CompareLoose("a.modelbin", older_, newer_); }
  RecordChange OnlyChange() const { return Compare().files.at(0).sections.at(0).listed.at(0); }

  void ChangeBlobs(absl::FunctionRef<void(std::vector<sample::Blob>&)> change) {
    std::vector<sample::Blob> blobs = sample::BlobsOf(newer_);
    change(blobs);
    sample::Recount(blobs);
    newer_ = WriteBundle(blobs);
  }

  sample::FileBytes older_ = sample::WriteModel({}, 1);
  sample::FileBytes newer_ = older_;
};

TEST_F(ModelChanges, OtherIdsAndAnotherOrderAreNone) {
  const auto raise = [&](const std::string& field) {
    if (const double id = Edit().Get(field); id >= 0) Edit().Set(field, id + 2);
  };
  for (int index = 0; index < 3; ++index) {
    for (const char* section : {"materials", "vertex_buffers"})
      raise(absl::StrFormat("%s[%d].id", section, index));
    for (const char* field : {"groups[0].spring", "groups[0].summer", "groups[0].autumn",
                              "groups[0].winter", "bindings[0].buffer", "bindings[1].buffer"})
      raise(absl::StrFormat("meshes[%d].%s", index, field));
  }
  ChangeBlobs([](std::vector<sample::Blob>& blobs) { std::ranges::reverse(blobs); });
  ASSERT_TRUE(model::ReadModel(newer_).ok());
  EXPECT_TRUE(Compare().empty());
}

TEST_F(ModelChanges, TheSameIdOfAnotherRecordIsOne) {
  Edit().Set("vertex_layouts[0].id", 1).Set("vertex_layouts[1].id", 0);
  EXPECT_EQ(CountsOf(Compare()), (Counts{{"meshes", {0, 0, 3}}}));
  EXPECT_EQ(OnlyChange().fields.at(0).field, "layout");
  EXPECT_EQ(OnlyChange().fields.at(0).leads_into, "vertex_layouts");
}

TEST_F(ModelChanges, AChangedBufferIsNoChangeOfItsMeshes) {
  ChangeBlobs([](std::vector<sample::Blob>& blobs) {
    blobs.push_back(
        sample::BufferBlob(model::Kind::kVertexBuffer, 2, 12, 4, 35, sample::FileBytes(120)));
    blobs.erase(blobs.end() - 3);
  });
  EXPECT_EQ(CountsOf(Compare()), (Counts{{"vertex_buffers", {0, 0, 1}}}));
  EXPECT_EQ(OnlyChange().name, "VerB with id 2");
  EXPECT_THAT(OnlyChange().fields,
              testing::Contains(testing::Field(&FieldChange::field, "payload")));
}

TEST_F(ModelChanges, MeshesGoByTheirNames) {
  Edit().Set("meshes[2].first_index", 0).Set("meshes[2].passes", 0x38).Set("meshes[2].bone", 1);
  Edit().Set("meshes[2].position_scale[0]", 2);
  ChangeBlobs([](std::vector<sample::Blob>& blobs) { std::swap(blobs[4], blobs[6]); });
  EXPECT_EQ(CountsOf(Compare()), (Counts{{"meshes", {0, 0, 1}}}));
  EXPECT_EQ(OnlyChange().name, "看板");

  newer_ = older_;
  Edit().SetText("meshes[0].name", "roof");
  EXPECT_EQ(CountsOf(Compare()), (Counts{{"meshes", {1, 1, 0}}}));
}

TEST_F(ModelChanges, MeshesThatChangePlacesUnderAVariantTableAreOne) {
  older_ = newer_ = sample::WriteModel({.variant_rows = 1}, 1);
  ChangeBlobs([](std::vector<sample::Blob>& blobs) { std::swap(blobs[4], blobs[6]); });
  EXPECT_EQ(CountsOf(Compare()), (Counts{{"model_headers", {0, 0, 1}}}));
}

TEST_F(ModelChanges, NoRecordIsCalledRemovedBecauseReadingStopped) {
  Edit().Set("meshes[1].bindings.count", 99);
  EXPECT_TRUE(Compare().files.empty());
  EXPECT_THAT(Compare().not_compared, testing::SizeIs(1));
}

}  // namespace
}  // namespace ftprove::test
