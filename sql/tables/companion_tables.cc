#include "sql/tables/companion_tables.h"

#include <utf8cpp/utf8.h>

#include "invariants/claims/track/asset_manifest_types.h"
#include "invariants/claims/track/chunk_index_types.h"

namespace ftprove::sql {
namespace {

using companions::AssetManifest;

Cell IntegerCell(uint32_t value) { return {Cell::Kind::kInteger, value}; }

Cell TextCell(std::optional<std::string_view> text) {
  if (!text) return {};
  const Bytes bytes = AsBytes(*text);
  const bool is_utf8 = IsPrintable(bytes.data(), bytes.size(), bytes.data() + bytes.size()) ||
                       utf8::is_valid(text->begin(), text->end());
  return {is_utf8 ? Cell::Kind::kUtf8 : Cell::Kind::kText, 0, *text};
}

class ChunkRows final : public Rows {
 public:
  explicit ChunkRows(const OpenFile& file) : words_(file.item().as<companions::ChunkMap>()) {
    size = words_.size();
    offsets.stride = sizeof(uint32_t);
    // Otherwise there is no telling which line is whose.
    lacks_values = !file.item().whole();
    if (!lacks_values) list_ = &file.items().back().as<companions::ContentsList>();
  }

  Cell At(uint32_t row, size_t column) const override {
    enum : uint8_t { kType, kId, kName, kModelPath, kModelName };
    if (column == kType) return IntegerCell(companions::TypeOf(words_[row].value()));
    if (column == kId) return IntegerCell(companions::IdOf(words_[row].value()));
    const std::optional<std::string_view> name =
        list_ != nullptr ? list_->NameOf(row) : std::nullopt;
    if (!name) return {Cell::Kind::kBadName};
    if (column == kName) return TextCell(name);
    const std::optional<std::string_view> model = companions::WithoutClusterEnding(*name);
    if (!model) return {};
    return TextCell(column == kModelPath ? companions::PathInCache(*model)
                                         : model->substr(model->find_last_of("\\/") + 1));
  }

 private:
  companions::ChunkMap words_;
  const companions::ContentsList* list_ = nullptr;
};

// The rows of one list of a manifest. `cell(manifest, row, column)` gives their values.
template <class Elements, class CellOf>
std::unique_ptr<Rows> ManifestRows(const OpenFile& file, Elements AssetManifest::* elements,
                                   uint32_t AssetManifest::LeftOut::* left_out, CellOf cell) {
  struct Listed final : Rows {
    Listed(const AssetManifest& read, CellOf each) : manifest(read), cell_of(each) {}
    Cell At(uint32_t row, size_t column) const override { return cell_of(manifest, row, column); }
    const AssetManifest& manifest;
    CellOf cell_of;
  };
  const auto& manifest = file.item().as<AssetManifest>();
  auto rows = std::make_unique<Listed>(manifest, cell);
  for (const auto& element : manifest.*elements) rows->offsets.listed.push_back(element.offset);
  rows->size = static_cast<uint32_t>(rows->offsets.listed.size());
  rows->malformed = manifest.left_out.*left_out;
  return rows;
}

std::unique_ptr<Rows> ReadAssets(const Table& /*table*/, const OpenFile& file) {
  return ManifestRows(
      file, &AssetManifest::assets, &AssetManifest::LeftOut::assets,
      [](const AssetManifest& manifest, uint32_t row, size_t column) {
        return TextCell(column == 0 ? manifest.assets[row].element : manifest.asset_names[row]);
      });
}

std::unique_ptr<Rows> ReadTextures(const Table& /*table*/, const OpenFile& file) {
  return ManifestRows(file, &AssetManifest::textures, &AssetManifest::LeftOut::textures,
                      [](const AssetManifest& manifest, uint32_t row, size_t /*column*/) {
                        return IntegerCell(manifest.textures[row].index);
                      });
}

std::unique_ptr<Rows> ReadModels(const Table& /*table*/, const OpenFile& file) {
  return ManifestRows(file, &AssetManifest::models, &AssetManifest::LeftOut::models,
                      [](const AssetManifest& manifest, uint32_t row, size_t column) {
                        const AssetManifest::Model& model = manifest.models[row];
                        return column == 0 ? TextCell(manifest.prefixes[model.prefix])
                                           : IntegerCell(model.number);
                      });
}

std::unique_ptr<Rows> ReadInstances(const Table& /*table*/, const OpenFile& file) {
  return ManifestRows(file, &AssetManifest::instances, &AssetManifest::LeftOut::instances,
                      [](const AssetManifest& manifest, uint32_t row, size_t column) {
                        const AssetManifest::Instance& instance = manifest.instances[row];
                        if (column == 0) return IntegerCell(instance.row);
                        return instance.model == AssetManifest::Instance::kUnknownModel
                                   ? Cell{Cell::Kind::kBadName}
                                   : IntegerCell(manifest.models[instance.model].number);
                      });
}

}  // namespace

std::vector<Table> CompanionTables() {
  using enum Column::Kind;
  return {
      {"chunk_entries",
       &kChunkMaps,
       "entries",
       {{"type", kInteger},
        {"id", kInteger},
        {"name", kText},
        {"model_path", kText},
        {"model_name", kText}},
       [](const Table& /*table*/, const OpenFile& file) -> std::unique_ptr<Rows> {
         return std::make_unique<ChunkRows>(file);
       }},
      {"manifest_assets",
       &kArchivedManifest,
       "assets",
       {{"element", kText}, {"name", kText}},
       ReadAssets},
      {"manifest_textures", &kLooseManifest, "Texture", {{"texture", kInteger}}, ReadTextures},
      {"manifest_models",
       &kLooseManifest,
       "Model",
       {{"prefix", kText}, {"model", kInteger}},
       ReadModels},
      {"manifest_instances",
       &kLooseManifest,
       "Instance",
       {{"lod_row", kInteger}, {"model", kInteger}},
       ReadInstances},
  };
}

}  // namespace ftprove::sql
