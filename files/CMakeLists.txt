find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip>=1.7.3)
find_package(ZLIB REQUIRED)

ftprove_library(files
  PUBLIC ftprove::base
  PRIVATE absl::cleanup absl::flat_hash_set absl::strings pugixml::pugixml PkgConfig::libzip
    ZLIB::ZLIB headers::utf8)

ftprove_test(files LIBRARIES ftprove::testing)
