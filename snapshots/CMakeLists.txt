ftprove_library(snapshots PUBLIC ftprove::engine PRIVATE absl::strings)

ftprove_test(snapshots LIBRARIES ftprove::reports ftprove::snapshots ftprove::testing)
