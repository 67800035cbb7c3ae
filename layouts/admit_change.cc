#include "layouts/admit_change.h"

#include <absl/strings/ascii.h>

#include "base/matching.h"
#include "base/phrases.h"
#include "readers/core/path.h"
#include "readers/core/schema.h"

namespace ftprove {
namespace {

using Part = BadChange::Part;

// `lacking` is the start of the message if it is not there: "instances has no field".
std::string KnownName(Part part, const std::string& name, std::span<const std::string> names,
                      std::string_view lacking) {
  const auto found = std::ranges::find_if(
      names, [&](const std::string& each) { return EqualsIgnoringCase(each, name); });
  if (found != names.end()) return *found;
  throw BadChange{part, absl::StrFormat("%s %s; the nearest is %s", lacking, Quoted(name),
                                        Nearest(name, names))};
}

// A new name becomes a key of `dump`, and a part of a path.
void RequireFreeName(const std::string& name, std::span<const std::string> taken) {
  constexpr size_t kLongest = 64;
  const auto fits = [](char c) { return absl::ascii_isalnum(static_cast<uint8_t>(c)) || c == '_'; };
  if (name.empty() || name.size() > kLongest || !std::ranges::all_of(name, fits) ||
      !absl::ascii_isalpha(static_cast<uint8_t>(name.front()))) {
    throw BadChange{Part::kSubject,
                    absl::StrFormat("%s is no name: start with a letter, and use up to %d letters, "
                                    "digits and underscores",
                                    Quoted(name), kLongest)};
  }
  if (std::ranges::contains(taken, Lower(name), Lower))
    throw BadChange{Part::kSubject, absl::StrFormat("the name %s is taken", name)};
}

std::vector<std::string> KeysOfEveryLine() {
  return {"section", "index", "offset", "incomplete", std::string(kCountName)};
}

void RequireRoom(size_t new_bytes) {
  if (new_bytes > kMostNewBytes) {
    throw BadChange{Part::kType,
                    "a record can have " + Counted(kMostNewBytes, "new byte") + " at most"};
  }
}

// What the known layout has in one kind of record.
struct KnownRecord {
  KnownRecord(const Outline& outline, std::string_view path) {
    for (const Shape& shape : outline.known_shapes) {
      if (shape.step->record != path) continue;
      is_table |= shape.step->kind == Step::Kind::kTable;
      if (!shape.step->gap.name.empty()) lists.push_back(shape.step->gap.name);
      for (const Piece& piece : shape.pieces) {
        for (const Element& element : piece.elements) elements.push_back(&element);
      }
    }
  }

  std::vector<std::string> FieldNames() const {
    std::vector<std::string> names;
    for (const Element* element : elements) {
      if (element->index == 0) names.emplace_back(element->field->name);
    }
    return names;
  }

  std::vector<std::string> AnchorNames() const {
    std::vector<std::string> names = FieldNames();
    names.insert(names.end(), lists.begin(), lists.end());
    return names;
  }

  // The position of a field's first element, or the number of elements.
  size_t PositionOf(std::string_view name) const {
    const auto name_of = [](const Element* element) { return element->field->name; };
    return static_cast<size_t>(std::ranges::find(elements, name, name_of) - elements.begin());
  }

  bool is_table = false;
  std::vector<const Element*> elements;
  std::vector<std::string> lists;
};

void AdmitSection(const Outline& outline, std::span<const LayoutChange> earlier,
                  LayoutChange& change) {
  std::vector<std::string> sections;
  for (const Step* section : outline.sections) sections.emplace_back(section->name);
  Anchor& anchor = change.anchor;
  if (anchor.name.empty() || anchor.element)
    throw BadChange{Part::kAnchor, "a new section needs before or after, with a known section"};
  anchor.name = KnownName(Part::kAnchor, anchor.name, sections, "there is no known section");
  if (outline.has_version() && !anchor.is_after && anchor.name == sections.front())
    throw BadChange{Part::kAnchor, "nothing can be added before the version"};

  sections.insert(sections.end(), {std::string(kSurplusSection), std::string(kUndescribedSection)});
  for (const LayoutChange& other : earlier) sections.push_back(other.record);
  change.record = Lower(change.record);
  RequireFreeName(change.record, sections);
  std::vector<std::string> taken = KeysOfEveryLine();
  size_t size = 0;
  for (const NamedType& field : change.section_fields) {
    RequireFreeName(field.name, taken);
    taken.push_back(field.name);
    if (field.type == Type::kText && change.kind == LayoutChange::Kind::kTable)
      throw BadChange{Part::kType, "the records of a table have one size, so none can have a text"};
    RequireRoom(size += field.size());
  }
}

void AdmitAnchor(const Outline& outline, const KnownRecord& record, LayoutChange& change) {
  Anchor& anchor = change.anchor;
  if (anchor.name.empty()) return;
  anchor.name = KnownName(Part::kAnchor, anchor.name, record.AnchorNames(),
                          change.record + " has no known field or list");
  const size_t position = record.PositionOf(anchor.name);
  const size_t count =
      position < record.elements.size() ? record.elements[position]->field->count : 1;
  if (anchor.element && count == 1)
    throw BadChange{Part::kAnchor, anchor.name + " is not an array"};
  if (anchor.element && *anchor.element >= count) {
    throw BadChange{Part::kAnchor,
                    absl::StrFormat("%s has the elements 0 to %d", anchor.name, count - 1)};
  }
  if (anchor.element && change.field.type == Type::kText)
    throw BadChange{Part::kAnchor, "a text cannot stand inside an array"};
  if (outline.has_version() && change.record == outline.sections.front()->name &&
      position + (anchor.is_after ? 1 : 0) <= record.PositionOf("version"))
    throw BadChange{Part::kAnchor, "nothing can be added before the version"};
}

void AdmitInsertion(const Outline& outline, const KnownRecord& record,
                    std::span<const LayoutChange> earlier, LayoutChange& change) {
  std::vector<std::string> taken = KeysOfEveryLine();
  std::ranges::move(record.AnchorNames(), std::back_inserter(taken));
  for (const Element* element : record.elements) taken.emplace_back(element->field->resolves_as);
  size_t size = change.field.size();
  for (const LayoutChange& other : earlier) {
    if (other.record != change.record || other.kind != LayoutChange::Kind::kInsert) continue;
    taken.push_back(other.field.name);
    size += other.field.size();
  }
  RequireFreeName(change.field.name, taken);
  RequireRoom(size);
  if (change.field.type == Type::kText && record.is_table)
    throw BadChange{Part::kType, "the records of a table have one size, so none can have a text"};
  AdmitAnchor(outline, record, change);
}

void AdmitWidening(const Element& element, const LayoutChange& change) {
  const std::vector<Type> wider = WiderTypes(element);
  if (wider.empty()) throw BadChange{Part::kSubject, change.path() + " cannot be widened"};
  if (change.field.count != 1 || !std::ranges::contains(wider, change.field.type)) {
    std::vector<std::string_view> names;
    std::ranges::transform(wider, std::back_inserter(names), TypeName);
    throw BadChange{Part::kType,
                    absl::StrFormat("%s%s can be widened to %s",
                                    element.type == Type::kText ? "the length of " : "",
                                    change.path(), Listed(names, "or"))};
  }
  if (change.none && !element.none)
    throw BadChange{Part::kNone, change.path() + " has no value that stands for nothing"};
  if (change.none && uint64_t{*change.none} >> 8 * change.field.size() != 0)
    throw BadChange{Part::kNone, "that does not fit the type"};
}

void AdmitKnownField(const KnownRecord& record, std::span<const LayoutChange> earlier,
                     LayoutChange& change) {
  std::string& name = change.field.name;
  if (std::ranges::contains(record.lists, Lower(name)))
    throw BadChange{Part::kSubject, change.path() + " is a list; name one of its fields"};
  name =
      KnownName(Part::kSubject, name, record.FieldNames(), change.record + " has no known field");
  if (std::ranges::contains(earlier, change.path(), &LayoutChange::path))
    throw BadChange{Part::kSubject, "an earlier change removes or widens " + change.path()};
  const Element& element = *record.elements[record.PositionOf(name)];
  if (change.kind == LayoutChange::Kind::kWiden) return AdmitWidening(element, change);
  if (element.is_essential)
    throw BadChange{Part::kSubject, "the file cannot be read without " + change.path()};
}

}  // namespace

LayoutChange AdmitChange(const Outline& outline, LayoutChange change,
                         std::span<const LayoutChange> earlier) {
  if (change.adds_section()) {
    AdmitSection(outline, earlier, change);
    return change;
  }
  if (std::ranges::any_of(earlier, [&](const LayoutChange& other) {
        return other.adds_section() && other.record == Lower(change.record);
      }))
    throw BadChange{Part::kSubject, "give the fields of a new section in the change that adds it"};
  std::vector<std::string> records;
  for (const Step& step : outline.steps) records.push_back(step.record);
  change.record = KnownName(Part::kSubject, change.record, records, "there is no section or list");
  const KnownRecord record(outline, change.record);
  if (change.kind == LayoutChange::Kind::kInsert) {
    AdmitInsertion(outline, record, earlier, change);
  } else {
    AdmitKnownField(record, earlier, change);
  }
  return change;
}

std::vector<Type> WiderTypes(const Element& element) {
  using enum Type;
  const FieldInfo& field = *element.field;
  if (element.type == kI16) return {kI32};
  if (element.type == kF16) return {kF32};
  if (element.type == kI32 || element.type == kF32 || element.size == 0) return {};
  // No count, link or reference needs 64 bits, and the version must be found before its layout.
  const bool may_take_64_bits = element.type != kText && !element.is_essential &&
                                !field.is_encoding && field.resolves_as.empty() &&
                                field.points_into.empty();
  std::vector<Type> types;
  for (const Type type : {kU16, kU32, kU64}) {
    if (SizeOf(type) > element.size && (type != kU64 || may_take_64_bits)) types.push_back(type);
  }
  return types;
}

}  // namespace ftprove
