#pragma once

#include "invariants/engine/item.h"
#include "sql/tables/table.h"
#include "tables/field_ref.h"
#include "tables/key.h"

namespace ftprove {

// The values that a field takes.
struct Profile {
  struct Use {
    Key key;
    uint64_t count;
  };

  // A table that every value is an index into, apart from `none`.
  struct Target {
    std::string table;
    std::optional<Key> none;
    double fill;  // How far into the table the values reach, from 0 to 1.
  };

  // Which records were counted, in SQL.
  struct Filter {
    std::string table;
    std::vector<std::string> columns;  // Of the field's elements.
    std::string condition;
    uint64_t records = 0;  // That meet it, with the field or without.

    // In brackets, which a comment at its end must not swallow.
    std::string enclosed() const {
      return "(" + condition + (condition.contains("--") ? "\n)" : ")");
    }
  };

  FieldRef field;
  std::optional<Filter> filter;
  TextPool texts;
  uint64_t files = 0;
  uint64_t records = 0;
  uint64_t values = 0;                       // More than the records for an array.
  std::vector<std::string> unread;           // What is left out, and why.
  std::vector<Use> uses;                     // Of each different value, in no order.
  std::optional<std::pair<Key, Key>> range;  // Of the numbers other than NaN.
  uint64_t nans = 0;
  uint64_t bits_always_set = 0;  // Of an integer.
  uint64_t bits_always_clear = 0;
  // Within each list. False for a whole array, and if no list has two records.
  bool sorted = false;
  bool unique = false;
  std::vector<Target> targets;  // The closest fit first.
};

// Reads the files that can have the field, one at a time.
Profile ProfileField(const Listing& listing, const FieldRef& field, const Assumptions& assumed = {},
                     unsigned jobs = 1);

// The same for the records of the field's table for which a condition in SQL is true.
absl::StatusOr<Profile> ProfileFieldWhere(const Listing& listing, const FieldRef& field,
                                          const sql::Tables& tables, const std::string& condition,
                                          const Assumptions& assumed = {}, unsigned jobs = 1);

}  // namespace ftprove
