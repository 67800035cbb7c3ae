# What `cmake --install` installs, and the packages that CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ftprove)

# The Windows package is the program alone: its static libraries would suit only one compiler.
if(NOT WIN32)
  set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ftprove)
  set_target_properties(ftprove_readers PROPERTIES EXPORT_NAME readers)
  install(TARGETS ftprove_readers EXPORT ftprove INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ftprove)
  install(EXPORT ftprove NAMESPACE ftprove:: FILE ftprove-targets.cmake DESTINATION ${config_folder})
  install(DIRECTORY readers DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ftprove
    FILES_MATCHING PATTERN *.h REGEX "/(lanes-inl|instruction_sets|wrong_lanes|tables)\\.h$" EXCLUDE
    REGEX "/model/(blob_walks|blobs|hot_loops|index_bounds|mesh_checks|slots)\\.h$" EXCLUDE)
  write_basic_package_version_file(ftprove-config-version.cmake COMPATIBILITY SameMajorVersion)
  install(FILES cmake/ftprove-config.cmake ${PROJECT_BINARY_DIR}/ftprove-config-version.cmake
    DESTINATION ${config_folder})
endif()

if(NOT FTPROVE_PROGRAM)
  return()
endif()

if(WIN32)
  set(docs .)
  install(TARGETS ftprove DESTINATION .)
else()
  set(docs ${CMAKE_INSTALL_DOCDIR})
  # The .tar.gz brings along the libraries that other systems lack or have in other versions. The
  # run path is of the old kind, which also applies to what those libraries load.
  if(NOT FTPROVE_FUZZERS)
    # Otherwise CMake pads the run path with empty entries, which stand for the current folder.
    set_target_properties(ftprove PROPERTIES BUILD_WITH_INSTALL_RPATH ON
      INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/ftprove" INSTALL_RPATH_USE_LINK_PATH ON)
    target_link_options(ftprove PRIVATE LINKER:--disable-new-dtags)
  endif()
  install(TARGETS ftprove RUNTIME_DEPENDENCY_SET loaded)
  install(RUNTIME_DEPENDENCY_SET loaded PRE_EXCLUDE_REGEXES "^(ld-|lib(c|m|stdc\\+\\+|gcc_s|atomic)\\.so)"
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/ftprove COMPONENT bundled EXCLUDE_FROM_ALL)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:ftprove>\" completion bash
    OUTPUT_FILE \"${PROJECT_BINARY_DIR}/completion.bash\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${PROJECT_BINARY_DIR}/completion.bash RENAME ftprove
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
install(FILES README.md CHANGELOG.md DESTINATION ${docs})
install(FILES invariants/details/details.toml DESTINATION ${docs}/invariants/details)
install(DIRECTORY docs DESTINATION ${docs} PATTERN *_test.sh EXCLUDE)

# The licences of what is built in or bundled, as Debian and Ubuntu keep them.
set(licensed libabsl-dev libhwy-dev libpugixml-dev libzip-dev libxxhash-dev nlohmann-json3-dev
  libtomlplusplus-dev libcli11-dev libutfcpp-dev libkainjow-mustache-dev libsqlite3-dev zlib1g
  liblz4-1 libstdc++6)
if(WIN32)
  list(APPEND licensed mingw-w64-common)
else()
  list(APPEND licensed libmimalloc-dev libssl3 libssl3t64 libbz2-1.0)
endif()
foreach(package IN LISTS licensed)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${docs}/licences
    RENAME ${package}.txt OPTIONAL)
endforeach()
install(FILES /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/GPL-3
  DESTINATION ${docs}/licences OPTIONAL)

set(CPACK_PACKAGE_CONTACT "The ftprove project")
set(CPACK_PACKAGE_VENDOR "The ftprove project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_SOURCE_DIR}/build/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR DEB TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libabsl-dev, libpugixml-dev, liblz4-dev, zlib1g-dev")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/cpack-generator.cmake)
include(CPack)
