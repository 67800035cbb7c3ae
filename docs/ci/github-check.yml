# Checks the game on your own machine against the committed report. Copy to .github/workflows/,
# and set the repository's variable FTPROVE_GAME to the game's folder.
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
    env:
      FTPROVE_GAME: ${{ vars.FTPROVE_GAME }}
    steps:
      - uses: actions/checkout@v4
      - name: Check with PowerShell
        if: runner.os == 'Windows'
        run: |
          if (-not $env:FTPROVE_GAME) { throw 'Set the variable FTPROVE_GAME' }
          ftprove check $env:FTPROVE_GAME.TrimEnd('\') `
            --against reports/figures.json --baseline reports/current.json `
            --json report.json --html report.html --markdown $env:GITHUB_STEP_SUMMARY
          if ($LASTEXITCODE -eq 3) { '::warning::Something needs a look'; exit 0 }
          exit $LASTEXITCODE
        shell: powershell
      - name: Check with sh
        if: runner.os != 'Windows'
        run: |
          code=0
          ftprove check "${FTPROVE_GAME:?Set this variable}" \
            --against reports/figures.json --baseline reports/current.json \
            --json report.json --html report.html --markdown "$GITHUB_STEP_SUMMARY" || code=$?
          if [ "$code" = 3 ]; then echo "::warning::Something needs a look"; else exit "$code"; fi
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.*
