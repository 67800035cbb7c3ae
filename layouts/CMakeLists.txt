ftprove_library(layouts PUBLIC ftprove::base PRIVATE absl::strings)

ftprove_test(layouts LIBRARIES ftprove::explore ftprove::testing)
