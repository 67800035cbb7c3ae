ftprove_header_library(highway hwy/highway.h)

ftprove_library(readers
  SOURCES
    companions/asset_manifest.cc
    companions/chunk_index.cc
    core/field.cc
    core/finding_log.cc
    core/format.cc
    core/path.cc
    core/schema.cc
    core/text.cc
    formats.cc
    grub/grub.cc
    particles/particles.cc
    plib/plib.cc
    ppr/ppr.cc
    pvs/geometry.cc
    pvs/hot_loops.cc
    pvs/pvs.cc
    pvs/tables.cc
    pvs/wrong_lanes.cc
  PUBLIC absl::statusor absl::str_format absl::function_ref
  PRIVATE absl::strings absl::inlined_vector $<BUILD_INTERFACE:headers::highway> pugixml::pugixml)

# Highway includes this file again for each instruction set.
set_source_files_properties(pvs/hot_loops.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

ftprove_test(readers LIBRARIES ftprove::testing)
