cmake_minimum_required(VERSION 3.22)
project(ftprove VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Conformance suite for Forza Horizon 6 data files")

# A project that pulls this one in gets the readers, and needs only their libraries.
option(FTPROVE_PROGRAM "Build the ftprove program" ${PROJECT_IS_TOP_LEVEL})
option(FTPROVE_TESTS "Build the tests" OFF)
option(FTPROVE_BENCHMARKS "Build the benchmarks" OFF)
option(FTPROVE_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)
include(cmake/libraries.cmake)

add_subdirectory(readers)
if(FTPROVE_PROGRAM)
  add_subdirectory(corpus_manifest)
  add_subdirectory(invariants)
  add_subdirectory(reports)
  add_subdirectory(sample)
  add_subdirectory(cli)
  if(FTPROVE_TESTS OR FTPROVE_BENCHMARKS OR FTPROVE_FUZZERS)
    add_subdirectory(testing)
  endif()
  if(FTPROVE_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()
