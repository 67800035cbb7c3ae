ftprove_header_library(cli11 CLI/CLI.hpp)

ftprove_library(cli
  SOURCES
    completion.cc
    console.cc
    explore_commands.cc
    inputs.cc
    outputs.cc
    program.cc
    run_commands.cc
    sample_command.cc
  PUBLIC ftprove::reports
  PRIVATE ftprove::sample absl::strings headers::cli11)

add_executable(ftprove main.cc)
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
endif()
