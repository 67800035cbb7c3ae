include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(pugixml)
include(${CMAKE_CURRENT_LIST_DIR}/ftprove-targets.cmake)
