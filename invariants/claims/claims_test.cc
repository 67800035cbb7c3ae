// Every claim holds on the sample, and fails in each of its cases.
#include <gtest/gtest.h>

#include "invariants/claims/built_in.h"
#include "readers/core/schema.h"
#include "sample/particles.h"
#include "testing/claim_cases.h"
#include "testing/earned_status.h"
#include "testing/scratch.h"

namespace ftprove::test {
namespace {

std::string AsTestName(std::string id) {
  std::ranges::replace_if(id, [](char c) { return c == '.' || c == '-'; }, '_');
  return id;
}

void ExpectBroken(const ClaimCase& each, TestInstall& install, const ClaimResult& claim) {
  ASSERT_EQ(claim.status, Status::kBroken);
  const ListedFinding& first = claim.findings.front();
  EXPECT_EQ(first.path, each.place) << first.message;
  if (each.file.empty()) return;
  EXPECT_EQ(claim.finding_count, 1U);
  EXPECT_EQ(first.file, each.file);
  EXPECT_EQ(first.offset, TestInstall().Edit(each.file).OffsetOf(each.place));
  EXPECT_LT(first.offset, install.files[each.file].size());
}

void ExpectDrifted(const ClaimCase& each, const ClaimResult& claim) {
  EXPECT_EQ(claim.status, Status::kDrifted);
  EXPECT_TRUE(std::ranges::any_of(claim.figures, [&](const Figure& figure) {
    return figure.name == each.place && figure.differs();
  }));
}

class EveryClaim : public testing::TestWithParam<std::string> {
 protected:
  const bool is_deep_ = std::ranges::any_of(BuiltIn().claims(), [](const Claim& claim) {
    return claim.rule.id == GetParam() && claim.NeedsDeep(true);
  });
  const TestInstall clean_ = is_deep_ ? TestInstall::WithArchives() : TestInstall();
};

TEST_P(EveryClaim, HoldsOnTheSample) {
  const Result result = clean_.Run({.selection = {.only = {GetParam()}}});
  ASSERT_EQ(result.claims.size(), 1U);
  EXPECT_EQ(result.claims[0].status, Status::kHolds);
  EXPECT_TRUE(IsTheSameAlone(clean_, ClaimOf(clean_.Run(), GetParam())));
}

TEST_P(EveryClaim, FailsInItsCasesAndNoUnexpectedRuleDoes) {
  const bool is_figure = GetParam().contains(".census.");
  int cases = 0;
  for (const ClaimCase& each : is_deep_ ? DeepClaimCases() : AllClaimCases()) {
    if (each.id != GetParam()) continue;
    SCOPED_TRACE(absl::StrFormat("case %d, at %s", ++cases, each.place));
    TestInstall install = clean_;
    each.damage(install);
    const Result result = install.Run();
    Ids broken = each.also;
    if (is_figure) {
      ExpectDrifted(each, ClaimOf(result, each.id));
    } else {
      broken.insert(each.id);
      ExpectBroken(each, install, ClaimOf(result, each.id));
    }
    EXPECT_EQ(IdsWith(result, Status::kBroken), broken);
    EXPECT_TRUE(IsTheSameAlone(install, ClaimOf(result, each.id)));
  }
  EXPECT_GT(cases, 0) << "add a case to testing/cases/";
}

INSTANTIATE_TEST_SUITE_P(, EveryClaim, testing::ValuesIn(BuiltIn().IdsWith({})),
                         [](const auto& each) { return AsTestName(each.param); });

TEST(Claims, HaveIdsOfTheirOwnAndEveryCaseNamesOne) {
  const std::vector<std::string> listed = BuiltIn().IdsWith({});
  const Ids ids(listed.begin(), listed.end());
  EXPECT_EQ(ids.size(), listed.size());
  for (const auto cases : {AllClaimCases, DeepClaimCases}) {
    for (const ClaimCase& each : cases()) EXPECT_TRUE(ids.contains(each.id)) << each.id;
  }
}

TEST(Claims, NameFieldsThatExist) {
  Ids known = {"<text>", "<count>"};
  for (const Format* format : BuiltIn().formats()) {
    const Schema schema = SchemaOf(*format);
    known.insert(schema.sections.begin(), schema.sections.end());
    for (const std::string& list : schema.lists) known.insert({list, list + ".count"});
    for (const SchemaField& field : schema.fields) known.insert(field.path());
  }
  for (const Claim& claim : BuiltIn().claims()) {
    for (const std::string_view field : FieldsOf(claim.rule)) {
      EXPECT_TRUE(known.contains(std::string(field))) << claim.rule.id << ": " << field;
    }
  }
}

// Otherwise a claims file that names that field without its format would no longer open.
TEST(Claims, NoFieldOfPlacementsHasThePathOfAnotherFormatsField) {
  for (const SchemaField& field : SchemaOf(pgeo::kFormat).fields)
    EXPECT_TRUE(BuiltInFields().Find(field.path()).ok()) << field.path();
}

TEST(Claims, APathThatModelsShareStillMeansTheOtherFormat) {
  const FieldIndex& fields = BuiltInFields();
  EXPECT_EQ(fields.Find("blobs.major")->format, &particles::kFormat);
  EXPECT_EQ(fields.Find("blobs.major")->name(), "blobs.major");
  EXPECT_EQ(fields.Find("blobs.major", &pvs::kFormat)->format, &particles::kFormat);
  EXPECT_EQ(fields.Find("blobs.major", &model::kFormat)->name(), "model:blobs.major");
  EXPECT_EQ(fields.Find("modelbin:blobs.major")->format, &model::kFormat);
  EXPECT_EQ(fields.Find("meshes.passes")->name(), "meshes.passes");
  EXPECT_FALSE(fields.Find("header.version").ok());
}

TEST(FileTypes, AreFoundByNameInAnyLetterCase) {
  EXPECT_EQ(BuiltIn().TypeOfFile("a/BRIO_00.PVS"), BuiltIn().TypeWithFormat("pvs"));
  EXPECT_EQ(BuiltIn().TypeOfFile("x.ParticleBin"), BuiltIn().TypeWithFormat("particlebin"));
  EXPECT_NE(BuiltIn().TypeOfFile("a/chunkmap12.DAT"), nullptr);
  for (const char* name : {"brio_00.pvs.bak", "ChunkMap01.dat", "a.pvs/b"})
    EXPECT_EQ(BuiltIn().TypeOfFile(name), nullptr) << name;
  EXPECT_EQ(BuiltIn().TypeWithFormat("grub"), nullptr);
  EXPECT_THROW(BuiltIn().TypeWithFormat(grub::kFormat), std::invalid_argument);
}

// Otherwise a user's claim on that section would pass over the files that have it.
TEST(FileTypes, GiveEachSectionARoleThatEveryFileWithItHas) {
  const TestInstall install;
  const Listing listing = install.AsListing();
  for (const FoundFile& file : listing.files) {
    Item item{&file, BuiltIn().TypeOfFile(file.key)};
    if (item.type == nullptr || item.type->format == nullptr) continue;
    ReadItem(item);
    if (item.log.sections().back().name == kUndescribedSection) continue;
    for (const Section& section : item.log.sections()) {
      EXPECT_EQ(item.type->role_with_section(section.name).Has(item), Answer::kYes)
          << file.path << " " << section.name;
    }
  }
}

TEST(Claims, ThatAreFiguresAreJustThoseOfTheReferenceManifest) {
  Ids figures;
  for (const Claim& claim : BuiltIn().claims()) {
    if (claim.kind == ClaimKind::kFigure) figures.emplace(claim.rule.id);
  }
  Ids published;
  for (const auto& [id, expected] : ReferenceBuild().claims) {
    if (!id.starts_with("detail.")) published.insert(id);
  }
  EXPECT_EQ(figures, published);
}

TEST(Claims, KnowALooseRouteFileByTheFoldersThatItLiesIn) {
  const Scratch scratch;
  for (const auto& [name, status] :
       {std::pair("route7_Isle", Status::kHolds), {"route7_brio", Status::kBroken}}) {
    const fs::path file = PathFromText(scratch.Write(
        absl::StrFormat("isle/RouteDefinitions/%s.particlebin", name), sample::WriteParticles({})));
    EXPECT_EQ(ClaimOf(RunOnDisk({&file, 1}).value(), "particles.route-name").status, status);
  }
}

// What is free, or looks wrong and is not.
TEST(Claims, LeaveAloneWhatTheNotesAllow) {
  TestInstall install;
  install.Edit(kWorldFile)
      .Set("transforms[0].position[0]", -0.0)
      .Set("transforms[5].position[1]", NAN)
      .Set("transforms[5].matrix[3]", NAN)
      .Set("transforms[5].tint[0]", INFINITY)
      .Set("frames[0].scale_a", -0.0)
      .Set("frames[1].scale_a", NAN)
      .Set("model_bounds[8].axes[0]", 7)
      .Set("model_bounds[2].unknown_0x29", 9)
      .SetText("shaders[0].path", R"(GAME:\Media\Tracks\BRIO\bin\Shaders\Synthetic_0.ShaderBin)");
  install.Edit(kLibraryFile)
      .SetText("templates[0].behaviour", "missing")
      .Duplicate("behaviours[0]");
  install.Edit(kLibraryFile)
      .SetText("library_header.category", "CROWDTEMPLATE")
      .Duplicate("names[0]");
  install.Edit(kSkiesFile)
      .Set("groups[0].leaves[6].components[0].keys[0].fourth", -0.0)
      .Set("groups[1].leaves[4].components[0].keys[0].time", -0.0)
      .SetText("names[4].name", "0123456789abcdefABCDEF0123456789");
  install.Edit(kWaterFile).SetText("names[0].name", "WATER");
  install.files["media/Stripped/gs/BRIO/RouteDefinitions/Route77_Brio.ParticleBin"] =
      sample::WriteParticles({});
  const Result result = install.Run();
  EXPECT_EQ(IdsWith(result, Status::kBroken), Ids());
  EXPECT_EQ(IdsWith(result, Status::kUnchecked), Ids());
}

}  // namespace
}  // namespace ftprove::test
