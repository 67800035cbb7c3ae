#include "invariants/user/layout_parser.h"

#include "base/phrases.h"
#include "invariants/claims/built_in.h"
#include "invariants/user/toml.h"
#include "layouts/admit_change.h"

namespace ftprove {
namespace {

constexpr size_t kMostChanges = 256;

uint32_t ReadWord(const toml::node& node, std::string_view subject) {
  return static_cast<uint32_t>(ReadInteger(node, 0, UINT32_MAX, subject));
}

NamedType ReadTypeOf(std::string name, const toml::node& node) {
  const std::string text = ReadString(node);
  std::string_view type = text;
  const std::optional<size_t> count = TakeElement(type);
  std::vector<std::string> names;
  for (uint8_t each = 0; each <= static_cast<uint8_t>(Type::kText); ++each)
    names.emplace_back(TypeName(Type{each}));
  const auto found = std::ranges::find(names, Chosen(node, Lower(type), "type", names));
  NamedType field{std::move(name), static_cast<Type>(found - names.begin())};
  if (count && field.type == Type::kText) Refuse(node, "there are no arrays of text");
  const size_t most = kLargestNewField / field.size();
  if (count && (*count == 0 || *count > most))
    Refuse(node, absl::StrFormat("an array of %s has 1 to %d elements", *found, most));
  field.count = static_cast<uint16_t>(count.value_or(1));
  return field;
}

const toml::node* AnchorNode(const toml::table& table) {
  const toml::node* after = table.get("after");
  if (after != nullptr && table.contains("before"))
    Refuse(*after, "give before or after, not both");
  return after != nullptr ? after : table.get("before");
}

Anchor ReadAnchor(const toml::table& table, const std::string& record) {
  const toml::node* node = AnchorNode(table);
  if (node == nullptr) return {};
  const std::string text = ReadString(*node);
  std::string_view name = text;
  if (Lower(name).starts_with(Lower(record) + ".")) name.remove_prefix(record.size() + 1);
  const std::optional<size_t> element = TakeElement(name);
  if (name.empty()) Refuse(*node, "expected a name");
  Anchor anchor{std::string(name), table.contains("after")};
  if (element) anchor.element = static_cast<uint16_t>(std::min<size_t>(*element, UINT16_MAX));
  return anchor;
}

std::vector<NamedType> ReadSectionFields(const toml::node& node) {
  if (!node.is_array_of_tables() || node.as_array()->size() > kMostChanges) {
    Refuse(node,
           absl::StrFormat(R"(expected 1 to %d fields, such as [{ name = "id", type = "u32" }])",
                           kMostChanges));
  }
  std::vector<NamedType> fields;
  for (const toml::node& each : *node.as_array()) {
    const toml::table& field = *each.as_table();
    RefuseUnknownKeys(field, std::array{"name", "type"});
    fields.push_back(ReadTypeOf(ReadString(Required(field, "name", "the field")),
                                Required(field, "type", "the field")));
  }
  return fields;
}

LayoutChange::Kind ReadChangeKind(const toml::table& table) {
  constexpr std::array kDetails = {"type", "none", "before", "after", "fields"};
  RefuseUnknownKeys(table, kChangeKeys, kDetails);
  const auto has = [&](const char* key) { return table.contains(key); };
  if (std::ranges::count_if(kChangeKeys, has) != 1)
    Refuse(table, "a change needs exactly one of insert, remove, widen, block and table");
  const auto kind =
      static_cast<size_t>(std::ranges::find_if(kChangeKeys, has) - kChangeKeys.begin());
  constexpr std::array<std::string_view, kChangeKeys.size()> kDetailsByKind = {
      "type before after", "", "type none", "fields before after", "fields before after"};
  for (const char* key : kDetails) {
    if (has(key) && !kDetailsByKind[kind].contains(key))
      Refuse(*table.get(key), absl::StrFormat("%s does not go with %s", key, kChangeKeys[kind]));
  }
  return static_cast<LayoutChange::Kind>(kind);
}

LayoutChange ReadChange(const toml::table& table, const Outline& outline,
                        std::span<const LayoutChange> earlier) {
  LayoutChange change{ReadChangeKind(table), {}};
  const toml::node& subject = *table.get(kChangeKeys[static_cast<size_t>(change.kind)]);
  change.record = ReadString(subject);
  if (change.adds_section()) {
    change.section_fields = ReadSectionFields(Required(table, "fields", "the change"));
  } else {
    const size_t dot = change.record.rfind('.');
    if (dot == std::string::npos)
      Refuse(subject, "expected a section and a field, such as instances.frame");
    change.field.name = change.record.substr(dot + 1);
    change.record.resize(dot);
    if (change.kind != LayoutChange::Kind::kRemove)
      change.field = ReadTypeOf(change.field.name, Required(table, "type", "the change"));
  }
  change.anchor = ReadAnchor(table, change.record);
  if (const toml::node* none = table.get("none")) change.none = ReadWord(*none, "none");
  try {
    return AdmitChange(outline, std::move(change), earlier);
  } catch (BadChange& bad) {
    const toml::node* type = table.get(table.contains("type") ? "type" : "fields");
    const toml::node* where = std::array{&subject, type, AnchorNode(table),
                                         table.get("none")}[static_cast<size_t>(bad.part)];
    Refuse(where != nullptr ? *where : subject, std::move(bad.message));
  }
}

// The fields that a change adds, by their paths in lower case.
std::map<std::string, NamedType> AddedBy(const LayoutChange& change) {
  std::map<std::string, NamedType> fields;
  if (change.kind == LayoutChange::Kind::kInsert) fields[Lower(change.path())] = change.field;
  for (const NamedType& field : change.section_fields)
    fields[Lower(change.record + "." + field.name)] = field;
  return fields;
}

void RefuseOtherMeanings(const toml::node& where, const LayoutChange& change,
                         const LayoutFile& other) {
  const std::map<std::string, NamedType> own = AddedBy(change);
  for (const LayoutChange& each : other.layout->changes()) {
    if (each.record != change.record) continue;
    for (const auto& [path, field] : AddedBy(each)) {
      if (const auto same = own.find(path); same != own.end() && same->second != field) {
        Refuse(where, absl::StrFormat("%s has %s.%s, of type %s; choose another name", other.name,
                                      each.record, field.name, TypeText(field)));
      }
    }
  }
}

std::shared_ptr<const ChangedLayout> ReadChanges(const toml::node* list, const Format& format,
                                                 std::span<const LayoutFile> earlier) {
  const Outline& outline = OutlineOf(format);
  std::vector<LayoutChange> changes;
  if (list == nullptr) return std::make_shared<const ChangedLayout>(outline, changes);
  if (!list->is_array_of_tables()) Refuse(*list, "each change starts with a line [[change]]");
  const toml::array& tables = *list->as_array();
  for (const toml::node& table : tables) {
    if (changes.size() == kMostChanges)
      Refuse(table, "a layout file can have " + Counted(kMostChanges, "change") + " at most");
    changes.push_back(ReadChange(*table.as_table(), outline, changes));
    for (const LayoutFile& other : earlier) {
      if (&other.layout->format() == &format) RefuseOtherMeanings(table, changes.back(), other);
    }
  }
  auto layout = std::make_shared<const ChangedLayout>(outline, changes);
  if (const Step* empty = layout->FindEmptyRecords()) {
    size_t last = changes.size() - 1;
    while (changes[last].record != empty->record) --last;
    Refuse(tables[last], "that leaves the records of " + empty->record + " without a field");
  }
  return layout;
}

const Format& ReadFormat(const toml::node& node) {
  std::vector<std::string> names;
  for (const Format* format : BuiltIn().formats()) names.emplace_back(format->name);
  std::string name = Lower(ReadString(node));
  if (name.starts_with('.')) name.erase(0, 1);
  const FileType* type = BuiltIn().TypeWithFormat(name);
  if (type == nullptr) type = BuiltIn().TypeWithFormat(Chosen(node, name, "format", names));
  if (type->format->guided == nullptr) Refuse(node, WhyNoLayoutFiles(*type->format));
  return *type->format;
}

void ReadVersions(const toml::table& document, const Format& format, LayoutFile& file) {
  const Versions& versions = *format.guided->versions;
  if (!format.guided->version_at) {
    for (const char* key : {"version", "based_on"}) {
      if (document.contains(key))
        Refuse(*document.get(key),
               absl::StrFormat("a %s file has no version, so leave this out", format.extension));
    }
    file.based_on = file.version = versions.layouts.front();
    return;
  }
  const auto is_known = [&](uint32_t version) {
    return std::ranges::contains(versions.layouts, version);
  };
  const toml::node& version = Required(document, "version", "the file");
  file.based_on = file.version = ReadWord(version, "version");
  if (std::ranges::contains(format.undescribed_versions, file.version))
    Refuse(version, "no claim is about files of that version");
  const toml::node* base = document.get("based_on");
  if (base != nullptr) file.based_on = ReadWord(*base, "based_on");
  if (!is_known(file.based_on)) {
    Refuse(base != nullptr ? *base : version,
           absl::StrFormat("based_on must give the known version that this one comes from: %s",
                           versions.known));
  }
  if (is_known(file.version) && file.based_on != file.version)
    Refuse(*base, "a version that is known can only be based on itself");
}

LayoutFile ReadLayoutFile(std::string_view text, std::span<const LayoutFile> earlier) {
  const toml::table document = ParseToml(text);
  const toml::node* schema = document.get("schema");
  if (schema != nullptr && ReadInteger(*schema, 1, INT32_MAX, "schema") > kLayoutFileSchema)
    Refuse(*schema, "a later release of ftprove wrote it");
  RefuseUnknownKeys(document, std::array{"schema", "format", "version", "based_on", "change"});
  const Format& format = ReadFormat(Required(document, "format", "the file"));
  LayoutFile file;
  ReadVersions(document, format, file);
  file.layout = ReadChanges(document.get("change"), format, earlier);
  return file;
}

}  // namespace

absl::StatusOr<LayoutFile> ParseLayoutFile(std::string_view text,
                                           std::span<const LayoutFile> earlier) {
  try {
    return ReadLayoutFile(text, earlier);
  } catch (const Mistake& mistake) {
    return mistake.AsStatus();
  }
}

std::string WhyNoLayoutFiles(const Format& format) {
  std::vector<std::string_view> covered;
  for (const Format* each : BuiltIn().formats()) {
    if (each->guided != nullptr) covered.push_back(each->extension);
  }
  return absl::StrFormat("layout files cover %s, and not %s, which has offsets inside it",
                         Listed(covered, "and"), format.extension);
}

}  // namespace ftprove
