ftprove_library(tables PUBLIC ftprove::layouts PRIVATE absl::strings)
