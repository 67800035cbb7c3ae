#include "invariants/user/field_ref.h"

#include <absl/strings/str_join.h>

#include "invariants/catalogue.h"
#include "readers/formats.h"

namespace ftprove {
namespace {

const Schema& CachedSchema(const Format& format) {
  static const auto kSchemas = [] {
    std::map<const Format*, Schema> schemas;
    for (const Format* each : AllFormats()) schemas[each] = SchemaOf(*each);
    return schemas;
  }();
  return kSchemas.at(&format);
}

std::vector<FieldRef> FieldsAt(std::string_view path) {
  std::vector<FieldRef> found;
  for (const Format* format : AllFormats()) {
    for (const SchemaField& field : CachedSchema(*format).fields) {
      if (path.size() == field.record.size() + 1 + field.info.name.size() &&
          EqualsIgnoringCase(field.path(), path))
        found.push_back({format, field, {}});
    }
  }
  return found;
}

absl::Status NoSuchField(std::string_view name, const Format* format, std::string_view record) {
  std::vector<std::string> names;
  for (const Format* each : AllFormats()) {
    for (const SchemaField& field : CachedSchema(*each).fields) {
      if (format != nullptr && format != each) continue;
      if (record.empty()) names.push_back(field.path());
      if (field.record == record) names.emplace_back(field.info.name);
    }
  }
  return absl::InvalidArgumentError(
      absl::StrFormat("%s no field %s; the nearest is %s",
                      record.empty() ? "there is" : std::string(record) + " has", Quoted(name),
                      Nearest(name, names)));
}

// Takes "[3]" off the end of `name`.
std::optional<size_t> TakeElement(std::string_view& name) {
  const size_t bracket = name.rfind('[');
  if (bracket == std::string_view::npos || !name.ends_with(']')) return std::nullopt;
  const std::optional<uint32_t> element =
      ParseDecimal(name.substr(bracket + 1, name.size() - bracket - 2));
  if (element) name = name.substr(0, bracket);
  return element;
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

Input FieldRef::input() const {
  const std::string_view own = section();
  if (format == &pvs::kFormat) return own == "header" || own == "textures" ? kPvs : kWorld;
  if (format == &ppr::kFormat) return kPpr;
  if (format == &particles::kFormat) return kParticles;
  if (own == "header") return kPlib;
  return own.starts_with("group") || own == "sets" ? kGrassGroups : kTemplates;
}

std::string FieldRef::name() const {
  std::string text = field.path();
  if (FieldsAt(text).size() > 1) text = absl::StrFormat("%s:%s", format->name, text);
  return element ? absl::StrFormat("%s[%d]", text, *element) : text;
}

std::vector<FieldRef> FieldRef::Elements() const {
  if (!is_whole_array()) return {*this};
  std::vector<FieldRef> elements;
  for (size_t each = 0; each < field.info.count; ++each) elements.push_back({format, field, each});
  return elements;
}

absl::StatusOr<FieldRef> FindField(std::string_view name, const Format* preferred) {
  const Format* named = nullptr;
  if (const size_t colon = name.find(':'); colon != std::string_view::npos) {
    named = FormatNamed(Lower(name.substr(0, colon)));
    if (named == nullptr)
      return absl::InvalidArgumentError(Quoted(name.substr(0, colon)) +
                                        " is not one of the formats pvs, plib, ppr and particles");
    name.remove_prefix(colon + 1);
  }
  const std::optional<size_t> element = TakeElement(name);
  std::vector<FieldRef> found = FieldsAt(name);
  const Format* chosen = named != nullptr || found.size() == 1 ? named : preferred;
  if (chosen != nullptr)
    std::erase_if(found, [&](const FieldRef& field) { return field.format != chosen; });
  if (found.empty()) return NoSuchField(name, chosen, {});
  if (found.size() == 1) return WithElement(found.front(), element);
  const auto append_name = [](std::string* out, const FieldRef& field) { *out += field.name(); };
  return absl::InvalidArgumentError("several formats have that field; write " +
                                    absl::StrJoin(found, " or ", append_name));
}

absl::StatusOr<FieldRef> FindSibling(const FieldRef& field, std::string_view name) {
  const std::string& record = field.field.record;
  if (name.starts_with(record + ".")) name.remove_prefix(record.size() + 1);
  const std::optional<size_t> element = TakeElement(name);
  for (const SchemaField& other : CachedSchema(*field.format).fields) {
    if (other.record == record && EqualsIgnoringCase(other.info.name, name))
      return WithElement({field.format, other, {}}, element);
  }
  return NoSuchField(name, field.format, record);
}

std::vector<std::string> TablesOf(const Format& format) {
  std::vector<std::string> tables = CachedSchema(format).lists;
  std::erase_if(tables, [](const std::string& list) {
    return list.find('.') != std::string::npos || list.ends_with("padding");
  });
  return tables;
}

float FloatOfKey(Key key) {
  if (key == kNaNKey) return std::numeric_limits<float>::quiet_NaN();
  const auto magnitude = std::bit_cast<float>(static_cast<uint32_t>(std::abs(key)));
  return key < 0 ? -magnitude : magnitude;
}

std::string KeyText(Key key, Type type, const TextPool& texts) {
  switch (ClassOf(type)) {
    case ValueClass::kText:
      return key == kNoTextKey ? "no name" : Quoted(texts.TextOf(key));
    case ValueClass::kHash:
      return absl::StrFormat("\"0x%016X\"", static_cast<uint64_t>(key) ^ uint64_t{1} << 63);
    case ValueClass::kReal:
      return FloatText(FloatOfKey(key));
    case ValueClass::kInteger:
      break;
  }
  return std::to_string(key);
}

}  // namespace ftprove
