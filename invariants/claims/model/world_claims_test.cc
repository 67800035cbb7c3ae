// The claims that hold a track's models against its world.
#include <gmock/gmock.h>

#include "invariants/claims/model/sticking_out.h"
#include "sample/models.h"
#include "testing/archives.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Models 0 to 5 have an entry each, with LOD 0 to 5.
class ModelsInWorld : public testing::Test {
 protected:
  ModelsInWorld() {
    for (uint32_t model = 0; model < 6; ++model)
      SetModel(model, sample::WriteModel({.level = model}, 1));
  }

  void SetModel(uint32_t model, const sample::FileBytes& file) {
    std::vector<ArchivedFile> entries = EntriesOf(install_);
    entries.at(model).contents = file;
    SetEntries(install_, entries);
  }

  ClaimResult Run(const char* id) const {
    return ClaimOf(install_.Run({.selection = {.only = {id}}}), id);
  }

  // Leaves only the last instance with bands, and gives it rows with these models.
  ClaimResult WithBands(const std::vector<uint32_t>& models, const std::vector<int>& bands) {
    const sample::Editor world = install_.Edit(kWorldFile);
    const size_t first = 41 - models.size();
    for (size_t instance = 0; instance < 21; ++instance) {
      world.Set(absl::StrFormat("instances[%d].first_row", instance),
                static_cast<double>(instance < 20 ? instance : first));
      for (size_t band = 0; band < pvs::kBands; ++band) {
        world.Set(absl::StrFormat("instances[%d].band_rows[%d]", instance, band),
                  instance == 20 && band < bands.size() ? bands[band] : 0x7F);
      }
    }
    for (size_t row = first; const uint32_t model : models)
      world.Set(absl::StrFormat("lod_rows[%d].model", row++), model);
    return Run("track.instance.band-level");
  }

  std::vector<double> Bounds() const {
    std::vector<double> values;
    for (const Figure& figure : Run("track.census.bounds").figures)
      values.push_back(std::get<double>(figure.found.value_or(-1.0)));
    return values;
  }

  TestInstall install_ = TestInstall::WithArchives();
};

TEST_F(ModelsInWorld, ABandNamesTheRowOfItsLevelOrHasAnExcuse) {
  EXPECT_EQ(WithBands({2, 0, 1}, {1, 2, 0}).status, Status::kHolds);
  EXPECT_EQ(WithBands({0, 3}, {0, 0, 0, 1, 1}).status, Status::kHolds);
  EXPECT_EQ(WithBands({0, 7}, {0, 1}).status, Status::kHolds);        // Model 7 has no entry.
  EXPECT_EQ(WithBands({1, 2, 7}, {0, 0, 1}).status, Status::kHolds);  // None has LOD 0.

  EXPECT_EQ(WithBands({1, 0}, {0, 0}).findings.at(0).path, "instances[20].band_rows[0]");
  EXPECT_EQ(WithBands({0, 1}, {0, 0x7F, 0}).findings.at(0).message,
            "instances[20].band_rows[2]: row 0 has model 0, whose level mask 0x0002 lacks LOD 2");
  EXPECT_EQ(WithBands({0, 1}, {0, 2}).records_skipped, 1U);
  EXPECT_EQ(WithBands({0, 99}, {0, 1}).records_skipped, 1U);
  EXPECT_THAT(WithBands({5}, {0}).unchecked_reasons, ElementsAre(HasSubstr("no record")));
}

TEST_F(ModelsInWorld, AModelSticksOutBeyondTheTolerance) {
  const sample::Editor world = install_.Edit(kWorldFile);
  for (int model = 0; model < 6; ++model) {
    const auto set = [&](const char* field, std::initializer_list<double> values) {
      for (int index = 0; const double value : values)
        world.Set(absl::StrFormat("model_bounds[%d].%s[%d]", model, field, index++), value);
    };
    set("centre", {0, 0, 0});
    set("half", {10, 20, 70});
    set("axes", {1, -0.0, 0, 0, 1, 0, 0, 0, 1});
    if (model == 1) set("axes", {0, 0, 1, 0, 1, 0, -1, 0, 0});
    if (model == 5) set("half", {-1, -1, -1});
  }
  const auto put = [&](uint32_t model, model::Vector point) {
    sample::FileBytes file = sample::WriteModel({.meshes = {"a"}, .centre = point}, 1);
    for (int axis = 0; axis < 3; ++axis)
      sample::Editor(model::kFormat, file)
          .Set(absl::StrFormat("meshes[0].position_scale[%d]", axis), 1e-6);
    SetModel(model, file);
  };
  // By their names: the boxes, those that stick out, and the turned ones. The tolerance is 0.26.
  put(0, {10.25F, -20.25F, 70.25F});
  put(1, {70.25F, 0, 10.25F});
  put(5, {999, 0, 0});
  EXPECT_THAT(Bounds(), ElementsAre(5, 0, 1));
  put(0, {0, -20.27F, 0});
  put(1, {0, 0, 10.27F});
  EXPECT_THAT(Bounds(), ElementsAre(5, 2, 1));
}

TEST(SticksOut, SharedVerticesCountOnceUnlessTheyAreScaledInTooManyWays) {
  constexpr uint32_t kVertices = 1000;
  std::vector<std::array<int16_t, 4>> stored(kVertices);
  const auto* first = reinterpret_cast<const uint8_t*>(stored.data());
  std::vector<model::Mesh> meshes(kVertices);
  const auto sticks_out = [&](float scale_step) {
    for (uint32_t index = 0; model::Mesh& mesh : meshes) {
      const model::Positions positions{first + size_t{8} * (index / 2),
                                       8,
                                       kVertices / 2 + index % 2,
                                       {1 + scale_step * static_cast<float>(index), 1, 1}};
      mesh.geometry = model::Geometry{.positions = positions};
      ++index;
    }
    return SticksOut(meshes, size_t{8} * kVertices, {{}, pvs::kIdentity, {0.5, 0.5, 0.5}});
  };
  EXPECT_EQ(sticks_out(0), Answer::kNo);
  EXPECT_EQ(sticks_out(1), Answer::kCannotTell);
  stored.back()[2] = 32767;
  EXPECT_EQ(sticks_out(0), Answer::kYes);
}

}  // namespace
}  // namespace ftprove::test
