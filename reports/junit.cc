#include <absl/strings/str_join.h>

#include <pugixml.hpp>
#include <sstream>

#include "reports/record_wording.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

constexpr size_t kMostRecordsInACase = 20;

pugi::xml_node AddCase(pugi::xml_node suite, const std::string& id) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("name") = id.c_str();
  test.append_attribute("classname") = ("ftprove." + id.substr(0, id.find('.'))).c_str();
  test.append_attribute("time") = 0;  // Some CI systems need one, and reports must not vary.
  return test;
}

// Some CI systems show only the attribute, and others only the text.
void AddOutcome(pugi::xml_node test, const char* element, std::string_view type,
                const std::string& message, const std::string& text) {
  pugi::xml_node outcome = test.append_child(element);
  outcome.append_attribute("type") = std::string(type).c_str();
  outcome.append_attribute("message") = message.c_str();
  outcome.text() = text.c_str();
}

void AddClaim(pugi::xml_node suite, const Report& report, const ClaimResult& claim) {
  pugi::xml_node test = AddCase(suite, claim.id);
  const std::vector<std::string> lines =
      DetailLines(report, claim, claim.findings.size(), {.with_reasons = true});
  const std::string counts = FindingCounts(report, claim);
  const std::string head = Label(report, claim) + (counts.empty() ? "" : " (" + counts + ")");
  const std::string message = lines.empty() ? head : head + ": " + lines.front();
  const std::string text =
      absl::StrFormat("%s: %s\n%s", head, claim.statement, absl::StrJoin(lines, "\n"));
  if (report.IsExcused(claim) || claim.status == Status::kUnchecked) {
    AddOutcome(test, "skipped", report.IsExcused(claim) ? "known-broken" : "unchecked", message,
               text);
  } else if (claim.status != Status::kHolds) {
    AddOutcome(test, "failure", StatusName(claim.status), message, text);
  } else if (report.SeverityOf(claim) != Severity::kFine) {
    AddOutcome(test, "failure", claim.known_broken ? "holds-again" : "drifted", message, text);
  }
}

}  // namespace

std::string RenderJUnit(const Report& report) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "ftprove";
  for (const ClaimResult& claim : report.result.claims) AddClaim(suite, report, claim);
  if (report.comparison) {
    const std::string reason = "gone: the claim is only in the baseline";
    for (const std::string& id : report.comparison->gone)
      AddOutcome(AddCase(suite, id), "skipped", "gone", reason, reason);
  }
  // Otherwise a job that fails for this would show no failure.
  if (const std::optional<RecordChanges>& changes = report.record_changes) {
    const pugi::xml_node test = AddCase(suite, "records");
    std::vector<std::string> lines = RecordLines(*changes, Length::kBrief, kMostRecordsInACase);
    std::ranges::move(NotComparedLines(*changes, Length::kBrief), std::back_inserter(lines));
    std::ranges::move(FileChangeLines(report, Length::kBrief), std::back_inserter(lines));
    if (!changes->empty())
      AddOutcome(test, "failure", "changed", RecordsVerdict(*changes), absl::StrJoin(lines, "\n"));
  }
  const auto count = [&](const char* outcome) {
    return static_cast<unsigned>(
        std::count_if(suite.begin(), suite.end(),
                      [&](pugi::xml_node test) { return !test.child(outcome).empty(); }));
  };
  suite.append_attribute("tests") =
      static_cast<unsigned>(std::distance(suite.begin(), suite.end()));
  suite.append_attribute("failures") = count("failure");
  suite.append_attribute("errors") = 0;
  suite.append_attribute("skipped") = count("skipped");
  suite.append_attribute("time") = 0;

  std::vector<std::string> notes = LayoutLines(report);
  notes.insert(notes.begin(), absl::StrFormat("%s  %s", VerdictWord(report), VerdictText(report)));
  std::ranges::move(NoteLines(report), std::back_inserter(notes));
  suite.append_child("system-out").text() = absl::StrJoin(notes, "\n").c_str();
  std::ostringstream out;
  document.save(out, "  ");
  return std::move(out).str();
}

}  // namespace ftprove
