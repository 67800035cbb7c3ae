// The commands on models: loose, in a folder, and in a zip.
#include "sample/models.h"

#include <nlohmann/json.hpp>

#include "base/digest.h"
#include "sample/companions.h"
#include "testing/program.h"

namespace ftprove::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Models : public Program {
 protected:
  Models() { sample::Editor(model::kFormat, broken_).Set("meshes[2].bindings[1].buffer", 9); }

  nlohmann::json SavedClaim(const char* id) const {
    const nlohmann::json report = nlohmann::json::parse(scratch_.Read("r.json"));
    for (const nlohmann::json& claim : report.at("claims")) {
      if (claim.at("id") == id) return claim;
    }
    return {};
  }

  std::string Ask(const char* path, const char* sql) {
    EXPECT_EQ(Run({"query", path, sql, "--json"}), 0) << err_;
    return out_;
  }

  const sample::FileBytes sound_ = sample::WriteModel({}, 1);
  sample::FileBytes broken_ = sound_;
};

TEST_F(Models, InAFolderGetTheirOwnRulesAndAFindingNamesTheMesh) {
  scratch_.Write("mod/car.MODELBIN", WriteModel(sample::CarModel(), 1));
  EXPECT_EQ(Run({"check", "mod"}), 0);
  EXPECT_THAT(out_, HasSubstr("27 claims hold"));
  scratch_.Write("mod/deep/wall.modelbin", broken_);
  EXPECT_EQ(Run({"check", "mod", "--json", "r.json"}), 1);
  EXPECT_THAT(out_, HasSubstr("meshes[2].bindings[1].buffer: no VerB has the id 9"));
  EXPECT_THAT(out_, HasSubstr("看板"));
  EXPECT_EQ(SavedClaim("model.mesh.vertex-range").at("status"), "unchecked");
}

TEST_F(Models, InAZipAreCheckedOnlyIfItIsNamedWithDeep) {
  scratch_.Write("mods/car.zip",
                 sample::WriteZip(
                     {{"readme.txt", {1}}, {"a/Body.ModelBin", broken_}, {"b.modelbin", sound_}}));
  EXPECT_EQ(Run({"check", "mods/car.zip", "--deep", "--json", "r.json"}), 1);
  const nlohmann::json claim = SavedClaim("model.mesh.references");
  EXPECT_EQ(claim.at("files_examined"), 2);
  EXPECT_EQ(claim.at("findings").at(0).at("file"), "car.zip");
  EXPECT_EQ(claim.at("findings").at(0).at("entry"), "a/Body.ModelBin");
  EXPECT_TRUE(SavedClaim("track.model.passes").is_null());
  EXPECT_EQ(Run({"inspect", "mods/car.zip:a\\body.modelbin"}), 0);
  EXPECT_THAT(out_, HasSubstr("broken  model.mesh.references"));
  EXPECT_EQ(Ask("mods/car.zip", "SELECT count(*) n FROM model_meshes"), "{\"n\":6}\n");

  for (const Words& shut : {Words{"check", "mods/car.zip"}, Words{"check", "mods", "--deep"}}) {
    EXPECT_EQ(Run(shut), 0);
    EXPECT_THAT(out_, HasSubstr("2 game files inside car.zip went unchecked"));
  }
  ExpectRefusal({"check", "mods/car.zip", "--only", "model.*"}, "pass --deep");
  fs::copy_file("mods/car.zip", "old/media/car.zip");
  scratch_.Write("old/media/cut.zip", "PK");
  EXPECT_EQ(Run({"check", "old", "--deep", "--only", "model.mesh.*"}), 0);
}

TEST_F(Models, AnEncryptedOneIsUncheckedWithThatWord) {
  // In the directory's record of the last entry: the method 22, and the flag of a password.
  for (const auto& [offset, value] : {std::pair<size_t, uint8_t>(10, 22), {8, 1}}) {
    sample::FileBytes zip = sample::WriteZip({{"a.modelbin", sound_}, {"b.modelbin", sound_}});
    zip[AsText(zip).rfind("PK\x01\x02") + offset] = value;
    scratch_.Write("car.zip", zip);
    EXPECT_EQ(Run({"check", "car.zip", "--deep"}), 3);
    EXPECT_THAT(out_, HasSubstr("car.zip:b.modelbin: it is encrypted"));
  }
  scratch_.Write("cut.zip", "PK");
  EXPECT_EQ(Run({"check", "cut.zip", "--deep", "--only", "model.*"}), 3);
  ExpectRefusal({"query", "cut.zip", "SELECT 1"}, "cannot be listed");
}

TEST_F(Models, ShowNamesAsTextAndPayloadsAsDigests) {
  const sample::FileBytes file =
      sample::WriteModel({.meshes = {"看板", "a\u202Eb\u202C\x1B", "\xE9"}}, 1);
  scratch_.Write("a.modelbin", file);
  const char* names = R"("name":"看板".*"name":"a\\u202Eb\\u202C\\u001B".*"name":"\\u00E9")";
  EXPECT_EQ(Run({"dump", "a.modelbin", "meshes"}), 0);
  std::ranges::replace(out_, '\n', ' ');
  EXPECT_THAT(out_, ContainsRegex(names));
  EXPECT_EQ(Ask("a.modelbin", "SELECT _index i FROM model_meshes WHERE name = '看板'"),
            "{\"i\":0}\n");
  EXPECT_EQ(Run({"profile", "a.modelbin", "meshes.name"}), 0);
  EXPECT_THAT(out_, HasSubstr("\"看板\""));

  Sink ignore;
  const Bytes payload = model::CollectModel(file, ignore).vertex_buffers.at(0).payload;
  const std::string digest = absl::StrFormat(R"("payload":"0x%016X")", Digest(payload));
  EXPECT_EQ(Run({"dump", "a.modelbin", "vertex_buffers"}), 0);
  EXPECT_THAT(out_,
              HasSubstr(R"("size":96,"stride":8,"value_count":1,"zero":0,"format":13,)" + digest));
  EXPECT_THAT(Ask("a.modelbin", "SELECT payload FROM model_vertex_buffers WHERE id = 0"),
              HasSubstr(digest));
  EXPECT_EQ(
      Run({"inspect", "a.modelbin", "--at", std::to_string(payload.data() + 5 - file.data())}), 0);
  EXPECT_THAT(out_, HasSubstr("vertex_buffers[0].payload"));
  EXPECT_THAT(out_, HasSubstr("byte 5 of 96 bytes"));
}

TEST_F(Models, AListIsOneListWhereverItsBlobsLie) {
  std::vector<sample::Blob> blobs =
      sample::BlobsOf(sample::WriteModel({.meshes = {"a", "b", "a"}}, 1));
  std::swap(blobs[1], blobs[4]);
  scratch_.Write("a.modelbin", WriteBundle(blobs));
  scratch_.Write("mine.toml",
                 "[[claim]]\nid = 'my.names'\nconfidence = 'proven'\nstatement = 's'\n"
                 "field = 'meshes.name'\nunique = true\n");
  EXPECT_EQ(Run({"check", "a.modelbin", "--claims", "mine.toml", "--json", "r.json"}), 1);
  EXPECT_EQ(SavedClaim("my.names").at("finding_count"), 1);
  EXPECT_EQ(Run({"profile", "a.modelbin", "meshes.name", "--where", "_index = 1"}), 0);
  EXPECT_THAT(out_, HasSubstr("\"b\""));
  EXPECT_THAT(out_, Not(HasSubstr("\"a\"")));
  // The empty material starts where the next one does.
  EXPECT_EQ(Run({"profile", "a.modelbin", "materials.name", "--where", "size = 0"}), 0);
  EXPECT_THAT(out_, HasSubstr("\"paint_1\""));
  EXPECT_THAT(out_, Not(HasSubstr("\"paint_2\"")));
}

}  // namespace
}  // namespace ftprove::test
