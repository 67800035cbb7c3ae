#include "sql/functions.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

namespace ftprove::sql {

std::span<const std::string> AllowedFunctions() {
  static const std::vector<std::string> kNames = absl::StrSplit(
      "abs char coalesce format glob hex ifnull iif instr length like likelihood likely lower "
      "ltrim max min nullif printf quote replace round rtrim sign substr substring trim typeof "
      "unicode unlikely upper "
      "avg count group_concat sum total "
      "cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank "
      "row_number "
      "acos asin atan atan2 ceil ceiling cos degrees exp floor ln log log10 log2 mod pi pow power "
      "radians sin sqrt tan trunc "
      "json_array json_group_array json_group_object json_object",
      ' ');
  return kNames;
}

void MeteredFunctions::AddTo(sqlite3* connection) {
  constexpr std::array<std::pair<const char*, int>, 10> kMetered = {{{"like", 2},
                                                                     {"like", 3},
                                                                     {"glob", 2},
                                                                     {"instr", 2},
                                                                     {"replace", 3},
                                                                     {"trim", 2},
                                                                     {"ltrim", 2},
                                                                     {"rtrim", 2},
                                                                     {"printf", -1},
                                                                     {"format", -1}}};
  for (const auto& [name, arguments] : kMetered) {
    Function& function = functions_.emplace_back(Function{this, name, -1});
    Expect(connection,
           sqlite3_create_function(connection, name, arguments,
                                   SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, &function,
                                   Call, nullptr, nullptr));
  }
}

void MeteredFunctions::Call(sqlite3_context* context, int count, sqlite3_value** arguments) {
  auto& function = *static_cast<Function*>(sqlite3_user_data(context));
  const auto size = [&](int index) -> uint64_t {
    const bool is_long = index < count && sqlite3_value_type(arguments[index]) >= SQLITE_TEXT;
    return is_long ? static_cast<uint64_t>(sqlite3_value_bytes(arguments[index])) : 0;
  };
  if (!function.owner->budget_.TakeSteps(size(0) * size(1) / (8 * kBytesPerStep)))
    return sqlite3_result_error_code(context, SQLITE_INTERRUPT);
  // These two are too common for the detour.
  const bool is_like = function.name == "like";
  if (count == 2 && (is_like || function.name == "glob") &&
      sqlite3_value_type(arguments[0]) == SQLITE_TEXT &&
      sqlite3_value_type(arguments[1]) == SQLITE_TEXT) {
    const char* pattern = TextOf(arguments[0]).data();
    const char* text = TextOf(arguments[1]).data();
    if (pattern == nullptr || text == nullptr) return sqlite3_result_error_nomem(context);
    const int differs =
        is_like ? sqlite3_strlike(pattern, text, 0) : sqlite3_strglob(pattern, text);
    return sqlite3_result_int(context, differs == 0 ? 1 : 0);
  }
  try {
    function.owner->CallOriginal(function, context, {arguments, static_cast<size_t>(count)});
  } catch (const std::exception& error) {
    sqlite3_result_error(context, error.what(), -1);
  }
}

void MeteredFunctions::CallOriginal(Function& function, sqlite3_context* context,
                                    std::span<sqlite3_value*> arguments) {
  if (!plain_) {
    plain_ = ConnectInMemory();
    sqlite3_limit(plain_.get(), SQLITE_LIMIT_LENGTH, kLongestValue);
  }
  if (std::exchange(function.arguments, static_cast<int>(arguments.size())) !=
      std::ssize(arguments)) {
    const std::vector<std::string> marks(arguments.size(), "?");
    function.original = Compile(
        plain_.get(), absl::StrFormat("SELECT %s(%s)", function.name, absl::StrJoin(marks, ",")));
  }
  sqlite3_stmt* original = function.original.get();
  for (int number = 1; sqlite3_value * argument : arguments)
    Expect(plain_.get(), sqlite3_bind_value(original, number++, argument));
  Expect(plain_.get(), sqlite3_step(original), SQLITE_ROW);
  // printf() gives NULL for a text that is too long, after it has gone through all of it.
  const bool is_printf = function.name == "printf" || function.name == "format";
  if (is_printf && sqlite3_column_type(original, 0) == SQLITE_NULL && !arguments.empty() &&
      !TextOf(arguments.front()).empty())
    throw SqliteError(sqlite3_errstr(SQLITE_TOOBIG));
  sqlite3_result_value(context, sqlite3_column_value(original, 0));
  sqlite3_reset(original);
}

}  // namespace ftprove::sql
