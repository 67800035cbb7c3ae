# shellcheck shell=bash disable=SC2034
# Shared by the scripts beside it. Sourcing it moves to the top of the checkout.
set -euo pipefail

start_folder=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh

program_packages=(libc6-dev binutils ninja-build pkg-config ccache libabsl-dev libhwy-dev libpugixml-dev
  libzip-dev libxxhash-dev nlohmann-json3-dev libtomlplusplus-dev libcli11-dev libutfcpp-dev
  libkainjow-mustache-dev libmimalloc-dev libsqlite3-dev zlib1g-dev liblz4-dev)
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev python3-jsonschema libxml2-utils git procps)
clang_packages=("clang-$llvm" "libclang-rt-$llvm-dev" "llvm-$llvm" "lld-$llvm")

# Without this, ccache passes over whatever uses a precompiled header.
export CCACHE_SLOPPINESS=pch_defines,time_macros

fail() {
  echo "$0: $*" >&2
  exit 2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing, and says so.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so these are taken to be installed: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
    fail "apt could not install them. Debian 12 and 13 have them all."
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  need_toolchain
  local launcher=()
  command -v ccache >/dev/null && launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake --preset "$@" "${launcher[@]}" --log-level=WARNING >/dev/null
}

# build PRESET [TARGET...]
build() {
  # Ninja's default of more jobs than cores only costs memory here.
  ninja -C "build/$1" -j "$(nproc)" "${@:2}" >&2
}

# A path that the user gave, as seen from where they started the script.
users_path() {
  (cd "$start_folder" && realpath -m -- "$1")
}

# What is made from a user's game files must stay out of the checkout.
fuzz_folder=${FTPROVE_FUZZ_FOLDER:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/ftprove/fuzz}

fuzz_targets() {
  basename -s .dict fuzz/dictionaries/*.dict
}

# Sets $scratch to a new folder, which is removed when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# expect_exit CODE COMMAND...
expect_exit() {
  local code=0
  "${@:2}" || code=$?
  ((code == $1)) || fail "exit code $code, not $1: ${*:2}"
}

# expect_output CODE TEXT COMMAND... fails unless it exits with CODE and prints TEXT.
expect_output() {
  local code=0 output
  output=$("${@:3}" 2>&1) || code=$?
  [[ $code == "$1" && $output == *"$2"* ]] ||
    fail "${*:3}"$'\n'"should exit with $1 and print '$2', but exits with $code and prints"$'\n'"$output"
}

# run_tests PRESET [CTEST_OPTION...] shows only the failures and the total.
run_tests() {
  ctest --test-dir "build/$1" -j "$(nproc)" --output-on-failure --no-tests=error "${@:2}" |
    grep -Ev '^ +Start +[0-9]+: | Passed +[0-9.]+ sec$'
}
