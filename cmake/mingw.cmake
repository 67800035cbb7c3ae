# Cross-compiles for 64-bit Windows. scripts/windows installs the compiler, and builds the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
cmake_path(SET build NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../build)
set(CMAKE_C_COMPILER ${build}/mingw/bin/x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER ${build}/mingw/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${build}/mingw/bin/x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# GCC does not align the Windows stack for AVX, yet spills vectors to it as if it had. And it counts
# on the registers that an inline function leaves alone, though the linker may take another copy.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -fno-ipa-ra -DWIN32_LEAN_AND_MEAN")

set(prefix ${build}/windows-libraries/prefix)
set(CMAKE_FIND_ROOT_PATH ${prefix})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${prefix}/lib/pkgconfig)
# Debian 13's xxHash states /usr as its prefix, wherever it is installed.
set(PKG_CONFIG_ARGN --static --define-prefix)
