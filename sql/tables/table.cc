#include "sql/tables/table.h"

#include <absl/strings/str_replace.h>
#include <utf8cpp/utf8.h>

#include <ranges>

#include "invariants/claims/built_in.h"
#include "sql/tables/companion_tables.h"
#include "sql/tables/walked_rows.h"
#include "tables/key.h"

namespace ftprove::sql {
namespace {

// A layout file may give a field or section a name that an element or inner list has already.
template <class Named>
std::string FreeName(std::string name, const Named& others) {
  while (
      std::ranges::any_of(others, [&](auto& each) { return EqualsIgnoringCase(each.name, name); }))
    name += "_";
  return name;
}

Column::Kind KindOfColumn(Type type) {
  if (ClassOf(type) == ValueClass::kInteger) return Column::Kind::kInteger;
  return ClassOf(type) == ValueClass::kReal ? Column::Kind::kReal : Column::Kind::kText;
}

void AddColumns(const SchemaField& field, Table& table) {
  const FieldInfo& info = field.info;
  const bool is_resolved = !field.resolved_from.empty();
  for (size_t element = 0; element < info.count; ++element) {
    const std::string name =
        info.count > 1 ? absl::StrFormat("%s_%d", info.name, element) : std::string(info.name);
    Column column{FreeName(name, table.columns), KindOfColumn(info.type),
                  std::string(is_resolved ? field.resolved_from : info.name), element, is_resolved};
    if (info.counts_from.empty()) column.points_into = info.points_into;
    if (info.none)
      column.none = info.type == Type::kI16 || info.type == Type::kI32 ? -1 : int64_t{*info.none};
    table.columns.push_back(std::move(column));
  }
}

}  // namespace

std::string_view Cell::Text(std::string& scratch) const {
  if (kind == Kind::kHash)
    return scratch = absl::StrFormat("0x%016X", static_cast<uint64_t>(integer));
  const Bytes bytes = AsBytes(text);
  if (kind == Kind::kUtf8 || IsPrintable(bytes.data(), bytes.size(), bytes.data() + bytes.size()))
    return text;
  scratch.clear();
  for (const uint8_t byte : bytes) utf8::unchecked::append(byte, std::back_inserter(scratch));
  return scratch;
}

float Cell::Float() const {
  return kind == Kind::kHalf ? Half{static_cast<uint16_t>(integer)}.ToFloat()
                             : std::bit_cast<float>(static_cast<uint32_t>(integer));
}

std::pair<uint32_t, uint32_t> Rows::RowsAt(uint32_t offset) const {
  const auto rows = std::views::iota(uint32_t{0}, size);
  const auto offset_of = [this](uint32_t row) { return offsets[row]; };
  const auto there = std::ranges::equal_range(rows, offset, {}, offset_of);
  return {static_cast<uint32_t>(there.begin() - rows.begin()),
          static_cast<uint32_t>(there.end() - rows.begin())};
}

std::string Table::ListOf(const OpenFile& file, uint32_t row) const {
  if (parent == nullptr) return path;
  const uint32_t outer = RowsIn(file).parents[row];
  return absl::StrFormat("%s[%d]%s", parent->ListOf(file, outer),
                         parent->RowsIn(file).IndexOf(outer), path.substr(parent->path.size()));
}

Tables::Tables(const FieldIndex& fields) {
  for (const auto& [format, schema] : fields.schemas()) {
    for (const std::string& section : schema.sections) {
      if (section != kUndescribedSection) AddWalked(*format, schema, section);
    }
    for (const std::string& list : schema.lists) {
      if (list != kUndescribedSection) AddWalked(*format, schema, list);
    }
    // Only its fields tell of a block that a layout adds.
    for (const SchemaField& field : schema.fields) {
      if (field.record != kUndescribedSection) AddWalked(*format, schema, field.record);
    }
  }
  std::ranges::move(CompanionTables(), std::back_inserter(tables_));
}

const Table& Tables::AddWalked(const Format& format, const Schema& schema,
                               const std::string& path) {
  if (const Table* known = Find(format, path)) return *known;
  const size_t dot = path.rfind('.');
  const Table* parent =
      dot != std::string::npos ? &AddWalked(format, schema, path.substr(0, dot)) : nullptr;
  const std::string name =
      absl::StrFormat("%s_%s", format.name, absl::StrReplaceAll(path, {{".", "_"}}));
  Table table{FreeName(name, tables_),
              &RoleWith(format, schema, path),
              path,
              {},
              ReadWalkedRows,
              parent,
              std::ranges::contains(schema.lists, path)};
  for (const SchemaField& field : schema.fields) {
    if (field.record == path) AddColumns(field, table);
  }
  for (Column& column : table.columns) {
    column.is_owner = !column.points_into.empty() &&
                      std::ranges::any_of(schema.fields, [&](const SchemaField& field) {
                        return !field.info.counts_from.empty() && field.info.points_into == path &&
                               field.record == column.points_into;
                      });
  }
  return tables_.emplace_back(std::move(table));
}

const Table* Tables::Find(const Format& format, std::string_view path) const {
  const auto found = std::ranges::find_if(tables_, [&](const Table& table) {
    return table.role->type->format == &format && table.path == path;
  });
  return found != tables_.end() ? &*found : nullptr;
}

const Column& ColumnOf(const Table& table, const FieldRef& field) {
  const auto found = std::ranges::find_if(table.columns, [&](const Column& column) {
    return column.field == field.stored_name() && column.element == field.element.value_or(0) &&
           column.is_resolved != field.field.resolved_from.empty();
  });
  assert(found != table.columns.end());
  return *found;
}

}  // namespace ftprove::sql
