#!/usr/bin/env bash
# Builds the fuzz targets for ClusterFuzzLite and OSS-Fuzz. See docs/fuzzing.md.
source_folder=$SRC/ftprove
# shellcheck source=scripts/lib.sh
source "$source_folder/scripts/lib.sh"
need_toolchain
build=$WORK/build

# The system's Abseil and pugixml were built for libstdc++. The run path is of the old kind, which
# also applies to what the bundled libraries load.
# shellcheck disable=SC2016
cmake -S "$source_folder" -B "$build" -G Ninja -DFTPROVE_FUZZERS=ON \
  -DCMAKE_CXX_COMPILER="$CXX" -DCMAKE_CXX_FLAGS="${CXXFLAGS//-stdlib=libc++/} $(with_gccs_library)" \
  -DFTPROVE_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON \
  -DCMAKE_INSTALL_RPATH='$ORIGIN/lib' -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags
ninja -C "$build" -j "$(nproc)" fuzzers
"$build/fuzz/fuzz_kit" seeds "$WORK/seeds"

mkdir -p "$OUT/lib"
for dictionary in "$source_folder"/fuzz/dictionaries/*.dict; do
  target=$(basename "$dictionary" .dict)
  cp "$build/fuzz/${target}_fuzzer" "$OUT/"
  cp "$dictionary" "$OUT/${target}_fuzzer.dict"
  rm -f "$OUT/${target}_fuzzer_seed_corpus.zip"
  zip -qj "$OUT/${target}_fuzzer_seed_corpus.zip" "$WORK/seeds/$target"/*
done
# The machine that runs the targets has the C library, and nothing else that they need.
ldd "$build/fuzz/pvs_fuzzer" |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -L -t "$OUT/lib"
