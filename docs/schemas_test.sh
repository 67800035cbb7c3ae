#!/usr/bin/env bash
# schemas_test.sh FTPROVE tests that what it writes, and the saved files, conform to the schemas.
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

ftprove=$(users_path "$1")
checkout=$PWD
make_scratch
cd "$scratch"

# conform KIND FILE...
conform() {
  local file instances=()
  for file in "${@:2}"; do instances+=(-i "$file"); done
  PYTHONWARNINGS=ignore jsonschema -F $'{error.json_path}: {error.validator}\n' "${instances[@]}" "$checkout/docs/schemas/$1.schema.json"
}

{
  "$ftprove" sample old --scale 0
  "$ftprove" sample new --scale 0 --patched
  "$ftprove" record old -o manifest.json
  "$ftprove" check old --against manifest.json --json clean.json
  expect_exit 3 "$ftprove" check old --json drifted.json
  "$ftprove" accept old
  expect_exit 1 "$ftprove" check new --json records.json
  mv baseline.json accepted.json
  ln -sf absent new/media/Tracks/Brio/bin.zip
  echo >>new/media/Water/Water.ppr
  expect_exit 1 "$ftprove" check new --baseline clean.json --json compared.json \
    --known-broken pvs.transform.zero=why --assume-version ppr:4=3 --layout "$checkout/layouts/saved/layout-1.toml"
  expect_exit 1 "$ftprove" diff old new --json files.json
  expect_exit 1 "$ftprove" check new/media/Tracks/Brio/Ribbon_00 --json loose.json
  expect_exit 3 "$ftprove" diff clean.json loose.json --only 'ppr.*' --only 'grub.*' --json diff.json
} >/dev/null

conform report clean.json drifted.json compared.json loose.json diff.json accepted.json records.json files.json \
  "$checkout"/reports/saved/report-*.json "$checkout"/snapshots/saved/baseline-*.json
conform manifest manifest.json "$checkout"/reports/saved/manifest-*.json "$checkout/corpus_manifest/reference_build.json"
sed 's/"holds"/"fine"/' clean.json >wrong.json
expect_exit 1 conform report wrong.json 2>/dev/null
