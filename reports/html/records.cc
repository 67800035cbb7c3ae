#include <limits>

#include "base/phrases.h"
#include "readers/core/field.h"
#include "reports/html/parts.h"
#include "reports/record_wording.h"

namespace ftprove::html {
namespace {

using Spot = WorldMap::Spot;

constexpr std::array<std::string_view, 3> kMapVerbs = {"added", "removed", "moved"};

// Puts points into a drawing, with the second value upwards.
class Plot {
 public:
  void Include(Spot point) {
    for (size_t axis = 0; axis < 2; ++axis) {
      low_[axis] = std::min(low_[axis], point[axis]);
      high_[axis] = std::max(high_[axis], point[axis]);
    }
  }

  bool empty() const { return low_[0] > high_[0]; }

  // Call it after the last Include().
  void Fit(std::array<double, 2> size, bool keep_shape) {
    constexpr double kMargin = 8;
    size_ = size;
    for (size_t axis = 0; axis < 2; ++axis) {
      const double range = double{high_[axis]} - low_[axis];
      scales_[axis] = (size[axis] - 2 * kMargin) / std::max(range, 1e-30);
    }
    if (keep_shape) scales_.fill(std::ranges::min(scales_));
  }

  // "x y"
  std::string At(Spot point) const {
    const auto from_middle = [&](size_t axis) {
      return (point[axis] - (double{low_[axis]} + high_[axis]) / 2) * scales_[axis];
    };
    return absl::StrFormat("%.1f %.1f", size_[0] / 2 + from_middle(0),
                           size_[1] / 2 - from_middle(1));
  }

  std::string Range(size_t axis) const {
    return FloatText(low_[axis]) + " to " + FloatText(high_[axis]);
  }

 private:
  static constexpr float kFar = std::numeric_limits<float>::infinity();

  Spot low_ = {kFar, kFar};
  Spot high_ = {-kFar, -kFar};
  std::array<double, 2> size_ = {};
  std::array<double, 2> scales_ = {};
};

void AddCurve(const CurveChange& curve, mustache::list& curves) {
  Plot plot;
  for (const auto* lines : {&curve.old_lines, &curve.new_lines}) {
    for (const CurveChange::Line& line : *lines) {
      for (const Spot key : line) plot.Include(key);
    }
  }
  if (plot.empty()) return;
  plot.Fit({300, 100}, false);
  const auto path = [&](const std::vector<CurveChange::Line>& lines) {
    std::string steps;
    for (const CurveChange::Line& line : lines) {
      // The first key twice, so that a lone one shows as a dot.
      if (!line.empty()) steps += "M" + plot.At(line.front());
      for (const Spot key : line) steps += "L" + plot.At(key);
    }
    return steps;
  };
  curves.emplace_back(mustache::object{
      {"field", curve.field},
      {"old", path(curve.old_lines)},
      {"new", path(curve.new_lines)},
      {"about", absl::StrFormat("times %s, values %s", plot.Range(0), plot.Range(1))}});
}

mustache::object ChangeRow(const ToldChange& told) {
  const RecordChange& change = told.change;
  mustache::list fields;
  for (const FieldChange& field : change.fields) {
    fields.emplace_back(mustache::object{{"field", field.field},
                                         {"old", FieldValueText(field.old_value)},
                                         {"new", FieldValueText(field.new_value)},
                                         {"note", FieldNote(field)}});
  }
  mustache::list curves;
  for (const CurveChange& curve : change.curves) AddCurve(curve, curves);
  std::string index =
      absl::StrFormat("index %d", change.old_index.value_or(change.new_index.value_or(0)));
  if (change.old_index && change.new_index && change.old_index != change.new_index)
    absl::StrAppendFormat(&index, " → %d", *change.new_index);
  mustache::object row{
      {"verb", std::string(VerbOf(change.kind))},
      {"subject", told.subject},
      {"index", index},
      {"curves", curves},
      {"more",
       change.unlisted_fields > 0 ? "and " + Counted(change.unlisted_fields, "more field") : ""}};
  AddList(row, "fields", fields);
  return row;
}

mustache::object FilePart(const FilesAlike& files) {
  mustache::list sections;
  for (const SectionChanges& section : files.first->sections) {
    const ToldSection told = Tell(section, Length::kFull);
    mustache::list rows;
    for (const ToldChange& change : told.changes) rows.emplace_back(ChangeRow(change));
    sections.emplace_back(mustache::object{{"section", section.section},
                                           {"counts", CountsText(section.counts)},
                                           {"changes", rows},
                                           {"rest", told.rest}});
  }
  return {{"paths", Lines({files.paths.begin(), files.paths.end()})}, {"sections", sections}};
}

void AddMap(const RecordChanges& changes, mustache::object& page) {
  constexpr size_t kMostMarks = 6000;
  Plot plot;
  std::array<uint64_t, 3> counts{};
  size_t mark_count = 0;
  for (const FileRecordChanges& file : changes.files) {
    std::ranges::transform(counts, file.map.counts, counts.begin(), std::plus());
    mark_count += file.map.marks.size();
    for (const Spot spot : file.map.others) plot.Include(spot);
    for (const WorldMap::Mark& mark : file.map.marks) {
      plot.Include(mark.from);
      plot.Include(mark.to);
    }
  }
  if (mark_count == 0) return;
  plot.Fit({600, 600}, true);
  std::string others;
  mustache::list marks;
  const size_t step = mark_count / kMostMarks + 1;
  for (size_t seen = 0; const FileRecordChanges& file : changes.files) {
    for (const Spot spot : file.map.others) others += "M" + plot.At(spot) + "h0";
    for (const WorldMap::Mark& mark : file.map.marks) {
      if (seen++ % step != 0) continue;
      marks.emplace_back(
          mustache::object{{"verb", std::string(kMapVerbs[static_cast<size_t>(mark.kind)])},
                           {"name", mark.name},
                           {"from", plot.At(mark.from)},
                           {"to", plot.At(mark.to)}});
    }
  }
  const uint64_t total = counts[0] + counts[1] + counts[2];
  page.emplace(
      "map",
      mustache::object{
          {"others", others},
          {"marks", marks},
          {"about",
           absl::StrFormat(
               "Instances and particles from above: %s%s. Across, x goes from %s; upwards, z from "
               "%s.",
               CountsText(counts, kMapVerbs),
               marks.size() < total ? ", of which " + Grouped(marks.size()) + " are drawn" : "",
               plot.Range(0), plot.Range(1))}});
}

}  // namespace

void AddRecords(const RecordChanges& changes, mustache::object& page) {
  mustache::list files;
  for (const FilesAlike& alike : GroupFilesAlike(changes)) files.emplace_back(FilePart(alike));
  page.emplace("records", mustache::object{{"verdict", RecordsVerdict(changes)}, {"files", files}});
  page.emplace("not_compared", Lines(NotComparedLines(changes, Length::kFull)));
  AddMap(changes, page);
}

}  // namespace ftprove::html
