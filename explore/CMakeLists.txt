ftprove_library(explore PUBLIC ftprove::sql PRIVATE absl::strings)

ftprove_test(explore LIBRARIES ftprove::explore ftprove::testing)
