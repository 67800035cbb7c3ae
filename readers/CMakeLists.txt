ftprove_header_library(highway hwy/highway.h)
ftprove_header_library(utf8 utf8cpp/utf8.h)

find_package(ZLIB REQUIRED)
ftprove_header_library(lz4 lz4.h)
find_library(FTPROVE_LZ4_LIBRARY lz4 REQUIRED)
add_library(ftprove_lz4 UNKNOWN IMPORTED GLOBAL)
set_target_properties(ftprove_lz4 PROPERTIES IMPORTED_LOCATION ${FTPROVE_LZ4_LIBRARY}
  INTERFACE_LINK_LIBRARIES headers::lz4)
ftprove_prefer_archive(ftprove_lz4)

ftprove_library(readers
  PUBLIC absl::statusor absl::str_format absl::function_ref
  PRIVATE absl::strings absl::inlined_vector $<BUILD_INTERFACE:headers::highway> pugixml::pugixml
    $<BUILD_INTERFACE:headers::utf8> ZLIB::ZLIB $<BUILD_INTERFACE:ftprove_lz4> $<INSTALL_INTERFACE:lz4>)

# Highway includes these files again for each instruction set.
set_source_files_properties(pvs/hot_loops.cc pgeo/hot_loops.cc model/hot_loops.cc
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)

ftprove_test(readers LIBRARIES ftprove::testing)
