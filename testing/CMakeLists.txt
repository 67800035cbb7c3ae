# What tests, fuzzers and benchmarks share.
ftprove_library(testing UNOPTIMISED
  PUBLIC ftprove::changes ftprove::details ftprove::explore ftprove::sample)
# Only the plain loops are timed.
set_source_files_properties(plain_loops.cc PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
