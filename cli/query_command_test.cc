// query, profile --where and --deep.
#include "sql/sqlite.h"
#include "testing/program.h"

namespace ftprove::test {
namespace {

using testing::HasSubstr;
using testing::Not;

using QueryCommand = Program;

// The first value that another program would get.
std::string FromDatabase(const char* path, const char* sql) {
  const sql::Connection connection = sql::ConnectToFile(path);
  const sql::Statement statement = sql::Compile(connection.get(), sql);
  EXPECT_EQ(sqlite3_step(statement.get()), SQLITE_ROW) << sql;
  return std::string(sql::TextOf(sqlite3_column_value(statement.get(), 0)));
}

TEST_F(QueryCommand, PrintsATableJsonLinesOrCsv) {
  const std::string sql = "SELECT name, NULL AS name, -0.5 AS n FROM pvs_tail";
  EXPECT_EQ(Run({"query", "old", sql}), 0);
  EXPECT_EQ(out_, "name     name:2     n\n-------  ------  ----\nbrioout    NULL  -0.5\n");
  EXPECT_EQ(Run({"query", old_world_, sql, "--json"}), 0);
  EXPECT_EQ(out_, "{\"name\":\"brioout\",\"name:2\":null,\"n\":-0.5}\n");
  EXPECT_EQ(Run({"accept", "old"}), 0);
  const size_t name = out_.find("snapshots/");
  EXPECT_EQ(Run({"query", out_.substr(name, out_.find(' ', name) - name), sql, "--csv"}), 0)
      << err_;
  EXPECT_EQ(out_, "\"name\",\"name:2\",\"n\"\n\"brioout\",,-0.5\n");
}

TEST_F(QueryCommand, KeepsTextText) {
  const std::string sql =
      "SELECT ' =1,\"a\"' AS [@b], char(27, 10, 233) AS c, CAST(x'FF' AS TEXT) AS d, x'00' AS e";
  EXPECT_EQ(Run({"query", "old", sql, "--csv"}), 0);
  EXPECT_EQ(
      out_,
      "\"'@b\",\"c\",\"d\",\"e\"\n\"' =1,\"\"a\"\"\",\"\\x1B\\x0A\xC3\xA9\",\"\\xFF\",\"x'00'\"\n");
  EXPECT_EQ(Run({"query", "old", sql, "--json"}), 0);
  EXPECT_THAT(out_, HasSubstr(R"("c":"\u001b\n\u00e9","d":"\ufffd")"));
  EXPECT_EQ(Run({"query", "old", sql}), 0);
  EXPECT_THAT(out_, HasSubstr("\\x1B\\x0A"));
}

TEST_F(QueryCommand, ListsTheTables) {
  EXPECT_EQ(Run({"query", "--tables"}), 0);
  EXPECT_THAT(out_, HasSubstr("pvs_lod_rows\n  _file, _index, _offset, _id, model, instance\n"));
  EXPECT_THAT(out_, HasSubstr("position_0 to position_2"));
  EXPECT_EQ(Run({"query", "old", "--tables", "sky_k*", "--json"}), 0);
  EXPECT_THAT(out_, testing::StartsWith("{\"table\":\"sky_keys\",\"column\":\"_file\"}\n"));
  ExpectRefusal({"query", "--tables", "sky_kyes"}, "the nearest is sky_keys");
  ExpectRefusal({"query", "old"}, "--tables");
}

TEST_F(QueryCommand, SaysWhatItLacks) {
  EXPECT_EQ(Run({"query", old_world_, "SELECT count(*) FROM ppr_groups"}), 0);
  EXPECT_THAT(err_, HasSubstr("ppr_groups is empty, since there is no .ppr file"));
  fs::resize_file(old_world_, 2000);
  EXPECT_EQ(Run({"query", "old", "SELECT count(*) FROM pvs_instances"}), 3);
  EXPECT_THAT(err_, HasSubstr("brio_00.pvs: reading stopped"));
  EXPECT_EQ(Run({"query", "old", "--save", "a.db"}), 3);
  ExpectRefusal({"query", "old", "SELECT abs(-9223372036854775807 - 1)"}, "overflow");
}

TEST_F(QueryCommand, SavesTheSameDatabaseEachTimeAndLosesNothing) {
  EXPECT_EQ(Run({"query", "old", "--save", "a.db"}), 0) << err_;
  EXPECT_EQ(FromDatabase("a.db", "SELECT count(*) FROM pvs_instances"), "21");
  EXPECT_EQ(FromDatabase("a.db", "SELECT model_name FROM instances"), "gpy_el_synthetic");
  EXPECT_EQ(
      FromDatabase("a.db", "SELECT type FROM pragma_table_info('instances') WHERE name = 'x'"),
      "REAL");
  const std::string saved = ReadWhole("a.db");
  EXPECT_EQ(Run({"query", "old", "--save", "a.db", "--jobs", "1"}), 0);
  ExpectRefusal({"query", "old", "SELECT abs(-9223372036854775807 - 1)", "--save", "a.db"},
                "overflow");
  EXPECT_EQ(ReadWhole("a.db"), saved);
  EXPECT_EQ(Run({"query", "old", "SELECT count(*) AS n FROM pvs_cells", "--save", "a.db"}), 0);
  EXPECT_EQ(FromDatabase("a.db", "SELECT n FROM result"), "6");
  ExpectRefusal({"query", "old", "--save", "old/a.db"}, "inside the install");
  ExpectRefusal({"query", "old", "--save", "-"}, "needs an ordinary file");
}

TEST_F(QueryCommand, ProfilesTheRecordsThatMeetACondition) {
  for (const auto& [field, condition, counted] :
       {std::tuple("transforms.position", "[group] = [group] AND _index >= 2 -- Not at the origin.",
                   "18 records"),
        {"instances.flags", "flags & 0x40", "2 records"},
        {"groups.leaves.text",
         "[name] IN ('Mode', 'Level') AND _file LIKE '%/Water.ppr' AND name = [name]",
         "2 records"}}) {
    ASSERT_EQ(Run({"profile", "old", field, "--where", condition}), 0) << err_;
    EXPECT_THAT(out_, HasSubstr(counted));
    scratch_.Write("mine.toml", out_.substr(out_.find("[[claim]]")));
    EXPECT_EQ(Run({"check", "old", "--claims", "mine.toml", "--only", "my.*"}), 0) << out_ << err_;
  }
  ExpectRefusal({"profile", "old", "instances.frame", "--where", "flgas = 1"},
                "the nearest is flags");
  ExpectRefusal({"profile", "old", "instances.frame", "--where", "0"}, "meets the condition");
}

TEST_F(QueryCommand, ProfileOffersNoFlagAsAnIndex) {
  EXPECT_EQ(Run({"profile", "old", "model_bounds.flag"}), 0);
  EXPECT_THAT(out_, HasSubstr("one_of = [0, 1]"));
  EXPECT_THAT(out_, Not(HasSubstr("index")));
}

TEST_F(QueryCommand, RunsTheDetailsOnlyWithDeep) {
  EXPECT_EQ(Run({"check", "old", "--against", "old.json", "--known-broken", "detail.route.ids=why",
                 "--json", "-"}),
            0);
  EXPECT_THAT(err_, HasSubstr("left out for lack of --deep"));
  EXPECT_THAT(out_, Not(HasSubstr("detail.")));
  ExpectRefusal({"check", "old", "--only", "detail.*"}, "needs --deep");
  EXPECT_EQ(Run({"check", "old", "--against", "old.json", "--deep"}), 3);
  EXPECT_THAT(out_, HasSubstr("`ftprove record` and --deep"));
  EXPECT_EQ(Run({"accept", "old", "--deep"}), 0);
  EXPECT_EQ(Run({"check", "old", "--deep"}), 0) << out_;
  EXPECT_EQ(Run({"check", "old"}), 0) << out_;
  EXPECT_EQ(Run({"check", old_world_, "--deep"}), 0) << out_;
  EXPECT_EQ(Run({"claims", "detail.route.ids"}), 0);
  EXPECT_THAT(out_, HasSubstr("FROM pvs_gameplay_routes"));
}

}  // namespace
}  // namespace ftprove::test
