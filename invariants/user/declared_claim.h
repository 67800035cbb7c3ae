#pragma once

#include <string>

#include "readers/core/rule.h"

namespace ftprove {

// What every claim of a claims file has.
struct DeclaredClaim {
  std::string id;
  Confidence confidence = Confidence::kObserved;
  std::string statement;
  std::string source;
  std::string reading;
  std::string fields;  // All that it reads, as in Rule::fields. It is worked out, not declared.

  // It refers to this object.
  Rule rule() const { return {id, confidence, source, fields, statement}; }
};

}  // namespace ftprove
