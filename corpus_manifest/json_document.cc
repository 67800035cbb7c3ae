#include "corpus_manifest/json_document.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>

#include <cmath>

#include "base/digest.h"
#include "base/safe_text.h"
#include "readers/core/signatures.h"

namespace ftprove {
namespace {

constexpr std::array kArchiveLists = {std::pair("archives", &Inventory::archives),
                                      std::pair("deep_archives", &Inventory::deep_archives)};

JsonOut FileToJson(const FileRecord& file) {
  JsonOut json;
  json["path"] = file.path;
  json["size"] = file.size;
  if (file.digest) json["xxh3"] = DigestText(*file.digest);
  if (file.stopped) json["stopped"] = true;
  for (const SectionRecord& section : file.sections) {
    JsonOut& entry = json["sections"].emplace_back();
    entry["name"] = section.name;
    entry["offset"] = section.offset;
    entry["size"] = section.size;
    entry["records"] = section.records;
    entry["xxh3"] = DigestText(section.digest);
  }
  return json;
}

FileRecord ReadFile(const JsonIn& json) {
  FileRecord file{ReadText(json.at("path")), ReadCount(json.at("size"))};
  if (json.contains("xxh3")) file.digest = ReadDigest(json["xxh3"]);
  file.stopped = json.value("stopped", false);
  if (!json.contains("sections")) return file;
  for (const JsonIn& section : ReadArray(json["sections"])) {
    file.sections.push_back({ReadText(section.at("name")), ReadCount(section.at("offset")),
                             ReadCount(section.at("size")), ReadCount(section.at("records")),
                             ReadDigest(section.at("xxh3"))});
  }
  return file;
}

// Without the library's own prefix, such as "[json.exception.parse_error.101] ".
std::string Cause(const std::exception& error) {
  const std::string_view what = error.what();
  return SafeText(what.starts_with('[') ? what.substr(what.find(' ') + 1, 300) : what);
}

absl::Status CheckEnvelope(const JsonIn& document, std::string_view kind) {
  if (!document.is_object() || !document.contains("schema")) {
    return absl::InvalidArgumentError(absl::StrFormat("it is JSON, but not an ftprove %s", kind));
  }
  if (const uint64_t schema = ReadCount(document["schema"]); schema != kSchemaVersion) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "it has schema %d, and this ftprove reads schema %d%s", schema, kSchemaVersion,
        schema > kSchemaVersion ? ": it needs a newer ftprove" : ""));
  }
  if (const std::string found = ReadText(document.at("kind")); found != kind) {
    return absl::FailedPreconditionError(absl::StrFormat("it is a %s, not a %s", found, kind));
  }
  return absl::OkStatus();
}

}  // namespace

DocumentWriter::DocumentWriter(std::string_view kind) {
  Add("schema", kSchemaVersion);
  Add("kind", kind);
}

void DocumentWriter::Add(std::string_view key, const JsonOut& value) {
  Key(key);
  Append("", value);
}

void DocumentWriter::AddObject(std::string_view key, absl::FunctionRef<void()> fill) {
  Key(key);
  text_ += '{';
  fill();
  text_ += "\n }";
}

void DocumentWriter::AddInventory(const Inventory& inventory) {
  AddArray("files", inventory.files, FileToJson);
  if (!inventory.unread.empty())
    AddArray("unread", inventory.unread, [](const std::string& path) { return JsonOut(path); });
  for (const auto& [key, list] : kArchiveLists) {
    if (!(inventory.*list)) continue;
    AddArray(key, *(inventory.*list), [](const FileRecord& archive) {
      return JsonOut::array({archive.path, archive.size});
    });
  }
}

void DocumentWriter::Key(std::string_view key) {
  absl::StrAppendFormat(&text_, "%s\n \"%s\": ", text_.ends_with('{') ? "" : ",", key);
}

void DocumentWriter::Append(std::string_view prefix, const JsonOut& value) {
  text_.append(prefix).append(value.dump(-1, ' ', false, JsonOut::error_handler_t::replace));
}

absl::Status ReadDocument(std::string_view text, std::string_view kind,
                          absl::FunctionRef<void(const JsonIn&)> read) {
  if (text.empty()) return absl::InvalidArgumentError("it is empty");
  if (const std::optional<std::string> why = WhyNotText(text))
    return absl::InvalidArgumentError(absl::StrFormat("it is not a %s: %s", kind, *why));
  try {
    const JsonIn document = JsonIn::parse(text);
    absl::Status status = CheckEnvelope(document, kind);
    if (status.ok()) read(document);
    return status;
  } catch (const JsonIn::parse_error& error) {
    const char* cause = error.byte > text.size() ? "it is cut short" : "it is not JSON";
    return absl::InvalidArgumentError(absl::StrFormat("%s: %s", cause, Cause(error)));
  } catch (const JsonIn::exception& error) {
    return absl::InvalidArgumentError(
        absl::StrFormat("it is a damaged %s: %s", kind, Cause(error)));
  } catch (const std::invalid_argument& error) {
    return absl::InvalidArgumentError(
        absl::StrFormat("it is a damaged %s: %s", kind, Cause(error)));
  }
}

std::string ReadText(const JsonIn& json) { return SafeText(json.get_ref<const std::string&>()); }

uint64_t ReadCount(const JsonIn& json) {
  if (!json.is_number_unsigned())
    throw std::invalid_argument("a count or offset is not a whole number");
  return json.get<uint64_t>();
}

uint64_t ReadDigest(const JsonIn& json) {
  uint64_t digest = 0;
  if (!absl::SimpleHexAtoi(ReadText(json), &digest))
    throw std::invalid_argument("a digest is not hexadecimal");
  return digest;
}

Value ReadValue(const JsonIn& json) {
  return json.is_number() ? Value(json.get<double>()) : Value(ReadText(json));
}

const JsonIn::array_t& ReadArray(const JsonIn& json) {
  return json.get_ref<const JsonIn::array_t&>();
}

Inventory ReadInventory(const JsonIn& document) {
  Inventory inventory;
  for (const JsonIn& file : ReadArray(document.at("files")))
    inventory.files.push_back(ReadFile(file));
  for (const auto& [key, list] : kArchiveLists) {
    if (!document.contains(key)) continue;
    std::vector<FileRecord>& archives = (inventory.*list).emplace();
    for (const JsonIn& archive : ReadArray(document[key]))
      archives.push_back({ReadText(archive.at(0)), ReadCount(archive.at(1))});
  }
  if (document.contains("unread")) {
    std::ranges::transform(ReadArray(document["unread"]), std::back_inserter(inventory.unread),
                           ReadText);
  }
  return inventory;
}

JsonOut ValueToJson(const Value& value) {
  const double* number = std::get_if<double>(&value);
  if (number == nullptr) return std::get<std::string>(value);
  const bool whole = *number == std::trunc(*number) && std::abs(*number) < 0x1p53;
  return whole ? JsonOut(static_cast<int64_t>(*number)) : JsonOut(*number);
}

}  // namespace ftprove
