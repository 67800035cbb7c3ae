ftprove_library(explore PUBLIC ftprove::claims PRIVATE absl::strings)

ftprove_test(explore LIBRARIES ftprove::explore ftprove::testing)
