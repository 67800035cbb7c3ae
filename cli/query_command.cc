#include "base/matching.h"
#include "cli/arguments.h"
#include "cli/output_guard.h"
#include "cli/outputs.h"
#include "explore/query_output.h"
#include "invariants/claims/built_in.h"
#include "sql/save.h"
#include "sql/views.h"

namespace ftprove::cli {
namespace {

RowStyle StyleOf(const Arguments& arguments) {
  if (arguments.as_json) return RowStyle::kJsonLines;
  return arguments.as_csv ? RowStyle::kCsv : RowStyle::kTable;
}

void ShowTables(const sql::Tables& tables, const Arguments& arguments, const Console& console) {
  const std::string glob = arguments.tables.value_or("").empty() ? "*" : *arguments.tables;
  const std::string text = ListTables(tables, glob, StyleOf(arguments));
  if (text.empty()) {
    throw Failure(absl::StrFormat("no table matches '%s'; the nearest is %s", glob,
                                  Nearest(glob, sql::TableAndViewNames(tables))));
  }
  console.out(text);
}

// Returns the exit code.
int SayWhatIsLacking(const FileReading& files, std::span<const sql::Table* const> used,
                     const Console& console) {
  constexpr int kIncomplete = 3;
  std::set<const Role*> told;
  for (const sql::Table* table : used) {
    if (files.HasMet(*table->role) || !told.insert(table->role).second) continue;
    console.err(absl::StrFormat("ftprove: %s is empty, since there is no %s\n", table->name,
                                table->role->name));
  }
  for (const std::string& reason : files.unread())
    console.err("ftprove: records may be missing: " + reason + "\n");
  return files.unread().empty() ? 0 : kIncomplete;
}

}  // namespace

int RunQuery(const Arguments& arguments, const Console& console) {
  const sql::Tables tables(FieldsWith(arguments));
  const std::vector<std::string>& saved = arguments.outputs[kJson];
  if (arguments.tables) {
    ShowTables(tables, arguments, console);
    return 0;
  }
  if (arguments.paths.empty() || (!arguments.sql && saved.empty()))
    throw Failure("give a PATH and then the SQL, or --save or --tables; see ftprove query --help");
  const Listing listing = FindTarget(arguments, console, {.archives = false}).listing;
  if (listing.files.empty() && listing.hidden.empty())
    throw Failure(arguments.paths.front() + " has no game file");
  GuardOutputs(arguments, listing);

  Workers workers(Jobs(arguments));
  // A query opens archives if it names their tables, but saving all tables only does so with
  // --deep.
  const auto is_archive = [](const FoundFile& file) {
    return BuiltIn().IsIndexedArchive(file.key);
  };
  const bool entries = arguments.sql || arguments.deep ||
                       (!listing.is_install && std::ranges::none_of(listing.files, is_archive));
  FileCache cache(BuiltIn(), listing,
                  {.assumed = AssumptionsOf(arguments), .workers = &workers, .entries = entries});
  FileReading files(cache);
  if (!arguments.sql) {
    SaveDatabase(saved.front(),
                 [&](const std::string& draft) { return sql::SaveTables(tables, files, draft); });
    if (!entries)
      console.err("The tables of what lies in GeoChunk archives are left out; --deep adds them.\n");
    return SayWhatIsLacking(files, {}, console);
  }
  const std::string text =
      *arguments.sql == kStandardStream ? LoadText(*arguments.sql) : *arguments.sql;
  sql::Query query = Require(sql::Query::Prepare(tables, text, {&files}));
  if (saved.empty()) {
    WriteRows(query, StyleOf(arguments), console.out);
    Require(query.status());
  } else {
    SaveDatabase(saved.front(), [&](const std::string& draft) {
      return sql::SaveResult(tables, files, text, draft);
    });
  }
  return SayWhatIsLacking(files, query.tables(), console);
}

}  // namespace ftprove::cli
