ftprove_header_library(mustache kainjow/mustache.hpp)

ftprove_library(reports
  PUBLIC ftprove::changes ftprove::details
  PRIVATE absl::strings pugixml::pugixml headers::mustache)
target_compile_definitions(ftprove_reports PUBLIC FTPROVE_VERSION="${PROJECT_VERSION}")
ftprove_embed(ftprove_reports html/report.html kReportHtml)
ftprove_embed(ftprove_reports html/bar.html kBarHtml)
ftprove_embed(ftprove_reports html/claim.html kClaimHtml)

ftprove_test(reports LIBRARIES ftprove::reports ftprove::testing pugixml::pugixml)
