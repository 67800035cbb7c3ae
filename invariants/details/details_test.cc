#include "invariants/details/details.h"

#include <gmock/gmock.h>

#include "sample/details.h"
#include "testing/claim_cases.h"
#include "testing/queries.h"

namespace ftprove::test {
namespace {

class DetailClaims : public testing::Test {
 protected:
  Result Run(const TestInstall& install, const std::string& glob,
             const CorpusManifest* expected) const {
    return RunClaims(BuiltIn(), install.AsListing(),
                     {.added_claims = details_,
                      .selection = {.only = {glob}},
                      .expected = expected,
                      .jobs = 2,
                      .deep = true})
        .value();
  }

  // Of the claim's figures in the reference build, those that the skies do not give.
  Ids DifferingFromReference(const sample::PropertyFile& skies, const std::string& id) const {
    TestInstall install;
    install.files[kSkiesFile] = WriteProperties(skies);
    const ClaimResult result = Run(install, id, &ReferenceBuild()).claims.at(0);
    EXPECT_FALSE(result.figures.empty());
    Ids names;
    for (const Figure& figure : result.figures) {
      if (figure.differs()) names.insert(figure.name);
    }
    return names;
  }

  const std::vector<Claim> details_ = Details(BuiltInFields());
};

TEST_F(DetailClaims, HaveTheIdsThatAreFoundWithoutParsing) {
  std::vector<std::string> ids;
  for (const Claim& claim : details_) ids.emplace_back(claim.rule.id);
  EXPECT_EQ(ids, DetailIds());
  EXPECT_THAT(ids, testing::Each(testing::StartsWith("detail.")));
}

TEST_F(DetailClaims, HoldOnTheSampleAtAnyScaleAndSeed) {
  for (uint64_t seed = 0; seed < 4; ++seed) {
    const TestInstall install{
        sample::InstallInMemory({0.002 * static_cast<double>(seed * seed), seed})};
    const Result result = Run(install, "detail.*", nullptr);
    for (const ClaimResult& claim : result.claims)
      EXPECT_EQ(claim.status, Status::kHolds) << claim.id << " " << seed;
  }
}

TEST_F(DetailClaims, FailInTheirCases) {
  const TestInstall clean = InstallWithDetails();
  const CorpusManifest record = CorpusManifestOf(Run(clean, "detail.*", nullptr));
  Ids with_a_case;
  for (const ClaimCase& each : DetailCases()) {
    SCOPED_TRACE(each.id);
    with_a_case.insert(each.id);
    TestInstall install = clean;
    EXPECT_NO_THROW(each.damage(install));
    const ClaimResult result = Run(install, each.id, &record).claims.at(0);
    Ids places;
    for (const ListedFinding& finding : result.findings) places.insert(finding.path);
    for (const Figure& figure : result.figures) {
      if (figure.differs()) places.insert(figure.name);
    }
    EXPECT_THAT(places, testing::Contains(each.place));
    EXPECT_EQ(result.status, record.claims.contains(each.id) ? Status::kDrifted : Status::kBroken);
  }
  EXPECT_THAT(with_a_case, testing::UnorderedElementsAreArray(DetailIds()));
}

// A name that the SQL cannot give would drift on the reference build. The sample lacks those of the
// skies, which have tests of their own, and the tags.
TEST_F(DetailClaims, GiveTheFiguresThatTheReferenceManifestNames) {
  const Ids elsewhere = {"detail.emissive.by-sun", "detail.sky.forte", "detail.sky.houses",
                         "detail.particles.tags"};
  const Result result =
      Run({sample::InstallInMemory({.scale = 0.01})}, "detail.*", &ReferenceBuild());
  for (const ClaimResult& claim : result.claims) {
    EXPECT_EQ(claim.status == Status::kUnchecked, claim.id == "detail.library.unresolved-names")
        << claim.id;
    for (const Figure& figure : claim.figures)
      EXPECT_TRUE((figure.found && figure.expected) || elsewhere.contains(claim.id))
          << claim.id << ": " << figure.name;
  }
}

sample::Property CurveOf(std::string name, std::vector<std::pair<float, float>> keys) {
  return {std::move(name), ppr::LeafType::kCurve, 0, {}, {{std::move(keys)}}};
}

TEST_F(DetailClaims, FindTheKeysOfTheNamedSkies) {
  for (const auto& [id, label] : {std::pair("detail.sky.forte", "Forte_Summer_01"),
                                  {"detail.sky.houses", "House_1_Forte_Summer_01"}}) {
    sample::PropertyGroup sky{"Sky", label, {}};
    for (const ExpectedFigure& figure : ReferenceBuild().claims.at(id).figures) {
      const size_t bracket = figure.name.find('[');
      if (bracket == std::string::npos) continue;
      const std::string name = figure.name.substr(0, bracket);
      if (sky.properties.empty() || sky.properties.back().name != name)
        sky.properties.push_back(CurveOf(name, {}));
      std::vector<sample::Curve>& curves = sky.properties.back().curves;
      curves.resize(figure.name[bracket + 1] == '1' ? 2 : 1);
      curves.back().keys.emplace_back(std::stof(figure.name.substr(bracket + 7)) + 0.0004F,
                                      std::get<double>(figure.value));
    }
    for (const std::string& name : DifferingFromReference({"TimeOfDay_Brio", 3, {sky}}, id))
      EXPECT_THAT(name, testing::Not(testing::HasSubstr("] at "))) << id;
  }
}

TEST_F(DetailClaims, CountSkiesByTheirSunAsTheNotesDo) {
  sample::PropertyFile file{"TimeOfDay_Brio"};
  const auto add = [&](int count, float sun, float low, float high, const char* files = "",
                       float gi = 2, float car = 3200) {
    const sample::PropertyGroup sky{
        "Sky",
        "a",
        {{"Files.NameOverride", ppr::LeafType::kText, 0, files},
         {"PhysicalLightUnits.SkyToLuminanceScale", ppr::LeafType::kNumber, 6600},
         CurveOf("Sun.LightingIlluminanceLux", {{0, 0}, {1, sun}}),
         CurveOf("EmissiveScales.TrackEmissiveEV", {{0, high}, {1, low}}),
         CurveOf("EmissiveScales.CarEmissiveEV", {{0, car}, {1, car}}),
         CurveOf("GlobalIllumination.GIEmissiveScale", {{0, gi}, {1, gi}})}};
    file.groups.insert(file.groups.end(), count, sky);
  };
  add(55, 0, 1, 1);
  add(41, 300, 6600, 6600);
  add(1, 1, 6600, 6600, "Debug_Grey", 1);
  add(1, 1, 6600, 6600, "Forte_Autoshow_01", 2, 155);
  add(9, 1, 1, 6600);
  for (const auto& [files, count] : {std::pair("Forte_Summer_01", 11),
                                     {"Forte_Spring_01", 5},
                                     {"Forte_Overcast_01", 4},
                                     {"Forte_Summer_02", 3},
                                     {"Forte_Autumn_01", 1},
                                     {"", 6}})
    add(count, 70'000, 1, 50, files);
  add(25, 15'000, 100, 100, "BeautifulArea_Midday");
  add(16, 6000, 1, 1);
  add(8, 6000, 50, 50);
  add(7, 81'200, 6600, 6600);
  add(10, 6000, 35, 35);
  EXPECT_EQ(DifferingFromReference(file, "detail.emissive.by-sun"), Ids());
}

}  // namespace
}  // namespace ftprove::test
