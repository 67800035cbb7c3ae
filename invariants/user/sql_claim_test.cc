#include <gmock/gmock.h>

#include "invariants/user/claims_file.h"
#include "testing/layouts.h"
#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kCopiesAtOrigin =
    "SELECT i._file, i._offset, t.position_0 = 0 AS holds, t.position_0 AS x FROM pvs_instances i "
    "JOIN pvs_transforms t ON t._file = i._file AND t._index = i.transform WHERE i.flags & 0x40";

class SqlClaim : public testing::Test {
 protected:
  static std::string FileWith(std::string_view sql, std::string_view more) {
    return absl::StrFormat(
        "[[claim]]\nid = 'my.a'\nconfidence = 'inferred'\nstatement = 'A.'\nsql = '''%s'''\n%s",
        sql, more);
  }

  static std::string Refusal(std::string_view sql, std::string_view more = {}) {
    std::vector<Claim> claims;
    return std::string(ParseClaimsFile(FileWith(sql, more), claims).message());
  }

  ClaimResult Run(std::string_view sql, std::string_view more = {}) const {
    std::vector<Claim> claims;
    EXPECT_EQ(
        ParseClaimsFile(FileWith(sql, more), claims, FieldIndex(BuiltIn().formats(), layouts_)),
        absl::OkStatus());
    Listing listing = install_.AsListing();
    listing.hidden = hidden_;
    const RunOptions options{claims, {.only = {"my.a"}}, &CleanRecord(), {{}, layouts_}};
    return RunClaims(BuiltIn(), listing, options).value().claims.at(0);
  }

  void ExpectUnchecked(std::string_view sql, const char* reason) const {
    const ClaimResult result = Run(sql);
    EXPECT_EQ(result.status, Status::kUnchecked) << sql;
    EXPECT_THAT(result.unchecked_reasons, testing::Contains(HasSubstr(reason))) << sql;
  }

  TestInstall install_;
  std::vector<LayoutFile> layouts_;
  std::vector<HiddenPlace> hidden_;
};

TEST_F(SqlClaim, HoldsOnItsRowsAndPlacesItsFindings) {
  const ClaimResult clean = Run(kCopiesAtOrigin);
  EXPECT_EQ(clean.status, Status::kHolds);
  EXPECT_FALSE(clean.is_proven());
  EXPECT_EQ(std::pair(clean.files_examined, clean.records_examined),
            std::pair(uint64_t{1}, uint64_t{2}));
  install_.Edit(kWorldFile).Set("transforms[0].position[0]", 0.1);
  const ClaimResult broken = Run(kCopiesAtOrigin);
  ASSERT_EQ(broken.finding_count, 2U);
  EXPECT_EQ(broken.findings[1].message, "instances[1]: x is 0.1");
  EXPECT_EQ(broken.findings[1].offset,
            install_.Edit(kWorldFile).OffsetOf("instances[1].unknown_0x00"));
}

TEST_F(SqlClaim, NamesInnerRecordsFieldsAndCompanions) {
  const auto first = [&](const char* sql) { return Run(sql).findings.at(0); };
  const ListedFinding key =
      first("SELECT _file, _offset, value < 60000 AS holds FROM sky_keys WHERE value > 0");
  EXPECT_EQ(key.message, "groups[1].leaves[4].components[0].keys[1]: holds is 0");
  EXPECT_EQ(key.record, "Sky Forte_Summer_01: Sun.LightingIlluminanceLux");
  EXPECT_EQ(first("SELECT _file, _offset + 4 AS _offset, NULL AS holds FROM pvs_instances").message,
            "instances[0].flags: holds is NULL");
  EXPECT_EQ(first("SELECT _file, _offset, type = 4 AS holds, type FROM chunk_entries").message,
            "entries[6]: type is 12");
  EXPECT_EQ(first("SELECT _file, _offset, 0 AS holds FROM manifest_assets").entry,
            "AssetManifest.xml");
}

TEST_F(SqlClaim, BreaksAlsoIfAFailingRowHasNoPlace) {
  for (const char* place :
       {"NULL AS _file, _offset", "_file, -1 AS _offset", "_file, 1 << 40 AS _offset"}) {
    const ClaimResult result =
        Run(absl::StrFormat("SELECT %s, 'yes' AS holds FROM pvs_cells", place));
    EXPECT_EQ(result.finding_count, 6U) << place;
    EXPECT_THAT(result.findings.at(0).message, HasSubstr("rows without a place"));
  }
}

TEST_F(SqlClaim, DoesNotHoldOnNothingOrOnLess) {
  ExpectUnchecked("SELECT _file, _offset, 1 AS holds FROM ppr_groups WHERE kind = 'Typo'",
                  "no record");
  ExpectUnchecked(
      "SELECT _file, _offset, abs(-9223372036854775807 - sign(_index)) AS holds FROM pvs_cells",
      "overflow");
  ExpectUnchecked("SELECT 'a' AS name, count(*) AS value FROM ppr_groups WHERE _file LIKE 'Typo'",
                  "no file");
  install_.Edit(kWorldFile).Set("instances[0].transform", 999);
  ExpectUnchecked(kCopiesAtOrigin, "1 record could not be judged");
  EXPECT_EQ(Run("SELECT _file, _offset, transform >= 0 AS holds FROM pvs_instances").status,
            Status::kHolds);
  install_.Edit(kSkiesFile).Set("groups[1].kind_index", 9999);
  ExpectUnchecked("SELECT _file, _offset, 1 AS holds FROM ppr_groups WHERE kind = 'Sky'",
                  "could not be judged");
  install_.files[kLibraryFile].push_back(0);
  ExpectUnchecked("SELECT _file, _offset, 1 AS holds FROM plib_templates", "winter");
  install_.faults[kParticlesFile] = {ReadFault::kCannotOpen};
  ExpectUnchecked("SELECT _file, _offset, 1 AS holds FROM particles_particles",
                  "ParticleInstances");
  install_.files.erase(kMapFile);
  ExpectUnchecked("SELECT _file, _offset, 1 AS holds FROM chunk_entries", "it is missing");
  install_.files.erase(kWorldFile);
  ExpectUnchecked(
      "SELECT 'a' AS name, count(*) AS value FROM pvs_cells WHERE _file LIKE '%_00.pvs'",
      "it is missing");
}

TEST_F(SqlClaim, IsNotBrokenByWhatIsMissing) {
  const std::string needs_water =
      "SELECT _file, _offset, EXISTS (SELECT 1 FROM ppr_root WHERE name = 'Water') AS holds FROM "
      "pvs_cells";
  const std::string counts = "SELECT _file, _offset, count(*) = 6 AS holds FROM ppr_root";
  ASSERT_EQ(Run(needs_water).status, Status::kHolds);
  ASSERT_EQ(Run(counts).status, Status::kHolds);
  install_.files[kWaterFile].resize(9);
  ExpectUnchecked(needs_water, "Water.ppr");
  ExpectUnchecked(counts, "Water.ppr");
  install_.files.erase(kListFile);
  ExpectUnchecked("SELECT _file, _offset, name <> '' AS holds FROM chunk_entries", "it is missing");
  // What is there is still judged, also in the files after it.
  const ClaimResult partly =
      Run("SELECT _file, _offset, name <> 'WeatherManager' AS holds FROM ppr_root");
  EXPECT_EQ(partly.status, Status::kBroken);
  EXPECT_THAT(partly.unchecked_reasons, ElementsAre(HasSubstr("Water.ppr")));
  install_.files.erase(kWaterFile);
  EXPECT_EQ(Run(needs_water).status, Status::kBroken);
  hidden_ = {{"media/Water", "media/water", "it is locked"}};
  ExpectUnchecked(needs_water, "media/Water: it is locked");
}

TEST_F(SqlClaim, IsUncheckedIfALayoutHasTakenAwayAFieldThatItReads) {
  install_.files[kWorldFile] =
      WithoutField(pvs::kFormat, install_.files[kWorldFile], "instances.flags");
  layouts_.push_back(LayoutFrom(LayoutText("pvs", 0xA4, 0xA4, {"remove = 'instances.flags'"})));
  ExpectUnchecked("SELECT _file, _offset, flags >= 0 AS holds FROM instances",
                  "no longer has instances.flags");
  EXPECT_EQ(Run("SELECT _file, _offset, frame >= 0 AS holds FROM instances").status,
            Status::kHolds);
}

TEST_F(SqlClaim, MeasuresFigures) {
  const std::string kinds =
      "SELECT kind AS name, count(*) AS value FROM ppr_groups WHERE kind LIKE 'Sky%t' OR kind = "
      "'Sky' GROUP BY 1";
  ExpectUnchecked(kinds, "no value for this figure");
  EXPECT_EQ(Run(kinds, "expect = { Sky = 4, SkyPreset = 3 }").status, Status::kHolds);
  EXPECT_EQ(Run(kinds, "expect = { Sky = 4, SkyPreset = 2 }").status, Status::kDrifted);
  EXPECT_EQ(Run(kinds, "expect = 4").status, Status::kDrifted);
  const ClaimResult of_file =
      Run("SELECT _file, 'root' AS name, name AS value FROM pvs_tail", "expect = 'brioout'");
  EXPECT_EQ(of_file.status, Status::kHolds);
  EXPECT_EQ(of_file.figures.at(0).scope, Lower(kWorldFile));
  ExpectUnchecked("SELECT 'same' AS name, _index AS value FROM pvs_cells", "two values");
  ExpectUnchecked(
      "SELECT a._id * 99 + b._id + c._id / 99.0 AS name, 1 AS value FROM pvs_lod_rows a, "
      "pvs_lod_rows b, pvs_lod_rows c",
      "limit of 10,000");
}

TEST_F(SqlClaim, HasABudget) {
  const auto endless = [](const char* value) {
    return absl::StrFormat(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) "
        "SELECT 'a' AS name, %s AS value FROM n CROSS JOIN pvs_tail",
        value);
  };
  ExpectUnchecked(endless("max(i)"), "budget of 50,000,250 steps");
  ExpectUnchecked(endless("max(instr(printf('%16000d', i), printf('%8000s', 'x')))"), "steps");
  ExpectUnchecked(endless("printf('%999999d', i)"), "too big");
  ExpectUnchecked(endless("printf('%.*c', 2000000000, 'x')"), "%c");
  ExpectUnchecked(endless("count(DISTINCT printf('%15000d', i))"), "budget");
}

// Scans for each row would take 7,713 times 29,685 steps.
TEST_F(SqlClaim, JoinsByIndexParentAndNameWellWithinItsBudget) {
  install_.files = sample::InstallInMemory({});
  for (const char* join :
       {"pvs_lod_rows b ON b._file = a._file AND b._index = a.first_row",
        "pvs_lod_rows b ON b._index BETWEEN a.first_row AND a.first_row + 1",
        "pvs_lod_rows b ON b.instance = a._index", "pvs_model_bounds_words b ON b._parent = a._id",
        "chunk_entries b ON b.name = printf('__%05d.PVSZ', a._index) COLLATE NOCASE"}) {
    const std::string sql =
        std::string("SELECT a._file, a._offset, 1 AS holds FROM pvs_instances a JOIN ") + join;
    EXPECT_EQ(Run(sql).status, Status::kHolds) << join;
  }
}

TEST_F(SqlClaim, OfAnEarlierReleaseStillRuns) {
  std::vector<Claim> claims;
  ASSERT_EQ(ParseClaimsFile(ReadWhole(FTPROVE_SOURCE_DIR "/invariants/user/saved/claims-sql.toml"),
                            claims),
            absl::OkStatus());
  const Result result = install_.Run({claims, {.only = {"my.*"}}});
  EXPECT_THAT(IdsWith(result, Status::kHolds),
              ElementsAre("my.catalogue", "my.cells", "my.forte", "my.paths"));
  EXPECT_THAT(IdsWith(result, Status::kBroken), ElementsAre("my.leaves", "my.sky-name"));
  EXPECT_THAT(IdsWith(result, Status::kDrifted), ElementsAre("my.disorder"));
}

TEST_F(SqlClaim, IsRefusedWithItsLine) {
  EXPECT_THAT(Refusal("SELECT flgas FROM pvs_instances"),
              HasSubstr("line 5: there is no column \"flgas\"; the nearest is flags"));
  EXPECT_THAT(Refusal("SELECT 1 AS holds FROM pvs_cells"), HasSubstr("a rule gives the columns"));
  EXPECT_THAT(Refusal("SELECT 1 AS name, 2 AS value, 3 FROM pvs_cells"),
              HasSubstr("a figure just"));
  EXPECT_THAT(Refusal("SELECT 'a' AS _file, 0 AS _offset, 1 AS holds"),
              HasSubstr("none of the tables"));
  EXPECT_THAT(Refusal(kCopiesAtOrigin, "field = 'instances.frame'"),
              HasSubstr("line 6: field does not go with sql"));
  EXPECT_THAT(Refusal(kCopiesAtOrigin, "expect = 1"), HasSubstr("only goes with a figure"));
}

}  // namespace
}  // namespace ftprove::test
