#!/usr/bin/env bash
# examples_test.sh FTPROVE runs the `console` blocks of the docs, each page in a new folder. Every
# line of output that a page shows must be in what its command prints, where "..." stands for any
# text. The exit code must go with the verdict. A `toml` block whose first line is "# NAME" is saved
# under that name.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

PATH=$(dirname "$(users_path "$1")"):$PATH
make_scratch

# The exit code that goes with a command's output.
exit_code_of() {
  case $1 in
    FAIL*) echo 1 ;;
    LOOK*) echo 3 ;;
    *) echo 0 ;;
  esac
}

# prints OUTPUT LINE
prints() {
  local rest=$1 line=$2
  while [[ $line == *...* ]]; do
    [[ $rest == *"${line%%...*}"* ]] || return 1
    rest=${rest#*"${line%%...*}"} line=${line#*...}
  done
  [[ $rest == *"$line"* ]]
}

run_page() {
  local line block='' file='' output='' command='' commands=0 code
  cd "$(mktemp -d -p "$scratch")"
  while IFS= read -r line; do
    if [[ $line == '```'* ]]; then
      block=${line#'```'} file=''
    elif [[ $block == toml && -z $file && $line == '# '*.toml ]]; then
      file=${line#'# '} && : >"$file"
    elif [[ -n $file ]]; then
      echo "$line" >>"$file"
    elif [[ $block == console && $line == '$ '* ]]; then
      command=${line#'$ '} && ((++commands))
      # shellcheck disable=SC2001 # A pattern cannot say this.
      [[ $(sed 's/"[^"]*"//g' <<<"$command") != *"'"* ]] || fail "$command is quoted with single quotes, which cmd.exe does not know"
      code=0
      output=$(bash -c "$command" 2>&1 </dev/null) || code=$?
      ((code == $(exit_code_of "$output"))) || fail "$command exits with $code: $output"
    elif [[ $block == console ]] && ! prints "$output" "$line"; then
      fail "$1 shows"$'\n'"$line"$'\n'"but $command prints"$'\n'"$output"
    fi
  done <"$1"
  ((commands > 0)) || fail "$1 has no example"
}

for page in README.md docs/patch-day.md docs/archives.md docs/models.md docs/own-claims.md docs/sql.md; do (run_page "$PWD/$page"); done
