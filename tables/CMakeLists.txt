ftprove_library(tables PUBLIC ftprove::base PRIVATE absl::strings)
