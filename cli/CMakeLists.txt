ftprove_header_library(cli11 CLI/CLI.hpp)

ftprove_library(cli
  EXCEPT main.cc out_of_memory.cc
  PUBLIC ftprove::reports ftprove::explore ftprove::snapshots ftprove::user_claims
  PRIVATE ftprove::sample absl::cleanup absl::strings headers::cli11)

add_executable(ftprove main.cc out_of_memory.cc)
ftprove_set_options(ftprove)
set_target_properties(ftprove PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(ftprove PRIVATE ftprove::cli)
if(MINGW)
  target_link_options(ftprove PRIVATE -municode)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_link_options(ftprove PRIVATE -static-libstdc++ -static-libgcc)  # It starts sooner.
endif()

# libzip allocates several times for each entry that it lists. A sanitizer brings its own allocator.
find_library(FTPROVE_MIMALLOC mimalloc)
if(FTPROVE_MIMALLOC AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_libraries(ftprove PRIVATE ${FTPROVE_MIMALLOC})
  target_compile_definitions(ftprove PRIVATE FTPROVE_MIMALLOC)
endif()

ftprove_test(cli LIBRARIES ftprove::cli ftprove::testing)
if(FTPROVE_TESTS)
  add_dependencies(cli_test ftprove)
  target_compile_definitions(cli_test PRIVATE FTPROVE_PROGRAM="$<TARGET_FILE:ftprove>")
  # These need a POSIX shell, and a sanitizer cannot start under a cap on address space.
  if(WIN32 OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
    set_source_files_properties(limits_test.cc PROPERTIES HEADER_FILE_ONLY ON)
  endif()
endif()
