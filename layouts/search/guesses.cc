#include "layouts/search/guesses.h"

#include <ranges>

#include "layouts/admit_change.h"

namespace ftprove {
namespace {

NamedType FieldOfSize(std::string name, size_t size) {
  const Type type = size % 4 == 0 ? Type::kU32 : size == 2 ? Type::kU16 : Type::kU8;
  return {std::move(name), type, static_cast<uint16_t>(size / SizeOf(type))};
}

Guess Insertion(const Step& step, NamedType field, const Anchor& anchor) {
  const std::optional<int> growth =
      field.type != Type::kText ? std::optional(static_cast<int>(field.size())) : std::nullopt;
  return {{{LayoutChange::Kind::kInsert, step.record, std::move(field), anchor}}, &step, growth};
}

bool IsUpToVersion(const Step& step, const Element& element) {
  return step.section == 0 && (element.field->name == "version" || element.field->name == "magic");
}

// After one field is not always before the next: only some records of a list may have the next
// step, and the rows of an inner table may be of several kinds.
std::vector<Anchor> AnchorsIn(const Shape& known) {
  const Step& step = *known.step;
  if (step.kind == Step::Kind::kGap) return {step.gap};
  std::vector<Anchor> anchors;
  if (known.pieces.empty()) return anchors;
  const std::vector<Element>& elements = known.pieces.front().elements;
  if (step.kind == Step::Kind::kTable) anchors.emplace_back();
  for (const Element& element : elements | std::views::reverse) {
    if (element.index == 0 && !IsUpToVersion(step, element))
      anchors.push_back({std::string(element.field->name)});
  }
  const bool is_inner_table = step.gap_before != nullptr;
  for (const Element& element : elements) {
    if (&element == &elements.back() || (is_inner_table && element.field->count == 1))
      anchors.push_back({std::string(element.field->name), true});
  }
  return anchors;
}

void AddGuessesOnField(const Step& step, const Element& element, size_t most_bytes,
                       const std::string& name, std::vector<Guess>& guesses) {
  const FieldInfo& field = *element.field;
  const auto growth = [&](int each) {
    return element.type != Type::kText ? std::optional(each * field.count) : std::nullopt;
  };
  for (const Type type : WiderTypes(element)) {
    LayoutChange change{LayoutChange::Kind::kWiden, step.record, {std::string(field.name), type}};
    guesses.push_back({{change}, &step, growth(SizeOf(type) - element.size)});
    if (!element.none || element.type == Type::kI16) continue;
    change.none = UINT32_MAX >> 8 * (sizeof(uint32_t) - SizeOf(type));
    guesses.push_back({{change}, &step, growth(SizeOf(type) - element.size)});
  }
  if (element.is_essential) return;
  const LayoutChange removal{LayoutChange::Kind::kRemove, step.record, {std::string(field.name)}};
  guesses.push_back({{removal}, &step, growth(-element.size)});
  for (size_t fewer = 1; fewer < field.count && fewer * element.size <= most_bytes; ++fewer) {
    if (field.step != field.size) return;
    const NamedType rest{name, field.type, static_cast<uint16_t>(field.count - fewer)};
    guesses.push_back(
        {{removal, {LayoutChange::Kind::kInsert, step.record, rest, {std::string(field.name)}}},
         &step,
         -static_cast<int>(fewer * element.size)});
  }
}

}  // namespace

std::vector<Guess> GuessesAt(const Shape& known, size_t most_bytes, const std::string& name) {
  const Step& step = *known.step;
  std::vector<Guess> guesses;
  for (const Anchor& anchor : AnchorsIn(known)) {
    for (size_t size = 1; size <= most_bytes; ++size)
      guesses.push_back(Insertion(step, FieldOfSize(name, size), anchor));
    if (step.kind != Step::Kind::kTable)
      guesses.push_back(Insertion(step, {name, Type::kText}, anchor));
  }
  for (const Piece& piece : known.pieces) {
    for (const Element& element : piece.elements) {
      if (element.index == 0) AddGuessesOnField(step, element, most_bytes, name, guesses);
    }
  }
  return guesses;
}

std::vector<Guess> FinerGuesses(const Shape& known, size_t size, const std::string& name,
                                bool after_fields) {
  std::vector<Guess> guesses;
  const auto add = [&](const Anchor& anchor) {
    guesses.push_back(Insertion(*known.step, FieldOfSize(name, size), anchor));
  };
  for (const Piece& piece : known.pieces) {
    for (const Element& element : piece.elements) {
      const std::string field(element.field->name);
      if (element.index > 0) add({field, false, element.index});
      if (element.index == 0 && after_fields && !IsUpToVersion(*known.step, element))
        add({field, true});
    }
  }
  return guesses;
}

std::vector<Guess> GuessesOfSections(const Anchor& anchor, size_t size, const std::string& name) {
  std::vector<Guess> guesses;
  for (const auto kind : {LayoutChange::Kind::kTable, LayoutChange::Kind::kBlock})
    guesses.push_back({{{kind, name, {}, anchor, {FieldOfSize("unknown_0x00", size)}}}});
  return guesses;
}

bool GoesWith(const Guess& guess, std::span<const LayoutChange> others) {
  return std::ranges::none_of(guess.changes, [&](const LayoutChange& change) {
    return std::ranges::any_of(others, [&](const LayoutChange& other) {
      return other.record == change.record && other.field.name == change.field.name;
    });
  });
}

}  // namespace ftprove
