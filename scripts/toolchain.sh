# shellcheck shell=bash
# The compilers and CMake, which are newer than Debian's. scripts/lib.sh sources this.

gcc_version=16
cmake_version=4.4
mingw_version=15
llvm=22

# from_conda_forge FOLDER PACKAGE... installs them there, unless that has been done.
from_conda_forge() {
  [[ ! -e $1/installed ]] || return 0
  command -v micromamba >/dev/null || fail "this needs micromamba, to install ${*:2} from conda-forge"
  echo "Installing in $1 from conda-forge: ${*:2}" >&2
  rm -rf "$1"
  micromamba create -y -q -p "$1" --override-channels -c conda-forge "${@:2}" >&2
  touch "$1/installed"
}

# is_at_least VERSION COMMAND... is whether the first version that the command prints is that new.
is_at_least() {
  local found
  found=$("${@:2}" 2>/dev/null | grep -om1 '[0-9][0-9.]*') || return 1
  printf '%s\n' "$1" "$found" | sort -CV
}

# install_toolchain FOLDER leaves in FOLDER/programs a g++ that builds against the system's
# libraries, and a clang that has its C++ library. They work wherever the folder is moved.
install_toolchain() {
  from_conda_forge "$1" "gxx_impl_linux-64=$gcc_version" "cmake=$cmake_version"
  [[ ! -e $1/programs/cmake ]] || return 0
  mkdir -p "$1"/{programs,runtime}
  local name gcc_folder=("$1"/lib/gcc/*/*/)
  for name in gcc g++ c++; do
    write_wrapper "$1/programs/$name" "\"\$top/bin/x86_64-conda-linux-gnu-$name\" --sysroot=/"
  done
  write_wrapper "$1/programs/clang++-$llvm" \
    "/usr/bin/clang++-$llvm --gcc-install-dir=\"\$top${gcc_folder[0]#"$1"}\""
  ln -sf ../lib/{libstdc++.so.6,libgcc_s.so.1,libatomic.so.1} "$1/runtime"
  ln -sf ../bin/{ctest,cpack,cmake} "$1/programs"
}

# write_wrapper FILE COMMAND, in which $top is the folder above the file's.
write_wrapper() {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\ntop=$(dirname "$0")/..\nexec %s "$@"\n' "$2" >"$1"
  chmod +x "$1"
}

# Takes the system's g++ and CMake if they are new enough, and else installs both below build/.
need_toolchain() {
  is_at_least $gcc_version g++ -dumpfullversion && is_at_least $cmake_version cmake --version && return
  install_toolchain "$PWD/build/toolchain"
  export PATH=$PWD/build/toolchain/programs:$PATH
  export LD_LIBRARY_PATH=$PWD/build/toolchain/runtime${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
}

# The option that makes clang use the C++ library of that g++.
with_gccs_library() {
  echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"
}

# The cross compiler for Windows, where cmake/mingw.cmake looks for it.
mingw=$PWD/build/mingw
need_mingw() {
  from_conda_forge "$mingw" "gxx_impl_win-64>=$mingw_version"
}
