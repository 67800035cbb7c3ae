#include "sample/companions.h"
#include "testing/claim_cases.h"

namespace ftprove::test {
namespace {

constexpr uint32_t kModel = 4 << 24;
constexpr uint32_t kTexture = 5 << 24;
constexpr uint32_t kCell = 12 << 24;

// Adds an entry to the end of a chunk. Chunk 0 has 10 to begin with, and chunk 1 has 2.
Damage Adding(int chunk, uint32_t word, const std::string& name) {
  return [=](TestInstall& install) {
    sample::FileBytes& map =
        install.files.at(absl::StrFormat("media/Tracks/Brio/ChunkMap%d.dat", chunk));
    map = sample::Writer().Raw(map).Put(word).bytes;
    sample::FileBytes& list =
        install.files.at(absl::StrFormat("media/Tracks/Brio/ChunkContentsMiniZip%d.txt", chunk));
    list = sample::Writer().Raw(list).Raw(AsBytes(name + "|1\n")).bytes;
  };
}

Damage Zipping(const char* file, const std::string& name, const std::string& text) {
  return [=](TestInstall& install) {
    install.files[file] = sample::WriteZip({{name, {text.begin(), text.end()}}});
  };
}

}  // namespace

std::vector<ClaimCase> TrackCases() {
  const std::string model = "a_cluster000.i.modelbin";
  return {
      {"track.chunk-index.layout", "entries[10]", AppendingByte(kMapFile)},
      {"track.chunk-index.layout", "lines[0]", Replacing(kListFile, "|0", "|x")},
      {"track.chunk-index.kinds", "lines[0]", Replacing(kListFile, "_cluster000", "_cluster00")},
      {"track.chunk-index.kinds", "lines[6]", Replacing(kListFile, ".pvsz", ".tz")},
      {"track.chunk-index.unique", "entries[2]", Adding(1, kTexture, "again.pb")},
      {"track.model.in-range", "entries[10]", Adding(0, kModel + 9, model)},
      {"track.model.chunk-zero", "entries[2]", Adding(1, kModel + 7, model)},
      {"track.cell.first-unresolved",
       "cells[0].first",
       Adding(1, kCell + 1, "a.pvsz"),
       {"track.cell.covers-entries"}},
      {"track.cell.second-resolves", "cells[3].second",
       [](TestInstall& install) { install.files.at(kMapFile)[7 * 4 + 3] = 6; }},
      {"track.cell.covers-entries", "entries[10]", Adding(0, kCell + 50, "a.pvsz")},
      {"track.manifest.layout",
       "Texture[1]",
       Replacing(kManifestFile, "PVSTextureIndex=\"1\"", "PVSTextureIndex=\"one\""),
       {"track.manifest.textures"}},
      {"track.manifest.layout",
       "Model[0]",
       Replacing(kManifestFile, ".00000.", ".0."),
       {"track.manifest.models"}},
      {"track.manifest.layout",
       "Shader[0]",
       Zipping(kBinZipFile, "AssetManifest.xml",
               "<AssetManifest><Shaders><Shader/></Shaders></AssetManifest>"),
       {"track.manifest.asset-names"}},
      SettingText("track.manifest.asset-names", kWorldFile, "shaders[1].path",
                  R"(game:\media\tracks\brio\bin\other)"),
      SettingText("track.manifest.asset-names", kWorldFile, "materials[0].path",
                  R"(game:\media\tracks\oslo\bin\materials\synthetic_0.materialbin)"),
      {"track.manifest.textures", "Texture[3]",
       Replacing(kManifestFile, "</Textures>", "<Texture PVSTextureIndex='0'/></Textures>")},
      {"track.manifest.textures", "textures[0].unknown_0x00[0]",
       Replacing(kManifestFile, "<Texture ", "<Other ")},
      {"track.manifest.models", "Model[9]",
       Replacing(kManifestFile, "</Models>", "<Model Name='brioout.00009.modelbin'/></Models>")},
      {"track.manifest.models", "Model[2]",
       Replacing(kManifestFile, "brioout.00002", "osloout.00002")},
      {"track.manifest.instances", "Instance[0]",
       Replacing(kManifestFile, "<Mesh ", "<Instance Index='41'/><Mesh ")},
      {"track.manifest.instances", "Instance[0]",
       [](TestInstall& install) {
         install.Replace(kManifestFile, "brioout.00008", "swapped");
         install.Replace(kManifestFile, "brioout.00000", "brioout.00008");
         install.Replace(kManifestFile, "swapped", "brioout.00000");
       }},
      {"zip.no-ppr", "entries[0]", Zipping(kZipFile, "Sky/Night.PPR", "")},

      {"track.census.models", "models without a record", Adding(0, kModel + 8, model)},
      {"track.census.template-models", "shipped paths",
       Adding(
           0, kModel + 8,
           R"(d:\zipcache\pc\tracks\brio\scene\models\synthetic\batch_0000\shape_000002_cluster001.i.modelbin)")},
      {"zip.census.archives", "archives", Zipping("media/new.zip", "a.txt", "")},
  };
}

}  // namespace ftprove::test
