# Copy to .gitlab-ci.yml, and keep the job that you need.
.ftprove:
  allow_failure:
    exit_codes: 3
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: report.xml

# Checks the game on your own machine against the committed report, in any shell. Set the CI/CD
# variable FTPROVE_GAME to the game's folder, with no \ at its end.
check:
  extends: .ftprove
  tags: [forza]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  script:
    - ftprove check "$FTPROVE_GAME" --against reports/figures.json --baseline reports/current.json
      --json report.json --html report.html --junit report.xml

# Compares a merge request's report with that of its base.
diff:
  extends: .ftprove
  image: debian:12 # The system that the .deb was built on.
  variables:
    GIT_DEPTH: 0
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      changes: [reports/current.json]
  before_script:
    - apt-get update -qq && apt-get install -y git ./tools/ftprove_*.deb
  script:
    - in_base=$(git ls-tree "$CI_MERGE_REQUEST_DIFF_BASE_SHA" reports/current.json)
    - |
      if [ -n "$in_base" ]; then
        git show "$CI_MERGE_REQUEST_DIFF_BASE_SHA:reports/current.json" >base.json
      else
        echo "This is the first report, so it is compared with itself"
        cp reports/current.json base.json
      fi
    - ftprove diff base.json reports/current.json --json report.json --html report.html --junit report.xml
