#!/usr/bin/env bash
# examples_test.sh FTPROVE runs the `console` blocks of the docs, each page in a new folder. Every
# line of output that a page shows must be in what its command prints, apart from "...". A `toml`
# block whose first line is "# NAME" is saved under that name.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

PATH=$(dirname "$(users_path "$1")"):$PATH
make_scratch

run_page() {
  local line block='' file='' output='' command='' commands=0
  cd "$(mktemp -d -p "$scratch")"
  while IFS= read -r line; do
    if [[ $line == '```'* ]]; then
      block=${line#'```'} file=''
    elif [[ $block == toml && -z $file && $line == '# '*.toml ]]; then
      file=${line#'# '}
    elif [[ -n $file ]]; then
      echo "$line" >>"$file"
    elif [[ $block == console && $line == '$ '* ]]; then
      command=${line#'$ '} && ((++commands))
      output=$(bash -c "$command" 2>&1 </dev/null) || (($? != 2)) || fail "$command: $output"
    elif [[ $block == console && ! $line =~ ^\ *\.\.\.$ && $output != *"$line"* ]]; then
      fail "$1 shows"$'\n'"$line"$'\n'"but $command prints"$'\n'"$output"
    fi
  done <"$1"
  ((commands > 0)) || fail "$1 has no example"
}

for page in README.md docs/patch-day.md docs/own-claims.md; do (run_page "$PWD/$page"); done
