# Compares the committed current.json with the committed baseline.json. Copy to .github/workflows/.
name: Compare reports

on:
  pull_request:
  push:

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    container: debian:12 # The system that the .deb was built on.
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y ./tools/ftprove_*.deb
      - name: Compare
        run: ftprove diff baseline.json current.json --markdown "$GITHUB_STEP_SUMMARY"
