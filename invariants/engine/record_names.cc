#include "invariants/engine/record_names.h"

#include "base/safe_text.h"

namespace ftprove {
namespace {

// So that one huge record costs little memory. A sky needs about a tenth of it.
constexpr size_t kMostNodesForNames = 20'000;

// The offsets of findings, by the index of their record.
using OffsetsByRecord = std::map<uint32_t, std::vector<uint64_t>>;

std::map<std::string_view, OffsetsByRecord> FindingsBySection(const FindingLog& log) {
  std::map<std::string_view, OffsetsByRecord> sections;
  for (const RuleFindings& rule : log.rules()) {
    for (const Finding& finding : rule.listed) {
      const std::string_view path = finding.path;
      const size_t open = path.find_first_of("[.");
      if (open == std::string_view::npos || path[open] != '[') continue;
      if (const auto index = ParseDecimal(path.substr(open + 1, path.find(']') - open - 1)))
        sections[path.substr(0, open)][*index].push_back(finding.offset);
    }
  }
  return sections;
}

// In file order.
std::vector<const Node*> NamedEntries(const Node& record) {
  std::vector<const Node*> entries;
  for (const Node& list : record.children()) {
    if (!list.is_keyed()) continue;
    for (const Node& entry : list.children()) entries.push_back(&entry);
  }
  return entries;
}

std::string EntryNameAt(std::span<const Node* const> entries, const uint8_t* at) {
  const auto entry = std::ranges::upper_bound(entries, at, {}, &Node::end);
  return entry != entries.end() && (*entry)->at <= at ? SafeText((*entry)->KeyText()) : "";
}

}  // namespace

std::unique_ptr<RecordLabels> LabelsOf(const Item& item, const Listing& listing) {
  return item.type->labels != nullptr ? item.type->labels(item, listing)
                                      : std::make_unique<RecordLabels>();
}

std::string RecordName(RecordLabels& labels, std::string_view section, uint32_t index,
                       std::string key, std::string_view stand_in) {
  std::string name = key.empty() ? labels.NameOf(section, index) : std::move(key);
  if (name.empty()) name = stand_in;
  const RecordLabels::Positions positions = labels.PositionsIn(section);
  if (const std::optional<Point> point = positions ? positions(index) : std::nullopt) {
    absl::StrAppendFormat(&name, "%sat (%s, %s, %s)", name.empty() ? "" : " ",
                          FloatText((*point)[0]), FloatText((*point)[1]), FloatText((*point)[2]));
  }
  return SafeText(name);
}

NamesByOffset NameRecordsOfFindings(const Item& item, const FindingLog& log,
                                    const Listing& listing) {
  NamesByOffset names;
  const Format& format = *item.type->format;
  const std::unique_ptr<RecordLabels> labels = LabelsOf(item, listing);
  RecordReader reader(item.walked());
  for (const auto& [section, records] : FindingsBySection(log)) {
    std::vector<uint32_t> indexes;
    if (!InfoOf(format.lists, section).key.empty()) {
      for (const auto& [index, offsets] : records) indexes.push_back(index);
    }
    const auto trees = reader.Keep(section, indexes, kMostNodesForNames);
    for (const auto& [index, offsets] : records) {
      const auto tree = trees.find(index);
      const Node none;
      const Node& record = tree != trees.end() ? tree->second.front() : none;
      const std::string name = RecordName(*labels, section, index, record.KeyText());
      const std::vector<const Node*> entries = NamedEntries(record);
      for (const uint64_t offset : offsets) {
        const std::string entry = EntryNameAt(entries, item.bytes().data() + offset);
        names[offset] = name + (name.empty() || entry.empty() ? "" : ": ") + entry;
      }
    }
  }
  return names;
}

}  // namespace ftprove
