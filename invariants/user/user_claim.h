#pragma once

#include "invariants/engine/claim.h"
#include "invariants/user/declared_claim.h"
#include "tables/field_ref.h"
#include "tables/key.h"

// A claim on one field that a user has declared, and how it is checked.
namespace ftprove {

// A value from the claims file: the key of a number, or a text.
using Constant = std::variant<Key, std::string>;

// What a value must be. Every part that is given must hold. NaN passes nothing but `none_of`.
struct ValueTest {
  std::vector<Constant> one_of;
  std::vector<Constant> none_of;
  std::optional<Key> min;
  std::optional<Key> max;
  uint64_t bits_set = 0;
  uint64_t bits_clear = 0;
};

struct EqualsField {
  FieldRef other;
};

struct IndexInto {
  std::string table;
  std::optional<Key> none;
};

struct Sorted {
  bool strictly;
};

struct Unique {};

struct Counting {
  bool different_values;  // Or else records.
};

struct Condition {
  FieldRef field;
  ValueTest test;
};

struct UserClaim : DeclaredClaim {
  FieldRef field;
  std::vector<Condition> conditions;
  std::variant<ValueTest, EqualsField, IndexInto, Sorted, Unique, Counting> kind;
  std::optional<uint64_t> expected;  // Of a figure.
};

// The claim for the engine. It keeps what it needs of `declared` alive.
Claim MakeClaim(UserClaim declared);

}  // namespace ftprove
