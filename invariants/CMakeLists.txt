ftprove_header_library(toml toml++/toml.h)

ftprove_library(invariants
  SOURCES
    catalogue.cc
    claim.cc
    engine.cc
    inputs.cc
    install.cc
    layout_change.cc
    properties.cc
    read_files.cc
    result.cc
    topics/asset_manifests.cc
    topics/cells.cc
    topics/chunks.cc
    topics/libraries.cc
    topics/particles.cc
    topics/property_figures.cc
    topics/property_rules.cc
    topics/sky_figures.cc
    topics/world_figures.cc
    topics/world_rules.cc
    topics/zips.cc
    user/claims_file.cc
    user/field_ref.cc
    user/profile.cc
    user/scan.cc
    user/user_claim.cc
    verdict.cc
  PUBLIC ftprove::corpus_manifest absl::flat_hash_map
  PRIVATE absl::flat_hash_set absl::strings headers::toml)

ftprove_test(invariants LIBRARIES ftprove::testing)
