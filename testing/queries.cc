#include "testing/queries.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>

#include "explore/dump.h"
#include "explore/query_output.h"
#include "invariants/engine/wrong_runs.h"
#include "sql/sqlite.h"

namespace ftprove::test {
namespace {

using nlohmann::json;
using RowsByTable = std::map<const sql::Table*, std::vector<json>>;

std::vector<json> ParseLines(const std::string& text) {
  std::vector<json> lines;
  for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty()))
    lines.push_back(json::parse(line));
  return lines;
}

// Turns a record of a dump, and the lists in it, into the rows that the tables should have.
void AddRecord(const sql::Tables& tables, const sql::Table& table, const json& record, json row,
               RowsByTable& rows) {
  const size_t id = rows[&table].size();
  row["_id"] = id;
  const json fields = record.is_object() ? record : json{{table.columns.front().name, record}};
  for (const auto& [name, value] : fields.items()) {
    const sql::Table* inner = tables.Find(*table.role->type->format, table.path + "." + name);
    for (size_t index = 0; value.is_array() && index < value.size(); ++index) {
      if (inner != nullptr) {
        AddRecord(tables, *inner, value[index], {{"_index", index}, {"_parent", id}}, rows);
      } else {
        row[absl::StrFormat("%s_%d", name, index)] = value[index];
      }
    }
    if (name == "index" || name == "offset") {
      row["_" + name] = value;
    } else if (name != "section" && !value.is_array() && !value.is_null()) {
      row[name] = value;
    }
  }
  rows[&table].push_back(std::move(row));
}

std::vector<json> RowsOfQuery(const sql::Tables& tables, FileReading& files,
                              const std::string& sql) {
  sql::Query query = sql::Query::Prepare(tables, sql, {&files}).value();
  std::string text;
  WriteRows(query, RowStyle::kJsonLines, [&](std::string_view piece) { text += piece; });
  if (!query.status().ok()) throw std::logic_error(std::string(query.status().message()));
  return ParseLines(text);
}

std::string DifferenceInRows(std::vector<json> found, const std::vector<json>& wanted) {
  if (found.size() != wanted.size())
    return absl::StrFormat("%d rows, not %d", found.size(), wanted.size());
  for (size_t index = 0; index < found.size(); ++index) {
    json::object_t& row = found[index].get_ref<json::object_t&>();
    // A dump gives no offsets in the inner lists of fixed records.
    std::erase_if(row, [&](const auto& cell) {
      return cell.second.is_null() || cell.first == "_file" ||
             (cell.first == "_offset" && !wanted[index].contains("_offset"));
    });
    if (found[index] != wanted[index])
      return found[index].dump() + " is not " + wanted[index].dump();
  }
  return {};
}

}  // namespace

Reply Ask(const Listing& listing, std::string_view sql, FileCache::Options options) {
  const sql::Tables tables(FieldIndex(BuiltIn().formats(), options.assumed.layouts));
  FileCache cache(BuiltIn(), listing, std::move(options));
  FileReading files(cache);
  absl::StatusOr<sql::Query> query = sql::Query::Prepare(tables, sql, {&files});
  Reply reply;
  while (query.ok() && query->Next()) {
    Lines values;
    for (size_t column = 0; column < query->columns().size(); ++column)
      values.push_back(sql::ShownValue(query->At(column)));
    reply.rows.push_back(absl::StrJoin(values, "|"));
  }
  reply.error = std::string((query.ok() ? query->status() : query.status()).message());
  reply.unread.assign(files.unread().begin(), files.unread().end());
  for (const OfferedFile* file : files.examined()) reply.examined.push_back(file->name);
  return reply;
}

TestInstall InstallWithDetails() { return {sample::InstallInMemory({.scale = 0})}; }

std::string DifferenceFromDump(const MemoryFile& file, std::string_view section, size_t choice,
                               std::span<const LayoutFile> layouts) {
  const Listing listing = ListingOf({&file, 1}, false);
  const sql::Tables tables(FieldIndex(BuiltIn().formats(), layouts));
  FileCache cache(BuiltIn(), listing, {.assumed = {{}, layouts}});
  FileReading files(cache);
  const std::shared_ptr<const OpenFile> open = files.Open(*cache.Find(file.path));
  const Item& item = open->item();
  std::string text;
  if (!item.HasSection(kUndescribedSection))
    Dump(
        item.walked(), section, [&](std::string_view piece) { text += piece; },
        LostPlace(item).value_or(SIZE_MAX));
  RowsByTable wanted;
  for (const json& record : ParseLines(text)) {
    if (!record.contains("incomplete"))
      AddRecord(tables, *tables.Find(*item.type->format, section), record, json::object(), wanted);
  }
  for (const sql::Table& table : tables.all()) {
    if (table.role->type != item.type || !IsWithin(table.path, section)) continue;
    const std::vector<json> rows = RowsOfQuery(tables, files, "SELECT * FROM " + table.name);
    if (std::string difference = DifferenceInRows(rows, wanted[&table]); !difference.empty())
      return table.name + ": " + difference;
    if (rows.empty()) continue;
    const std::string column = sql::Identifier(
        std::next(rows[0].begin(), static_cast<ptrdiff_t>(choice % rows[0].size())).key());
    // A plus keeps SQLite from handing the condition to the table.
    const auto join = [&](const char* plus) {
      return RowsOfQuery(
          tables, files,
          absl::StrFormat("SELECT count(*), total(a._id * b._id) FROM %1$s a CROSS JOIN %1$s b "
                          "WHERE a._id < 20 AND %3$sb.%2$s = a.%2$s",
                          table.name, column, plus));
    };
    if (join("") != join("+"))
      return table.name + ": a lookup by " + column + " differs from a scan";
  }
  const bool has_role = item.type->role_with_section(section).Has(item) != Answer::kNo;
  return has_role && files.unread().empty() != item.whole()
             ? "it is wrong about what was read whole"
             : "";
}

}  // namespace ftprove::test
