ftprove_library(changes PUBLIC ftprove::engine PRIVATE absl::strings)

ftprove_test(changes LIBRARIES ftprove::changes ftprove::testing)
