name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: linux, script: .ci/run}
          - {system: windows, script: scripts/windows}
    steps:
      - name: Install git, without which the checkout has no history
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.system }}
          path: build/packages/ftprove*
