# What tests, fuzzers and benchmarks share.
ftprove_library(testing SOURCES plain_loops.cc PUBLIC ftprove::reports ftprove::sample)
