#include "readers/model/model.h"

#include "readers/grub/walk.h"
#include "readers/model/blob_walks.h"
#include "readers/model/mesh_checks.h"

namespace ftprove::model {
namespace {

using grub::BlobRecord;

constexpr WalkRules kContainerRules{&rules::kContainer, &rules::kText, true};
constexpr WalkRules kBlobRules{&rules::kLayout, &rules::kText, true};

constexpr std::array kLists = {
    EncodingList("header"),         EncodingList("blobs"),   EncodingList("metadata"),
    EncodingList("header_padding"), EncodingList("padding"), ListInfo{"materials", "name"},
    ListInfo{"meshes", "name"},
};

void CheckBoneLinks(Reporter report, const Skeleton& skeleton) {
  const auto bones = static_cast<int32_t>(skeleton.bones.size());
  for (const Bone& bone : skeleton.bones) {
    for (const Field<int16_t>* field :
         {&BoneFields::kParent, &BoneFields::kFirstChild, &BoneFields::kNextSibling}) {
      if (const int16_t link = bone.fields[*field]; link < -1 || link >= bones)
        report(rules::kBoneLinks, bone.fields.at(*field), "is %d, but there are %d bones", link,
               bones);
    }
  }
  report.Judged(rules::kBoneLinks, skeleton.bones.size());
}

void CheckCounts(Reporter report, const Model& model, HeaderFields header) {
  const size_t buffers = model.index_buffers.size() + model.vertex_buffers.size() +
                         model.morph_buffers.size() + model.skin_buffers.size();
  for (const auto& [field, count] : {std::pair(&HeaderFields::kMeshCount, model.meshes.size()),
                                     {&HeaderFields::kBufferCount, buffers},
                                     {&HeaderFields::kLayoutCount, model.vertex_layouts.size()},
                                     {&HeaderFields::kMaterialCount, model.materials.size()}}) {
    if (header[*field] != count)
      report(rules::kHeaderCounts, header.at(*field), "is %d, but there are %d", header[*field],
             count);
  }
  report.Judged(rules::kHeaderCounts, 1);
}

void CheckVariants(Reporter report, const Model& model, const Header& header) {
  const Bytes variants = header.variants.bytes();
  const size_t meshes = model.meshes.size();
  const bool has_columns = header.fields[HeaderFields::kMeshCount] == meshes;
  report.Judged(rules::kVariantGroupRange, variants.size(), has_columns ? 0 : variants.size());
  for (size_t at = 0; has_columns && at < variants.size(); ++at) {
    const Mesh& mesh = model.meshes[at % meshes];
    if (variants[at] < mesh.groups.size()) continue;
    report.sink->Report(
        rules::kVariantGroupRange, static_cast<size_t>(&variants[at] - report.file), [&] {
          return absl::StrFormat("row %d has group %d for meshes[%d], %s, which has %d",
                                 at / meshes, variants[at], mesh.number, Quoted(mesh.name(), true),
                                 mesh.groups.size());
        });
  }
}

// Blobs come in any order, so these wait for the last.
void CheckAcrossBlobs(Reporter report, const BlobsById& blobs, Bytes file, Model& model) {
  for (const Header& header : model.headers) {
    CheckCounts(report, model, header.fields);
    CheckVariants(report, model, header);
  }
  if (model.headers.empty()) report.Judged(rules::kHeaderCounts, 1, 1);
  CheckMeshes(report, blobs, file, model);
}

void CheckWithinBlobs(Reporter report, const Model& model) {
  for (const Skeleton& skeleton : model.skeletons) CheckBoneLinks(report, skeleton);
  grub::Bundle scratch;
  for (const Material& material : model.materials) {
    if (!material.bundle.empty())
      grub::CheckNested(report, rules::kMaterialBundle, material.bundle, scratch);
  }
  report.Judged(rules::kMaterialBundle, model.materials.size());
}

template <class W>
void RequireKnownVersion(W& w, const Blob& blob) {
  const KindInfo& info = InfoOf(blob.kind);
  const uint8_t major = blob.record[BlobRecord::kMajor];
  const uint8_t minor = blob.minor_version();
  w.Require(major == info.major && minor >= info.first_minor && minor <= info.last_minor,
            rules::kBlobKinds,
            blob.record.at(major == info.major ? BlobRecord::kMinor : BlobRecord::kMajor),
            "version %d.%d of %s has a layout that is not known", major, minor, info.tag);
}

template <class W>
class BlobWalker {
 public:
  BlobWalker(W& w, Model& model, const KindCounts& counts) : w_(w), model_(model), counts_(counts) {
    for (const Blob& blob : model.blobs) {
      if (!W::kChecks && blob.kind == Kind::kMesh) meshes_.push_back(&blob);
    }
  }

  void Walk(uint32_t index) {
    using enum Kind;
    index_ = index;
    const Blob blob = index < model_.blobs.size() ? model_.blobs[index] : Blob();
    As(kSkeleton, blob, model_.skeletons, WalkSkeleton<W>);
    As(kMorphNames, blob, model_.morphs, [](W& w, const Blob& own) {
      return MorphNames{own, w.template Entries<Name, uint16_t>("names")};
    });
    As(kMaterial, blob, model_.materials, WalkMaterial<W>);
    As(kMesh, blob, model_.meshes, WalkMesh<W>);
    As(kIndexBuffer, blob, model_.index_buffers, WalkBuffer<W>);
    As(kVertexLayout, blob, model_.vertex_layouts, WalkLayout<W>);
    As(kInstanceLayout, blob, model_.instance_layouts, WalkLayout<W>);
    As(kVertexBuffer, blob, model_.vertex_buffers, WalkBuffer<W>);
    As(kMorphBuffer, blob, model_.morph_buffers, WalkBuffer<W>);
    As(kSkinBuffer, blob, model_.skin_buffers, WalkBuffer<W>);
    As(kHeader, blob, model_.headers,
       [this](W& w, const Blob& own) { return WalkHeader(w, own, meshes_); });
    Piece(kUnknown, blob, [&] {
      ShowFromTable(w_, blob, BlobRecord::kTag, "tag");
      ShowFromTable(w_, blob, BlobRecord::kDataSize, "size");
      w_.Payload("payload", w_.remaining());
    });
  }

 private:
  template <class T, class Read>
  void As(Kind kind, const Blob& blob, std::vector<T>& out, Read read) {
    Piece(kind, blob, [&] {
      RequireKnownVersion(w_, blob);
      if (out.empty()) out.reserve(std::min(counts_[std::to_underlying(kind)], kMostReserved));
      Blob own = blob;
      own.kind = kind;  // It has none for the schema.
      out.push_back(read(w_, own));
    });
  }

  template <class Read>
  void Piece(Kind kind, const Blob& blob, Read read) {
    if (!w_.When(blob.kind == kind)) return;
    w_.Piece(InfoOf(kind).section, blob.number, [&] {
      w_.Within(grub::BeginData(w_, blob.record), kBlobRules, [&] {
        read();
        w_.Require(w_.remaining() == 0, rules::kLayout, w_.at(),
                   "%d more bytes follow the blob's last field", w_.remaining());
      });
      grub::EndData(w_, model_.bundle, index_);
    });
  }

  static constexpr uint32_t kMostReserved = 1024;

  W& w_;
  Model& model_;
  const KindCounts& counts_;
  std::vector<const Blob*> meshes_;
  uint32_t index_ = 0;
};

template <class W>
void WalkBlobs(W& w, Model& model, std::optional<BlobsById>& by_id) {
  grub::WalkFrontMatter(w, model.bundle);
  const KindCounts counts = ListBlobs(model);
  const auto count = [&counts](Kind kind) { return counts[std::to_underlying(kind)]; };
  w.Require(count(Kind::kSkeleton) + count(Kind::kHeader) > 0, rules::kBlobSingle,
            model.bundle.header.at(grub::Header::kBlobCount),
            "this bundle is not a model: it has no Skel and no Modl");
  if constexpr (W::kChecks) {
    CheckBlobs(w.report, model, counts);
    by_id.emplace(w.report, model.blobs);
  }
  BlobWalker walker(w, model, counts);
  w.EachPiece(model.bundle.blobs.size(), [&](uint32_t index) { walker.Walk(index); });
  if constexpr (W::kChecks)
    w.report.Judged(rules::kLayout, model.blobs.size(), count(Kind::kUnknown));
  grub::WalkEnd(w);
}

void Observe(Bytes bytes, Observer& observer, const ReadOptions& /*options*/) {
  Model model;
  std::optional<BlobsById> unused;
  RunWalk(bytes, kContainerRules, observer, [&](auto& w) { WalkBlobs(w, model, unused); });
}

}  // namespace

constinit const Format kFormat{
    .name = "model",
    .extension = ".modelbin",
    .rules = rules::kAll,
    .layout_versions = {},
    .check = [](Bytes file, Sink& sink,
                const ReadOptions& /*options*/) { CollectModel(file, sink); },
    .observe = Observe,
    .names = nullptr,
    .lists = kLists,
    .has_utf8 = true,
    .yields_paths = true};

Model CollectModel(Bytes file, Sink& sink, const ReadOptions& /*options*/) {
  Model model;
  std::optional<BlobsById> by_id;
  model.complete =
      RunWalk(file, kContainerRules, sink, [&](auto& w) { WalkBlobs(w, model, by_id); });
  model.bundle.complete = model.complete;
  const Reporter report{file.data(), &sink};
  CheckWithinBlobs(report, model);
  if (model.complete && by_id) CheckAcrossBlobs(report, *by_id, file, model);
  return model;
}

absl::StatusOr<Model> ReadModel(Bytes file) { return ReadStrictly(kFormat, file, CollectModel); }

}  // namespace ftprove::model
