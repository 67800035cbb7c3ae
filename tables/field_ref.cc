#include "tables/field_ref.h"

#include <absl/strings/str_join.h>

#include "base/matching.h"
#include "base/phrases.h"

namespace ftprove {
namespace {

absl::Status NoSuchField(std::string_view subject, std::string_view name,
                         std::span<const std::string> names) {
  return absl::InvalidArgumentError(absl::StrFormat("%s no field %s; the nearest is %s", subject,
                                                    Quoted(name), Nearest(name, names)));
}

// A field that both have gets the wider type.
void Merge(const Schema& other, Schema& schema) {
  for (const std::string& list : other.lists) schema.AddList(list);
  for (const SchemaField& field : other.fields) {
    const auto known = std::ranges::find(schema.fields, field.path(), &SchemaField::path);
    if (known == schema.fields.end()) {
      schema.fields.push_back(field);
    } else if (field.info.type != Type::kText && field.info.size > known->info.size) {
      *known = field;
    }
  }
}

absl::StatusOr<FieldRef> WithElement(FieldRef field, std::optional<size_t> element) {
  const size_t count = field.field.info.count;
  if (element && count == 1) return absl::InvalidArgumentError(field.name() + " is not an array");
  if (element && *element >= count)
    return absl::InvalidArgumentError(
        absl::StrFormat("%s has the elements 0 to %d", field.name(), count - 1));
  field.element = element;
  return field;
}

}  // namespace

std::optional<size_t> TakeElement(std::string_view& name) {
  const size_t bracket = name.rfind('[');
  if (bracket == std::string_view::npos || !name.ends_with(']')) return std::nullopt;
  const std::optional<uint32_t> element =
      ParseDecimal(name.substr(bracket + 1, name.size() - bracket - 2));
  if (element) name = name.substr(0, bracket);
  return element;
}

std::string FieldRef::name() const {
  std::string text = field.path();
  if (is_ambiguous) text = absl::StrFormat("%s:%s", format->name, text);
  return element ? absl::StrFormat("%s[%d]", text, *element) : text;
}

std::vector<FieldRef> FieldRef::Elements() const {
  if (!is_whole_array()) return {*this};
  std::vector<FieldRef> elements(field.info.count, *this);
  for (size_t each = 0; each < elements.size(); ++each) elements[each].element = each;
  return elements;
}

absl::StatusOr<FieldRef> FieldRef::FindSibling(std::string_view name) const {
  const std::string& record = field.record;
  if (name.starts_with(record + ".")) name.remove_prefix(record.size() + 1);
  const std::optional<size_t> wanted_element = TakeElement(name);
  std::vector<std::string> names;
  for (const SchemaField& other : schema->fields) {
    if (other.record != record) continue;
    if (EqualsIgnoringCase(other.info.name, name))
      return WithElement({format, schema, other, {}, is_ambiguous}, wanted_element);
    names.emplace_back(other.info.name);
  }
  return NoSuchField(record + " has", name, names);
}

std::vector<std::string> FieldRef::Tables() const {
  std::vector<std::string> tables = schema->lists;
  std::erase_if(tables, [](const std::string& list) {
    return list.contains('.') || list.ends_with("padding");
  });
  return tables;
}

FieldIndex::FieldIndex(std::span<const Format* const> formats,
                       std::span<const LayoutFile> layouts) {
  for (const Format* format : formats) {
    Schema& schema = schemas_.emplace_back(format, SchemaOf(*format)).second;
    for (const LayoutFile& file : layouts) {
      if (&file.layout->format() == format) Merge(file.layout->MakeSchema(), schema);
    }
  }
}

absl::StatusOr<const Format*> FieldIndex::FormatCalled(std::string_view word) const {
  std::vector<std::string_view> names;
  for (const auto& [format, schema] : schemas_) {
    if (format->IsCalled(Lower(word))) return format;
    names.push_back(format->name);
  }
  return absl::InvalidArgumentError(Quoted(word) + " is not one of the formats " +
                                    Listed(names, "and"));
}

absl::StatusOr<FieldRef> FieldIndex::Find(std::string_view name, const Format* preferred) const {
  const Format* named = nullptr;
  if (const size_t colon = name.find(':'); colon != std::string_view::npos) {
    const absl::StatusOr<const Format*> format = FormatCalled(name.substr(0, colon));
    if (!format.ok()) return format.status();
    named = *format;
    name.remove_prefix(colon + 1);
  }
  const std::optional<size_t> element = TakeElement(name);
  std::vector<FieldRef> found;
  for (const auto& [format, schema] : schemas_) {
    for (const SchemaField& field : schema.fields) {
      if (name.size() == field.record.size() + 1 + field.info.name.size() &&
          EqualsIgnoringCase(field.path(), name))
        found.push_back({format, &schema, field, {}});
    }
  }
  const auto yields = [](const FieldRef& field) { return field.format->yields_paths; };
  const auto firm = std::ssize(found) - std::ranges::count_if(found, yields);
  for (FieldRef& field : found) field.is_ambiguous = yields(field) ? found.size() > 1 : firm > 1;
  const Format* chosen = named != nullptr || found.size() == 1 ? named : preferred;
  if (firm > 0 && (chosen == nullptr || !chosen->yields_paths)) {
    std::erase_if(found, yields);
    if (firm == 1) chosen = named;
  }
  if (chosen != nullptr)
    std::erase_if(found, [&](const FieldRef& field) { return field.format != chosen; });
  if (found.size() == 1) return WithElement(found.front(), element);
  if (!found.empty()) {
    const auto append_name = [](std::string* out, const FieldRef& field) { *out += field.name(); };
    return absl::InvalidArgumentError("several formats have that field; write " +
                                      absl::StrJoin(found, " or ", append_name));
  }
  std::vector<std::string> names;
  for (const auto& [format, schema] : schemas_) {
    if (chosen == nullptr || chosen == format)
      std::ranges::transform(schema.fields, std::back_inserter(names), &SchemaField::path);
  }
  return NoSuchField("there is", name, names);
}

}  // namespace ftprove
