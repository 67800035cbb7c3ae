# What tests, fuzzers and benchmarks share.
ftprove_library(testing
  PUBLIC ftprove::changes ftprove::details ftprove::explore ftprove::sample)
# Only the plain loops are timed, and the rest takes far longer to optimise than to run.
target_compile_options(ftprove_testing PRIVATE -O0)
set_source_files_properties(plain_loops.cc PROPERTIES COMPILE_OPTIONS -O2)
