#include "changes/records/section_changes.h"

#include <set>

#include "changes/records/field_changes.h"

namespace ftprove {
namespace {

using Kind = RecordChange::Kind;
using Column = SectionMatch::Column;
using Trees = absl::flat_hash_map<uint32_t, std::vector<Node>>;

// How often one part of the records changed.
struct PartTally {
  // Up to this many changes are told one by one, unless all give the same value.
  static constexpr size_t kMostSingle = 5;
  static constexpr size_t kLeastAlike = 3;

  uint64_t count = 0;
  BothSides<uint64_t> first_values = {};
  BothSides<bool> same = {true, true};
  std::vector<uint32_t> first_records = {};  // By their new indexes.
  uint32_t last_record = Pairing::kNone;

  void Add(uint32_t record, BothSides<uint64_t> values) {
    if (count == 0) first_values = values;
    for (const Side side : kSides) same[side] &= first_values[side] == values[side];
    if (std::exchange(last_record, record) == record) return;  // Two entries of one name.
    if (count++ < kMostSingle) first_records.push_back(record);
  }

  bool has_many_values() const { return count > kMostSingle && !same[kOld] && !same[kNew]; }
  bool is_repeated() const { return count > kMostSingle || (count >= kLeastAlike && same[kNew]); }
};

// Of the values that differ in a named entry, so that one edit to unlike curves counts as the same.
BothSides<uint64_t> DigestsOfChange(const std::string& part, NodePair nodes) {
  RecordChange change{Kind::kChanged, {}, {}, {}};
  DescribePart(part, nodes, {}, change);
  BothSides<uint64_t> digests{};
  for (const Side side : kSides) {
    if (change.unlisted_fields > 0 || nodes[kOld] == nullptr || nodes[kNew] == nullptr) {
      digests[side] = nodes[side] != nullptr ? nodes[side]->digest : 0;
      continue;
    }
    for (const FieldChange& field : change.fields) {
      digests[side] = MixDigest(digests[side], NameDigest(field.field));
      for (const Value& value : side == kOld ? field.old_value : field.new_value)
        digests[side] = MixDigest(digests[side], std::hash<Value>()(value));
    }
  }
  return digests;
}

class ChangeLister {
 public:
  ChangeLister(SectionMatch& match, BothSides<RecordLabels*> labels, size_t max_listed)
      : match_(match), labels_(labels), max_listed_(max_listed) {
    changes_.section = match.info().path;
  }

  SectionChanges List(std::mutex& labels_mutex) && {
    TallyColumns();
    TallyNamedEntries();
    const std::vector<uint32_t> listed = Choose();
    std::vector<uint32_t> described = listed;
    for (const RepeatedChange& each : changes_.repeated)
      described.push_back(parts_.at(each.part).first_records.front());
    const BothSides<Trees> trees = TreesOf(described);

    const std::lock_guard lock(labels_mutex);
    ListUnpaired(kNew, Kind::kAdded);
    ListUnpaired(kOld, Kind::kRemoved);
    const std::vector<std::string> names = NamesOf(match_, kNew, labels_[kNew], described);
    for (size_t at = 0; at < described.size(); ++at) {
      if (at < listed.size()) {
        changes_.listed.push_back(Describe(described[at], names[at], trees, nullptr));
      } else {
        RepeatedChange& repeated = changes_.repeated[at - listed.size()];
        repeated.first = Describe(described[at], names[at], trees, &repeated.part);
      }
    }
    return std::move(changes_);
  }

 private:
  uint32_t OldOf(uint32_t newer) const { return match_.pairing().PartnerOf(kNew, newer); }

  // Of pairs that may differ, no more than a block.
  void TallyBlock(const BothSides<std::vector<uint32_t>>& pairs, std::span<PartTally> tallies) {
    const size_t size = pairs[kNew].size();
    std::array<bool, SectionMatch::kBlock> changed{};
    std::array<bool, SectionMatch::kBlock> in_entries{};
    BothSides<std::array<uint64_t, SectionMatch::kBlock>> cells{};
    for (size_t index = 0; index < tallies.size(); ++index) {
      const Column& column = match_.columns[index];
      if (column.is_key) continue;
      // The only column that can differ need not be read once there is nothing to learn from it.
      if (PartTally& tally = tallies[index]; only_one_ && tally.has_many_values()) {
        tally.count += size;
        changed.fill(true);
        break;
      }
      for (const Side side : kSides) match_.Cells(side, index, pairs[side], cells[side]);
      for (size_t at = 0; at < size; ++at) {
        if (cells[kOld][at] == cells[kNew][at]) continue;
        changed[at] = true;
        in_entries[at] |= column.has_named_entries;
        if (!column.has_named_entries)
          tallies[index].Add(pairs[kNew][at], {cells[kOld][at], cells[kNew][at]});
      }
    }
    uint64_t& count = changes_.counts[std::to_underlying(Kind::kChanged)];
    for (size_t at = 0; at < size; ++at) {
      if (in_entries[at]) with_entries_.push_back(pairs[kNew][at]);
      if (changed[at] && count++ < max_listed_) first_changed_.push_back(pairs[kNew][at]);
    }
  }

  void TallyColumns() {
    std::vector<PartTally> tallies(match_.columns.size());
    BothSides<std::vector<uint32_t>> pairs;
    for (uint32_t newer = 0; newer < match_.size(kNew); ++newer) {
      const uint32_t older = OldOf(newer);
      if (older == Pairing::kNone || !match_.MayDiffer(older, newer)) continue;
      pairs[kOld].push_back(older);
      pairs[kNew].push_back(newer);
      if (pairs[kNew].size() < SectionMatch::kBlock) continue;
      TallyBlock(pairs, tallies);
      for (const Side side : kSides) pairs[side].clear();
    }
    TallyBlock(pairs, tallies);
    for (size_t column = 0; column < tallies.size(); ++column) {
      if (tallies[column].count > 0) parts_.emplace(match_.columns[column].name, tallies[column]);
    }
  }

  void TallyNamedEntries() {
    const BothSides<Trees> trees = TreesOf(with_entries_);
    for (const uint32_t newer : with_entries_) {
      ForEachPart(newer, trees, [&](const std::string& part, NodePair nodes, const Column& column) {
        if (!column.has_named_entries) return;
        parts_[part].Add(newer, DigestsOfChange(part, nodes));
      });
    }
  }

  // Settles which changes are told once, and returns the changed records to list.
  std::vector<uint32_t> Choose() {
    std::vector<std::pair<const std::string*, const PartTally*>> parts;
    for (const auto& [name, tally] : parts_) parts.emplace_back(&name, &tally);
    std::ranges::stable_sort(parts, std::greater(),
                             [](const auto& part) { return part.second->count; });
    std::set<uint32_t> otherwise;
    for (const auto& [name, tally] : parts) {
      if (tally->is_repeated() && changes_.repeated.size() >= max_listed_) {
        ++changes_.unlisted_repeated;
      } else if (tally->is_repeated()) {
        changes_.repeated.push_back({*name, tally->count, tally->same[kOld], tally->same[kNew]});
      } else {
        otherwise.insert(tally->first_records.begin(), tally->first_records.end());
      }
    }
    changes_.changed_otherwise = otherwise.size();
    std::set<uint32_t> chosen;
    const auto choose_from = [&](const auto& records) {
      for (const uint32_t record : records) {
        if (chosen.size() < max_listed_) chosen.insert(record);
      }
    };
    choose_from(otherwise);
    choose_from(first_changed_);
    return {chosen.begin(), chosen.end()};
  }

  BothSides<Trees> TreesOf(std::span<const uint32_t> pairs) {
    if (pairs.empty()) return {};
    std::vector<uint32_t> olds;
    for (const uint32_t newer : pairs) olds.push_back(OldOf(newer));
    return {match_.reader(kOld).Keep(changes_.section, olds),
            match_.reader(kNew).Keep(changes_.section, pairs)};
  }

  void ForEachPart(uint32_t newer, const BothSides<Trees>& trees,
                   absl::FunctionRef<void(const std::string&, NodePair, const Column&)> visit) {
    for (size_t index = 0; index < match_.columns.size(); ++index) {
      const Column& column = match_.columns[index];
      if (column.is_key ||
          match_.Cell(kOld, index, OldOf(newer)) == match_.Cell(kNew, index, newer))
        continue;
      const NodePair nodes = {trees[kOld].at(OldOf(newer)).front().Find(column.name),
                              trees[kNew].at(newer).front().Find(column.name)};
      if (column.has_named_entries) {
        ForEachDifferingEntry(
            nodes, [&](const std::string& name, NodePair entry) { visit(name, entry, column); });
      } else {
        visit(std::string(column.name), nodes, column);
      }
    }
  }

  RecordChange Describe(uint32_t newer, const std::string& name, const BothSides<Trees>& trees,
                        const std::string* only_part) {
    RecordChange change{Kind::kChanged, name, OldOf(newer), newer};
    ForEachPart(newer, trees, [&](const std::string& part, NodePair nodes, const Column& column) {
      if (only_part != nullptr && part != *only_part) return;
      DescribePart(part, nodes, column.field.resolves_as.empty() ? column.field.points_into : "",
                   change);
    });
    return change;
  }

  void ListUnpaired(Side side, Kind kind) {
    const std::span<const uint32_t> all = match_.pairing().left(side);
    changes_.counts[std::to_underlying(kind)] = all.size();
    const std::span<const uint32_t> listed = all.first(std::min(all.size(), max_listed_));
    for (size_t at = 0; std::string& name : NamesOf(match_, side, labels_[side], listed)) {
      RecordChange& change =
          changes_.listed.emplace_back(RecordChange{kind, std::move(name), {}, {}});
      (side == kOld ? change.old_index : change.new_index) = listed[at++];
    }
  }

  SectionMatch& match_;
  BothSides<RecordLabels*> labels_;
  size_t max_listed_;
  const bool only_one_ = std::ranges::count(match_.columns, false, &Column::is_key) == 1;
  SectionChanges changes_;
  std::map<std::string, PartTally> parts_;
  std::vector<uint32_t> first_changed_;
  std::vector<uint32_t> with_entries_;  // The pairs in which a named entry differs.
};

}  // namespace

std::vector<std::string> NamesOf(SectionMatch& match, Side side, RecordLabels* labels,
                                 std::span<const uint32_t> indexes) {
  std::vector<std::string> names;
  if (indexes.empty()) return names;
  const std::string_view section = match.info().path;
  const Trees trees =
      match.info().key.empty() ? Trees() : match.reader(side).Keep(section, indexes, 0);
  for (const uint32_t index : indexes) {
    const auto tree = trees.find(index);
    names.push_back(RecordName(
        *labels, section, index, tree != trees.end() ? tree->second.front().KeyText() : "",
        match.is_list() ? absl::StrFormat("%s[%d]", section, index) : std::string(section)));
  }
  return names;
}

SectionChanges ListChanges(SectionMatch& match, BothSides<RecordLabels*> labels, size_t max_listed,
                           std::mutex& labels_mutex) {
  return ChangeLister(match, labels, max_listed).List(labels_mutex);
}

}  // namespace ftprove
