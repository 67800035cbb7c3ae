// The targets for the binary formats that have a walk.
#include "base/digest.h"
#include "explore/inspect.h"
#include "fuzz/file_properties.h"
#include "fuzz/targets.h"
#include "testing/archives.h"
#include "testing/plain_loops.h"
#include "testing/test_install.h"

namespace ftprove::fuzz {
namespace {

// Makes the compiler work out a value that nothing else needs.
template <class T>
void Use(const T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

// Reads both ends, for the sanitizer to judge.
void UseEnds(Bytes bytes) {
  if (!bytes.empty()) Use(bytes.front() + bytes.back());
}

// Runs every rule and figure of the file's format on it, as the file at `path` of an install.
void RunEngine(const std::string& path, Bytes file, const ReadOptions& options, bool explore) {
  static std::map<const FileType*, Catalogue> catalogues;
  const FileType* type = BuiltIn().TypeOfFile(path);
  const TrackFinder no_tracks = [](const Listing& /*listing*/, const Assumptions& /*assumed*/) {
    return FoundTracks();
  };
  const Catalogue& catalogue =
      catalogues.try_emplace(type, std::vector{type}, no_tracks).first->second;
  const MemoryFile alone{path, file};
  const Listing listing = ListingOf({&alone, 1}, true);
  RunOptions run{.max_findings = 1, .digests = false, .deep = true};
  for (const Claim& claim : catalogue.claims()) {
    if (claim.is_on_tracks()) run.selection.skip.emplace_back(claim.rule.id);
  }
  if (options.assumed) run.assumed.versions[type->format->name] = *options.assumed;
  const Result result = RunClaims(catalogue, listing, run).value();
  for (const ClaimResult& claim : result.claims) {
    for (const ListedFinding& finding : claim.findings)
      Require(finding.offset < std::max<size_t>(file.size(), 1), "a finding is inside the file");
  }
  if (!explore || file.empty()) return;
  Item read{&listing.files.front(), type, options};
  ReadItem(read);
  read.NamePlaces();
  RequireSoundLog(read.log, file);
  Use(InspectSections(read));
  Require(InspectOffset(read, Digest(file) / 8 % file.size()).ok(),
          "every offset can be inspected");
}

template <class Content>
struct Reader {
  const Format& format;
  absl::StatusOr<Content> (*strict)(Bytes);
  Content (*collect)(Bytes, Sink&, const ReadOptions&);
  void (*use)(const Content&);  // Calls every accessor.
  const char* path;             // In an install, if files of this format are checked.
  size_t version_at;
  uint32_t version_mask = ~0U;
};

template <class Content>
void Fuzz(const Reader<Content>& reader, Bytes file) {
  FindingLog log(1);
  reader.use(reader.collect(file, log, {}));
  Require(reader.strict(file).ok() == log.rules().empty(),
          "the strict call refuses just when the collecting call has a finding");
  log.NamePlaces(reader.format, file);
  RequireSoundLog(log, file);

  ReadOptions options;
  if (log.stop().value_or(Stop{}).reason.contains("--assume-version")) {
    const std::span<const uint32_t> layouts = reader.format.layout_versions;
    options.assumed = {Load<uint32_t>(&file[reader.version_at]) & reader.version_mask,
                       layouts[file.size() % layouts.size()]};
    FindingLog assumed(1);
    reader.use(reader.collect(file, assumed, options));
    Require(!assumed.rules().empty(), "an assumed version still breaks its rule");
  }
  // These cost ten times the rest, so they get a fixed share of the inputs.
  const bool explore = Digest(file) % 8 == 0;
  if (explore) RequireValidDump({reader.format, file, options});
  if (reader.path != nullptr) RunEngine(reader.path, file, options, explore);
}

void UsePvs(const pvs::Pvs& pvs) {
  Require(test::DisagreeingInstructionSets(pvs).empty(),
          "each instruction set agrees with the plain loops");
  for (const pvs::MegatextureName& each : pvs.megatexture_names) UseEnds(AsBytes(each.name));
  for (const pvs::GameplayRecord& each : pvs.gameplay) {
    UseEnds(each.routes.bytes());
    Use(each.HiddenIn(pvs::Season::kWinter));
  }
  for (const pvs::IndexTable& each : pvs.index_tables) UseEnds(each.entries.bytes());
  for (const pvs::Asset& each : pvs.shaders) UseEnds(AsBytes(each.path));
  for (const pvs::Asset& each : pvs.materials) UseEnds(AsBytes(each.path));
  for (const pvs::DependencyBlock& each : pvs.dependencies) UseEnds(each.entries.bytes());
  for (const pvs::LodGroup& each : pvs.lod_groups) UseEnds(each.profiles.bytes());
  for (const pvs::ModelBound& each : pvs.model_bounds) Use(each.box.Corners());
  for (const pvs::Instance each : pvs.instances) {
    if (const auto transform = pvs.TransformOf(each)) Use(transform->Apply({1, 2, 3}));
  }
  for (uint32_t instance = 0; instance <= pvs.instances.size(); ++instance) {
    UseEnds(pvs.RowsOf(instance).bytes());
    Use(pvs.ModelInBand(instance, instance % (pvs::kBands + 1)));
  }
  UseEnds(AsBytes(pvs.tail_name));
}

void UsePlib(const plib::Plib& plib) {
  for (const plib::Behaviour& behaviour : plib.behaviours) {
    for (const plib::ModelTemplate& model : plib.templates) {
      for (const size_t slot : {0, 13, 65}) Use(SlotBands(behaviour, model, slot));
    }
  }
  for (const plib::Tailor& each : plib.tailors) UseEnds(AsBytes(each.density));
  for (const auto& each : plib.uv_entries) Use(each.values[plib::Floats<6>::kUnknown04]);
  for (const auto& each : plib.scale_entries) Use(each.values[plib::Floats<2>::kUnknown04]);
  for (const auto& each : plib.density_entries) Use(each.values[plib::Floats<5>::kUnknown04]);
  for (const plib::PlacementTemplate& each : plib.placements)
    Use(each.tail[plib::PlacementTail::kUnknown28]);
  for (const plib::Group& group : plib.groups) {
    for (const plib::Item& item : group.items) Use(item.values[plib::ItemValues::kUnknown25]);
  }
  for (const plib::GroupSet& set : plib.sets) {
    for (const Name& group : set.groups) UseEnds(AsBytes(group.name));
  }
}

void UsePpr(const ppr::Ppr& ppr) {
  UseEnds(AsBytes(ppr.root_name().value_or(Text{})));
  for (const ppr::Group& group : ppr.groups) {
    for (const ppr::Leaf& leaf : group.leaves) {
      UseEnds(AsBytes(ppr.NameAt(leaf.name()).value_or(Text{})));
      Use(std::tuple(leaf.boolean(), leaf.integer(), leaf.number(), leaf.text(), leaf.pair(),
                     leaf.quad()));
      leaf.ForEachComponent([](const ppr::Component& component) {
        if (component.key_count > 0)
          Use(component.Value(component.key_count - 1, component.value_count - 1U));
      });
    }
  }
}

void UseBundle(const grub::Bundle& bundle) {
  for (const grub::Metadata& metadata : bundle.metadata) {
    Use(bundle.blobs[metadata.blob][grub::BlobRecord::kDataSizeAgain] + metadata.record.version());
    UseEnds(metadata.payload);
  }
  std::ranges::for_each(bundle.data, UseEnds);
}

void UseParticles(const particles::Particles& file) {
  UseBundle(file.bundle);
  for (const particles::Particle particle : file.particles) {
    for (const Field<uint32_t>& slot : particles::Particle::kChain)
      UseEnds(AsBytes(file.StringAt(particle[slot]).value_or("")));
  }
}

void UsePgeo(const pgeo::Pgeo& file) {
  // The name stands in for a path.
  const pgeo::Cell cell =
      pgeo::CellOf(file.name).value_or(pgeo::Cell{100, file.season_mask() / 8 - 16, 0});
  for (const pgeo::Block& block : file.blocks) {
    Require(test::DisagreeingInstructionSets(block.records, cell).empty(),
            "each instruction set agrees with the plain loops");
    for (const pgeo::Curve curve : block.curves) Use(curve.is_marker());
  }
  for (const pgeo::Block& block : file.list_b) {
    for (const pgeo::Source& source : block.sources) UseEnds(AsBytes(source.name));
  }
  for (const pgeo::TableEntry entry : file.table) Use(file.HasSoundRanges(entry));
  for (const pgeo::Spline& spline : file.splines) UseEnds(spline.second_floats.bytes());
  Use(file.shown_seasons());
}

void UseGeometry(const model::Geometry& geometry, uint16_t limit) {
  Require(test::DisagreeingInstructionSets(geometry, limit).empty(),
          "each instruction set agrees with the plain loops");
  const std::vector<uint32_t> indices = DecodeIndices(geometry);
  Require(indices.empty() ? geometry.span == 0
                          : std::ranges::min(indices) == 0 &&
                                std::ranges::max(indices) + uint64_t{1} == geometry.span,
          "the indices reach both ends of the span");
  if (!geometry.positions) return;
  const std::vector<model::Vector> points = DecodePositions(geometry);
  Require(points.size() == geometry.span, "each vertex of the span has a position");
  const double reach = limit / 4096.0;
  const model::Slabs slabs{
      points.front(), {0.6F, 0, -0.8F, 0, 1, 0, 0.8F, 0, 0.6F}, {reach, reach, reach}};
  Require(
      slabs.IsAnyOutside(*geometry.positions) ==
          std::ranges::any_of(points, [&](const auto& point) { return slabs.IsOutside(point); }),
      "the quick test of many positions agrees with that of each");
}

void UseModel(const model::Model& file) {
  UseBundle(file.bundle);
  for (const model::Blob& blob : file.blobs) Use(std::pair(blob.id(), blob.name()));
  for (const model::Skeleton& skeleton : file.skeletons) {
    for (const model::Bone& bone : skeleton.bones) Use(bone.fields[model::BoneFields::kMatrix]);
  }
  for (const model::MorphNames& morphs : file.morphs) {
    for (const Name& each : morphs.names) UseEnds(AsBytes(each.name));
  }
  for (const model::Material& material : file.materials) UseEnds(material.bundle);
  for (const model::Mesh& mesh : file.meshes) {
    // A free field stands in for a box.
    if (mesh.geometry)
      UseGeometry(*mesh.geometry,
                  static_cast<uint16_t>(mesh.fields[model::MeshFields::kBone] + 1000));
  }
  if (file.header() != nullptr) UseEnds(file.header()->variants.bytes());
}

// The claims on a track's models only get one that is in its archives.
void RunInTrack(Bytes input) {
  static const test::TestInstall kClean = test::TestInstall::WithArchives();
  test::TestInstall install = kClean;
  ChangeEntry(install, ".modelbin", [input](test::ArchivedFile& entry) {
    entry.contents.assign(input.begin(), input.end());
    if (input.size() % 8 == 0) entry.name.replace(entry.name.find(".i."), 3, ".a.");
  });
  Use(install.Run({.selection = {.only = {"track.model.*", "track.instance.*", "model.census.*",
                                          "track.census.bounds"}},
                   .digests = false}));
}

}  // namespace

void FuzzPvs(Bytes input) {
  Use(pvs::KindOf(input.first(std::min(input.size(), pvs::kHeadSize))));
  Fuzz<pvs::Pvs>({pvs::kFormat, pvs::ReadPvs, pvs::CollectPvs, UsePvs, test::kWorldFile, 4}, input);
}

void FuzzPlib(Bytes input) {
  Fuzz<plib::Plib>(
      {plib::kFormat, plib::ReadPlib, plib::CollectPlib, UsePlib, test::kSummerFile, 0}, input);
}

void FuzzPpr(Bytes input) {
  Fuzz<ppr::Ppr>({ppr::kFormat, ppr::ReadPpr, ppr::CollectPpr, UsePpr, test::kSkiesFile, 0}, input);
}

void FuzzGrub(Bytes input) {
  Fuzz<grub::Bundle>({grub::kFormat, grub::ReadBundle, grub::CollectBundle, UseBundle, nullptr, 0},
                     input);
}

void FuzzParticles(Bytes input) {
  Fuzz<particles::Particles>(
      {particles::kFormat, particles::ReadParticles, particles::CollectParticles, UseParticles,
       test::kParticlesFile, 24, 0xFFFF},
      input);
}

void FuzzPgeo(Bytes input) {
  constexpr std::array kPaths = {"media/a_ulc.pgeo", "media/a_do.pgeo", "media/a_so.pgeo"};
  Fuzz<pgeo::Pgeo>({pgeo::kFormat, pgeo::ReadPgeo, pgeo::CollectPgeo, UsePgeo,
                    kPaths[Digest(input) % kPaths.size()], 0},
                   input);
}

void FuzzModel(Bytes input) {
  Fuzz<model::Model>(
      {model::kFormat, model::ReadModel, model::CollectModel, UseModel, "media/a.modelbin", 0},
      input);
  if (Digest(input) % 64 == 1) RunInTrack(input);
}

}  // namespace ftprove::fuzz
