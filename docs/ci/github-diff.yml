# Compares a pull request's report with that of its base. Copy to .github/workflows/.
name: Compare reports

on:
  pull_request:
    paths: [reports/current.json]

permissions:
  contents: read

jobs:
  diff:
    runs-on: ubuntu-latest
    container: debian:12 # The system that the .deb was built on.
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
      - run: apt-get update -qq && apt-get install -y ./tools/ftprove_*.deb
      - name: Compare
        run: |
          base=base/reports/current.json
          if [ ! -e "$base" ]; then
            echo "::notice::This is the first report, so it is compared with itself"
            base=reports/current.json
          fi
          code=0
          ftprove diff "$base" reports/current.json --markdown "$GITHUB_STEP_SUMMARY" || code=$?
          if [ "$code" = 3 ]; then echo "::warning::Something needs a look"; else exit "$code"; fi
