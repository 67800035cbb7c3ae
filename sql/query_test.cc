// What the tables have, and how their rows are found.
#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include "readers/core/schema.h"
#include "sql/floats.h"
#include "testing/layouts.h"
#include "testing/queries.h"
#include "testing/small_files.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Sql : public testing::Test {
 protected:
  Reply Run(std::string_view sql) const { return Ask(install_.AsListing(), sql); }

  Lines Rows(std::string_view sql) const {
    const Reply reply = Run(sql);
    EXPECT_EQ(reply.error, "") << sql;
    return reply.rows;
  }

  TestInstall install_;
};

TEST(SqlTables, HaveWhatADumpHasAlsoInACutFile) {
  for (const SmallFile& file : SmallFiles()) {
    if (file.format == &grub::kFormat) continue;
    const Bytes bytes = file.bytes;
    for (size_t choice = 0; const std::string& section : SchemaOf(*file.format).sections) {
      if (section == kUndescribedSection) continue;
      for (const size_t size : {bytes.size(), bytes.size() * 3 / 4})
        EXPECT_EQ(DifferenceFromDump({file.name, bytes.first(size)}, section, ++choice), "")
            << file.name;
    }
  }
}

TEST_F(Sql, HasTheFieldsAndSectionsOfLayoutFiles) {
  sample::FileBytes& world = install_.files[kWorldFile];
  world = sample::ReplaceEach(world, sample::PlacesOf(pvs::kFormat, world, "instances.frame"),
                              [](Bytes /*old*/) { return sample::FileBytes{7, 0, 9, 0}; });
  world.insert(world.end(), {1, 0, 0, 0, 5});
  const LayoutFile layout = LayoutFrom(
      LayoutText("pvs", 0xA4, 0xA4,
                 {"insert = 'instances.extra', type = 'u16[2]', after = 'instances.band_rows'",
                  "table = 'marks', fields = [{ name = 'level', type = 'u8' }], after = 'tail_end'",
                  "remove = 'instances.frame'"}));
  const Reply reply = Ask(
      install_.AsListing(),
      "SELECT extra_0, extra_1, frame, level FROM pvs_instances i, pvs_marks WHERE i._index = 3",
      {.assumed = {{}, {&layout, 1}}});
  EXPECT_THAT(reply.rows, ElementsAre("7|9||5")) << reply.error;
  EXPECT_EQ(DifferenceFromDump({"a.pvs", world}, "instances", 3, {&layout, 1}), "");
}

TEST_F(Sql, HasTheCompanions) {
  EXPECT_THAT(
      Rows("SELECT _file, _offset, name, model_path, model_name FROM chunk_entries WHERE type = 4 "
           "AND id = 4"),
      ElementsAre(
          R"(media/Tracks/Brio/ChunkMap0.dat|16|<PREZIPPED>d:\synthetic\zipcache\pc\tracks\brio\scene\models\synthetic\batch_0000\shape_000001_cluster001.i.modelbin|tracks\brio\scene\models\synthetic\batch_0000\shape_000001|shape_000001)"));
  EXPECT_THAT(
      Rows("SELECT _file, element, name FROM manifest_assets WHERE _index = 2"),
      ElementsAre(
          R"(media/Tracks/Brio/bin.zip:AssetManifest.xml|Material|materials\synthetic_0.materialbin)"));
  EXPECT_THAT(Rows("SELECT count(*), max(texture) FROM manifest_textures"), ElementsAre("3|2"));
  EXPECT_THAT(Rows("SELECT prefix, max(model) FROM manifest_models"), ElementsAre("brioout|8"));
  EXPECT_THAT(Rows("SELECT count(*) FROM manifest_instances m JOIN pvs_lod_rows r "
                   "ON r._track = m._track AND r._index = m.lod_row AND r.model = m.model"),
              ElementsAre("41"));
}

TEST_F(Sql, HasViews) {
  install_ = InstallWithDetails();
  EXPECT_THAT(Rows("SELECT x, y, z, model, model_name FROM instances WHERE _index = 0"),
              ElementsAre("0|0|0|0|gpy_el_synthetic"));
  EXPECT_THAT(Rows("SELECT model_name FROM instances WHERE _index = 5"),
              ElementsAre("hlod_synthetic"));
  EXPECT_THAT(Rows("SELECT season, category FROM templates WHERE name = 'SYNTHETIC_BLOSSOM'"),
              ElementsAre("spring|GRASSTEMPLATE"));
  const std::string sun = " WHERE sky = 'Forte_Summer_01' AND name = 'Sun.LightingIlluminanceLux'";
  EXPECT_THAT(Rows("SELECT value, lowest, highest FROM sky_properties" + sun),
              ElementsAre("|0|60000"));
  EXPECT_THAT(Rows("SELECT time, value FROM sky_keys" + sun),
              ElementsAre("0|0", "0.5|60000", "1|0"));
}

// A plus before a column keeps SQLite from handing the condition to the table.
TEST_F(Sql, FindsByLookupWhatItFindsByScan) {
  for (const char* condition : {"#_index = 2",
                                "#_index = 2.0",
                                "#_index = 2.5",
                                "#_index > 1.5 AND #_index <= 3",
                                "#_index < -1",
                                "#_index >= -5",
                                "#_index < 'text'",
                                "#_index > 'text'",
                                "#_index < NULL",
                                "#_index > 9e99",
                                "#_index < 9223372036854775807",
                                "#_index IN (0, 2, 2, NULL)",
                                "#_id = 3",
                                "#_id = -1",
                                "#_id = 1 << 32",
                                "#_id = 1 << 60",
                                "#_id = 3 AND #_index = 1",
                                "#_parent = (3 << 32) + 1",
                                "#_parent = (3 << 32) + 1 AND #_index >= 2",
                                "#_parent = (3 << 32) + 1 AND #name = 'Files.NameOverride'",
                                "#_parent = 999",
                                "#_parent = (3 << 32) + 1 AND #_file = 'media/Water/Water.ppr'",
                                "#_file = 'media/Water/Water.ppr'",
                                "#_file = 'MEDIA/Water/Water.ppr'",
                                "#_file = 'MEDIA/Water/Water.ppr' COLLATE NOCASE",
                                "#_file LIKE '%BRIO%'",
                                "#_file GLOB '*BRIO*'",
                                "#_file = 'media/Tracks/Brio/Ribbon_00/brio_00.pvs'",
                                "#_file = 1",
                                "#_file LIKE NULL",
                                "#_track = ''",
                                "#name = 'Level'",
                                "#name = 'level'",
                                "#name = 'level' COLLATE NOCASE",
                                "#name = 'Level ' COLLATE RTRIM",
                                "#name = NULL",
                                "#name IN ('Level', 5, 'Span')",
                                "#name = 'Level' OR #type = 7",
                                "#number = 6000",
                                "#number = 6000.0000001",
                                "#type = 2 AND #number = 12000",
                                "#boolean = 1.0"}) {
    const auto ids = [&](const char* plus) {
      return Rows("SELECT _id FROM ppr_groups_leaves WHERE " +
                  absl::StrReplaceAll(condition, {{"#", plus}}) + " ORDER BY _id");
    };
    EXPECT_EQ(ids(""), ids("+")) << condition;
  }
  // A column of numbers takes text for the number that it spells.
  EXPECT_THAT(Rows("SELECT _index FROM pvs_instances WHERE _index = '2' AND flags = '0'"),
              ElementsAre("2"));
}

TEST_F(Sql, ReadsOnlyTheFilesThatItNeeds) {
  EXPECT_THAT(Run("SELECT count(*) FROM sky_keys WHERE _file LIKE '%brio.ppr'").examined,
              ElementsAre(kSkiesFile));
  EXPECT_THAT(Run("SELECT max(x) FROM instances").examined, ElementsAre(kWorldFile));
  install_.files[kWaterFile].pop_back();
  EXPECT_THAT(Run("SELECT * FROM ppr_groups WHERE _file LIKE '%brio.ppr'").unread, IsEmpty());
  EXPECT_THAT(Run("SELECT * FROM ppr_groups").unread,
              ElementsAre(HasSubstr("Water.ppr: reading stopped")));
}

TEST_F(Sql, NamesWhatItsCompanionTablesLack) {
  install_.files.erase(kListFile);
  const Reply chunks = Run("SELECT type, name FROM chunk_entries LIMIT 1");
  EXPECT_THAT(chunks.rows, ElementsAre("4|"));
  EXPECT_THAT(chunks.unread, ElementsAre(HasSubstr("cannot be paired")));
  install_.Replace(kManifestFile, "PVSTextureIndex", "Other");
  EXPECT_THAT(Run("SELECT * FROM manifest_textures").unread,
              ElementsAre(HasSubstr("1 malformed element")));
}

TEST_F(Sql, GivesTheSameWhenFilesMakeWayForEachOther) {
  constexpr std::string_view kJoin =
      "SELECT a._file, max(b._file), max(b.path) FROM plib_templates_paths a JOIN "
      "plib_templates_paths b USING (path) GROUP BY 1";
  const Reply reply = Ask(install_.AsListing(), kJoin, {.most_bytes = 0});
  EXPECT_EQ(reply.rows.size(), 5U);
  EXPECT_EQ(reply.rows, Rows(kJoin));
}

TEST_F(Sql, HasNaNAsNullAndStillShowsIt) {
  install_.Edit(kWorldFile)
      .Set("transforms[5].tint[1]", NAN)
      .Set("transforms[5].tint[2]", -HUGE_VAL);
  EXPECT_THAT(
      Rows("SELECT tint_1, tint_1 >= 0, tint_2, tint_2 < 0 FROM pvs_transforms WHERE _index = 5"),
      ElementsAre("NaN||-Infinity|1"));
}

TEST(SqlFloats, EqualTheirTextInSqlAndComeOutAsThatText) {
  const sql::Connection connection = sql::ConnectInMemory();
  sql::Floats floats;
  sample::Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    const float value =
        round % 4 == 0 ? std::bit_cast<float>(random.Word()) : random.Between(-1, 1);
    if (!std::isfinite(value)) continue;
    const std::string text = FloatText(value);
    const sql::Statement literal = sql::Compile(connection.get(), "SELECT " + text);
    ASSERT_EQ(sqlite3_step(literal.get()), SQLITE_ROW);
    const double in_sql = floats.InSql(value);
    ASSERT_EQ(in_sql, sqlite3_column_double(literal.get(), 0)) << text;
    ASSERT_EQ(sql::ShownValue(floats.Corrected(in_sql)), text);
  }
}

TEST_F(Sql, RoundsASquareRootOnce) {
  EXPECT_THAT(Rows("SELECT sqrt(4.0 - 1.0 / (1 << 51)), sqrt(-1), sqrt('a'), sqrt('4')"),
              ElementsAre("1.9999999999999998|||2"));
}

TEST_F(Sql, CanOnlyRead) {
  for (const char* sql : {"ATTACH 'x' AS x", "VACUUM", "VACUUM INTO 'x'", "CREATE TABLE t(a)",
                          "CREATE TEMP VIEW v AS SELECT 1", "PRAGMA temp_store = FILE", "BEGIN",
                          "EXPLAIN SELECT 1", "SELECT 1; SELECT 2", "REINDEX", "ANALYZE"})
    EXPECT_THAT(Run(sql).error, HasSubstr("only one SELECT")) << sql;
  EXPECT_NE(Run("DELETE FROM pvs_cells").error, "");
  for (const char* value : {"random()", "randomblob(1)", "date()", "CURRENT_TIME",
                            "unixepoch('now')", "sqlite_version()", "changes()"})
    EXPECT_THAT(Run(std::string("SELECT ") + value).error, HasSubstr("cannot be used")) << value;
  for (const char* sql : {"SELECT load_extension('x')", "SELECT * FROM pragma_database_list",
                          "SELECT count(*) FROM pragma_compile_options", "SELECT * FROM dbstat",
                          "SELECT * FROM sqlite_master", "SELECT ?"})
    EXPECT_NE(Run(sql).error, "") << sql;
  EXPECT_THAT(Rows("\xEF\xBB\xBFSELECT 1; -- A comment.\r\n"), ElementsAre("1"));
  EXPECT_THAT(Rows("SELECT 1 -- A comment.\r+ 1"), ElementsAre("2"));
  EXPECT_THAT(Run("-- Nothing.").error, HasSubstr("empty"));
}

TEST_F(Sql, NamesWhatAMistakeMayHaveMeant) {
  EXPECT_THAT(Run("SELECT i.flgas FROM pvs_instances i").error, HasSubstr("the nearest is flags"));
  EXPECT_THAT(Run("SELECT \"flgas\" FROM pvs_instances").error, HasSubstr("the nearest is flags"));
  EXPECT_THAT(Run("SELECT modelname FROM instances").error, HasSubstr("the nearest is model_name"));
  EXPECT_THAT(Run("SELECT * FROM pvs_instance").error, HasSubstr("the nearest is pvs_instances"));
  EXPECT_THAT(Run("SELECT cuont(*)").error, HasSubstr("the nearest is count"));
  EXPECT_THAT(Run("SELECT t.group FROM pvs_transforms t").error, HasSubstr("as [group]"));
}

}  // namespace
}  // namespace ftprove::test
