#include "sample/companions.h"

#include <pugixml.hpp>

#include "files/zip_writer.h"
#include "sample/library.h"

namespace ftprove::sample {
namespace {

// Writes a manifest an element at a time, since a whole one can have millions.
class ManifestWriter final : public pugi::xml_writer {
 public:
  ManifestWriter() { Line("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<AssetManifest>"); }

  template <class Fill>
  void List(std::string_view list, const char* element, size_t count, Fill fill) {
    Line(absl::StrFormat("  <%s>", list));
    for (size_t index = 0; index < count; ++index) {
      const pugi::xml_node node = document_.append_child(element);
      fill(node, index);
      node.print(*this, "  ", pugi::format_indent, pugi::encoding_utf8, 2);
      document_.remove_child(node);
    }
    Line(absl::StrFormat("  </%s>", list));
  }

  FileBytes Finish() && {
    Line("</AssetManifest>");
    return std::move(out_.bytes);
  }

  void write(const void* data, size_t size) override {
    out_.Raw({static_cast<const uint8_t*>(data), size});
  }

 private:
  void Line(std::string_view text) { out_.Raw(AsBytes(text)).Put('\n'); }

  pugi::xml_document document_;
  Writer out_;
};

}  // namespace

FileBytes WriteLooseManifest(const World& world, std::string_view track) {
  ManifestWriter out;
  out.List("Textures", "Texture", world.shape.textures, [](pugi::xml_node texture, size_t index) {
    texture.append_attribute("Source") =
        absl::StrFormat(R"(_library\textures\synthetic\pattern_%07d.swatch)", index).c_str();
    texture.append_attribute("PVSTextureIndex") = index;
  });
  std::vector<std::vector<uint32_t>> rows(world.shape.models);
  for (uint32_t row = 0; row < world.row_models.size(); ++row)
    rows[world.row_models[row]].push_back(row);
  out.List("Models", "Model", rows.size(), [&](pugi::xml_node model, size_t index) {
    model.append_attribute("Name") = absl::StrFormat("%sout.%05d.modelbin", track, index).c_str();
    model.append_child("Mesh").append_attribute("Source") =
        (ModelStem(static_cast<uint32_t>(index / 3)) + ".max").c_str();
    for (const uint32_t row : rows[index]) {
      pugi::xml_node instance = model.append_child("Instance");
      instance.append_attribute("Id") =
          absl::StrFormat("00000000-0000-4000-8000-%012x", row).c_str();
      instance.append_attribute("Ribbon") = 0;
      instance.append_attribute("Index") = row;
    }
  });
  return std::move(out).Finish();
}

FileBytes WriteArchivedManifest(const World& world) {
  ManifestWriter out;
  const auto named = [](const std::vector<std::string>& names) {
    return [&names](pugi::xml_node asset, size_t index) {
      asset.append_attribute("Name") = names[index].c_str();
      asset.append_attribute("Source") = "synthetic";
    };
  };
  out.List("Shaders", "Shader", world.shaders.size(), named(world.shaders));
  out.List("Materials", "Material", world.materials.size(), named(world.materials));
  return std::move(out).Finish();
}

FileBytes WriteZip(const std::vector<ZipEntry>& entries) {
  std::vector<PackedEntry> packed;
  for (const ZipEntry& entry : entries) packed.push_back(Pack(entry.name, entry.contents));
  return ftprove::WriteZip(std::move(packed));
}

}  // namespace ftprove::sample
