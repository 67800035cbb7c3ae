#include "sql/functions.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <array>
#include <cmath>

namespace ftprove::sql {

namespace {

constexpr int kPureFunction = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;

// As %.999999999c does, which goes on for seconds after the text has become too long.
bool RepeatsACharacter(std::string_view format) {
  for (size_t dot = format.find('.'); dot != std::string_view::npos;
       dot = format.find('.', dot + 1)) {
    const size_t before = format.substr(0, dot).find_last_not_of("-+ #!,*0123456789");
    const size_t after = format.find_first_not_of("*l0123456789", dot + 1);
    if (before != std::string_view::npos && format[before] == '%' &&
        after != std::string_view::npos && format[after] == 'c')
      return true;
  }
  return false;
}

}  // namespace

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

void AddExactSquareRoot(sqlite3* connection) {
  const auto root = [](sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    const int type = sqlite3_value_numeric_type(arguments[0]);
    const double number = sqlite3_value_double(arguments[0]);
    // With no error to report, the compiler uses the processor's instruction.
    if ((type == SQLITE_INTEGER || type == SQLITE_FLOAT) && number >= 0)
      sqlite3_result_double(context, std::sqrt(number));
  };
  Expect(connection, sqlite3_create_function(connection, "sqrt", 1, kPureFunction, nullptr, root,
                                             nullptr, nullptr));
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
    Expect(connection, sqlite3_create_function(connection, name, arguments, kPureFunction,
                                               &function, Call, nullptr, nullptr));
  }
}

void MeteredFunctions::Call(sqlite3_context* context, int count, sqlite3_value** arguments) {
  auto& function = *static_cast<Function*>(sqlite3_user_data(context));
  const auto size = [&](int index) -> uint64_t {
    const bool is_long = index < count && sqlite3_value_type(arguments[index]) >= SQLITE_TEXT;
    return is_long ? static_cast<uint64_t>(sqlite3_value_bytes(arguments[index])) : 0;
  };
  if (!function.owner->budget_.TakeStepsToMatch(size(0), size(1)))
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
  const bool is_printf = function.name == "printf" || function.name == "format";
  const std::string_view format = is_printf && !arguments.empty() ? TextOf(arguments.front()) : "";
  if (RepeatsACharacter(format)) throw SqliteError("a claim cannot give %c a precision");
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
  for (int number = 1; sqlite3_value* argument : arguments)
    Expect(plain_.get(), sqlite3_bind_value(original, number++, argument));
  Expect(plain_.get(), sqlite3_step(original), SQLITE_ROW);
  // printf() gives NULL for a text that is too long.
  if (!format.empty() && sqlite3_column_type(original, 0) == SQLITE_NULL)
    throw SqliteError(sqlite3_errstr(SQLITE_TOOBIG));
  sqlite3_result_value(context, sqlite3_column_value(original, 0));
  sqlite3_reset(original);
}

}  // namespace ftprove::sql
