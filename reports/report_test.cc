#include "reports/report.h"

#include <absl/strings/str_join.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/safe_text.h"
#include "sample/companions.h"
#include "testing/layouts.h"
#include "testing/scratch.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// One claim each is broken, known to be broken, drifted and unchecked.
Report Mixed() {
  TestInstall install;
  install.Edit(kWorldFile).Set("transforms[3].zero", 1).Set("bounds[0].zero", 1);
  install.Edit(kLibraryFile).Duplicate("placements[0]");
  install.files[kZipFile].clear();
  Report report{install.Run()};
  std::ranges::find(report.result.claims, "pvs.bound.constants", &ClaimResult::id)->known_broken =
      "since March";
  return report;
}

std::vector<std::string> EveryRendering(const Report& report) {
  return {RenderTerminal(report), RenderJson(report),     RenderJUnit(report),
          RenderSarif(report),    RenderMarkdown(report), RenderHtml(report)};
}

const size_t kClaims = BuiltIn().claims().size();
const auto kPlainClaims = static_cast<size_t>(std::ranges::count_if(
    BuiltIn().claims(), [](const Claim& claim) { return !claim.NeedsDeep(true); }));

TEST(Terminal, ACleanRunIsItsVerdictAndItsNotes) {
  const Result result = TestInstall().Run();
  EXPECT_EQ(
      RenderTerminal({result}),
      absl::StrFormat("PASS  %1$d of %1$d claims hold. %2$d left out for lack of --deep.\n\n%3$s\n",
                      kPlainClaims, kClaims - kPlainClaims, result.notes.at(0)));
}

TEST(Terminal, LeadsWithTheVerdictAndThenTheEarliestFinding) {
  TestInstall install;
  install.Edit(kWorldFile).Set("instances[2].frame", 3).Set("cells[0].first", (12 << 24) + 9);
  const Report report{install.Run()};
  const std::string text = RenderTerminal(report);
  EXPECT_THAT(text,
              StartsWith(absl::StrFormat("FAIL  2 broken; %d of %d claims hold. %d left out for "
                                         "lack of --deep.\n\nbroken  pvs.cell.stride",
                                         kPlainClaims - 2, kPlainClaims, kClaims - kPlainClaims)));
  EXPECT_THAT(text, HasSubstr(absl::StrFormat(
                        "brio_00.pvs @ 0x%X  instances[2].frame: is 3, but there are 3 frames  [",
                        install.Edit(kWorldFile).OffsetOf("instances[2].frame"))));
  EXPECT_THAT(text, Not(HasSubstr("\x1B")));
  EXPECT_THAT(RenderTerminal(report, {.colour = true}), StartsWith("\x1B[1;31mFAIL"));
}

TEST(Terminal, SaysHowManyClaimsWereLeftOutAndWhy) {
  const Result some = TestInstall().Run({.selection = {.only = {"pvs.layout"}}});
  EXPECT_THAT(RenderTerminal({some}),
              StartsWith(absl::StrFormat(
                  "PASS  1 of 1 claim holds. %d left out by --only or --skip.\n", kClaims - 1)));
  const Result loose = RunLoose("a.ppr", TestInstall().files[kWaterFile]);
  for (const char* why : {"lack of an install", "lack of a track", "lack of their kind of file"})
    EXPECT_THAT(RenderTerminal({loose}), HasSubstr(why));
  EXPECT_THAT(RenderTerminal({ResultFromJson(RenderJson({loose})).value()}),
              HasSubstr(absl::StrFormat(" %d left out: ", kClaims - loose.claims.size())));
}

TEST(Renderings, AllNameTheEntryOfAFinding) {
  Report report = Mixed();
  for (ClaimResult& claim : report.result.claims) {
    if (!claim.findings.empty()) claim.findings.front().entry = "Inner.xml";
  }
  report.result = ResultFromJson(RenderJson(report)).value();
  for (const std::string& text : EveryRendering(report)) EXPECT_THAT(text, HasSubstr("Inner.xml"));
}

TEST(Renderings, AllShowWhatNeedsAttention) {
  for (const std::string& text : EveryRendering(Mixed())) {
    for (const char* part :
         {"transforms[3].zero", "since March", "placement templates", "car_00001.zip"}) {
      EXPECT_THAT(text, HasSubstr(part));
    }
  }
}

TEST(Renderings, KeepHostileTextHarmless) {
  const std::string hostile = "<script>|`\x1B[2J\xFF](x){0}&";
  TestInstall install;
  install.Edit(kWorldFile).SetText("tail.name", hostile);
  install.files["media/" + hostile + ".ppr"] = install.files[kWaterFile];
  const Report report{install.Run()};
  for (std::string text : EveryRendering(report)) {
    EXPECT_THAT(text, HasSubstr(R"(\x1B[2J)"));
    std::erase(text, '\n');
    EXPECT_EQ(SafeText(text), text);
  }
  for (const char* markup : {"<script>", "|", "`"})
    EXPECT_THAT(RenderMarkdown(report), Not(HasSubstr(markup)));
  EXPECT_THAT(RenderHtml(report), Not(HasSubstr("<script>|")));
  EXPECT_THAT(RenderSarif(report), Not(HasSubstr("](x)")));
  pugi::xml_document junit;
  EXPECT_TRUE(junit.load_string(RenderJUnit(report).c_str()));
  EXPECT_TRUE(junit.select_nodes("//script").empty());
}

TEST(JUnit, HasACaseForEachClaimWithItsReasonTwice) {
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_string(RenderJUnit(Mixed()).c_str()));
  EXPECT_TRUE(junit.select_node(
      absl::StrFormat(
          "//testsuite[@tests=%d and count(testcase)=@tests and @failures=2 and @skipped=2]",
          kPlainClaims)
          .c_str()));
  for (const auto& [id, outcome, reason] : std::initializer_list<std::array<const char*, 3>>{
           {"pvs.transform.zero", "failure[@type='broken']", "transforms[3]"},
           {"plib.census.libraries", "failure[@type='drifted']", "10 → 11"},
           {"pvs.bound.constants", "skipped", "since March"},
           {"zip.no-ppr", "skipped", "car_00001.zip"}}) {
    const pugi::xml_node node =
        junit.select_node(absl::StrFormat("//testcase[@name='%s']/%s", id, outcome).c_str()).node();
    EXPECT_THAT(node.attribute("message").value(), HasSubstr(reason));
    EXPECT_THAT(node.text().get(), HasSubstr(reason));
  }
}

TEST(Sarif, FingerprintsOutlastAMoveAndStatesFollowTheBaseline) {
  TestInstall install;
  install.Edit(kWorldFile).Set("transforms[3].zero", 1);
  const RunOptions options{.selection = {.only = {"pvs.transform.*"}}};
  const Result older = install.Run(options);
  install.Edit(kWorldFile).Duplicate("bounds[0]").Set("transforms[9].zero", 1);
  const Result newer = install.Run(options);
  const json before = json::parse(RenderSarif({older}))["runs"][0];
  const json after = json::parse(RenderSarif({newer, Compare(older, newer, {})}))["runs"][0];
  const json& kept = after["results"][0];
  const size_t offset = install.Edit(kWorldFile).OffsetOf("transforms[3].zero");
  EXPECT_EQ(kept["locations"][0]["physicalLocation"]["region"]["byteOffset"], offset);
  EXPECT_THAT(kept["message"]["text"].get<std::string>(),
              HasSubstr(absl::StrFormat("0x%X", offset)));
  EXPECT_EQ(after["tool"]["driver"]["rules"][kept["ruleIndex"].get<size_t>()]["id"],
            "pvs.transform.zero");
  EXPECT_EQ(kept["partialFingerprints"], before["results"][0]["partialFingerprints"]);
  EXPECT_EQ(kept["baselineState"], "unchanged");
  EXPECT_EQ(after["results"][1]["baselineState"], "new");
}

TEST(Sarif, HasWhatCodeScanningRequires) {
  TestInstall install;
  install.Edit(kWorldFile).Set("transforms[3].zero", 1).Set("instances[2].frame", 999);
  install.Edit(kWorldFile).Set("header.six", 7).Duplicate("bounds[0]");
  Result result = install.Run();
  std::ranges::find(result.claims, "pvs.transform.zero", &ClaimResult::id)->known_broken = "a flag";
  const std::string text = RenderSarif({result});
  EXPECT_EQ(RenderSarif({ResultFromJson(RenderJson({result})).value()}), text);
  const json run = json::parse(text)["runs"][0];
  for (const json& rule : run["tool"]["driver"]["rules"]) {
    for (const char* key : {"fullDescription", "help"})
      EXPECT_NE(rule.at(key).at("text"), "") << rule;
  }
  std::set<std::string> hashes;
  std::map<std::string, std::tuple<std::string, size_t, int>> findings;
  for (const json& each : run["results"]) {
    EXPECT_TRUE(hashes.insert(each["partialFingerprints"].at("primaryLocationLineHash")).second);
    const json& region = each["locations"][0]["physicalLocation"].at("region");
    EXPECT_EQ(region.at("startLine"), 1);
    findings[each["ruleId"]] = {each["level"], each.at("suppressions").size(),
                                region.value("byteLength", 0)};
  }
  EXPECT_THAT(findings["pvs.transform.zero"], testing::FieldsAre("note", 1, 4));
  EXPECT_THAT(findings["pvs.instance.frame-range"], testing::FieldsAre("error", 0, 2));
  EXPECT_THAT(findings["pvs.header"], testing::FieldsAre("error", 0, 4));
  EXPECT_THAT(findings["pvs.census.sections"], testing::FieldsAre("warning", 0, 0));
}

TEST(JUnit, EveryCaseHasATime) {
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(RenderJUnit(Mixed()).c_str()));
  EXPECT_EQ(document.select_nodes("//testcase[@time='0']").size(), Mixed().result.claims.size());
}

TEST(Markdown, StaysUnder1MiBAndStillNamesEveryClaim) {
  Report report = Mixed();
  for (ClaimResult& claim : report.result.claims) {
    claim.status = Status::kBroken;
    claim.finding_count = 300;
    claim.findings.assign(300, {"a.pvs", 1, "", std::string(100, '<')});
  }
  const std::string text = RenderMarkdown(report);
  EXPECT_LT(text.size(), size_t{1} << 20);
  for (const ClaimResult& claim : report.result.claims)
    EXPECT_THAT(text, HasSubstr(": " + claim.id + "\n"));
}

TEST(Json, ReadsBackWhole) {
  const std::string text = RenderJson(Mixed());
  EXPECT_EQ(RenderJson({ResultFromJson(text).value()}), text);
}

TEST(Json, ReadsAlikeAfterAWindowsEditor) {
  const std::string text = RenderJson(Mixed());
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : json::parse(text).dump(4)) saved += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(RenderJson({ResultFromJson(saved).value()}), text);
}

TEST(Json, SaysWhyItCannotBeUsed) {
  const std::string text = RenderJson(Mixed());
  const auto refusal = [](const std::string& each) {
    return ResultFromJson(each).status().ToString();
  };
  EXPECT_THAT(refusal(""), HasSubstr("it is empty"));
  EXPECT_THAT(refusal(text.substr(0, text.size() / 2)), HasSubstr("cut short"));
  EXPECT_THAT(refusal(CorpusManifestToJson(CleanRecord())),
              HasSubstr("it is a corpus manifest, not a report"));
  EXPECT_THAT(refusal(R"({"schema": 2})"), HasSubstr("newer ftprove"));
  EXPECT_THAT(refusal("[]"), HasSubstr("not an ftprove report"));
  EXPECT_THAT(refusal(R"({"schema": 1, "kind": "report"})"), HasSubstr("damaged"));
  EXPECT_THAT(CorpusManifestFromJson(text).status().ToString(),
              HasSubstr("it is a report, not a corpus manifest"));
}

// The files in saved/ are never rewritten: they stand for what users keep.
std::string Saved(const char* name) {
  return ReadWhole(fs::path(FTPROVE_SOURCE_DIR) / "reports/saved" / name);
}

TEST(SavedFiles, ReportOfSchema1OpensWhole) {
  const std::string text = Saved("report-1.json");
  Report report{ResultFromJson(text).value()};
  report.file_changes = CompareFiles(
      CorpusManifestFromJson(Saved("manifest-1.json")).value().inventory, report.result.inventory);
  EXPECT_EQ(json::parse(RenderJson(report)), json::parse(text));
}

TEST(SavedFiles, ReportWithALayoutOpensWhole) {
  const std::string text = Saved("report-1-layout.json");
  const Result result = ResultFromJson(text).value();
  EXPECT_EQ(json::parse(RenderJson({result})), json::parse(text));
  EXPECT_EQ(LayoutFrom(absl::StrJoin(result.layouts.at(0).lines, "\n")).layout->changes().size(),
            1U);
}

TEST(SavedFiles, ManifestOfSchema1OpensWhole) {
  const std::string text = Saved("manifest-1.json");
  EXPECT_EQ(json::parse(CorpusManifestToJson(CorpusManifestFromJson(text).value())),
            json::parse(text));
}

// Ids, figure names and the digests of findings are what ties an old report to a new run.
TEST(SavedFiles, ReportOfSchema1IsStillABaseline) {
  const Result older = ResultFromJson(Saved("report-1.json")).value();
  TestInstall install;  // As the report found it.
  const sample::Editor world = install.Edit(kWorldFile);
  world.Duplicate("bounds[0]").Duplicate("bounds[0]").Duplicate("frames[1]");
  world.Set("transforms[7].zero", 1).Set("transforms[12].zero", 1).Set("instances[9].frame", 4);
  install.Edit(kLibraryFile).Set("materials[1].material_index", 21).Duplicate("placements[0]");
  const std::string route = "media/Stripped/gs/brio/routedefinitions/route2_brio.particlebin";
  install.files[route] = sample::InstallInMemory({0, 1, true}).at(route);
  const Result newer = install.Run();
  const Comparison comparison = Compare(older, newer, {});
  EXPECT_TRUE(comparison.gone.empty());
  for (const ClaimResult& claim : older.claims)
    EXPECT_EQ(comparison.claims.at(claim.id).change, Change::kNone) << claim.id;
  EXPECT_EQ((Report{newer, comparison}.exit_code()), 0);
}

// It has findings in each kind of companion, in the manifest in bin.zip, and in a zip.
TEST(SavedFiles, ReportWithFindingsInATrackIsStillABaseline) {
  const Result older = ResultFromJson(Saved("report-1-track.json")).value();
  TestInstall install;
  install.Replace(kListFile, ".pvsz", ".tz");
  install.Replace(kManifestFile, "brioout.00002", "osloout.00002");
  install.files[kMapFile][4] = install.files[kMapFile][0];
  install.files[kMirrorFile][4] ^= 1;
  const std::string text = "<AssetManifest><Shaders><Shader/></Shaders></AssetManifest>";
  install.files[kBinZipFile] =
      sample::WriteZip({{"AssetManifest.xml", {text.begin(), text.end()}}, {"a.ppr"}});
  const Result newer = install.Run();
  EXPECT_THAT(IdsWith(older, Status::kBroken),
              testing::IsSupersetOf({"track.chunk-index.kinds", "track.chunk-index.unique",
                                     "track.manifest.layout", "track.manifest.models",
                                     "plib.summer.mirrored", "zip.no-ppr"}));
  EXPECT_EQ((Report{newer, Compare(older, newer, {})}.exit_code()), 0);
}

}  // namespace
}  // namespace ftprove::test
