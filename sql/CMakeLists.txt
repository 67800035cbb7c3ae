find_package(SQLite3 3.40 REQUIRED)
ftprove_prefer_archive(SQLite3::SQLite3)

ftprove_library(sql
  PUBLIC ftprove::claims SQLite3::SQLite3 ${CMAKE_DL_LIBS}
  PRIVATE absl::flat_hash_set absl::strings headers::utf8)

ftprove_test(sql LIBRARIES ftprove::explore ftprove::testing)
