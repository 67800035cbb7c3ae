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

bool IsUpToVersion(const Step& step, const Cell& cell) {
  return step.section == 0 && (cell.field->name == "version" || cell.field->name == "magic");
}

// After one field is not always before the next: only some records of a list may have the next
// step, and the rows of an inner table may be of several kinds.
std::vector<Anchor> AnchorsIn(const Shape& known) {
  const Step& step = *known.step;
  if (step.kind == Step::Kind::kGap) return {step.gap};
  std::vector<Anchor> anchors;
  if (known.pieces.empty()) return anchors;
  const std::vector<Cell>& cells = known.pieces.front().cells;
  if (step.kind == Step::Kind::kTable) anchors.emplace_back();
  for (const Cell& cell : cells | std::views::reverse) {
    if (cell.element == 0 && !IsUpToVersion(step, cell))
      anchors.push_back({std::string(cell.field->name)});
  }
  const bool is_inner_table = step.gap_before != nullptr;
  for (const Cell& cell : cells) {
    if (&cell == &cells.back() || (is_inner_table && cell.field->count == 1))
      anchors.push_back({std::string(cell.field->name), true});
  }
  return anchors;
}

void AddGuessesOnField(const Step& step, const Cell& cell, size_t most_bytes,
                       const std::string& name, std::vector<Guess>& guesses) {
  const FieldInfo& field = *cell.field;
  const auto growth = [&](int each) {
    return cell.type != Type::kText ? std::optional(each * field.count) : std::nullopt;
  };
  for (const Type type : WiderTypes(cell)) {
    LayoutChange change{LayoutChange::Kind::kWiden, step.record, {std::string(field.name), type}};
    guesses.push_back({{change}, &step, growth(SizeOf(type) - cell.size)});
    if (!cell.none || cell.type == Type::kI16) continue;
    change.none = UINT32_MAX >> 8 * (sizeof(uint32_t) - SizeOf(type));
    guesses.push_back({{change}, &step, growth(SizeOf(type) - cell.size)});
  }
  if (cell.is_essential) return;
  const LayoutChange removal{LayoutChange::Kind::kRemove, step.record, {std::string(field.name)}};
  guesses.push_back({{removal}, &step, growth(-cell.size)});
  for (size_t fewer = 1; fewer < field.count && fewer * cell.size <= most_bytes; ++fewer) {
    if (field.step != field.size) return;
    const NamedType rest{name, field.type, static_cast<uint16_t>(field.count - fewer)};
    guesses.push_back(
        {{removal, {LayoutChange::Kind::kInsert, step.record, rest, {std::string(field.name)}}},
         &step,
         -static_cast<int>(fewer * cell.size)});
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
    for (const Cell& cell : piece.cells) {
      if (cell.element == 0) AddGuessesOnField(step, cell, most_bytes, name, guesses);
    }
  }
  return guesses;
}

std::vector<Guess> GuessesInArrays(const Shape& known, size_t size, const std::string& name) {
  std::vector<Guess> guesses;
  for (const Piece& piece : known.pieces) {
    for (const Cell& cell : piece.cells) {
      if (cell.element == 0) continue;
      guesses.push_back(Insertion(*known.step, FieldOfSize(name, size),
                                  {std::string(cell.field->name), false, cell.element}));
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
