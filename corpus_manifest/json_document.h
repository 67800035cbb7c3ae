#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include <nlohmann/json.hpp>

#include "corpus_manifest/corpus_manifest.h"

// What saved reports and corpus manifests have in common.
namespace ftprove {

using JsonIn = nlohmann::json;
using JsonOut = nlohmann::ordered_json;

inline constexpr int kSchemaVersion = 1;
inline constexpr std::string_view kCorpusManifestKind = "corpus manifest";
inline constexpr std::string_view kReportKind = "report";

// Writes a top-level object with each entry of its arrays on one line, which keeps it small and
// lets version control show what changed.
class DocumentWriter {
 public:
  explicit DocumentWriter(std::string_view kind);

  void Add(std::string_view key, const JsonOut& value);

  template <class Range, class Convert>
  void AddArray(std::string_view key, const Range& entries, Convert convert) {
    Key(key);
    const char* separator = "[\n  ";
    for (const auto& entry : entries) Append(std::exchange(separator, ",\n  "), convert(entry));
    text_ += entries.empty() ? "[]" : "\n ]";
  }

  // What `fill` adds goes into the object.
  void AddObject(std::string_view key, absl::FunctionRef<void()> fill);
  void AddInventory(const Inventory& inventory);
  std::string Finish() && { return std::move(text_) + "\n}\n"; }

 private:
  void Key(std::string_view key);
  void Append(std::string_view prefix, const JsonOut& value);

  std::string text_ = "{";
};

// Parses `text`, makes sure that it is a document of this kind and schema, and hands it to `read`,
// which throws if a part is missing or of the wrong type. A document of the other kind gives
// FailedPrecondition.
absl::Status ReadDocument(std::string_view text, std::string_view kind,
                          absl::FunctionRef<void(const JsonIn&)> read);

// Each of these throws if the value is not of its kind. Text comes back as SafeText().
std::string ReadText(const JsonIn& json);
uint64_t ReadCount(const JsonIn& json);
uint64_t ReadDigest(const JsonIn& json);
Value ReadValue(const JsonIn& json);
const JsonIn::array_t& ReadArray(const JsonIn& json);
Inventory ReadInventory(const JsonIn& document);

// The entries of a list that may be missing.
template <class Read>
auto ReadList(const JsonIn& parent, const char* key, Read read) {
  std::vector<decltype(read(parent))> list;
  if (parent.contains(key))
    std::ranges::transform(ReadArray(parent[key]), std::back_inserter(list), read);
  return list;
}

JsonOut ValueToJson(const Value& value);

}  // namespace ftprove
