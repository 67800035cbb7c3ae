find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
ftprove_header_library(json nlohmann/json.hpp)
ftprove_header_library(utf8 utf8cpp/utf8.h)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

ftprove_library(corpus_manifest
  SOURCES
    buffer.cc
    corpus.cc
    game.cc
    json_document.cc
    load.cc
    manifest.cc
    parallel.cc
    $<IF:$<PLATFORM_ID:Windows>,platform_windows.cc,platform_posix.cc>
    safe_text.cc
    zip_archive.cc
  PUBLIC ftprove::readers headers::json
  PRIVATE absl::cleanup absl::flat_hash_map absl::strings pugixml::pugixml PkgConfig::libzip
    PkgConfig::xxhash Threads::Threads headers::utf8)
ftprove_embed(ftprove_corpus_manifest reference_build.json kReferenceBuildJson)

# Many times faster than the plain call, but only some builds of the library have it.
include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::xxhash)
check_cxx_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h FTPROVE_XXHASH_DISPATCH)
if(FTPROVE_XXHASH_DISPATCH)
  target_compile_definitions(ftprove_corpus_manifest PRIVATE FTPROVE_XXHASH_DISPATCH)
endif()

ftprove_test(corpus_manifest LIBRARIES ftprove::testing)
