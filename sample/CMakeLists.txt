ftprove_library(sample
  PUBLIC ftprove::readers
  PRIVATE absl::flat_hash_map pugixml::pugixml PkgConfig::libzip)

ftprove_test(sample LIBRARIES ftprove::testing)
