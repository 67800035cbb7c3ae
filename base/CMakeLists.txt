find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash>=0.8.1)

ftprove_library(base
  PUBLIC ftprove::readers absl::flat_hash_map Threads::Threads
  PRIVATE absl::strings pugixml::pugixml PkgConfig::xxhash)

# Many times faster than the plain call, but only some builds of the library have it.
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::xxhash)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h FTPROVE_XXHASH_DISPATCH)
if(FTPROVE_XXHASH_DISPATCH)
  target_compile_definitions(ftprove_base PRIVATE FTPROVE_XXHASH_DISPATCH)
endif()

ftprove_test(base LIBRARIES ftprove::base)
