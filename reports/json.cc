// The JSON report, out and back in. docs/schemas/report.schema.json describes it.
#include <set>

#include "base/digest.h"
#include "corpus_manifest/json_document.h"
#include "reports/changes_json.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

constexpr std::array<std::string_view, 8> kChangeNames = {
    "none",          "newly-broken", "more-findings", "other-findings",
    "figures-moved", "unchecked",    "repaired",      "new"};

JsonOut OptionalToJson(const std::optional<Value>& value) {
  return value ? ValueToJson(*value) : JsonOut();
}

JsonOut FiguresToJson(const std::vector<Figure>& figures, const char* expected = "expected",
                      const char* found = "found") {
  JsonOut list = JsonOut::array();
  for (const Figure& figure : figures) {
    JsonOut& json = list.emplace_back();
    json["scope"] = figure.scope;
    json["name"] = figure.name;
    json[expected] = OptionalToJson(figure.expected);
    json[found] = OptionalToJson(figure.found);
    if (figure.tolerance > 0) json["tolerance"] = figure.tolerance;
  }
  return list;
}

JsonOut FindingToJson(const ListedFinding& finding) {
  JsonOut json = {{"file", finding.file},
                  {"offset", finding.offset},
                  {"path", finding.path},
                  {"message", finding.message}};
  if (!finding.record.empty()) json["record"] = finding.record;
  if (finding.length > 0) json["length"] = finding.length;
  if (!finding.entry.empty()) json["entry"] = finding.entry;
  if (finding.consequence) json["probable_consequence"] = true;
  return json;
}

JsonOut ClaimToJson(const Report& report, const ClaimResult& claim) {
  JsonOut json = {{"id", claim.id},
                  {"confidence", ConfidenceName(claim.confidence)},
                  {"status", StatusName(claim.status)},
                  {"statement", claim.statement},
                  {"source", claim.source}};
  if (claim.confidence == Confidence::kEnforced) json["enforced_by_other_reader"] = true;
  if (!claim.reading.empty()) json["reading"] = claim.reading;
  if (claim.known_broken) json["known_broken"] = *claim.known_broken;
  json["files_examined"] = claim.files_examined;
  json["records_examined"] = claim.records_examined;
  if (claim.records_skipped) json["records_skipped"] = *claim.records_skipped;
  if (!claim.unchecked_reasons.empty()) json["unchecked_reasons"] = claim.unchecked_reasons;
  json["finding_count"] = claim.finding_count;
  if (claim.finding_count > 0) json["findings_digest"] = DigestText(claim.findings_digest);
  json["findings"] = JsonOut::array();
  for (const ListedFinding& finding : claim.findings)
    json["findings"].push_back(FindingToJson(finding));
  if (!claim.figures.empty()) json["figures"] = FiguresToJson(claim.figures);
  if (!claim.uncompared_figures.empty())
    json["uncompared_figures"] = FiguresToJson(claim.uncompared_figures);
  if (const ClaimChange* change = report.ChangeOf(claim)) {
    json["change"] = kChangeNames[static_cast<size_t>(change->change)];
    if (change->before) json["status_before"] = StatusName(change->before->status);
    if (!change->moved.empty()) json["moved_figures"] = FiguresToJson(change->moved, "old", "new");
  }
  return json;
}

JsonOut SizesToJson(const char* key, const SizeChange& change) {
  const auto size = [](std::optional<uint64_t> value) {
    return value ? JsonOut(*value) : JsonOut();
  };
  return {
      {key, change.name}, {"old_size", size(change.old_size)}, {"new_size", size(change.new_size)}};
}

JsonOut FileChangeToJson(const FileChange& file) {
  JsonOut json = SizesToJson("path", file);
  for (const SizeChange& section : file.sections)
    json["sections"].push_back(SizesToJson("name", section));
  if (file.same_records) json["same_records"] = true;
  return json;
}

Figure ReadFigure(const JsonIn& json) {
  const auto value = [](const JsonIn& each) {
    return each.is_null() ? std::nullopt : std::optional(ReadValue(each));
  };
  return {ReadText(json.at("scope")), ReadText(json.at("name")), value(json.at("expected")),
          value(json.at("found")), json.value("tolerance", 0.0)};
}

ListedFinding ReadFinding(const JsonIn& json) {
  return {ReadText(json.at("file")),
          ReadCount(json.at("offset")),
          ReadText(json.at("path")),
          ReadText(json.at("message")),
          json.value("probable_consequence", false),
          json.contains("entry") ? ReadText(json["entry"]) : "",
          json.contains("length") ? ReadCount(json["length"]) : 0,
          json.contains("record") ? ReadText(json["record"]) : ""};
}

Confidence ReadConfidence(const JsonIn& claim) {
  const std::string name = ReadText(claim.at("confidence"));
  if (name == "observed") return Confidence::kObserved;
  if (name == "inferred") return Confidence::kInferred;
  if (name != "proven") throw std::invalid_argument("there is no confidence " + name);
  return claim.value("enforced_by_other_reader", false) ? Confidence::kEnforced
                                                        : Confidence::kProven;
}

Status ReadStatus(const JsonIn& json) {
  const auto* name = std::ranges::find(kStatusNames, ReadText(json));
  if (name == kStatusNames.end())
    throw std::invalid_argument("there is no status " + ReadText(json));
  return static_cast<Status>(name - kStatusNames.begin());
}

ClaimResult ReadClaim(const JsonIn& json) {
  ClaimResult claim;
  claim.id = ReadText(json.at("id"));
  claim.confidence = ReadConfidence(json);
  claim.statement = ReadText(json.at("statement"));
  claim.source = ReadText(json.at("source"));
  if (json.contains("reading")) claim.reading = ReadText(json["reading"]);
  claim.status = ReadStatus(json.at("status"));
  if (json.contains("known_broken")) claim.known_broken = ReadText(json["known_broken"]);
  claim.files_examined = ReadCount(json.at("files_examined"));
  claim.records_examined = ReadCount(json.at("records_examined"));
  if (json.contains("records_skipped")) claim.records_skipped = ReadCount(json["records_skipped"]);
  claim.unchecked_reasons = ReadList(json, "unchecked_reasons", ReadText);
  claim.finding_count = ReadCount(json.at("finding_count"));
  if (claim.finding_count > 0) claim.findings_digest = ReadDigest(json.at("findings_digest"));
  claim.findings = ReadList(json, "findings", ReadFinding);
  claim.figures = ReadList(json, "figures", ReadFigure);
  claim.uncompared_figures = ReadList(json, "uncompared_figures", ReadFigure);
  return claim;
}

}  // namespace

std::string RenderJson(const Report& report) {
  const Result& result = report.result;
  DocumentWriter out(kReportKind);
  out.Add("exit_code", report.exit_code());
  out.Add("is_install", result.is_install);
  out.Add("build", result.build);
  if (result.expected_build) out.Add("expected_build", *result.expected_build);
  if (result.snapshot)
    out.Add("snapshot", {{"file", result.snapshot->file}, {"id", result.snapshot->id}});
  out.Add("assumed_versions", result.assumed_versions);
  if (!result.layouts.empty()) {
    out.AddArray("layouts", result.layouts, [](const UsedLayout& layout) {
      return JsonOut{{"name", layout.name}, {"files", layout.files}, {"lines", layout.lines}};
    });
  }
  out.Add("notes", result.notes);
  out.AddArray("layout_notes", result.layout_notes, [](const LayoutNote& note) {
    return JsonOut{{"file", note.file}, {"offset", note.offset}, {"message", note.message}};
  });
  out.AddArray("claims", result.claims,
               [&](const ClaimResult& claim) { return ClaimToJson(report, claim); });
  if (!result.left_out.empty()) {
    out.AddArray("left_out", result.left_out, [](const LeftOut& group) {
      return JsonOut{{"count", group.count}, {"why", group.why}};
    });
  }
  if (report.comparison)
    out.Add("baseline",
            {{"build", report.comparison->old_build}, {"gone_claims", report.comparison->gone}});
  if (report.record_changes) AddRecordChanges(*report.record_changes, out);
  out.AddArray("changed_files", report.file_changes, FileChangeToJson);
  out.AddInventory(result.inventory);
  return std::move(out).Finish();
}

absl::StatusOr<Result> ResultFromJson(std::string_view text) {
  Result result;
  absl::Status status = ReadDocument(text, kReportKind, [&](const JsonIn& document) {
    result.is_install = document.at("is_install").get<bool>();
    result.build = ReadText(document.at("build"));
    if (document.contains("expected_build"))
      result.expected_build = ReadText(document["expected_build"]);
    if (const auto snapshot = document.find("snapshot"); snapshot != document.end())
      result.snapshot = {ReadText(snapshot->at("file")), ReadText(snapshot->at("id"))};
    result.assumed_versions = ReadList(document, "assumed_versions", ReadText);
    result.layouts = ReadList(document, "layouts", [](const JsonIn& layout) {
      return UsedLayout{ReadText(layout.at("name")), ReadCount(layout.at("files")),
                        ReadList(layout, "lines", ReadText)};
    });
    result.notes = ReadList(document, "notes", ReadText);
    result.layout_notes = ReadList(document, "layout_notes", [](const JsonIn& note) {
      return LayoutNote{ReadText(note.at("file")), ReadCount(note.at("offset")),
                        ReadText(note.at("message"))};
    });
    result.claims = ReadList(document, "claims", ReadClaim);
    if (result.claims.empty()) throw std::invalid_argument("it has no claims");
    std::set<std::string_view> ids;
    for (const ClaimResult& claim : result.claims) {
      if (!ids.insert(claim.id).second)
        throw std::invalid_argument("it has the claim " + claim.id + " twice");
    }
    result.left_out = ReadList(document, "left_out", [](const JsonIn& group) {
      return LeftOut{ReadCount(group.at("count")), ReadText(group.at("why"))};
    });
    result.inventory = ReadInventory(document);
  });
  if (!status.ok()) return status;
  return result;
}

}  // namespace ftprove
