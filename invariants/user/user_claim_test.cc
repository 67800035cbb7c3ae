#include <gmock/gmock.h>

#include "invariants/user/claims_file.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string ClaimText(std::string_view field, std::string_view rule) {
  return absl::StrFormat(
      "[[claim]]\nid = 'mine'\nconfidence = 'proven'\nstatement = 'So.'\nfield = '%s'\n%s\n", field,
      rule);
}

Result RunWith(const TestInstall& install, const std::string& text,
               const CorpusManifest* expected = nullptr) {
  std::vector<Claim> claims;
  EXPECT_EQ(ParseClaimsFile(text, claims), absl::OkStatus());
  return install.Run({.added_claims = claims, .expected = expected});
}

ClaimResult Mine(std::string_view field, std::string_view rule, const TestInstall& install = {}) {
  return ClaimOf(RunWith(install, ClaimText(field, rule)), "mine");
}

std::string Refusal(const std::string& text) {
  std::vector<Claim> claims;
  const absl::Status status = ParseClaimsFile(text, claims);
  EXPECT_TRUE(claims.empty());
  return std::string(status.message());
}

TEST(UserClaims, AgreeWithTheBuiltInOnesOnCleanAndDamagedInstalls) {
  const std::vector<std::array<std::string, 3>> twins = {
      {"pvs.instance.minus-one", "instances.minus_one", "equals = -1"},
      {"pvs.instance.frame-range", "instances.frame", "index_into = 'frames'"},
      {"pvs.texture-key.order", "texture_keys.key", "sorted = 'strictly'"},
      {"plib.material.index", "materials.material_index", "max = 20"},
      {"ppr.leaf.boolean", "groups.leaves.boolean", "one_of = [0, 1]"},
      {"particles.flag", "particles.flag", "one_of = [0, 1]"},
      {"pvs.census.catalogue", "instances.flags",
       "where = { flags = { bits_set = 0x40 } }\ncount = 'records'\nexpect = 2"}};
  std::string text;
  for (const auto& [id, field, rule] : twins) {
    std::string claim = ClaimText(field, rule);
    text += claim.replace(claim.find("mine"), 4, "my." + id);
  }
  std::vector<Damage> damages = {[](TestInstall& /*install*/) {}};
  for (const ClaimCase& each : AllClaimCases()) damages.push_back(each.damage);
  for (const char* file : {kWorldFile, kLibraryFile, kSkiesFile, kParticlesFile}) {
    damages.emplace_back([file](TestInstall& install) {
      install.files[file].resize(install.files[file].size() * 7 / 8);
    });
  }
  Ids seen_failing;
  const TestInstall clean;
  for (const Damage& damage : damages) {
    TestInstall install = clean;
    damage(install);
    const Result result = RunWith(install, text);
    for (const auto& twin : twins) {
      const ClaimResult& built_in = ClaimOf(result, twin[0]);
      const ClaimResult& own = ClaimOf(result, "my." + twin[0]);
      EXPECT_EQ(std::tie(own.status, own.finding_count, own.findings_digest),
                std::tie(built_in.status, built_in.finding_count, built_in.findings_digest))
          << own.id;
      if (own.status == Status::kBroken || own.status == Status::kDrifted)
        seen_failing.insert(own.id);
    }
  }
  EXPECT_EQ(seen_failing.size(), twins.size());
}

TEST(UserClaims, EachKindOfRuleCountsWhatContradictsIt) {
  struct Example {
    const char* field;
    const char* rule;
    uint64_t findings;
  };
  for (const Example& each : std::initializer_list<Example>{
           {"cells.level", "equals = 1", 4},
           {"cells.level", "one_of = [3, 1, 7]", 2},
           {"cells.level", "none_of = [2]", 2},
           {"cells.level", "min = 2\nmax = 2", 4},
           {"cells.level", "bits_set = 1", 2},
           {"cells.level", "bits_clear = 2", 4},
           {"cells.level", "sorted = true", 1},
           {"cells.second", "sorted = true", 0},
           {"cells.second", "sorted = 'strictly'", 4},
           {"cells.second", "unique = true", 4},
           {"cells.second", "where = { level = 2 }\nunique = true", 0},
           {"cells.level", "index_into = 'frames'", 2},
           {"cells.level", "index_into = 'frames'\nnone = 3", 0},
           {"cells.first", "equals_field = 'second'", 6},
           {"cells.padding", "equals = 1", 18},
           {"transforms.clip_repeat", "equals_field = 'clip'", 0},
           {"transforms.position[1]", "min = 0.5", 2},
           {"transforms.matrix[1]", "equals = 0", 0},
           {"transforms.clip_name", "equals = 'other'", 1},
           {"clip_records.file_hash", "equals = '0xC11F000000000000'", 0},
           {"tail.name", "equals = 'osloout'", 1},
           {"lod_groups.profiles.pass", "unique = true", 0},
           {"groups.leaves.integer", "where = { name = 'Steps' }\nequals = 12", 0},
           {"pvs:header.version", "equals = 0xA5", 2}}) {
    const ClaimResult claim = Mine(each.field, each.rule);
    EXPECT_EQ(claim.finding_count, each.findings) << each.field << ": " << each.rule;
    EXPECT_EQ(claim.status, each.findings > 0 ? Status::kBroken : Status::kHolds) << each.field;
  }
}

TEST(UserClaims, NaNIsInNoRange) {
  TestInstall install;
  install.Edit(kWorldFile).Set("transforms[4].tint[0]", NAN);
  EXPECT_THAT(Mine("transforms.tint", "min = 0", install).findings,
              ElementsAre(testing::Field(&ListedFinding::message,
                                         "transforms[4].tint[0]: expected at least 0, found NaN")));
}

TEST(UserClaims, ARuleOnNoRecordIsUncheckedAlsoOnALooseFile) {
  for (const std::string& text : {ClaimText("particles.flag", "where = { one = 9 }\nequals = 0"),
                                  ClaimText("metadata.records.tag", "equals = 0")}) {
    std::vector<Claim> claims;
    ASSERT_EQ(ParseClaimsFile(text, claims), absl::OkStatus());
    const TestInstall install;
    for (const Result& result :
         {install.Run({.added_claims = claims}),
          RunLoose("a.particlebin", install.files.at(kParticlesFile), {.added_claims = claims})}) {
      EXPECT_THAT(ClaimOf(result, "mine").unchecked_reasons,
                  ElementsAre("there is no record that it covers"));
    }
  }
}

TEST(UserClaims, ACountOfZeroIsAValue) {
  for (const char* count : {"count = 'records'\n", "count = 'values'\n"}) {
    const std::string where = "where = { level = 9 }\n";
    EXPECT_EQ(Mine("cells.first", where + count + "expect = 0").status, Status::kHolds);
    EXPECT_EQ(Mine("cells.first", where + count + "expect = 1").status, Status::kDrifted);
    EXPECT_EQ(Mine("metadata.records.tag", count + std::string("expect = 0")).status,
              Status::kHolds);
  }
}

TEST(UserClaims, CountDifferentTextsOverAllFiles) {
  TestInstall install;
  install.Edit(kLibraryFile).SetText("library_header.category", "ROCKS");
  EXPECT_EQ(Mine("library_header.category", "count = 'values'\nexpect = 2", install).status,
            Status::kHolds);
}

TEST(UserClaims, SkipANameThatIsOutOfRangeButNotOneThatIsNone) {
  const ClaimResult clips = Mine("transforms.clip_name", "none_of = ['x']");
  EXPECT_EQ(clips.status, Status::kHolds);
  EXPECT_EQ(clips.records_examined, 1U);

  TestInstall install;
  install.Edit(kWaterFile).Set("groups[0].leaves[1].name_index", 0xFFFF);
  for (const auto& [field, rule] : std::initializer_list<std::array<const char*, 2>>{
           {"groups.leaves.name", "none_of = ['x']"},
           {"groups.leaves.integer", "where = { name = 'Steps' }\nequals = 12"},
           {"groups.leaves.type", "where = { name = 'x' }\ncount = 'records'\nexpect = 0"}}) {
    const ClaimResult claim = Mine(field, rule, install);
    EXPECT_EQ(claim.status, Status::kUnchecked) << field;
    EXPECT_EQ(claim.records_skipped, 1U) << field;
  }
  EXPECT_EQ(Mine("groups.leaves.name", "where = { type = 0 }\nnone_of = ['x']", install).status,
            Status::kHolds);
}

TEST(UserClaims, AFigureIsUncheckedUntilItIsRecorded) {
  const std::string text = ClaimText("cells.second", "count = 'values'");
  TestInstall install;
  const Result first = RunWith(install, text);
  EXPECT_EQ(ClaimOf(first, "mine").status, Status::kUnchecked);
  const CorpusManifest recorded = CorpusManifestOf(first);
  EXPECT_EQ(ClaimOf(RunWith(install, text, &recorded), "mine").status, Status::kHolds);
  install.Edit(kWorldFile).Set("cells[0].second", 7);
  const Figure figure = ClaimOf(RunWith(install, text, &recorded), "mine").figures.at(0);
  EXPECT_EQ(figure.expected, Value(2.0));
  EXPECT_EQ(figure.found, Value(3.0));
}

TEST(ClaimsFile, NamesTheLineAndTheNearestValidName) {
  for (const auto& [field, rule, message] : std::initializer_list<std::array<const char*, 3>>{
           {"instances.fram", "equals = 0",
            "line 5: there is no field \"instances.fram\"; the nearest is instances.frame"},
           {"instances.frame", "equal = 0",
            "line 6: there is no key \"equal\"; the nearest is equals"},
           {"instances.frame", "index_into = 'frame'",
            "line 6: there is no table \"frame\"; the nearest is frames"},
           {"instances.frame", "where = { flag = 1 }\nmax = 1",
            "line 6: instances has no field \"flag\"; the nearest is flags"},
           {"instances.frame", "equals = '0'",
            "line 6: instances.frame, of type u16, takes a whole number from 0 to 65535"},
           {"instances.frame", "equals = -1", "from 0 to 65535"},
           {"instances.frame", "", "line 1: a claim needs exactly one of"},
           {"instances.frame", "max = 1\nunique = true", "exactly one of"},
           {"instances.frame", "max = 1\nnone = 2", "line 7: none only goes with index_into"},
           {"instances.frame", "min = 2\nmax = 1", "line 7: max is below min"},
           {"instances.frame", "sorted = false", "line 6: expected true"},
           {"instances.band_rows", "unique = true", "one element of the array"},
           {"instances.band_rows[6]", "max = 1", "elements 0 to 5"},
           {"header.version", "max = 1", "write pvs:header.version or"},
           {"tail.name", "equals = 1", "takes text"},
           {"instances.frame", "max = ", "line 6: it is not TOML"}}) {
    EXPECT_THAT(Refusal(ClaimText(field, rule)), HasSubstr(message));
  }
}

TEST(ClaimsFile, RefusesAnIdThatIsTakenAndAFileWithNoClaims) {
  std::string text = ClaimText("cells.level", "max = 3");
  EXPECT_THAT(Refusal(text + text), HasSubstr("line 8: the id mine is taken"));
  EXPECT_THAT(Refusal(text.replace(text.find("mine"), 4, "pvs.layout")),
              HasSubstr("my.pvs.layout is free"));
  EXPECT_THAT(Refusal(""), HasSubstr("[[claim]]"));
  EXPECT_THAT(Refusal("[claim]\nid = 'a'"), HasSubstr("[[claim]]"));
  EXPECT_THAT(Refusal("[[claims]]"), HasSubstr("the nearest is claim"));
}

TEST(ClaimsFile, MayNestAsDeepAsAClaimCanNeed) {
  EXPECT_EQ(
      ClaimOf(RunWith({},
                      "claim = [{id = 'mine', confidence = 'proven', statement = 'So.', field = "
                      "'cells.level', where = {level = {one_of = [1, 2]}}, max = 1}]"),
              "mine")
          .finding_count,
      2U);
}

TEST(ClaimsFile, KeepsTheLettersOfAnyScript) {
  const std::string text = ClaimText("cells.level", "max = 3");
  EXPECT_EQ(ClaimOf(RunWith({}, text + "# é\nsource = \"\"\"é \\\n  λ \\u00E9 ҙ 日\"\"\""), "mine")
                .source,
            "é λ é ҙ 日");
  EXPECT_THAT(Refusal(text + "\n'é' = 1"), HasSubstr(R"(line 8: there is no key "\xC3\xA9")"));
  EXPECT_THAT(Refusal(text + "source = λ"), HasSubstr("line 7: it is not TOML"));
}

// Under the sanitizers, this also shows that the parser's test for white space gets none of them.
TEST(ClaimsFile, RefusesAnyCharacterOutsideAString) {
  for (char16_t character = 0xA0; character < 0xFF00; character += 0x7F) {
    if (character >= 0xD800 && character <= 0xDFFF) continue;
    const std::string text = TextOf(std::u16string{u'\n', character});
    EXPECT_THAT(Refusal(text), HasSubstr("line 2: it is not TOML")) << text;
  }
  EXPECT_THAT(Refusal("\n\n# \xE9"), HasSubstr("line 3: it is not in UTF-8"));
}

TEST(ClaimsFile, WorksAsWindowsSavesIt) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : ClaimText("Cells.Level", "max = 2"))
    text += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(ClaimOf(RunWith({}, text), "mine").finding_count, 2U);
}

}  // namespace
}  // namespace ftprove::test
