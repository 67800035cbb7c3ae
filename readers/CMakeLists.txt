ftprove_header_library(highway hwy/highway.h)

ftprove_library(readers
  PUBLIC absl::statusor absl::str_format absl::function_ref
  PRIVATE absl::strings absl::inlined_vector $<BUILD_INTERFACE:headers::highway> pugixml::pugixml)

# Highway includes this file again for each instruction set.
set_source_files_properties(pvs/hot_loops.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

ftprove_test(readers LIBRARIES ftprove::testing)
