#include "sql/query.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <charconv>
#include <cmath>

#include "base/phrases.h"
#include "base/safe_text.h"
#include "sql/functions.h"
#include "sql/mistakes.h"
#include "sql/views.h"
#include "sql/virtual/cursor.h"
#include "sql/virtual/module.h"

namespace ftprove::sql {
namespace {

constexpr int kLongestSql = 64 << 10;
// SQLite goes down its stack for each of these.
constexpr int kDeepestExpression = 200;
constexpr size_t kMostSelects = 200;
constexpr int kStepsAtOnce = 1000;

constexpr std::string_view kOnlySelect =
    "only one SELECT can be run, since the tables are read-only";

void RequireSmall(std::string_view sql) {
  const std::vector<std::string> parts = absl::StrSplit(Lower(sql), "select");
  if (sql.size() > kLongestSql || parts.size() - 1 > kMostSelects) {
    throw SqliteError(absl::StrFormat("the SQL is past the limit of %d KiB and %d SELECTs",
                                      kLongestSql >> 10, kMostSelects));
  }
  if (sql.contains('\0')) throw SqliteError("the SQL has a zero byte; save it as UTF-8");
}

}  // namespace

struct Query::State {
  State(const Tables& all, Options options)
      : tables(all), shared{options.files, Budget(options.is_claim)}, functions(shared.budget) {}

  void Connect();
  void Compile(const std::string& sql);
  int Authorize(int action, std::string_view subject, std::string_view detail);
  // Why the budget stopped it, or else `otherwise`.
  absl::Status Failure(const std::string& otherwise) const;

  const Tables& tables;
  QueryState shared;
  std::deque<TableUse> uses;
  MeteredFunctions functions;
  Connection connection;
  Statement statement;
  std::string refusal;  // Why Authorize() said no.
  std::vector<std::string> columns;
  std::vector<std::string> blobs;  // Of each column.
  absl::Status status;
};

void Query::State::Connect() {
  connection = ConnectInMemory();
  sqlite3* db = connection.get();
  Expect(db, sqlite3_drop_modules(db, nullptr));
  for (const Table& table : tables.all()) AddVirtualTable(db, uses.emplace_back(table, shared));
  // Otherwise a misspelt name in double quotes would be a text.
  Expect(db, sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, nullptr));
  for (const View& view : Views())
    Execute(db, absl::StrFormat("CREATE VIEW %s AS %s", view.name, view.select));
  sqlite3_limit(db, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(db, SQLITE_LIMIT_EXPR_DEPTH, kDeepestExpression);
  AddExactSquareRoot(db);
  if (shared.budget.is_limited) {
    functions.AddTo(db);
    sqlite3_progress_handler(
        db, kStepsAtOnce,
        [](void* budget) { return static_cast<Budget*>(budget)->TakeSteps(kStepsAtOnce) ? 0 : 1; },
        &shared.budget);
  }
  const auto authorize = [](void* state, int action, const char* subject, const char* detail,
                            const char* /*database*/, const char* /*view*/) {
    try {
      return static_cast<State*>(state)->Authorize(action, subject != nullptr ? subject : "",
                                                   detail != nullptr ? detail : "");
    } catch (const std::bad_alloc&) {
      return SQLITE_DENY;
    }
  };
  Expect(db, sqlite3_set_authorizer(db, authorize, this));
}

int Query::State::Authorize(int action, std::string_view subject, std::string_view detail) {
  if (shared.is_declaring || action == SQLITE_SELECT || action == SQLITE_RECURSIVE)
    return SQLITE_OK;
  std::string why(kOnlySelect);
  if (action == SQLITE_FUNCTION) {
    if (std::ranges::contains(AllowedFunctions(), Lower(detail))) return SQLITE_OK;
    why = absl::StrFormat(
        "%s() cannot be used: SQL here only reads the tables, and must give the same every time",
        detail);
  } else if (action == SQLITE_READ) {
    const std::string name = Lower(subject);
    for (TableUse& use : uses) {
      if (EqualsIgnoringCase(use.table.name, name)) use.NoteNamed(detail);
    }
    if (!name.starts_with("sqlite_") && !name.starts_with("pragma_")) return SQLITE_OK;
    why = absl::StrFormat("%s cannot be read; %s", subject, kHowToListTables);
  }
  if (refusal.empty()) refusal = std::move(why);
  return SQLITE_DENY;
}

void Query::State::Compile(const std::string& sql) {
  sqlite3* db = connection.get();
  for (const char* rest = sql.c_str(); *rest != '\0';) {
    sqlite3_stmt* compiled = nullptr;
    if (sqlite3_prepare_v2(db, rest, -1, &compiled, &rest) != SQLITE_OK) {
      const std::string message = sqlite3_errmsg(db);
      throw SqliteError(refusal.empty() ? ExplainMistake(message, sql, tables, db) : refusal);
    }
    if (compiled == nullptr) continue;
    if (std::exchange(statement, Statement(compiled))) throw SqliteError(std::string(kOnlySelect));
  }
  sqlite3_stmt* only = statement.get();
  if (only == nullptr) throw SqliteError("the SQL is empty");
  if (sqlite3_stmt_readonly(only) == 0 || sqlite3_stmt_isexplain(only) != 0 ||
      sqlite3_column_count(only) == 0)
    throw SqliteError(std::string(kOnlySelect));
  if (sqlite3_bind_parameter_count(only) > 0)
    throw SqliteError("the SQL has a parameter, which nothing fills in");
  std::set<std::string> taken;
  for (int column = 0; column < sqlite3_column_count(only); ++column) {
    const char* given = sqlite3_column_name(only, column);
    if (given == nullptr) throw std::bad_alloc();
    std::string name = given;
    for (int number = 2; !taken.insert(Lower(name)).second; ++number)
      name = absl::StrFormat("%s:%d", given, number);
    columns.push_back(std::move(name));
  }
  blobs.resize(columns.size());
  if (shared.budget.is_limited) sqlite3_limit(db, SQLITE_LIMIT_LENGTH, kLongestValue);
}

absl::Status Query::State::Failure(const std::string& otherwise) const {
  const Budget& budget = shared.budget;
  if (budget.is_out_of_memory())
    return absl::ResourceExhaustedError("the SQL needs more than its budget of " +
                                        LimitText(kMostMemory));
  if (budget.is_out_of_steps()) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the SQL needs more than its budget of %s steps", Grouped(budget.allowed_steps())));
  }
  if (sqlite3_errcode(connection.get()) == SQLITE_FULL) {
    return absl::ResourceExhaustedError(
        "it has more than 1 GiB to sort, which is done in memory: group or order fewer rows");
  }
  return absl::InvalidArgumentError(SafeText(otherwise));
}

absl::StatusOr<Query> Query::Prepare(const Tables& tables, std::string_view sql, Options options) {
  StartSqlite();
  auto state = std::make_unique<State>(tables, options);
  try {
    const Budget::InUse in_use(state->shared.budget);
    RequireSmall(sql);
    state->Connect();
    // A comment runs to a line feed.
    state->Compile(absl::StrReplaceAll(std::string(sql), {{"\r\n", "\n"}, {"\r", "\n"}}));
  } catch (const SqliteError& error) {
    return state->Failure(error.what());
  }
  return Query(std::move(state));
}

Query::Query(std::unique_ptr<State> state) : state_(std::move(state)) {}
Query::Query(Query&&) noexcept = default;
Query::~Query() = default;

std::span<const std::string> Query::columns() const { return state_->columns; }

std::optional<size_t> Query::ColumnCalled(std::string_view name) const {
  const auto found =
      std::ranges::find(state_->columns, name, [](const std::string& each) { return Lower(each); });
  if (found == state_->columns.end()) return std::nullopt;
  return static_cast<size_t>(found - state_->columns.begin());
}

std::vector<const Table*> Query::tables() const {
  std::vector<const Table*> tables;
  for (const TableUse& use : state_->uses) {
    if (!use.lookups.empty()) tables.push_back(&use.table);
  }
  return tables;
}

std::string Query::fields() const {
  std::vector<std::string> paths;
  for (const TableUse& use : state_->uses) {
    for (size_t column = 0; column < use.read.size(); ++column) {
      if (!use.read[column] || use.table.columns[column].field.empty()) continue;
      std::string path = use.table.PathOf(use.table.columns[column]);
      if (!std::ranges::contains(paths, path)) paths.push_back(std::move(path));
    }
  }
  return absl::StrJoin(paths, " ");
}

bool Query::Next() {
  assert(state_->shared.files != nullptr);
  const Budget::InUse in_use(state_->shared.budget);
  const int code = sqlite3_step(state_->statement.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE)
    state_->status = state_->Failure(
        absl::StrFormat("the SQL failed: %s", sqlite3_errmsg(state_->connection.get())));
  return code == SQLITE_ROW;
}

absl::Status Query::status() const { return state_->status; }

SqlValue Query::At(size_t column) {
  sqlite3_value* value = sqlite3_column_value(state_->statement.get(), static_cast<int>(column));
  switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
      return int64_t{sqlite3_value_int64(value)};
    case SQLITE_FLOAT:
      return state_->shared.floats.Corrected(sqlite3_value_double(value));
    case SQLITE_TEXT:
      return TextOf(value);
    case SQLITE_BLOB: {
      const std::string bytes(TextOf(value));
      return std::string_view(state_->blobs[column] = "x'" + absl::BytesToHexString(bytes) + "'");
    }
    default:
      return sqlite3_value_pointer(value, kNaNMark) != nullptr ? SqlValue(std::nan(""))
                                                               : SqlValue();
  }
}

bool Query::IsTrue(size_t column) {
  return sqlite3_column_double(state_->statement.get(), static_cast<int>(column)) != 0;
}

bool Query::has_gap() const { return state_->shared.has_gap; }
uint64_t Query::skipped() const { return state_->shared.skipped; }

void AddShownValue(const SqlValue& value, std::string& out) {
  std::array<char, 32> digits{};
  const auto add = [&](auto number) {
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  };
  if (const auto* text = std::get_if<std::string_view>(&value)) out += *text;
  if (const auto* integer = std::get_if<int64_t>(&value)) add(*integer);
  if (const auto* number = std::get_if<double>(&value)) {
    if (std::isfinite(*number)) return add(*number);
    out += FloatText(static_cast<float>(*number));
  }
}

}  // namespace ftprove::sql
