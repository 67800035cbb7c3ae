name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    container: ${{ matrix.image }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: linux, image: "debian:12", script: .ci/run}
          - {name: windows, image: "debian:12", script: scripts/windows}
          - {name: debian-13, image: "debian:13", script: scripts/test-system}
          - {name: ubuntu-24.04, image: "ubuntu:24.04", script: scripts/test}
    steps:
      - name: Install git, without which the checkout has no history
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - name: Install micromamba, with which the scripts get GCC and CMake
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: ${{ matrix.script }}
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.name }}
          path: build/packages/ftprove*
