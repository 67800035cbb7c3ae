#include "sample/install.h"

#include "readers/core/path.h"
#include "sample/chunks.h"
#include "sample/companions.h"
#include "sample/details.h"
#include "sample/models.h"
#include "sample/patch.h"
#include "sample/placements.h"

namespace ftprove::sample {
namespace {

constexpr std::string_view kLabel =
    "This is a synthetic install, written by `ftprove sample`.\n"
    "It has the layout of the game's files and none of their data.\n";

class InstallWriter {
 public:
  InstallWriter(const InstallOptions& options, FileWriter write)
      : options_(options), write_(write) {}

  void Write() {
    Save("SYNTHETIC.txt", AsBytes(kLabel));
    Save("MicrosoftGame.Config",
         AsBytes(absl::StrFormat(
             "<Game><Identity Name=\"Synthetic\" Version=\"synthetic-%d\" /></Game>\n",
             1 + (options_.patched ? 1 : 0) + (options_.new_layout ? 2 : 0))));
    WriteTrack();
    Save("media/Stripped/gs/generalsceneassets.pvs",
         InItsLayout(WriteTexturesOnly(Count(6'807, 2), Seed("textures"))));
    Save("media/Tracks/homespace02/Ribbon_00/homespace02_00.pvs",
         WriteUndescribedPvs(Count(20'695, 3), Seed("home")));
    for (const std::string_view season : {"", "spring/", "summer/", "autumn/", "winter/"})
      WriteLibraries(season);
    WritePropertyFiles();
    WriteParticleFiles();
    WriteArchives();
    if (options_.archives)
      Save(kLooseModelPath, WriteModel(Patched(CarModel(), PatchModel), Seed("mod")));
  }

 private:
  void Save(const std::string& path, Bytes contents) const { write_(path, {&contents, 1}); }
  uint32_t Count(uint32_t full, uint32_t least, uint32_t most = 0xFFFFFF) const {
    return Scaled(full, options_.scale, least, most);
  }
  uint64_t Seed(std::string_view purpose) const {
    return MixDigest(options_.seed, NameDigest(purpose));
  }

  template <class T>
  T Patched(T contents, void (*patch)(T&)) const {
    if (options_.patched) patch(contents);
    return contents;
  }

  FileBytes InItsLayout(FileBytes pvs) const {
    if (options_.new_layout) PatchLayout(pvs);
    return pvs;
  }

  void WriteTrack() {
    const std::string track = "media/Tracks/Brio/";
    const World world =
        Patched(WriteWorld(WorldShape::AtScale(options_.scale, options_.details), Seed("world")),
                PatchWorld);
    Save(kWorldPath, InItsLayout(world.file));
    const ChunksShape shape{
        Count(113'868, options_.details ? 12 : 6),
        {Count(411'013, 10), Count(3'065, 2), Count(79'840, 1), Count(1'476, 1)},
        options_.archives ? Count(96'234, kPlacementKinds) : 0,
        options_.gigabytes,
        Seed("placements"),
        options_.patched};
    WriteChunks(world, shape, [&](size_t number, const ChunkFiles& chunk) {
      Save(absl::StrFormat("%sChunkMap%d.dat", track, number), chunk.map);
      Save(absl::StrFormat("%sChunkContentsMiniZip%d.txt", track, number), chunk.list);
      if (options_.archives)
        write_(absl::StrFormat("%sGeoChunk%d.minizip", track, number), chunk.ArchivePieces());
    });
    Save(track + "AssetManifest.xml", WriteLooseManifest(world));
    Save(track + "bin.zip", WriteZip({{"AssetManifest.xml", WriteArchivedManifest(world)}}));
  }

  void WriteLibraries(std::string_view season) {
    static constexpr std::array<const char*, 13> kCategories = {
        "TREES", "CROWDTEMPLATE", "GRASSTEMPLATE", "HEDGES",  "HOUSES", "KIOSKS", "LAMPS",
        "PIERS", "POSTS",         "RAILINGS",      "SHRINES", "STONES", "WALLS"};
    const std::string folder =
        "media/Tracks/Brio/Ribbon_00/instancetemplates/" + std::string(season);
    const std::string source(season.empty() ? "summer/"
                                            : season);  // The plain folder mirrors summer.
    Random random(Seed(source));
    const uint32_t categories =
        Scaled(kCategories.size(), 20 * options_.scale,
               options_.details || options_.archives ? 3 : 1, kCategories.size());
    const uint32_t winter = season == "winter/" ? 1 : 0;
    const std::vector<uint32_t> behaviours =
        random.Split(Count(109, categories) - categories, categories);
    const std::vector<uint32_t> templates =
        random.Split(Count(3'955 + winter, 3 * categories) - categories, categories);
    const std::vector<uint32_t> placements =
        random.Split(Count(9'567, 2 * categories) - categories, categories);
    for (uint32_t i = 0, first_model = 0; i < categories; first_model += templates[i++] + 1) {
      LibraryShape shape{kCategories[i], behaviours[i] + 1, templates[i] + 1, placements[i] + 1,
                         first_model};
      if (options_.details)
        shape.named = NamedTemplates(shape.category, source.substr(0, source.size() - 1));
      FileBytes library = WriteLibrary(shape, Seed(source + shape.category));
      if (options_.patched && winter == 1 && i == 0) PatchLibrary(library);
      Save(folder + "objects/" + Lower(shape.category) + ".plib", library);
    }
    Save(folder + "Placement/GRASSTEMPLATE.plib",
         WriteGrassGroups(Count(102 + 2 * winter, 2), Count(476 - winter, 3), Count(83, 1),
                          Seed(source)));
  }

  void WritePropertyFiles() {
    PropertyFile skies = BrioProperties(options_.scale, Seed("skies"));
    if (options_.details) AddSkyDetails(skies);
    Save("media/TimeOfDay/TimeOfDay_Brio.ppr",
         WriteProperties(Patched(std::move(skies), PatchSkies)));
    const auto add_plain = [&](std::string_view folder, const std::string& root, uint32_t version,
                               uint32_t groups) {
      Save(absl::StrFormat("media/%s/%s.ppr", folder, root),
           WriteProperties(PlainProperties(root, version, groups,
                                           Scaled(17, 20 * options_.scale, 0, 17), Seed(root))));
    };
    add_plain("TimeOfDay", "TimeOfDay", 2, Count(1'337, 2));
    add_plain("TimeOfDay", "Homespace", 2, 0);
    add_plain("DeformableTerrain", "DeformableTerrain", 3, 1);
    add_plain("Water", "Water", 2, 2);
    add_plain("Weather", "WeatherManager", 3, 1);
  }

  void WriteParticleFiles() {
    Save("media/Tracks/Brio/Ribbon_00/ParticleInstances.particlebin",
         WriteParticles(Patched(RandomEffects(Count(3'959, 6), Seed("particles")), PatchEffects)));
    Blob home = ParticleBlob({});
    home.major = 6;
    Save("media/Tracks/homespace02/Ribbon_00/ParticleInstances.particlebin", WriteBundle({home}));
    const uint32_t filled = Count(77, 1);
    std::vector<uint32_t> sizes = Random(Seed("routes")).Split(Count(508, 2) - filled, filled);
    for (uint32_t& size : sizes) ++size;
    sizes.resize(Count(168, 2));
    if (options_.patched) sizes.push_back(3);
    for (size_t i = 0; i < sizes.size(); ++i) {
      const std::string path =
          absl::StrFormat("media/Stripped/gs/brio/routedefinitions/route%d_brio.particlebin", i);
      Save(path, WriteParticles(RandomEffects(sizes[i], Seed(path)), i % 2 == 0));
    }
  }

  void WriteArchives() {
    // The real ones have 44 entries on average. A few different archives stand for them all.
    std::vector<FileBytes> kinds;
    for (const int size : {2, 86, 23, 65, 44}) {
      std::vector<ZipEntry> entries;
      const bool has_models = kinds.empty();
      for (int i = 0; i < size; ++i) {
        entries.push_back({absl::StrFormat("synthetic/body/section_%03d.%s", i,
                                           has_models ? "modelbin" : "standin"),
                           has_models ? WriteModel(CarModel(), i) : FileBytes()});
      }
      kinds.push_back(WriteZip(entries));
    }
    for (uint32_t i = 1; i < Count(9'076, 2); ++i)
      Save(absl::StrFormat("media/Cars/range_%03d/car_%05d.zip", i / 16, i),
           kinds[(i - 1) % kinds.size()]);
    if (!options_.patched) return;
    Save("media/Cars/range_new/kei_truck.zip", kinds.front());
    Save("media/Audio/kei_truck.bank", AsBytes(kLabel));
  }

  const InstallOptions& options_;
  FileWriter write_;
};

}  // namespace

void WriteInstall(const InstallOptions& options, FileWriter write) {
  InstallWriter(options, write).Write();
}

Files InstallInMemory(const InstallOptions& options) {
  Files files;
  WriteInstall(options, [&](const std::string& path, std::span<const Bytes> pieces) {
    files[path] = Joined(pieces);
  });
  return files;
}

}  // namespace ftprove::sample
