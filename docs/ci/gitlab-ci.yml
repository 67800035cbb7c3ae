# Copy to .gitlab-ci.yml, and keep the job that you need.
.ftprove:
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: report.xml

# Checks the game on your own machine against the committed baseline.json, in any shell. Set the
# CI/CD variable FTPROVE_GAME to the game's folder, with no \ at its end.
check:
  extends: .ftprove
  tags: [forza]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  script:
    - ftprove check "$FTPROVE_GAME" --baseline baseline.json
      --json report.json --html report.html --junit report.xml

# Compares the committed current.json with the committed baseline.json.
diff:
  extends: .ftprove
  image: debian:12 # The system that the .deb was built on.
  before_script:
    - apt-get update -qq && apt-get install -y ./tools/ftprove_*.deb
  script:
    - ftprove diff baseline.json current.json --json report.json --html report.html --junit report.xml
