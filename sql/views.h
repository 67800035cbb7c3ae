#pragma once

#include "sql/tables/table.h"

namespace ftprove::sql {

struct View {
  std::string_view name;
  std::string_view select;
};

// For what everyone asks. One may use those before it.
std::span<const View> Views();

std::vector<std::string> TableAndViewNames(const Tables& tables);

}  // namespace ftprove::sql
