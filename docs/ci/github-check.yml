# Checks the game on your own machine against the committed baseline.json. Copy to
# .github/workflows/, and set the repository's variable FTPROVE_GAME to the game's folder.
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
          ftprove check $env:FTPROVE_GAME.TrimEnd('\') --baseline baseline.json `
            --json report.json --html report.html --markdown $env:GITHUB_STEP_SUMMARY
          exit $LASTEXITCODE
        shell: powershell
      - name: Check with sh
        if: runner.os != 'Windows'
        run: |
          ftprove check "${FTPROVE_GAME:?Set this variable}" --baseline baseline.json \
            --json report.json --html report.html --markdown "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.*
