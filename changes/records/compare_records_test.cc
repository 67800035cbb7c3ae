#include <gmock/gmock.h>

#include "readers/core/schema.h"
#include "sample/companions.h"
#include "sample/world_records.h"
#include "testing/compared.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::Editor;
using sample::FileBytes;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const SectionChanges& OnlySection(const RecordChanges& changes) {
  EXPECT_EQ(CountsOf(changes).size(), 1U);
  return changes.files.at(0).sections.at(0);
}

RecordChanges AfterEditing(const std::string& name, absl::FunctionRef<void(const Editor&)> edit) {
  const FileBytes older = SmallFileNamed(name);
  FileBytes newer = older;
  edit(Editor(FormatOfFile(name), newer));
  return CompareLoose(name, older, newer);
}

// Such an id only serves the references to its blob.
bool IsInIdOfTarget(Bytes file, size_t offset) {
  return std::ranges::any_of(model::ReadModel(file).value().blobs, [&](const model::Blob& blob) {
    return blob.kind != model::Kind::kInstanceLayout && blob.id_bytes &&
           static_cast<size_t>(&file[offset] - blob.id_bytes->data()) < blob.id_bytes->size();
  });
}

// Anything else would be a false exit code 0.
TEST(Records, EveryChangedByteShowsOrBreaksARule) {
  for (const SmallFile& file : SmallFiles()) {
    if (file.format == &grub::kFormat) continue;
    // Every byte of the smaller files, and of the others enough to meet every field.
    const size_t step = file.bytes.size() / 1500 + 1;
    for (size_t offset = 0; offset < file.bytes.size(); offset += step) {
      FileBytes newer = file.bytes;
      newer[offset] ^= 1;
      FindingLog log;
      file.format->check(newer, log, {});
      const bool is_version_of_empty_bundle = file.name == "empty.particlebin" && offset == 24;
      if (!log.rules().empty() || is_version_of_empty_bundle) continue;
      if (file.format == &model::kFormat && IsInIdOfTarget(file.bytes, offset)) continue;
      EXPECT_FALSE(CompareLoose(file.name, file.bytes, newer).empty()) << file.name << offset;
    }
  }
}

TEST(Records, FormatsDeclareOnlyWhatTheyHave) {
  for (const Format* format : BuiltIn().formats()) {
    const Schema schema = SchemaOf(*format);
    for (const ListInfo& list : format->lists) {
      EXPECT_GT(std::ranges::count(schema.lists, list.path) +
                    std::ranges::count(schema.sections, list.path),
                0)
          << list.path;
      const auto is_key = [&](const SchemaField& field) {
        return field.record == list.path && list.IsKey(field.info.name);
      };
      EXPECT_EQ(std::ranges::count_if(schema.fields, is_key),
                list.key.empty() ? 0 : 1 + std::ranges::count(list.key, ' '))
          << list.path;
    }
    for (const SchemaField& field : schema.fields) {
      if (field.info.points_into.empty()) continue;
      EXPECT_THAT(schema.sections, Contains(field.info.points_into));
      EXPECT_THAT(schema.sections, Contains(field.record));
    }
  }
}

TEST(Records, AnIndexThatNowLeadsElsewhereIsAChange) {
  // The frames move down by one, and the instances keep their numbers.
  const RecordChanges changes =
      AfterEditing("world.pvs", [](const Editor& edit) { edit.Duplicate("frames[0]"); });
  EXPECT_THAT(CountsOf(changes).at("frames"), ElementsAre(1, 0, 0));
  const FieldChange& field = changes.files[0].sections.back().listed.at(0).fields.at(0);
  EXPECT_EQ(field.field, "frame");
  EXPECT_EQ(field.leads_into, "frames");
  EXPECT_EQ(field.old_value, field.new_value);
}

TEST(Records, EqualInstancesAreToldApartByTheirRowsAndParents) {
  sample::WorldRecords world(sample::WriteWorld({.lod_rows = 63}, 1).file);
  for (sample::WorldRecords::Instance& instance : world.instances) {
    instance.bytes = world.instances[0].bytes;
    instance.transform = 3;
    instance.parent = instance.id / 2;
    instance.models = {instance.id % 8, instance.id / 8};
    instance.Edit().Set(pvs::Instance::kBandRows, {0, 1, 1, 1, 1, 1});
  }
  const FileBytes older = world.Write();
  std::ranges::reverse(world.instances);
  EXPECT_THAT(CountsOf(CompareLoose("a.pvs", older, world.Write())), IsEmpty());
  world.instances[0].parent = 3;
  EXPECT_EQ(CountsOf(CompareLoose("a.pvs", older, world.Write())),
            (Counts{{"instances", {0, 0, 1}}}));
}

TEST(Records, RowsThatChangePlacesChangeWhatABandDraws) {
  sample::WorldRecords world(sample::WriteWorld({}, 1).file);
  world.instances[5].models = {1, 2};
  world.instances[5].Edit().Set(pvs::Instance::kBandRows, {0, 1, 1, 1, 1, 1});
  const FileBytes older = world.Write();
  world.instances[5].models = {2, 1};
  EXPECT_EQ(CountsOf(CompareLoose("a.pvs", older, world.Write())),
            (Counts{{"instances", {0, 0, 1}}}));
  world.instances[5].Edit().Set(pvs::Instance::kBandRows, {1, 0, 0, 0, 0, 0});
  EXPECT_THAT(CountsOf(CompareLoose("a.pvs", older, world.Write())), IsEmpty());
}

TEST(Records, AnIdOrANumberIsARecordsName) {
  FileBytes older = SmallFileNamed("world.pvs");
  Editor(pvs::kFormat, older)
      .Set("pgeo_words[0].value", 5)
      .Set("pgeo_words[1].value", 6)
      .Set("models[1].value", 7)
      .Set("models[2].value", 7)
      .Set("lod_rows[0].model", 1);
  FileBytes newer = older;
  Editor(pvs::kFormat, newer)
      .Set("pgeo_words[0].value", 6)
      .Set("pgeo_words[1].value", 5)
      .Set("lod_rows[0].model", 2);
  EXPECT_EQ(CountsOf(CompareLoose("a.pvs", older, newer)),
            (Counts{{"pgeo_words", {0, 0, 2}}, {"lod_rows", {0, 0, 1}}}));
}

TEST(Records, OneThatMovedAndTurnedIsKnownByItsNeighbours) {
  const RecordChanges changes = AfterEditing("world.pvs", [](const Editor& edit) {
    edit.Set("transforms[5].position[0]", 12.5).Set("transforms[5].matrix[4]", 9);
  });
  const RecordChange& change = OnlySection(changes).listed.at(0);
  ASSERT_EQ(change.fields.size(), 2U);
  EXPECT_EQ(change.fields[0].new_value.at(0), Value(12.5));
  EXPECT_EQ(change.fields[1].field, "matrix[4]");
}

TEST(Records, ValuesThatReadTheSameAreGivenAsBytes) {
  const RecordChanges changes = AfterEditing(
      "version2.ppr", [](const Editor& edit) { edit.Set("groups[0].unknown_0x02", -0.0); });
  EXPECT_THAT(OnlySection(changes).listed.at(0).fields.at(0).new_value,
              ElementsAre(Value("bytes 00000080")));
}

TEST(Records, AChangeToManyIsCountedAndHidesNoOther) {
  sample::PropertyFile file = sample::PlainProperties("Water", 3, 100, 0, 1);
  const FileBytes older = WriteProperties(file);
  for (sample::PropertyGroup& group : file.groups) group.properties[5].curves[0].keys[1].second = 9;
  file.groups[77].properties.erase(file.groups[77].properties.begin() + 1);
  const RecordChanges changes = CompareLoose("a.ppr", older, WriteProperties(file), 3);
  const SectionChanges& groups = OnlySection(changes);
  EXPECT_THAT(groups.counts, ElementsAre(0, 0, 100));
  ASSERT_EQ(groups.repeated.size(), 1U);
  EXPECT_EQ(groups.repeated[0].part, "Grading.Scales");
  EXPECT_EQ(groups.repeated[0].count, 100U);
  const CurveChange& curve = groups.repeated[0].first.curves.at(0);
  EXPECT_EQ(curve.old_lines.at(0), (CurveChange::Line{{0, 1}, {1, 2}}));
  EXPECT_EQ(curve.new_lines.at(0), (CurveChange::Line{{0, 1}, {1, 9}}));
  ASSERT_EQ(groups.listed.size(), 3U);
  EXPECT_EQ(groups.listed[2].name, "Layer Synthetic_Group_77");
  EXPECT_EQ(groups.listed[2].fields.back().field, "Steps");
  EXPECT_THAT(groups.listed[2].fields.back().new_value, IsEmpty());
  EXPECT_EQ(groups.changed_otherwise, 1U);
}

TEST(Records, WhatWasNotReadIsNamedAndIsNeitherAddedNorRemoved) {
  const FileBytes whole = SmallFileNamed("world.pvs");
  FileBytes cut = whole;
  const Editor edit(pvs::kFormat, cut);
  edit.Set("transforms[5].tint[1]", 0.5);
  cut.resize(edit.OffsetOf("instances[3].frame"));
  for (const RecordChanges& changes :
       {CompareLoose("a.pvs", whole, cut), CompareLoose("a.pvs", cut, whole)}) {
    EXPECT_EQ(CountsOf(changes), (Counts{{"transforms", {0, 0, 1}}}));
    ASSERT_EQ(changes.not_compared.size(), 1U);
    EXPECT_THAT(changes.not_compared[0].why, HasSubstr("reading stopped"));
    EXPECT_THAT(changes.not_compared[0].sections,
                testing::IsSupersetOf({"instances", "lod_rows", "tail", "transforms.clip"}));
    EXPECT_THAT(changes.not_compared[0].sections, Not(Contains("frames")));
  }
}

TEST(Records, TheMapHasWhatMovedWithItsTransform) {
  sample::WorldRecords world(SmallFileNamed("world.pvs"));
  world.instances[7].transform = 19;  // No other stands on it.
  const FileBytes older = world.Write();
  const pvs::Vector was =
      pvs::Transform{{world.transforms[19].bytes.data()}}[pvs::Transform::kPosition];
  world.transforms[19].Edit().Set(pvs::Transform::kPosition, {10, 20, 30});
  const WorldMap map = CompareLoose("a.pvs", older, world.Write()).files.at(0).map;
  EXPECT_THAT(map.counts, ElementsAre(0, 0, 1));
  EXPECT_THAT(map.marks.at(0).from, ElementsAre(was[0], was[2]));
  EXPECT_THAT(map.marks.at(0).to, ElementsAre(10, 30));
  EXPECT_EQ(map.others.size(), 20U);
}

TEST(Builds, AnInstanceGoesByItsModelsFileAndItsPosition) {
  TestInstall newer;
  sample::WorldRecords world(newer.files[kWorldFile]);
  world.AddCopy(world.instances[4], 9, {1, 2, 3.5});
  world.instances[9].models = {4};
  world.instances[9].Edit().Set(pvs::Instance::kBandRows, {0, 0, 0, 0, 0, 0});
  newer.files[kWorldFile] = world.Write();
  const TestInstall older;
  const auto name = [&] {
    const RecordChanges changes = CompareListings(older.AsListing(), newer.AsListing()).records;
    return changes.files.at(0).sections.back().listed.at(0).name;
  };
  EXPECT_EQ(name(), "shape_000001_cluster001.i.modelbin at (1, 2, 3.5)");
  newer.files.erase(kListFile);
  EXPECT_EQ(name(), "brioout.00004.modelbin at (1, 2, 3.5)");
}

TEST(Builds, ListEntriesOfZipsWhateverTheirOrderAndLetterCase) {
  TestInstall older;
  TestInstall newer;
  older.files[kZipFile] = sample::WriteZip({{"a/one"}, {"a/two"}, {"old"}});
  newer.files[kZipFile] = sample::WriteZip({{"a/TWO"}, {"a/one"}, {"old"}});
  EXPECT_TRUE(CompareListings(older.AsListing(), newer.AsListing()).records.empty());
  newer.files[kZipFile] = sample::WriteZip({{"a/two"}, {"a/one"}, {"new"}});
  const RecordChanges changes = CompareListings(older.AsListing(), newer.AsListing()).records;
  ASSERT_EQ(changes.entries.size(), 1U);
  EXPECT_THAT(changes.entries[0].added, ElementsAre("new"));
  EXPECT_THAT(changes.entries[0].removed, ElementsAre("old"));
}

TEST(Builds, AFileThatCannotBeComparedIsNeverTakenForTheSame) {
  const TestInstall older;
  for (const char* path : {kWaterFile, kListFile, kZipFile}) {
    for (const ReadFault::Kind kind : {ReadFault::kCannotOpen, ReadFault::kChangesMeanwhile}) {
      TestInstall newer;
      newer.faults[path] = {kind};
      const BuildChanges changes = CompareListings(older.AsListing(), newer.AsListing());
      EXPECT_EQ(changes.records.not_compared.size(), 1U) << path;
      EXPECT_THAT(changes.files, IsEmpty());
    }
  }
  TestInstall newer;
  newer.files[kMapFile][0] ^= 1;
  EXPECT_FALSE(CompareListings(older.AsListing(), newer.AsListing()).records.empty());
}

TEST(Builds, ThePatchedSampleAddsRemovesAndChangesInEveryFormatOnAnyThreads) {
  // Large enough for the two sides to be done on two threads.
  const TestInstall older{sample::InstallInMemory({.scale = 0.02})};
  const TestInstall newer{sample::InstallInMemory({.scale = 0.02, .patched = true})};
  const RecordChanges changes =
      CompareListings(older.AsListing(), newer.AsListing(), 20, 4).records;
  EXPECT_EQ(CountsOf(changes),
            CountsOf(CompareListings(older.AsListing(), newer.AsListing()).records));
  std::map<const Format*, std::array<uint64_t, 3>> by_format;
  for (const FileRecordChanges& file : changes.files) {
    std::array<uint64_t, 3>& sum = by_format[&FormatOfFile(file.file)];
    for (const SectionChanges& section : file.sections)
      std::ranges::transform(sum, section.counts, sum.begin(), std::plus());
  }
  for (const Format* format : BuiltIn().formats()) {
    if (format == &pgeo::kFormat) continue;  // An install has these only as entries.
    EXPECT_THAT(by_format[format], Not(Contains(0))) << format->name;
  }
}

}  // namespace
}  // namespace ftprove::test
