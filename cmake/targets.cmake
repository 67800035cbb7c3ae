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
  # Debian 12's Abseil includes <ciso646>, which has a #warning, and forgets <cstdint>.
  target_compile_options(${target} PRIVATE -Wno-cpp "SHELL:-include cstdint")
endfunction()

# ftprove_library(NAME [PUBLIC library...] [PRIVATE library...] [EXCEPT file...]) builds every .cc in
# and below this folder, apart from the tests and the *_posix.cc or *_windows.cc of the other system.
function(ftprove_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;EXCEPT")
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
  # Tests take far longer to optimise than to run.
  target_compile_options(${name}_test PRIVATE -O0)
  target_compile_definitions(${name}_test PRIVATE FTPROVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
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
