# How every library, program and test of the project is built.

function(ftprove_set_options target)
  # The library's headers keep to C++20, since they are compiled as a part of users' programs.
  target_compile_features(${target} PRIVATE cxx_std_23 INTERFACE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF
    COMPILE_WARNING_AS_ERROR ${FTPROVE_WERROR})
  # Fused multiply-adds would make results differ between processors.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off)
  # Abseil's prebuilt library works on the hash tables that its headers make. Under ASan, newer
  # headers would lay them out differently, and poison slots that the library never unpoisons.
  target_compile_definitions(${target} PRIVATE
    NDEBUG_SANITIZER __asan_poison_memory_region=__asan_unpoison_memory_region)
  # Debian 12's Abseil includes <ciso646>, which has a #warning, and forgets <cstdint>. The
  # precompiled headers have that, and GCC would not use them after another -include.
  set(is_precompiled $<BOOL:$<TARGET_PROPERTY:PRECOMPILE_HEADERS_REUSE_FROM>>)
  target_compile_options(${target} PRIVATE -Wno-cpp "$<$<NOT:${is_precompiled}>:SHELL:-include cstdint>")
endfunction()

# ftprove_precompile(NAME [OPTION...]) parses the common headers once, for the targets that reuse
# them from NAME. Those must have the same options.
function(ftprove_precompile name)
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  ftprove_set_options(${name})
  # With a time in it, what ccache has kept would not fit.
  target_compile_options(${name} PRIVATE ${ARGN}
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  target_link_libraries(${name} PRIVATE absl::flat_hash_map absl::statusor absl::str_format)
  target_precompile_headers(${name} PRIVATE <cstdint> <algorithm> <deque> <filesystem> <functional>
    <map> <mutex> <ranges> <set> <thread> <absl/container/flat_hash_map.h>
    <absl/status/statusor.h> <absl/strings/str_format.h>)
endfunction()

function(ftprove_reuse_headers target precompiled)
  if(TARGET ${precompiled})
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
endfunction()

# For a target that takes far longer to optimise than to run.
function(ftprove_skip_optimising target)
  target_compile_options(${target} PRIVATE -O0)
  ftprove_reuse_headers(${target} ftprove_unoptimised_headers)
endfunction()

# ftprove_library(NAME [PUBLIC library...] [PRIVATE library...] [EXCEPT file...] [UNOPTIMISED])
# builds every .cc in and below this folder, apart from the tests and the *_posix.cc or *_windows.cc
# of the other system.
function(ftprove_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNOPTIMISED" "" "PUBLIC;PRIVATE;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cc)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(test|posix)\\.cc$")
  else()
    list(FILTER sources EXCLUDE REGEX "_(test|windows)\\.cc$")
  endif()
  list(REMOVE_ITEM sources "" ${arg_EXCEPT})
  add_library(ftprove_${name} STATIC ${sources})
  add_library(ftprove::${name} ALIAS ftprove_${name})
  ftprove_set_options(ftprove_${name})
  if(arg_UNOPTIMISED)
    ftprove_skip_optimising(ftprove_${name})
  else()
    ftprove_reuse_headers(ftprove_${name} ftprove_headers)
  endif()
  target_include_directories(ftprove_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(ftprove_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# ftprove_header_library(NAME HEADER) finds a library of headers alone, as headers::NAME.
function(ftprove_header_library name header)
  find_path(FTPROVE_${name}_INCLUDE_DIR ${header} REQUIRED)
  add_library(headers::${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(headers::${name} INTERFACE ${FTPROVE_${name}_INCLUDE_DIR})
endfunction()

if(FTPROVE_TESTS)
  enable_testing()
  find_package(GTest 1.12 REQUIRED)
  include(GoogleTest)
endif()

# ftprove_test(NAME LIBRARIES library...) builds every *_test.cc in and below this folder as one
# program.
function(ftprove_test name)
  if(NOT FTPROVE_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS *_test.cc)
  add_executable(${name}_test ${tests} ${arg_SOURCES})
  ftprove_set_options(${name}_test)
  ftprove_skip_optimising(${name}_test)
  target_compile_definitions(${name}_test PRIVATE FTPROVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    # A process for each test would take half as long again.
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
  else()
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  endif()
endfunction()

# ftprove_embed(TARGET FILE NAME) makes the text of FILE, which is in this folder, available to
# TARGET as ftprove::embedded::NAME in the header FILE.h.
function(ftprove_embed target file name)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  file(RELATIVE_PATH header ${PROJECT_SOURCE_DIR} ${source}.h)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in
    ${PROJECT_BINARY_DIR}/embedded/${header} @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
