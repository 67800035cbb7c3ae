#pragma once

#include <span>
#include <string>
#include <vector>

#include "readers/companions/rules.h"
#include "readers/core/finding_log.h"

// Reads AssetManifest.xml. Findings are logged by entry, so they need no NamePlaces().
namespace ftprove::companions {

// What the claims need from a manifest. It owns its data. An element whose attribute is missing or
// malformed is a finding, and is left out. Each `offset` is that of the element's name.
struct AssetManifest {
  struct Asset {
    uint32_t offset;
    std::string_view element;  // "Shader" or "Material"
  };
  struct Texture {
    uint32_t offset;
    uint32_t index;
  };
  struct Model {
    uint32_t offset;
    uint32_t number;
    uint32_t prefix;  // Into `prefixes`.
  };
  struct Instance {
    static constexpr uint32_t kUnknownModel = 0xFFFFFFFF;
    uint32_t offset;
    uint32_t row;
    uint32_t model;  // Into `models`, or kUnknownModel if its Model's name is malformed.
  };

  bool complete = false;                 // It is XML, and is the right root and nothing else.
  std::vector<std::string> asset_names;  // Of shaders and materials.
  std::vector<Asset> assets;             // One for each of those.
  std::vector<Texture> textures;
  std::vector<Model> models;
  std::vector<std::string> prefixes;  // "brioout" in "brioout.00123.modelbin"
  std::vector<Instance> instances;

  // How many elements are missing from these of the lists above, because they are malformed.
  struct LeftOut {
    uint32_t textures = 0;
    uint32_t models = 0;
    uint32_t instances = 0;
    uint32_t assets = 0;
  } left_out;
};

// The two manifests of a track are asked for different things, and the rest of each is left alone.
enum class ManifestKind : uint8_t {
  kArchived,  // In bin.zip: shaders and materials.
  kLoose,     // Beside it: textures, models and instances.
};

// The most memory that the tree of `file` can take. A real manifest's takes about twice its size,
// and one of tiny elements 25 times.
uint64_t MostTreeBytes(Bytes file);

// Parses in place, and so overwrites `file`.
AssetManifest CollectAssetManifest(std::span<uint8_t> file, ManifestKind kind, FindingLog& log);

}  // namespace ftprove::companions
