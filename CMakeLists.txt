cmake_minimum_required(VERSION 4.4)
project(ftprove VERSION 0.8.0 LANGUAGES CXX
  DESCRIPTION "Conformance suite for Forza Horizon 6 data files")

# A project that pulls this one in gets the readers, and needs only their libraries.
option(FTPROVE_PROGRAM "Build the ftprove program" ${PROJECT_IS_TOP_LEVEL})
option(FTPROVE_TESTS "Build the tests" OFF)
option(FTPROVE_BENCHMARKS "Build the benchmarks" OFF)
option(FTPROVE_FUZZERS "Build the libFuzzer targets, with clang" OFF)
option(FTPROVE_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)
include(cmake/libraries.cmake)

# Only with whole rooms as units. A build of single files is what shows a missing include.
if(PROJECT_IS_TOP_LEVEL AND CMAKE_UNITY_BUILD AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  ftprove_precompile(ftprove_headers)
  ftprove_precompile(ftprove_unoptimised_headers -O0)
endif()

add_subdirectory(readers)
if(FTPROVE_PROGRAM)
  foreach(room base files corpus_manifest layouts tables invariants sql snapshots changes reports explore sample cli)
    add_subdirectory(${room})
  endforeach()
  if(FTPROVE_TESTS OR FTPROVE_BENCHMARKS OR FTPROVE_FUZZERS)
    add_subdirectory(testing)
  endif()
  if(FTPROVE_TESTS OR FTPROVE_FUZZERS)
    add_subdirectory(fuzz)
  endif()
  if(FTPROVE_BENCHMARKS)
    add_subdirectory(bench)
  endif()
  if(FTPROVE_TESTS AND NOT WIN32)
    add_test(NAME docs.rooms COMMAND ${PROJECT_SOURCE_DIR}/docs/rooms_test.sh)
    add_test(NAME docs.examples COMMAND ${PROJECT_SOURCE_DIR}/docs/examples_test.sh $<TARGET_FILE:ftprove>)
    add_test(NAME docs.schemas COMMAND ${PROJECT_SOURCE_DIR}/docs/schemas_test.sh $<TARGET_FILE:ftprove>)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
