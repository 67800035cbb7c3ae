ftprove_library(claims PUBLIC ftprove::engine ftprove::tables PRIVATE absl::flat_hash_set absl::strings)
