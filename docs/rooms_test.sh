#!/usr/bin/env bash
# Tests that each room includes only the rooms above it in the table of architecture.md, and that the
# engine names no format. Tests may include any room.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

# shellcheck disable=SC2016 # The backticks are Markdown.
mapfile -t rooms < <(sed -n '/^## Rooms/,/^## The engine/s/^| `\([a-z_/]*\)` |.*/\1/p' docs/architecture.md)

# includes_of FOLDER prints FILE:#include "HEADER" for each of the project's own headers.
includes_of() {
  grep -rHo --include '*.h' --include '*.cc' --exclude '*_test.cc' '^#include "[^"]*"' "$1"
}

allowed=
for room in "${rooms[@]}"; do
  [[ -d $room ]] || fail "architecture.md has a room $room that does not exist"
  allowed+=${allowed:+|}$room
  ! includes_of "$room" | grep -Ev "#include \"($allowed)" || fail "$room includes a room below it"
done
for list in */CMakeLists.txt; do
  [[ "|$allowed" == *"|${list%CMakeLists.txt}"* ]] || fail "architecture.md lacks ${list%CMakeLists.txt}"
done
for room in base files layouts tables invariants/engine; do
  ! includes_of $room | grep '"readers/' | grep -v '"readers/core/' || fail "$room names a format"
done
