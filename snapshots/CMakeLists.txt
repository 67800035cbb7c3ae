ftprove_library(snapshots PUBLIC ftprove::engine PRIVATE absl::strings)

ftprove_test(snapshots LIBRARIES ftprove::snapshots ftprove::testing)
