# Checks the game on your own machine against the committed report. Copy to .github/workflows/.
name: Check the game

on:
  workflow_dispatch:
  schedule:
    - cron: "17 6 * * *"

permissions:
  contents: read

jobs:
  check:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v4
      - shell: bash # On Windows, that of Git.
        run: |
          code=0
          ftprove check --against reports/figures.json --baseline reports/current.json \
            --json report.json --html report.html --markdown "$GITHUB_STEP_SUMMARY" || code=$?
          if [ "$code" = 3 ]; then echo "::warning::Something needs a look"; else exit "$code"; fi
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.*
