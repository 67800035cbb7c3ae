#pragma once

#include "invariants/engine/catalogue.h"
#include "tables/field_ref.h"

namespace ftprove {

// Every file type that ftprove reads, with its claims.
const Catalogue& BuiltIn();

// The fields of those that have a walk, and the files that can have one of them.
const FieldIndex& BuiltInFields();
const Role& RoleWith(const Format& format, const Schema& schema, std::string_view path);
inline const Role& RoleWith(const FieldRef& field) {
  return RoleWith(*field.format, *field.schema, field.field.record);
}

}  // namespace ftprove
