find_package(benchmark REQUIRED)

add_executable(ftprove_bench
  archive_rows.cc library_rows.cc main.cc process_rows.cc processes.cc suite.cc)
ftprove_set_options(ftprove_bench)
ftprove_reuse_headers(ftprove_bench ftprove_headers)
target_compile_definitions(ftprove_bench PRIVATE
  FTPROVE_BENCH_CLAIMS="${CMAKE_CURRENT_SOURCE_DIR}/twenty_claims.toml")
target_link_libraries(ftprove_bench PRIVATE
  ftprove::cli ftprove::testing benchmark::benchmark headers::cli11 ftprove_lz4)
