# The compiler, and the libraries that every room uses.

# ftprove_require(NAME FOUND LEAST) refuses a version that would only fail to compile.
function(ftprove_require name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "ftprove needs ${name} ${least} or newer, and this is ${found}. "
      "docs/install.md says where to get it.")
  endif()
endfunction()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  ftprove_require(MinGW ${CMAKE_CXX_COMPILER_VERSION} 15)  # The newest cross compiler on conda-forge.
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  ftprove_require(g++ ${CMAKE_CXX_COMPILER_VERSION} 16)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  ftprove_require(clang ${CMAKE_CXX_COMPILER_VERSION} 22)
endif()

# Given a version, find_package() would take only that very release of Abseil. A snapshot has none.
find_package(absl REQUIRED)
if(absl_VERSION)
  ftprove_require(Abseil ${absl_VERSION} 20220623)
endif()
find_package(pugixml 1.13 REQUIRED)

# Loading Abseil's thirty shared libraries takes as long as checking a world, and would tie the
# packages to one release of the system. So the program takes the archives that lie beside them.
function(ftprove_prefer_archive library)
  get_target_property(configuration ${library} IMPORTED_CONFIGURATIONS)
  set(property IMPORTED_LOCATION)
  if(configuration)
    set(property IMPORTED_LOCATION_${configuration})
  endif()
  get_target_property(shared ${library} ${property})
  string(REGEX REPLACE "\\.so[.0-9]*$" ".a" archive "${shared}")
  if(PROJECT_IS_TOP_LEVEL AND EXISTS "${archive}")
    set_target_properties(${library} PROPERTIES ${property} ${archive})
  endif()
endfunction()

if(FTPROVE_PROGRAM)
  get_directory_property(libraries IMPORTED_TARGETS)
  foreach(library IN LISTS libraries)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      ftprove_prefer_archive(${library})
    endif()
  endforeach()
endif()
