#include "sql/views.h"

#include <absl/strings/str_replace.h>

#include <array>

namespace ftprove::sql {
namespace {

// The records of one list of the .pgeo files. SQLite works out every column of a union, so joins
// cost less here than subqueries.
std::string PlacementsIn(const std::string& list, const char* id_bit) {
  const auto metres = [](int axis) {
    return absl::StrReplaceAll("(1 - 2 * (W >> 31)) * ((W >> 16 & 32767) + (W & 65535) / 65535.0)",
                               {{"W", "r.position_" + std::to_string(axis)}});
  };
  return absl::StrFormat(R"(
SELECT h._file, r._index, r._offset, 2 * r._id + %2$s AS _id, '%1$s' AS list,
  h.category, h.season_mask, b.name AS block,
  %3$s AS x, %4$s AS y, %5$s AS z,
  r.scale_0, r.scale_1, r.scale_2, r.material_variant, r.frame
FROM pgeo_header h CROSS JOIN pgeo_list_%1$s b ON b._file = h._file
  CROSS JOIN pgeo_list_%1$s_records r ON r._parent = b._id)",
                         list, id_bit, metres(0), metres(1), metres(2));
}

}  // namespace

std::span<const View> Views() {
  // What is not in every record is a subquery, which costs nothing and opens no file unless its
  // column is used. Of an instance's models, band 0 has the one that is drawn close up.
  static const std::string kPlacements =
      PlacementsIn("a", "0") + " UNION ALL" + PlacementsIn("b", "1");
  static const std::array<View, 5> kViews = {{
      {"instances", R"(
SELECT i._file, i._index, i._offset, i._id, i.flags, i.parent, i.gameplay, i.frame,
  t.position_0 AS x, t.position_1 AS y, t.position_2 AS z, t.[group] AS lod_group, t.clip_name,
  (SELECT r.model FROM pvs_lod_rows r WHERE r._file = i._file AND r.instance = i._index
     AND r._index = i.first_row + iif(i.band_rows_0 = 127, 0, i.band_rows_0)) AS model,
  (SELECT c.model_name FROM pvs_lod_rows r CROSS JOIN chunk_entries c
     WHERE r._file = i._file AND r.instance = i._index
     AND r._index = i.first_row + iif(i.band_rows_0 = 127, 0, i.band_rows_0)
     AND c._track = i._track AND c.type = 4 AND c.id = r.model) AS model_name
FROM pvs_instances i LEFT JOIN pvs_transforms t ON t._file = i._file AND t._index = i.transform)"},
      {"templates", R"(
SELECT t._file, t._index, t._offset, t._id,
  CASE WHEN t._file LIKE '%spring/objects/%' THEN 'spring' WHEN t._file LIKE '%summer/objects/%' THEN 'summer'
       WHEN t._file LIKE '%autumn/objects/%' THEN 'autumn' WHEN t._file LIKE '%winter/objects/%' THEN 'winter' END AS season,
  (SELECT h.category FROM plib_library_header h WHERE h._file = t._file) AS category,
  t.name, t.behaviour,
  (SELECT p.path FROM plib_templates_paths p WHERE p._parent = t._id) AS path
FROM plib_templates t)"},
      {"sky_properties", R"(
SELECT g._file, l._index, l._offset, l._id, g._id AS sky_id, g.label AS sky, l.name, l.type,
  coalesce(l.boolean, l.[integer], l.number, l.text) AS value,
  (SELECT min(k.value) FROM ppr_groups_leaves_components c CROSS JOIN ppr_groups_leaves_components_keys k
     WHERE c._parent = l._id AND k._parent = c._id) AS lowest,
  (SELECT max(k.value) FROM ppr_groups_leaves_components c CROSS JOIN ppr_groups_leaves_components_keys k
     WHERE c._parent = l._id AND k._parent = c._id) AS highest
FROM ppr_groups g JOIN ppr_groups_leaves l ON l._parent = g._id WHERE g.kind = 'Sky')"},
      {"sky_keys", R"(
SELECT p._file, k._index, k._offset, k._id, p.sky_id, p.sky, p.name, c._index AS component,
  k.time, k.value, k.colour_0, k.colour_1, k.colour_2
FROM sky_properties p JOIN ppr_groups_leaves_components c ON c._parent = p._id
  JOIN ppr_groups_leaves_components_keys k ON k._parent = c._id)"},
      {"placements", kPlacements},
  }};
  return kViews;
}

std::vector<std::string> TableAndViewNames(const Tables& tables) {
  std::vector<std::string> names;
  for (const Table& table : tables.all()) names.push_back(table.name);
  for (const View& view : Views()) names.emplace_back(view.name);
  return names;
}

}  // namespace ftprove::sql
