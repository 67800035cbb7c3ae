#pragma once

#include <deque>
#include <span>
#include <vector>

#include "sql/budget.h"
#include "sql/sqlite.h"

namespace ftprove::sql {

// The functions that SQL may call. Each gives the same for the same arguments, and touches nothing.
std::span<const std::string> AllowedFunctions();

// MinGW's sqrt() rounds twice. This one gives the same bits on every system.
void AddExactSquareRoot(sqlite3* connection);

// Makes the functions whose work grows faster than their arguments pay for it in steps. SQLite
// counts a call as one step, however long it takes. It must outlive the connection.
class MeteredFunctions {
 public:
  explicit MeteredFunctions(Budget& budget) : budget_(budget) {}

  void AddTo(sqlite3* connection);

 private:
  struct Function {
    MeteredFunctions* owner;
    std::string name;
    int arguments;
    Statement original = {};
  };

  static void Call(sqlite3_context* context, int count, sqlite3_value** arguments);
  void CallOriginal(Function& function, sqlite3_context* context,
                    std::span<sqlite3_value*> arguments);

  Budget& budget_;
  Connection plain_;  // It has SQLite's own functions.
  std::deque<Function> functions_;
};

}  // namespace ftprove::sql
