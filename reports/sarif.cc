#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <set>

#include "base/digest.h"
#include "base/shell.h"
#include "corpus_manifest/json_document.h"
#include "readers/core/path.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

// SARIF makes a link of [text](target), and a placeholder of {0}.
JsonOut Message(const std::string& text) {
  return {{"text", absl::StrReplaceAll(text, {{"](", "] ("}, {"{", "{{"}, {"}", "}}"}})}};
}

std::string HelpText(const ClaimResult& claim) {
  return absl::StrFormat(
      "%s `ftprove claims %s` explains the claim, and `ftprove inspect FILE --at OFFSET` shows the "
      "bytes of a finding. If a patch made it false for good, pass --known-broken with a reason.",
      claim.statement, IsPlainWord(claim.id) ? claim.id : "ID");
}

JsonOut RuleOf(const ClaimResult& claim) {
  const std::string description =
      absl::StrFormat("%s The claim is %s.%s", claim.statement, ConfidenceName(claim.confidence),
                      claim.source.empty() ? "" : " Source: " + claim.source);
  return {
      {"id", claim.id},
      {"shortDescription", Message(claim.statement)},
      {"fullDescription", Message(description)},
      {"help", Message(HelpText(claim))},
      {"defaultConfiguration", {{"level", claim.is_proven() ? "error" : "warning"}}},
      {"properties", {{"confidence", ConfidenceName(claim.confidence)}, {"source", claim.source}}}};
}

class ResultList {
 public:
  explicit ResultList(const Report& report) : report_(report) {
    for (const FileRecord& file : report.result.inventory.files)
      paths_[Lower(file.path)] = file.path;
  }

  void AddClaim(const ClaimResult& claim, size_t rule_index) {
    claim_ = &claim;
    rule_index_ = rule_index;
    const ClaimChange* change = report_.ChangeOf(claim);
    const ClaimResult* before = change != nullptr && change->before ? &*change->before : nullptr;
    AddFindings(before);
    for (const Figure& figure : NotableFigures(report_, claim)) {
      const bool same = before != nullptr && change->change == Change::kNone;
      const bool drifted_before = before != nullptr && before->status == Status::kDrifted;
      const auto path = paths_.find(Lower(figure.scope));
      Add("warning", FigureLine(figure), path != paths_.end() ? path->second : ".",
          Lower(figure.scope) + " " + figure.name, same ? "unchanged" : Since(drifted_before));
    }
    if (claim.status == Status::kUnchecked || !claim.unchecked_reasons.empty()) {
      const bool same = before != nullptr && !before->unchecked_reasons.empty();
      Add("note", absl::StrJoin(DetailLines(report_, claim, 0, {.with_reasons = true}), "; "), ".",
          "unchecked", same ? "unchanged" : "new");
    } else if (claim.known_broken && claim.status == Status::kHolds) {
      Add("note", KnownBrokenLine(claim), ".", "holds again", "new");
    }
  }

  JsonOut results = JsonOut::array();

 private:
  static const char* Since(bool was_there) { return was_there ? "updated" : "new"; }

  void AddFindings(const ClaimResult* before) {
    std::set<std::string> known;
    const auto identity = [](const ListedFinding& finding) {
      return Lower(NameWithEntry(finding.file, finding.entry)) + " " + finding.path;
    };
    if (before != nullptr)
      std::ranges::transform(before->findings, std::inserter(known, known.end()), identity);
    const bool same = before != nullptr && before->findings_digest == claim_->findings_digest;
    // If the baseline did not list all its findings, this one may have been among the rest.
    const bool perhaps = before != nullptr && before->finding_count > before->findings.size();
    for (const ListedFinding& finding : claim_->findings) {
      const std::string text = absl::StrFormat("%s (%s in all)", FindingLine(finding),
                                               Counted(claim_->finding_count, "finding"));
      JsonOut& result =
          Add(claim_->is_proven() ? "error" : "warning", text, finding.file, identity(finding),
              same || known.contains(identity(finding)) ? "unchanged" : Since(perhaps));
      // An offset in an entry is none in the archive. The message has it.
      if (!finding.entry.empty()) continue;
      JsonOut& region = result["locations"][0]["physicalLocation"]["region"];
      region["byteOffset"] = finding.offset;
      region["byteLength"] = std::max<uint64_t>(finding.length, 1);
    }
  }

  JsonOut& Add(const char* level, const std::string& text, std::string_view file,
               const std::string& identity, const char* state) {
    const bool excused = report_.IsExcused(*claim_) && identity != "unchecked";
    const std::string fingerprint =
        DigestText(MixDigest(NameDigest(claim_->id), NameDigest(identity)));
    JsonOut& result = results.emplace_back();
    result["ruleId"] = claim_->id;
    result["ruleIndex"] = rule_index_;
    result["level"] = excused ? "note" : level;  // GitHub takes no notice of suppressions.
    result["message"] = Message(text);
    // GitHub requires a line, and a hash of it, also of a binary file.
    result["locations"][0]["physicalLocation"] = {
        {"artifactLocation", {{"uri", PercentEncoded(file)}}}, {"region", {{"startLine", 1}}}};
    result["partialFingerprints"] = {
        {"ftprovePath/v1", fingerprint},
        {"primaryLocationLineHash",
         absl::StrFormat("%s:%d", fingerprint, ++occurrences_[fingerprint])}};
    if (report_.comparison) result["baselineState"] = state;
    result["suppressions"] = JsonOut::array();  // SARIF wants it on all results or on none.
    if (excused)
      result["suppressions"][0] = {{"kind", "external"},
                                   {"justification", claim_->known_broken.value_or("")}};
    return result;
  }

  const Report& report_;
  std::map<std::string, std::string> paths_;   // By scope.
  std::map<std::string, size_t> occurrences_;  // By fingerprint.
  const ClaimResult* claim_ = nullptr;
  size_t rule_index_ = 0;
};

}  // namespace

std::string RenderSarif(const Report& report) {
  JsonOut rules = JsonOut::array();
  ResultList list(report);
  for (const ClaimResult& claim : report.result.claims) {
    list.AddClaim(claim, rules.size());
    rules.push_back(RuleOf(claim));
  }
  JsonOut notes = JsonOut::array();
  for (const std::vector<std::string>& lines : {LayoutLines(report), NoteLines(report)}) {
    for (const std::string& line : lines)
      notes.push_back({{"level", "note"}, {"message", Message(line)}});
  }
  JsonOut document = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                      {"version", "2.1.0"}};
  JsonOut& run = document["runs"][0];
  run["tool"]["driver"] = {
      {"name", "ftprove"}, {"version", FTPROVE_VERSION}, {"rules", std::move(rules)}};
  run["invocations"][0] = {{"executionSuccessful", true},
                           {"exitCode", report.exit_code()},
                           {"toolExecutionNotifications", std::move(notes)}};
  run["results"] = std::move(list.results);
  return document.dump(1, ' ', false, JsonOut::error_handler_t::replace) + "\n";
}

}  // namespace ftprove
