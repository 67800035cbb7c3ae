#include "reports/changes_json.h"

#include "reports/record_wording.h"

namespace ftprove {
namespace {

JsonOut FieldValueToJson(const FieldValue& value) {
  if (value.size() == 1) return ValueToJson(value.front());
  JsonOut json;
  for (const Value& each : value) json.push_back(ValueToJson(each));
  return json;
}

void AddRecord(const RecordChange& change, JsonOut& json) {
  const auto index = [](std::optional<uint32_t> value) {
    return value ? JsonOut(*value) : JsonOut();
  };
  json["name"] = change.name;
  json["old_index"] = index(change.old_index);
  json["new_index"] = index(change.new_index);
  json["fields"] = JsonOut::array();
  for (const FieldChange& field : change.fields) {
    JsonOut& entry =
        json["fields"].emplace_back(JsonOut{{"field", field.field},
                                            {"old", FieldValueToJson(field.old_value)},
                                            {"new", FieldValueToJson(field.new_value)}});
    if (!field.leads_into.empty()) entry["leads_into"] = field.leads_into;
  }
  if (change.unlisted_fields > 0) json["unlisted_fields"] = change.unlisted_fields;
}

}  // namespace

void AddRecordChanges(const RecordChanges& changes, DocumentWriter& out) {
  std::vector<JsonOut> counts;
  std::vector<JsonOut> listed;
  std::vector<JsonOut> repeated;
  for (const FileRecordChanges& file : changes.files) {
    for (const SectionChanges& section : file.sections) {
      const JsonOut where = {{"file", file.file}, {"section", section.section}};
      JsonOut& row = counts.emplace_back(where);
      for (size_t kind = 0; kind < section.counts.size(); ++kind)
        row[std::string(kRecordVerbs[kind])] = section.counts[kind];
      for (const RecordChange& change : section.listed) {
        listed.emplace_back(where)["change"] = VerbOf(change.kind);
        AddRecord(change, listed.back());
      }
      for (const RepeatedChange& each : section.repeated) {
        JsonOut& json = repeated.emplace_back(where);
        json.update({{"part", each.part},
                     {"count", each.count},
                     {"same_old", each.same_old},
                     {"same_new", each.same_new}});
        AddRecord(each.first, json["first"]);
      }
    }
  }
  out.AddObject("changes", [&] {
    out.AddArray("counts", counts, std::identity());
    out.AddArray("listed", listed, std::identity());
    out.AddArray("repeated", repeated, std::identity());
    out.AddArray("not_compared", changes.not_compared, [](const NotCompared& each) {
      return JsonOut{{"file", each.file}, {"sections", each.sections}, {"why", each.why}};
    });
    out.AddArray("entries", changes.entries, [](const EntryChanges& zip) {
      return JsonOut{{"file", zip.archive},
                     {"added", zip.added},
                     {"removed", zip.removed},
                     {"changed", zip.changed}};
    });
  });
}

}  // namespace ftprove
