#include "fuzz/report_properties.h"

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/safe_text.h"
#include "fuzz/targets.h"

namespace ftprove::fuzz {

void RequireSoundRenderings(const Report& report) {
  const std::string json = RenderJson(report);
  const absl::StatusOr<Result> loaded = ResultFromJson(json);
  Require(loaded.ok(), "a saved report opens");
  Report again = report;
  again.result = *loaded;
  Require(RenderJson(again) == json, "a saved report opens whole");
  const std::string sarif = RenderSarif(report);
  Require(nlohmann::json::accept(sarif), "SARIF is JSON");
  const std::string junit = RenderJUnit(report);
  Require(static_cast<bool>(pugi::xml_document().load_string(junit.c_str())), "JUnit is XML");
  const std::string html = RenderHtml(report);
  Require(html.find("<script") == html.rfind("<script"), "the page has no script but its own");
  const std::string markdown = RenderMarkdown(report);
  Require(markdown.find_first_of("`|") == std::string::npos, "text makes no Markdown");
  for (std::string text : {RenderTerminal(report), junit, markdown}) {
    std::erase(text, '\n');
    Require(SafeText(text) == text, "no control character or invalid UTF-8 gets out");
  }
}

}  // namespace ftprove::fuzz
