# The libraries that every room uses.
find_package(absl REQUIRED)
find_package(pugixml REQUIRED)

# Loading Abseil's thirty shared libraries takes as long as checking a world, and would tie the
# packages to one release of the system. So the program takes the archives that lie beside them.
if(FTPROVE_PROGRAM AND PROJECT_IS_TOP_LEVEL)
  get_directory_property(libraries IMPORTED_TARGETS)
  foreach(library IN LISTS libraries)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      get_target_property(configuration ${library} IMPORTED_CONFIGURATIONS)
      get_target_property(shared ${library} IMPORTED_LOCATION_${configuration})
      string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${shared}")
      if(EXISTS "${archive}")
        set_target_properties(${library} PROPERTIES IMPORTED_LOCATION_${configuration} ${archive})
      endif()
    endif()
  endforeach()
endif()
