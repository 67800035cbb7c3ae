ftprove_library(sample
  SOURCES
    companions.cc
    editor.cc
    install.cc
    library.cc
    particles.cc
    properties.cc
    world.cc
    writer.cc
  PUBLIC ftprove::readers
  PRIVATE absl::flat_hash_map pugixml::pugixml PkgConfig::libzip)

ftprove_test(sample LIBRARIES ftprove::testing)
