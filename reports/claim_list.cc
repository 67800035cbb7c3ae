#include "reports/claim_list.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "base/safe_text.h"
#include "corpus_manifest/json_document.h"
#include "invariants/claims/uncovered.h"
#include "readers/core/schema.h"
#include "reports/wording.h"

namespace ftprove {
namespace {

using Claims = std::span<const Claim* const>;

std::string_view KindName(const Claim& claim) {
  return claim.kind == ClaimKind::kFigure ? "figure" : "rule";
}

std::vector<std::string> Needs(const Claim& claim) {
  std::vector<std::string> needs;
  for (const Role* role : claim.roles) needs.emplace_back(role->name);
  return needs;
}

std::span<const ExpectedFigure> FiguresOf(const Claim& claim, const CorpusManifest& reference) {
  const auto found = reference.claims.find(claim.rule.id);
  return found != reference.claims.end() ? std::span(found->second.figures)
                                         : std::span<const ExpectedFigure>();
}

std::string Lines(Claims claims) {
  std::string text;
  for (const Claim* claim : claims) {
    absl::StrAppendFormat(&text, "%-31s %-9s %s\n", claim->rule.id,
                          ConfidenceName(claim->rule.confidence), claim->rule.statement);
  }
  text += "\nStatements that have no claim:\n";
  for (const Uncovered& each : UncoveredStatements())
    absl::StrAppendFormat(&text, "  %s.\n    %s\n", each.statements, each.reason);
  return text;
}

std::string Explained(Claims claims, const CorpusManifest& reference) {
  std::vector<std::string> parts;
  for (const Claim* claim : claims) {
    const Rule& rule = claim->rule;
    std::string& text =
        parts.emplace_back(absl::StrFormat("%s\n  %s\n  kind:    %s %s\n", rule.id, rule.statement,
                                           ConfidenceName(rule.confidence), KindName(*claim)));
    if (rule.confidence == Confidence::kEnforced)
      absl::StrAppendFormat(&text, "           %s\n", kEnforcedNote);
    if (!rule.source.empty()) absl::StrAppendFormat(&text, "  source:  %s\n", rule.source);
    if (!claim->reading.empty()) absl::StrAppendFormat(&text, "  reading: %s\n", claim->reading);
    absl::StrAppendFormat(&text, "  needs:   %s%s%s\n",
                          claim->NeedsDeep(false)  ? "--deep; "
                          : claim->NeedsDeep(true) ? "--deep in an install; "
                                                   : "",
                          claim->kind == ClaimKind::kRule ? "" : "an install; ",
                          absl::StrJoin(Needs(*claim), "; "));
    if (!rule.fields.empty()) absl::StrAppendFormat(&text, "  fields:  %s\n", rule.fields);
    for (const char* label = "sql:";
         const absl::string_view line :
         absl::StrSplit(std::string(claim->sql), absl::ByAnyChar("\r\n"), absl::SkipEmpty()))
      absl::StrAppendFormat(&text, "  %-8s %s\n", std::exchange(label, ""),
                            SafeText({line.data(), line.size()}));
    std::string_view scope;
    for (const ExpectedFigure& figure : FiguresOf(*claim, reference)) {
      if (std::exchange(scope, figure.scope) != figure.scope)
        absl::StrAppendFormat(&text, "  in build %s, %s:\n", reference.build, scope);
      absl::StrAppendFormat(&text, "    %s: %s%s\n", figure.name, ValueOrNone(figure.value),
                            figure.tolerance > 0 ? absl::StrFormat(" ± %g", figure.tolerance) : "");
    }
  }
  return absl::StrJoin(parts, "\n");
}

std::string Json(Claims claims, const CorpusManifest& reference) {
  DocumentWriter out("claim list");
  out.Add("reference_build", reference.build);
  out.AddArray("claims", claims, [&](const Claim* claim) {
    const Rule& rule = claim->rule;
    JsonOut json = {{"id", rule.id},
                    {"confidence", ConfidenceName(rule.confidence)},
                    {"enforced_by_other_reader", rule.confidence == Confidence::kEnforced},
                    {"kind", KindName(*claim)},
                    {"statement", rule.statement},
                    {"source", rule.source},
                    {"needs_install", claim->kind != ClaimKind::kRule},
                    {"needs", Needs(*claim)},
                    {"needs_deep", claim->NeedsDeep(true)},
                    {"fields", FieldsOf(rule)}};
    if (!claim->reading.empty()) json["reading"] = claim->reading;
    if (!claim->sql.empty()) json["sql"] = claim->sql;
    for (const ExpectedFigure& figure : FiguresOf(*claim, reference)) {
      json["figures"].push_back({{"scope", figure.scope},
                                 {"name", figure.name},
                                 {"expected", ValueToJson(figure.value)},
                                 {"tolerance", figure.tolerance}});
    }
    return json;
  });
  out.AddArray("without_a_rule", UncoveredStatements(), [](const Uncovered& each) {
    return JsonOut{{"statements", each.statements}, {"reason", each.reason}};
  });
  return std::move(out).Finish();
}

std::string Markdown(Claims claims) {
  const auto cell = [](std::string_view text) {
    return absl::StrReplaceAll(std::string(text), {{"\\", "\\\\"},
                                                   {"|", "\\|"},
                                                   {"<", "&lt;"},
                                                   {"*", "\\*"},
                                                   {"_", "\\_"},
                                                   {"`", "\\`"},
                                                   {"[", "\\["}});
  };
  std::string text = absl::StrFormat(
      "# Claims\n\nThis page is the output of `ftprove claims --markdown`. `ftprove claims ID` "
      "also shows the files and fields that a claim\n"
      "needs, and the expected values of a figure.\n\n"
      "A **rule** should hold in any build. A **figure** is a set of numbers that any patch may "
      "move.\n\n"
      "A rule marked † counts as proven. %s\n\n"
      "A claim marked ‡ is our reading of the notes, and may fail on the reference build for that "
      "reason alone.\n"
      "`ftprove claims ID` says what we chose.\n\nA claim marked § runs in an install only with "
      "`--deep`.\n",
      kEnforcedNote);
  std::optional<std::string_view> family;
  for (const Claim* claim : claims) {
    const Rule& rule = claim->rule;
    if (const std::string_view own = rule.id.substr(0, rule.id.find('.'));
        std::exchange(family, own) != own) {
      absl::StrAppendFormat(
          &text, "\n## %s\n\n| Id | Kind | Statement | Page of the notes |\n|---|---|---|---|\n",
          own);
    }
    absl::StrAppendFormat(&text, "| `%s` | %s %s%s%s%s | %s | %s |\n", rule.id,
                          ConfidenceName(rule.confidence), KindName(*claim),
                          rule.confidence == Confidence::kEnforced ? " †" : "",
                          claim->reading.empty() ? "" : " ‡", claim->NeedsDeep(true) ? " §" : "",
                          cell(rule.statement), cell(rule.source));
  }
  text += "\n## Statements that have no claim\n\n| Statements | Why not |\n|---|---|\n";
  for (const Uncovered& each : UncoveredStatements())
    absl::StrAppendFormat(&text, "| %s | %s |\n", each.statements, each.reason);
  return text;
}

}  // namespace

std::string RenderClaims(Claims claims, ClaimListStyle style, const CorpusManifest& reference) {
  switch (style) {
    case ClaimListStyle::kExplained:
      return Explained(claims, reference);
    case ClaimListStyle::kJson:
      return Json(claims, reference);
    case ClaimListStyle::kMarkdown:
      return Markdown(claims);
    case ClaimListStyle::kLines:
      break;
  }
  return Lines(claims);
}

}  // namespace ftprove
