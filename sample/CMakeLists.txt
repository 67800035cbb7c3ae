ftprove_library(sample
  PUBLIC ftprove::readers
  PRIVATE ftprove::files pugixml::pugixml ftprove_lz4)

ftprove_test(sample LIBRARIES ftprove::testing)
