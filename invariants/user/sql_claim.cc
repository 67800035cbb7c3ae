#include "invariants/user/sql_claim.h"

#include <absl/strings/str_join.h>

#include <cmath>

#include "base/phrases.h"
#include "sql/query.h"

namespace ftprove {
namespace {

using sql::Query;
using sql::SqlValue;

constexpr uint64_t kMostFigures = 10'000;

struct SqlClaim : DeclaredClaim {
  std::string sql;
  std::shared_ptr<const sql::Tables> tables;
};

std::string InMessage(const SqlValue& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) return Quoted(*text);
  return value.index() == 0 ? "NULL" : sql::ShownValue(value);
}

const OfferedFile* FileNamedBy(const SqlValue& value, const FileReading& files) {
  const auto* name = std::get_if<std::string_view>(&value);
  return name != nullptr ? files.cache.Find(*name) : nullptr;
}

// Turns the rows of a rule into findings.
class RowJudge {
 public:
  RowJudge(Query& query, FileReading& files, Judge& judge)
      : query_(query),
        files_(files),
        judge_(judge),
        tables_(query.tables()),
        file_(query.ColumnCalled("_file").value()),
        offset_(query.ColumnCalled("_offset").value()),
        holds_(query.ColumnCalled("holds").value()) {}

  void Run() {
    while (query_.Next()) {
      const bool holds = query_.IsTrue(holds_);
      // What is missing may be why it fails.
      const bool is_judged = holds || (!query_.has_gap() && Report());
      judge_.AddCounts(is_judged ? 1 : 0, is_judged ? 0 : 1);
    }
  }

 private:
  // Returns false if there is no file to give the finding to.
  bool Report() {
    const OfferedFile* file = FileNamedBy(query_.At(file_), files_);
    const SqlValue offset = query_.At(offset_);
    const auto* number = std::get_if<int64_t>(&offset);
    const std::shared_ptr<const OpenFile> open = file != nullptr ? files_.Open(*file) : nullptr;
    if (open && open->item().loaded() && number != nullptr &&
        static_cast<uint64_t>(*number) < open->item().size) {
      std::string list;
      const Judge::ListPlace place = PlaceOf(*open, static_cast<uint32_t>(*number), list);
      judge_.Report(*file, place, [this] { return Message(false); });
      return true;
    }
    if (files_.examined().empty()) return false;
    judge_.Report(*files_.examined().front(), {0, "rows without a place", misplaced_++},
                  [this] { return Message(true); });
    return true;
  }

  // The innermost record that starts there, of the tables that the query has. It refers to `list`.
  Judge::ListPlace PlaceOf(const OpenFile& file, uint32_t offset, std::string& list) const {
    const sql::Table* innermost = nullptr;
    uint32_t row = 0;
    bool is_alone = true;  // Or else there is no telling which of the rows there is meant.
    for (const sql::Table* table : tables_) {
      if (table->role->Has(file.item()) != Answer::kYes) continue;
      const auto [first, end] = table->RowsIn(file).RowsAt(offset);
      if (first < end && (innermost == nullptr || table->path.size() > innermost->path.size()))
        std::tie(innermost, row, is_alone) = std::tuple(table, first, end == first + 1);
    }
    if (innermost == nullptr)
      return {offset, file.item().type->format != nullptr ? "" : "bytes", offset};
    list = innermost->ListOf(file, row);
    return {offset, list, is_alone ? innermost->RowsIn(file).IndexOf(row) : FindingLog::kNoIndex};
  }

  std::string Message(bool with_place) {
    std::vector<std::string> parts;
    for (size_t column = 0; column < query_.columns().size(); ++column) {
      if (column != holds_ && (with_place || (column != file_ && column != offset_)))
        parts.push_back(query_.columns()[column] + " is " + InMessage(query_.At(column)));
    }
    if (parts.empty()) return "holds is " + InMessage(query_.At(holds_));
    return absl::StrJoin(parts, ", ");
  }

  Query& query_;
  FileReading& files_;
  Judge& judge_;
  std::vector<const sql::Table*> tables_;
  size_t file_;
  size_t offset_;
  size_t holds_;
  uint64_t misplaced_ = 0;
};

Value FigureValue(const SqlValue& value) {
  constexpr int64_t kLargestExact = int64_t{1} << 53;
  const auto* integer = std::get_if<int64_t>(&value);
  if (integer != nullptr && *integer >= -kLargestExact && *integer <= kLargestExact)
    return static_cast<double>(*integer);
  const auto* number = std::get_if<double>(&value);
  if (number != nullptr && std::isfinite(*number)) return *number + 0.0;
  return value.index() == 0 ? "NULL" : sql::ShownValue(value);
}

void MeasureRows(Query& query, const FileReading& files, Judge& judge) {
  const size_t name = query.ColumnCalled("name").value();
  const size_t value = query.ColumnCalled("value").value();
  const std::optional<size_t> file = query.ColumnCalled("_file");
  for (uint64_t rows = 1; query.Next(); ++rows) {
    if (rows > kMostFigures)
      return judge.CannotCheck("it gives more than the limit of " + Counted(kMostFigures, "value"));
    const OfferedFile* scope = file ? FileNamedBy(query.At(*file), files) : nullptr;
    if (file && scope == nullptr)
      return judge.CannotCheck("its _file is " + InMessage(query.At(*file)) + ", which is no file");
    judge.AddCounts(1, 0);
    Census(judge, scope != nullptr ? Lower(scope->name) : std::string(kInstallScope))
        .Set(ValueText(FigureValue(query.At(name))), FigureValue(query.At(value)));
  }
}

void CheckSql(const SqlClaim& claim, FileReading& files, Judge& judge) {
  absl::StatusOr<Query> query = Query::Prepare(*claim.tables, claim.sql, {&files, true});
  if (!query.ok()) return judge.CannotCheck(std::string(query.status().message()));
  if (query->ColumnCalled("holds")) {
    RowJudge(*query, files, judge).Run();
  } else {
    MeasureRows(*query, files, judge);
  }
  judge.AddCounts(0, query->skipped());
  if (!query->status().ok()) return judge.CannotCheck(std::string(query->status().message()));
  if (files.examined().empty() && files.unread().empty())
    judge.CannotCheck("there is no file that it covers");
}

absl::StatusOr<ClaimKind> KindOf(const Query& query) {
  const auto has = [&](std::string_view name) { return query.ColumnCalled(name).has_value(); };
  if (query.tables().empty()) return absl::InvalidArgumentError("the SQL reads none of the tables");
  if (has("holds") && has("_file") && has("_offset")) return ClaimKind::kRule;
  // Any other column would go uncompared.
  if (has("name") && has("value") && query.columns().size() == (has("_file") ? 3 : 2))
    return ClaimKind::kFigure;
  return absl::InvalidArgumentError(
      "a rule gives the columns _file, _offset and holds, and a figure just name, value and "
      "perhaps _file; this gives " +
      absl::StrJoin(query.columns(), ", "));
}

}  // namespace

absl::StatusOr<Claim> MakeSqlClaim(DeclaredClaim declared, std::string sql,
                                   std::shared_ptr<const sql::Tables> tables) {
  const auto own =
      std::make_shared<SqlClaim>(SqlClaim{std::move(declared), std::move(sql), std::move(tables)});
  const absl::StatusOr<Query> query = Query::Prepare(*own->tables, own->sql, {.is_claim = true});
  if (!query.ok()) return query.status();
  const absl::StatusOr<ClaimKind> kind = KindOf(*query);
  if (!kind.ok()) return kind.status();
  own->fields = query->fields();
  Claim claim{own->rule(), *kind, {}};
  for (const sql::Table* table : query->tables()) {
    if (!std::ranges::contains(claim.roles, table->role)) claim.roles.push_back(table->role);
  }
  claim.check_files = [own](FileReading& files, Judge& judge) { CheckSql(*own, files, judge); };
  claim.sql = own->sql;
  claim.reading = own->reading;
  claim.is_users = true;
  return claim;
}

}  // namespace ftprove
