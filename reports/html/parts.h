#pragma once

#include <kainjow/mustache.hpp>

#include "reports/report.h"

// The parts of report.html. Every value goes through the template's escaping.
namespace ftprove::html {

namespace mustache = kainjow::mustache;

inline mustache::list Lines(const std::vector<std::string>& lines) {
  return {lines.begin(), lines.end()};
}

// Sets `name`, and `has_name` to whether there are any.
inline void AddList(mustache::object& parent, const std::string& name, const mustache::list& rows) {
  parent.emplace("has_" + name, !rows.empty());
  parent.emplace(name, rows);
}

// Each file as a bar of its sections.
void AddFileBars(const Report& report, mustache::object& page);
// The tables, curves and map of the records that differ.
void AddRecords(const RecordChanges& changes, mustache::object& page);

}  // namespace ftprove::html
