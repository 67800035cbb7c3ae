#include "invariants/claims/model/model_type.h"

#include "invariants/claims/pgzp/pgzp_type.h"
#include "invariants/claims/zip/zip_type.h"
#include "invariants/engine/record_names.h"

namespace ftprove {
namespace {

// A blob is called the same in the table, in the metadata and in its own section.
class BlobLabels final : public RecordLabels {
 public:
  explicit BlobLabels(const model::Model& file) : file_(file) {}

  std::string NameOf(std::string_view section, uint32_t index) override {
    if (section == "blobs" || section == "metadata")
      return index < file_.blobs.size() ? NameOfBlob(index) : "";
    const auto blob = std::ranges::find_if(file_.blobs, [&](const model::Blob& each) {
      return each.number == index && InfoOf(each.kind).section == section;
    });
    return blob != file_.blobs.end() ? NameOfBlob(static_cast<size_t>(blob - file_.blobs.begin()))
                                     : "";
  }

 private:
  // A name serves even if the rest of the metadata is wrong.
  std::string NameOfBlob(size_t index) const {
    for (const grub::Metadata& each :
         std::ranges::equal_range(file_.bundle.metadata, index, {}, &grub::Metadata::blob)) {
      if (each.record[grub::MetadataRecord::kTag] == model::kNameTag && !each.payload.empty())
        return std::string(AsText(each.payload).substr(0, kLongestName));
    }
    const model::Blob& blob = file_.blobs[index];
    const std::optional<uint32_t> id = blob.id();
    return std::string(InfoOf(blob.kind).tag) + (id ? absl::StrFormat(" with id %d", *id) : "");
  }

  const model::Model& file_;
};

bool IsNamedAsModel(const Archive& zip, size_t entry) {
  return EndsWithIgnoringCase(zip.names()[entry], model::kFormat.extension);
}

std::vector<Claim> ModelClaims() {
  return JoinClaims(
      model::kFormat, [](const Rule& /*rule*/) -> const Role& { return kModels; },
      {ElementRules, TrackModelRules, LevelRules, BandRules, ModelFigures, BoundsFigures});
}

constexpr std::array kModelEntries = {
    EntryOf{&kChunkArchiveType, HasChunkType<companions::kModelType>},
    EntryOf{.archive = &kZipType, .is_one = IsNamedAsModel, .only_if_named = true}};

}  // namespace

constinit const FileType kModelbinType{
    .name = ".modelbin",
    .claims = ModelClaims,
    .read = ReadWith<model::CollectModel>,
    .format = &model::kFormat,
    .role_with_section = [](std::string_view /*section*/) -> const Role& { return kModels; },
    .labels = [](const Item& item, const Listing& /*listing*/) -> std::unique_ptr<RecordLabels> {
      return std::make_unique<BlobLabels>(item.as<model::Model>());
    },
    .entry_of = kModelEntries,
    .is_deep = true};

constinit const Role kModels{.type = &kModelbinType, .name = ".modelbin file"};
constinit const Role kTrackModels{
    .type = &kModelbinType, .name = "model in a track's archives", .in_track_archive = true};

}  // namespace ftprove
