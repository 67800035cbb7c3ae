#include "readers/companions/asset_manifest.h"

#include <absl/strings/ascii.h>

#include <pugixml.hpp>

namespace ftprove::companions {
namespace {

std::string_view Trimmed(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

class ManifestWalk {
 public:
  ManifestWalk(size_t file_size, FindingLog& log)
      : last_byte_(std::max<size_t>(file_size, 1) - 1), log_(log) {}

  void StopReading(ptrdiff_t offset, const std::string& reason) {
    const Stop stop{Inside(offset), "XML", reason};
    log_.ReportEntry(rules::kManifestLayout, stop.offset, "AssetManifest", 0,
                     [&] { return reason; });
    log_.Stopped(stop);
  }

  void ReadNames(pugi::xml_node root, const char* list, const char* element) {
    ForEach(root, list, element, [&](pugi::xml_node asset, uint64_t index) {
      if (const pugi::xml_attribute name = asset.attribute("Name")) {
        manifest.asset_names.emplace_back(name.value());
        manifest.assets.push_back({OffsetOf(asset), element});
      } else {
        ++manifest.left_out.assets;
        Reject(asset, index, "Name", "a name");
      }
    });
  }

  void ReadTextures(pugi::xml_node root) {
    ForEach(root, "Textures", "Texture", [&](pugi::xml_node texture, uint64_t index) {
      if (const std::optional<uint32_t> number = Number(texture, index, "PVSTextureIndex")) {
        manifest.textures.push_back({OffsetOf(texture), *number});
      } else {
        ++manifest.left_out.textures;
      }
    });
  }

  void ReadModels(pugi::xml_node root) {
    uint64_t instance_index = 0;
    ForEach(root, "Models", "Model", [&](pugi::xml_node model, uint64_t index) {
      const uint32_t owner = ReadModelName(model, index);
      for (const pugi::xml_node instance : model.children("Instance")) {
        if (const std::optional<uint32_t> row = Number(instance, instance_index++, "Index")) {
          manifest.instances.push_back({OffsetOf(instance), *row, owner});
        } else {
          ++manifest.left_out.instances;
        }
      }
    });
    log_.counts()->Add(rules::kManifestLayout, instance_index);
  }

  AssetManifest manifest;

 private:
  template <class Visit>
  void ForEach(pugi::xml_node root, const char* list, const char* element, Visit visit) {
    uint64_t index = 0;
    for (const pugi::xml_node parent : root.children(list)) {
      for (const pugi::xml_node child : parent.children(element)) visit(child, index++);
    }
    log_.counts()->Add(rules::kManifestLayout, index);
  }

  // In a file that is not UTF-8 the parser counts in its converted copy, which may be longer.
  uint32_t Inside(ptrdiff_t offset) const {
    return static_cast<uint32_t>(
        std::min(static_cast<size_t>(std::max<ptrdiff_t>(offset, 0)), last_byte_));
  }

  uint32_t OffsetOf(pugi::xml_node element) const { return Inside(element.offset_debug()); }

  void Reject(pugi::xml_node element, uint64_t index, const char* name, std::string_view wanted) {
    log_.ReportEntry(rules::kManifestLayout, OffsetOf(element), element.name(), index, [&] {
      const pugi::xml_attribute attribute = element.attribute(name);
      return attribute.empty() ? absl::StrFormat("has no %s", name)
                               : absl::StrFormat("%s is %s, which is not %s", name,
                                                 Quoted(attribute.value()), wanted);
    });
  }

  std::optional<uint32_t> Number(pugi::xml_node element, uint64_t index, const char* name) {
    const std::optional<uint32_t> number = ParseDecimal(Trimmed(element.attribute(name).value()));
    if (!number) Reject(element, index, name, "a 32-bit number");
    return number;
  }

  uint32_t ReadModelName(pugi::xml_node model, uint64_t index) {
    constexpr std::string_view kExtension = ".modelbin";
    constexpr size_t kFewestDigits = 5;
    const std::string_view name = model.attribute("Name").value();
    const std::string_view stem = EndsWithIgnoringCase(name, kExtension)
                                      ? name.substr(0, name.size() - kExtension.size())
                                      : "";
    const size_t dot = stem.rfind('.');
    const std::string_view digits = dot == std::string_view::npos ? "" : stem.substr(dot + 1);
    const std::optional<uint32_t> number = ParseDecimal(digits);
    if (!number || digits.size() < kFewestDigits) {
      Reject(model, index, "Name", "of the form PREFIX.NNNNN.modelbin");
      ++manifest.left_out.models;
      return AssetManifest::Instance::kUnknownModel;
    }
    const std::string_view prefix = stem.substr(0, dot);
    if (manifest.prefixes.empty() || manifest.prefixes.back() != prefix)
      manifest.prefixes.emplace_back(prefix);
    manifest.models.push_back(
        {OffsetOf(model), *number, static_cast<uint32_t>(manifest.prefixes.size() - 1)});
    return static_cast<uint32_t>(manifest.models.size() - 1);
  }

  size_t last_byte_;
  FindingLog& log_;
};

// Finds what a file has beside its root element, other than comments and white space. The parser
// stops at a zero without a word, and drops a last character that is text.
class StrayContent {
 public:
  // Before the file is parsed, and so overwritten.
  explicit StrayContent(Bytes file) : file_(file) {
    const std::string_view text = AsText(file);
    if (const size_t zero = text.find('\0'); zero != std::string_view::npos) {
      in_bytes_ = zero;
    } else if (!text.empty() && !absl::ascii_isspace(file.back())) {
      const size_t before = text.substr(0, text.size() - 1).find_last_not_of(" \t\r\n");
      if (text.back() != '>' || (before != std::string_view::npos && text[before] == '>'))
        in_bytes_ = text.size() - 1;
    }
  }

  std::optional<size_t> Offset(pugi::xml_node root, pugi::xml_encoding encoding) const {
    bool after_root = false;
    for (const pugi::xml_node node : root.parent().children()) {
      const bool is_text = node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
      if (after_root || is_text) return static_cast<size_t>(node.offset_debug());
      after_root = node == root;
    }
    if (encoding == pugi::encoding_utf8 || encoding == pugi::encoding_latin1) return in_bytes_;
    // Wider text is parsed in a copy, so the file is as it was.
    const size_t width =
        encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be ? 2 : 4;
    for (size_t at = 0; at < file_.size(); at += width) {
      if (file_.size() - at < width || std::ranges::max(file_.subspan(at, width)) == 0) return at;
    }
    return std::nullopt;
  }

 private:
  Bytes file_;
  std::optional<size_t> in_bytes_;  // If the text has a byte for each ASCII character.
};

}  // namespace

uint64_t MostTreeBytes(Bytes file) {
  // Each tag makes at most an element and the text before it, and each = at most an attribute.
  constexpr uint64_t kPerTag = 2 * 64;
  constexpr uint64_t kPerAttribute = 40;
  constexpr size_t kBlock = 128;  // A fixed length, and counts in bytes, give the loop vectors.
  uint64_t bytes = 0;
  for (; file.size() >= kBlock; file = file.subspan(kBlock)) {
    uint8_t tags = 0;
    uint8_t attributes = 0;
    for (size_t i = 0; i < kBlock; ++i) {
      tags += file[i] == '<' ? 1 : 0;
      attributes += file[i] == '=' ? 1 : 0;
    }
    bytes += tags * kPerTag + attributes * kPerAttribute;
  }
  return bytes + file.size() * kPerTag;
}

AssetManifest CollectAssetManifest(std::span<uint8_t> file, ManifestKind kind, FindingLog& log) {
  ManifestWalk walk(file.size(), log);
  pugi::xml_document document;
  const StrayContent stray(file);
  constexpr unsigned kWithAllButComments = pugi::parse_default | pugi::parse_fragment |
                                           pugi::parse_pi | pugi::parse_declaration |
                                           pugi::parse_doctype;
  const pugi::xml_parse_result parsed =
      document.load_buffer_inplace(file.data(), file.size(), kWithAllButComments);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const pugi::xml_node root = document.document_element();
  if (!parsed) {
    walk.StopReading(parsed.offset, absl::StrFormat("it is not XML: %s", parsed.description()));
  } else if (root.empty()) {
    walk.StopReading(0, "it is not XML: it has no element");
  } else if (std::string_view(root.name()) != "AssetManifest") {
    walk.StopReading(root.offset_debug(), "the root element is " + Quoted(root.name()));
  } else if (const std::optional<size_t> offset = stray.Offset(root, parsed.encoding)) {
    walk.StopReading(static_cast<ptrdiff_t>(*offset),
                     "there is more than white space and comments outside the root element");
  } else if (kind == ManifestKind::kArchived) {
    walk.ReadNames(root, "Shaders", "Shader");
    walk.ReadNames(root, "Materials", "Material");
    walk.manifest.complete = true;
  } else {
    walk.ReadTextures(root);
    walk.ReadModels(root);
    walk.manifest.complete = true;
  }
  return std::move(walk.manifest);
}

}  // namespace ftprove::companions
