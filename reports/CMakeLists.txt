ftprove_header_library(mustache kainjow/mustache.hpp)

ftprove_library(reports
  SOURCES
    claim_list.cc
    comparison.cc
    dump.cc
    html.cc
    inspect.cc
    json.cc
    junit.cc
    markdown.cc
    profile_report.cc
    report.cc
    sarif.cc
    terminal.cc
    wording.cc
  PUBLIC ftprove::invariants
  PRIVATE absl::strings pugixml::pugixml headers::mustache)
target_compile_definitions(ftprove_reports PUBLIC FTPROVE_VERSION="${PROJECT_VERSION}")
ftprove_embed(ftprove_reports report.html kReportHtml)

ftprove_test(reports LIBRARIES ftprove::reports ftprove::testing pugixml::pugixml)
