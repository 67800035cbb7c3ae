#include "invariants/claims/pvs/world_labels.h"

#include "invariants/claims/track/chunk_index_types.h"
#include "readers/pvs/pvs.h"

namespace ftprove {
namespace {

// The file names of a track's models, all of which are in chunk 0.
class ModelFiles {
 public:
  ModelFiles(const Item& world, const Listing& listing) {
    const std::string_view track = ParentOf(ParentOf(world.file->place));
    Item map{listing.Find(JoinPath(track, "chunkmap0.dat")), &kChunkMapType};
    list_.file = listing.Find(JoinPath(track, "chunkcontentsminizip0.txt"));
    if (map.file == nullptr || list_.file == nullptr) return;
    ReadItem(map);
    ReadItem(list_);
    if (!map.whole() || !list_.whole()) return;
    const auto& words = map.as<companions::ChunkMap>();
    if (words.size() != list_.as<companions::ContentsList>().lines.size()) return;
    for (uint32_t line = 0; line < words.size(); ++line) {
      if (companions::TypeOf(words[line].value()) == companions::kModelType)
        lines_.try_emplace(companions::IdOf(words[line].value()), line);
    }
  }

  // Empty if it is not known.
  std::string_view NameOf(uint32_t model) const {
    const auto line = lines_.find(model);
    if (line == lines_.end()) return {};
    const std::string_view path =
        list_.as<companions::ContentsList>().NameOf(line->second).value_or("");
    return path.substr(path.find_last_of("\\/") + 1, kLongestName);
  }

 private:
  Item list_{nullptr, &kContentsListType};
  absl::flat_hash_map<uint32_t, uint32_t> lines_;  // By model.
};

class WorldRecordLabels final : public RecordLabels {
 public:
  WorldRecordLabels(const Item& item, const Listing& listing)
      : item_(item), listing_(listing), world_(item.as<pvs::Pvs>()) {}

  std::string NameOf(std::string_view section, uint32_t index) override {
    if (section == "models" || section == "model_bounds") return ModelName(index);
    if (section == "instances") return InstanceName(index);
    if (section == "transforms") return TransformName(index);
    const auto row = section == "lod_rows" ? world_.lod_rows.Find(index) : std::nullopt;
    return row ? ModelName((*row)[pvs::LodRow::kModel]) : "";
  }

  Positions PositionsIn(std::string_view section) const override {
    if (section == "instances") return PositionsIn(world_.instances);
    if (section == "transforms") return PositionsIn(world_.transforms);
    if (section == "lod_rows") return PositionsIn(world_.lod_rows);
    if (section == "bounds") return PositionsIn(world_.bounds);
    return section == "frames" ? PositionsIn(world_.frames) : nullptr;
  }

  bool IsOnMap(std::string_view section) const override { return section == "instances"; }

 private:
  template <class R>
  Positions PositionsIn(Table<R> table) const {
    return [this, table](uint32_t index) { return PositionOf(table.Find(index)); };
  }

  template <class R>
  std::optional<Point> PositionOf(std::optional<R> record) const {
    if (!record) return std::nullopt;
    if constexpr (std::is_same_v<R, pvs::Instance>) {
      return PositionOf(world_.TransformOf(*record));
    } else if constexpr (std::is_same_v<R, pvs::LodRow>) {
      return PositionOf(world_.instances.Find((*record)[R::kInstance]));
    } else if constexpr (std::is_same_v<R, pvs::Transform>) {
      return (*record)[R::kPosition];
    } else if constexpr (std::is_same_v<R, pvs::Bound>) {
      return (*record)[R::kCentre];
    } else {
      return Load<Point>(record->at(R::kOrigin));
    }
  }

  std::string ModelName(uint32_t model) {
    if (!files_) files_.emplace(item_, listing_);
    if (const std::string_view file = files_->NameOf(model); !file.empty())
      return std::string(file);
    if (world_.tail_name.empty()) return absl::StrFormat("model %d", model);
    return absl::StrFormat("%s.%05d.modelbin", world_.tail_name.substr(0, kLongestName), model);
  }

  // By the model that is drawn from close by.
  std::string InstanceName(uint32_t instance) {
    const Table<pvs::LodRow> rows = world_.RowsOf(instance);
    if (rows.empty()) return {};
    return ModelName(world_.ModelInBand(instance, 0).value_or(rows[0][pvs::LodRow::kModel]));
  }

  // By the first instance that stands on it.
  std::string TransformName(uint32_t transform) {
    if (first_users_.empty()) {
      first_users_.assign(world_.transforms.size(), UINT32_MAX);
      for (uint32_t instance = world_.instances.size(); instance-- > 0;) {
        const auto used =
            static_cast<uint32_t>(world_.instances[instance][pvs::Instance::kTransform]);
        if (used < first_users_.size()) first_users_[used] = instance;
      }
    }
    return transform < first_users_.size() ? InstanceName(first_users_[transform]) : "";
  }

  const Item& item_;
  const Listing& listing_;
  const pvs::Pvs& world_;
  std::optional<ModelFiles> files_;
  std::vector<uint32_t> first_users_;
};

}  // namespace

std::unique_ptr<RecordLabels> WorldLabels(const Item& world, const Listing& listing) {
  constexpr std::string_view kRead =
      "instances.transform instances.first_row instances.band_rows lod_rows transforms.position "
      "bounds.centre frames.origin";
  if (world.translation && !world.translation->WhyNotChecked(kRead).empty())
    return std::make_unique<RecordLabels>();
  return std::make_unique<WorldRecordLabels>(world, listing);
}

}  // namespace ftprove
