#include "corpus_manifest/corpus_manifest.h"

#include <absl/strings/numbers.h>

#include <charconv>
#include <cmath>

#include "corpus_manifest/json_document.h"
#include "corpus_manifest/reference_build.json.h"
#include "readers/core/field.h"

namespace ftprove {

Value ValueOfFloat(float number) {
  // Through its shortest text, so that 0.9906F is saved as 0.9906.
  const std::string text = FloatText(number == 0 ? 0 : number);
  double wide = 0;
  return std::isfinite(number) && absl::SimpleAtod(text, &wide) ? Value(wide) : Value(text);
}

std::string ValueText(const Value& value) {
  const std::string* text = std::get_if<std::string>(&value);
  if (text != nullptr) return *text;
  const JsonOut json = ValueToJson(value);
  if (!json.is_number_float()) return json.dump();
  std::array<char, 32> digits{};  // The JSON library does not always find the fewest.
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), json.get<double>()).ptr};
}

std::string CorpusManifestToJson(const CorpusManifest& manifest) {
  DocumentWriter out(kCorpusManifestKind);
  out.Add("build", manifest.build);
  out.Add("lists_every_file", manifest.lists_every_file);
  std::vector<std::string> partial;
  std::vector<std::pair<std::string_view, const ExpectedFigure*>> figures;
  for (const auto& [claim, expected] : manifest.claims) {
    if (expected.partial) partial.push_back(claim);
    for (const ExpectedFigure& figure : expected.figures) figures.emplace_back(claim, &figure);
  }
  out.Add("partial_claims", partial);
  out.AddArray("figures", figures, [](const auto& entry) {
    const auto& [claim, figure] = entry;
    JsonOut json = {{"claim", claim},
                    {"scope", figure->scope},
                    {"name", figure->name},
                    {"value", ValueToJson(figure->value)}};
    if (figure->tolerance > 0) json["tolerance"] = figure->tolerance;
    return json;
  });
  out.AddInventory(manifest.inventory);
  return std::move(out).Finish();
}

absl::StatusOr<CorpusManifest> CorpusManifestFromJson(std::string_view text) {
  CorpusManifest manifest;
  absl::Status status = ReadDocument(text, kCorpusManifestKind, [&](const JsonIn& document) {
    manifest.build = ReadText(document.at("build"));
    manifest.lists_every_file = document.at("lists_every_file").get<bool>();
    for (const JsonIn& claim : ReadArray(document.at("partial_claims")))
      manifest.claims[ReadText(claim)].partial = true;
    for (const JsonIn& figure : ReadArray(document.at("figures"))) {
      manifest.claims[ReadText(figure.at("claim"))].figures.push_back(
          {ReadText(figure.at("scope")), ReadText(figure.at("name")), ReadValue(figure.at("value")),
           figure.value("tolerance", 0.0)});
    }
    manifest.inventory = ReadInventory(document);
  });
  if (!status.ok()) return status;
  return manifest;
}

const CorpusManifest& ReferenceBuild() {
  static const CorpusManifest kManifest =
      CorpusManifestFromJson(embedded::kReferenceBuildJson).value();
  return kManifest;
}

}  // namespace ftprove
