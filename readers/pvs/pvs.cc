#include "readers/pvs/pvs.h"

#include "readers/core/guided_walker.h"
#include "readers/pvs/tables.h"

namespace ftprove::pvs {
namespace {

constexpr WalkRules kWalkRules{&rules::kLayout, &rules::kStrings};
constexpr std::array kLayoutVersions = {kVersion};
constexpr std::array kUndescribedVersions = {kUndescribedVersion};
constexpr Versions kVersions{"pvs", &rules::kHeader, "0xA4", kLayoutVersions,
                             [](uint32_t version) { return absl::StrFormat("0x%X", version); }};

template <class W>
void WalkHeader(W& w, Pvs& pvs, const ReadOptions& options) {
  const Signature signature = pvs.signature = w.template Fixed<Signature>();
  w.Require(signature[Signature::kMagic] == kMagic, rules::kHeader, signature.bytes,
            "this is not a .pvs file: it does not start with SVPF");
  const auto is_known = [](uint32_t version) {
    return version == kVersion || version == kUndescribedVersion;
  };
  if (ChooseLayout(w, kVersions, is_known, signature[Signature::kVersion],
                   signature.at(Signature::kVersion), options) == kUndescribedVersion) {
    pvs.kind = Kind::kOtherVersion;
    return;
  }
  pvs.header = w.template Fixed<Header>();
  const uint8_t world = pvs.header[Header::kWorld];
  w.Require(world <= 1, rules::kHeader, pvs.header.at(Header::kWorld), "expected 0 or 1, found %d",
            world);
  pvs.kind = world == 1 ? Kind::kWorld : Kind::kTexturesOnly;
}

template <class T, class W>
void WalkZero(W& w, std::string_view section) {
  SectionZero<T> zero;
  w.FixedSection(section, zero);
}

template <class W>
void WalkBeforeTextures(W& w, Pvs& pvs) {
  WalkZero<uint8_t>(w, "megatextures_header");
  w.TableSection("megatextures", pvs.megatextures);
  w.FixedSection("megatexture_names_header", pvs.megatexture_names_header);
  w.ListSection("megatexture_names", pvs.megatexture_names);
  w.FixedSection("bounds_header", pvs.bounds_header);
  w.TableSection("bounds", pvs.bounds);
  w.FixedSection("gameplay_header", pvs.gameplay_header);
  w.ListSection("gameplay", pvs.gameplay);
  w.TableSection("pgeo_words", pvs.pgeo_words);
  w.TableSection("pgeo_bytes", pvs.pgeo_bytes);
  WalkZero<uint32_t>(w, "index_tables_header");
  w.ListSection("index_tables", pvs.index_tables, [&](const IndexTable& table, uint32_t index) {
    w.Expect(table.own_index == index, rules::kIndexTableOwnIndex, table.at,
             "expected %d, found %d", index, table.own_index);
  });
  w.FixedSection("fixed_block", pvs.fixed_block);
  w.TableSection("fixed_pairs", pvs.fixed_pairs);
  WalkZero<uint8_t>(w, "fixed_block_end");
}

template <class W>
void WalkAfterTextures(W& w, Pvs& pvs) {
  w.ListSection("shaders", pvs.shaders);
  w.ListSection("materials", pvs.materials);
  w.TableSection("models", pvs.models);
  w.TableSection("cells", pvs.cells);
  w.ListSection("dependencies", pvs.dependencies);
  w.TableSection("frames", pvs.frames);
  w.TableSection("transforms", pvs.transforms);
  w.TableSection("lod_rows", pvs.lod_rows);
  w.ListSection("lod_groups", pvs.lod_groups);
  w.TableSection("instances", pvs.instances);
  WalkZero<uint32_t>(w, "model_bounds_header");
  w.ListSection("model_bounds", pvs.model_bounds);
  w.Section("tail", [&] {
    pvs.tail_name = w.String("name");
    pvs.tail_bytes = w.template Fixed<TailBytes>();
  });
  w.ListSection("clip_names", pvs.clip_names);
  w.FixedSection("tail_words", pvs.tail_words);
  w.TableSection("texture_keys", pvs.texture_keys);
  WalkZero<uint8_t>(w, "clip_files_header");
  w.ListSection("clip_files", pvs.clip_files);
  w.TableSection("clip_records", pvs.clip_records);
  w.Section("tail_end",
            [&] { pvs.tail_end_unknown_0x00 = w.template Number<uint32_t>("unknown_0x00"); });
}

template <class W>
void Walk(W& w, Pvs& pvs, const ReadOptions& options) {
  w.Section("header", [&] { WalkHeader(w, pvs, options); });
  if (pvs.kind == Kind::kOtherVersion) {
    Table<Scalar<uint8_t>> rest;
    w.TableSection(kUndescribedSection, rest, Count{static_cast<uint32_t>(w.remaining())});
    return;
  }
  if (w.When(pvs.kind == Kind::kWorld)) WalkBeforeTextures(w, pvs);
  w.TableSection("textures", pvs.textures);
  if (w.When(pvs.kind == Kind::kWorld)) WalkAfterTextures(w, pvs);
  w.ExpectEnd();
}

Pvs Locate(Bytes file, Sink& sink, const ReadOptions& options) {
  Pvs pvs;
  pvs.complete = RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, pvs, options); });
  return pvs;
}

void Observe(Bytes file, Observer& observer, const ReadOptions& options) {
  Pvs pvs;
  RunWalk(file, kWalkRules, observer, [&](auto& w) { Walk(w, pvs, options); });
}

NameLookup ClipNames(Bytes file, const ReadOptions& options) {
  Sink ignore;
  std::vector<std::string_view> names;
  for (const Name& clip : Locate(file, ignore, options).clip_names) names.push_back(clip.name);
  return LookupByIndex(std::move(names));
}

void WalkGuided(Guide& guide, const ReadOptions& options) {
  Pvs pvs;
  GuidedWalker walker(guide);
  Walk(walker, pvs, options);
}

constexpr GuidedFormat kGuided{WalkGuided,
                               kWalkRules,
                               &kVersions,
                               Signature::kVersion.offset,
                               "header.magic header.version header.world gameplay.route_count",
                               "clip_names"};

}  // namespace

constinit const Format kFormat{
    "pvs",
    ".pvs",
    rules::kAll,
    kLayoutVersions,
    [](Bytes file, Sink& sink, const ReadOptions& options) { CollectPvs(file, sink, options); },
    Observe,
    ClipNames,
    kUndescribedVersions,
    nullptr,
    kLists,
    &kGuided};

Pvs CollectPvs(Bytes file, Sink& sink, const ReadOptions& options) {
  const Pvs pvs = Locate(file, sink, options);
  CheckTables(pvs, {file.data(), &sink});
  return pvs;
}

absl::StatusOr<Pvs> ReadPvs(Bytes file) { return ReadStrictly(kFormat, file, CollectPvs); }

Kind KindOf(Bytes head, const ReadOptions& options) {
  Sink ignore;
  Pvs pvs;
  RunWalk(head, kWalkRules, ignore, [&](auto& w) { WalkHeader(w, pvs, options); });
  return pvs.kind;
}

}  // namespace ftprove::pvs
