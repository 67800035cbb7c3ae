if(NOT FTPROVE_FUZZERS)
  set(effort UNOPTIMISED)  # Only the regression test runs it.
endif()
ftprove_library(fuzz ${effort}
  EXCEPT kit.cc libfuzzer_entry.cc
  PUBLIC ftprove::explore ftprove::reports ftprove::snapshots ftprove::testing
  PRIVATE absl::strings pugixml::pugixml)
ftprove_embed(ftprove_fuzz claims_seed.toml kClaimsSeed)
if(FTPROVE_FUZZERS)
  # What the mutator compares tells the fuzzer nothing.
  set_source_files_properties(mutator.cc PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link
    SKIP_PRECOMPILE_HEADERS ON)
endif()

ftprove_test(fuzz LIBRARIES ftprove::fuzz)

if(FTPROVE_FUZZERS)
  set(FTPROVE_FUZZ_ENGINE -fsanitize=fuzzer CACHE STRING "What the fuzz targets are linked with")
  add_executable(fuzz_kit kit.cc)
  ftprove_set_options(fuzz_kit)
  target_link_libraries(fuzz_kit PRIVATE ftprove::fuzz)
  add_custom_target(fuzzers DEPENDS fuzz_kit)

  add_library(libfuzzer_entry OBJECT libfuzzer_entry.cc)
  ftprove_set_options(libfuzzer_entry)
  target_link_libraries(libfuzzer_entry PUBLIC ftprove::fuzz)

  # Every target has a dictionary, so those are the list of them.
  file(GLOB dictionaries CONFIGURE_DEPENDS dictionaries/*.dict)
  foreach(dictionary IN LISTS dictionaries)
    get_filename_component(name ${dictionary} NAME_WE)
    file(CONFIGURE OUTPUT ${name}_name.cc CONTENT "const char* TargetName() { return \"${name}\"; }\n")
    add_executable(${name}_fuzzer ${CMAKE_CURRENT_BINARY_DIR}/${name}_name.cc)
    target_link_libraries(${name}_fuzzer PRIVATE libfuzzer_entry ${FTPROVE_FUZZ_ENGINE})
    add_dependencies(fuzzers ${name}_fuzzer)
  endforeach()
endif()
