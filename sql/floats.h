#pragma once

#include <absl/container/flat_hash_map.h>

#include "readers/core/half.h"
#include "sql/sqlite.h"

namespace ftprove::sql {

// Gives each float the value that its text in `dump` has when it is written in SQL, so that the two
// are equal. That is nearly always the nearest double, but SQLite's parser rounds twice.
class Floats {
 public:
  // NaN stays NaN.
  double InSql(float value);
  double InSql(Half value);

  // The double that is nearest to the text, if InSql() gave `value` for it.
  double Corrected(double value) const {
    const auto found = corrections_.find(value);
    return found != corrections_.end() ? found->second : value;
  }

 private:
  double AskSqlite(std::string_view text, double nearest);

  Connection connection_;
  Statement echo_;
  absl::flat_hash_map<double, double> corrections_;
  std::vector<double> halves_;  // By their bits, and 0 until they are needed.
};

}  // namespace ftprove::sql
