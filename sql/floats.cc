#include "sql/floats.h"

#include <charconv>
#include <cmath>
#include <optional>

namespace ftprove::sql {
namespace {

// For a text such as -12.345 of up to 18 digits: its value, unless a parser that works in long
// doubles may round that the other way.
std::optional<double> PlainDecimal(std::string_view text) {
  constexpr size_t kMostDigits = 18;
  if (text.size() > kMostDigits || text.contains('e')) return std::nullopt;
  int64_t digits = 0;
  int64_t scale = 1;
  for (bool after_point = false; const char c : text) {
    if (c >= '0') digits = digits * 10 + (c - '0');
    scale *= after_point ? 10 : 1;
    after_point |= c == '.';
  }
  const long double value = static_cast<long double>(digits) / static_cast<long double>(scale);
  const long double margin = value * 0x1p-60L;
  const auto low = static_cast<double>(value - margin);
  if (low != static_cast<double>(value + margin)) return std::nullopt;
  return text.front() == '-' ? -low : low;
}

}  // namespace

double Floats::InSql(float value) {
  constexpr float kAllWholeBelow = 1 << 24;
  if (!std::isfinite(value) || (std::abs(value) < kAllWholeBelow &&
                                static_cast<float>(static_cast<int32_t>(value)) == value))
    return value;
  std::array<char, 32> buffer{};
  const std::string_view text(buffer.data(),
                              std::to_chars(buffer.begin(), buffer.end(), value).ptr);
  if (const std::optional<double> plain = PlainDecimal(text)) return *plain;
  double nearest = 0;
  std::from_chars(text.begin(), text.end(), nearest);
  return AskSqlite(text, nearest);
}

double Floats::InSql(Half value) {
  halves_.resize(size_t{1} << 16);
  double& known = halves_[value.bits];
  if (known == 0) known = InSql(value.ToFloat());
  return known;
}

double Floats::AskSqlite(std::string_view text, double nearest) {
  if (!echo_) {
    connection_ = ConnectInMemory();
    echo_ = Compile(connection_.get(), "SELECT CAST(?1 AS REAL)");
  }
  sqlite3_bind_text(echo_.get(), 1, text.data(), static_cast<int>(text.size()), SQLITE_TRANSIENT);
  Expect(connection_.get(), sqlite3_step(echo_.get()), SQLITE_ROW);
  const double parsed = sqlite3_column_double(echo_.get(), 0);
  sqlite3_reset(echo_.get());
  if (parsed != nearest) corrections_.emplace(parsed, nearest);
  return parsed;
}

}  // namespace ftprove::sql
