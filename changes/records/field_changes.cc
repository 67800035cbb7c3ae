#include "changes/records/field_changes.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_join.h>

#include <cmath>

#include "base/phrases.h"
#include "base/safe_text.h"

namespace ftprove {
namespace {

constexpr size_t kMostFieldsOfAPart = 24;
constexpr size_t kMostFieldsOfARecord = 500;
constexpr size_t kMostKeysDrawn = 1000;
constexpr size_t kLongestWholeArray = 4;
constexpr size_t kLongestSummary = 200;

// As `dump` gives it.
Value ValueAt(Type type, const uint8_t* at) {
  return WithType(type, [at]<class T>(T /*zero*/) -> Value {
    if constexpr (std::is_same_v<T, Half>) {
      return ValueOfFloat(Load<T>(at).ToFloat());
    } else if constexpr (std::is_same_v<T, float>) {
      return ValueOfFloat(Load<T>(at));
    } else if constexpr (std::is_same_v<T, uint64_t>) {
      return absl::StrFormat("0x%016X", Load<T>(at));
    } else {
      return static_cast<double>(Load<T>(at));
    }
  });
}

Node ElementOf(Node numbers, size_t element) {
  numbers.at = numbers.NumberAt(element);
  numbers.count = 1;
  return numbers;
}

std::string_view BytesOf(const Node& numbers, size_t element) {
  return AsText({numbers.NumberAt(element), SizeOf(numbers.type)});
}

// A row of a table as a tree.
std::vector<Node> RowOf(const Node& table, size_t index) {
  const Layout& layout = *table.layout;
  std::vector<Node> row = {{.size = static_cast<uint32_t>(1 + layout.fields.size())}};
  for (const FieldInfo& field : layout.fields)
    row.push_back(NumbersNode(field, table.at + index * layout.size));
  return row;
}

bool IsId(const Node& node) { return node.kind == Node::Kind::kNumbers && !node.text.empty(); }

std::string Summary(const Node& node);

FieldValue ValueOf(const Node* node) {
  if (node == nullptr) return {};
  if (node->kind == Node::Kind::kText) return {SafeText(node->text.substr(0, kLongestName))};
  if (node->kind == Node::Kind::kPayload) return {absl::StrFormat("0x%016X", node->digest)};
  if (node->kind != Node::Kind::kNumbers) return {Summary(*node)};
  FieldValue values;
  for (size_t element = 0; element < node->count; ++element)
    values.push_back(ValueAt(node->type, node->NumberAt(element)));
  return values;
}

// "type 2, number 7000", or "3 entries".
std::string Summary(const Node& node) {
  if (node.kind != Node::Kind::kRecord)
    return Grouped(node.count) + (node.count == 1 ? " entry" : " entries");
  std::vector<std::string> fields;
  size_t length = 0;
  for (const Node& field : node.children()) {
    if (node.is_keyed() && node.info->IsKey(field.name)) continue;
    if (length > kLongestSummary) return absl::StrJoin(fields, ", ") + ", …";
    fields.emplace_back(field.name);
    for (const Value& value : ValueOf(&field)) fields.back() += " " + ValueText(value);
    length += fields.back().size();
  }
  return absl::StrJoin(fields, ", ");
}

std::vector<CurveChange::Line> LinesOf(const Node& keys) {
  std::vector<FieldInfo> known(keys.layout->fields.begin(), keys.layout->fields.end());
  std::erase_if(known, [](const FieldInfo& field) { return field.is_added; });
  if (known.size() < 2 || known[0].count > 1) return {};  // A layout file has removed one.
  const FieldInfo& time = known[0];
  const FieldInfo& values = known[1];
  std::vector<CurveChange::Line> lines(values.count);
  for (size_t key = 0; key < std::min<size_t>(keys.count, kMostKeysDrawn); ++key) {
    const uint8_t* row = keys.at + key * keys.layout->size;
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::array point = {Load<float>(row + time.offset),
                                Load<float>(row + values.OffsetOf(line))};
      if (std::isfinite(point[0]) && std::isfinite(point[1])) lines[line].push_back(point);
    }
  }
  return lines;
}

std::vector<const Node*> EntriesOf(const Node* list) {
  std::vector<const Node*> entries;
  if (list == nullptr) return entries;
  for (const Node& entry : list->children()) entries.push_back(&entry);
  return entries;
}

class PartDescriber {
 public:
  PartDescriber(const std::string& part, std::string_view leads_into, RecordChange& change)
      : part_(part), leads_into_(leads_into), change_(change) {}

  void Compare(const std::string& path, NodePair nodes) {
    const auto [older, newer] = nodes;
    if (older == nullptr || newer == nullptr || older->kind != newer->kind) return Add(path, nodes);
    switch (newer->kind) {
      case Node::Kind::kRecord:
        return CompareRecords(path, *older, *newer);
      case Node::Kind::kList:
        return CompareLists(path, *older, *newer);
      case Node::Kind::kTable:
        return CompareTables(path, *older, *newer);
      case Node::Kind::kNumbers:
        return CompareNumbers(path, *older, *newer);
      case Node::Kind::kText:
      case Node::Kind::kPayload:
        if (older->digest != newer->digest) Add(path, nodes);
    }
  }

  void Add(const std::string& path, NodePair nodes) {
    if (++found_ > kMostFieldsOfAPart || change_.fields.size() >= kMostFieldsOfARecord) {
      ++change_.unlisted_fields;
      return;
    }
    const bool is_id = nodes[kNew] != nullptr && IsId(*nodes[kNew]);
    FieldChange field{path, ValueOf(nodes[kOld]), ValueOf(nodes[kNew]), part_,
                      std::string(is_id ? nodes[kNew]->text : leads_into_)};
    // As with 0 and -0, or two NaNs.
    if (field.old_value == field.new_value && field.leads_into.empty() &&
        nodes[kOld]->kind == Node::Kind::kNumbers && nodes[kNew]->kind == Node::Kind::kNumbers) {
      field.old_value = {Spelled(*nodes[kOld])};
      field.new_value = {Spelled(*nodes[kNew])};
    }
    change_.fields.push_back(std::move(field));
  }

  bool found_any() const { return found_ > 0; }

 private:
  static std::string Spelled(const Node& numbers) {
    std::string bytes;
    for (size_t element = 0; element < numbers.count; ++element) bytes += BytesOf(numbers, element);
    return "bytes " + absl::BytesToHexString(bytes);
  }

  static std::string At(const std::string& path, size_t index) {
    return absl::StrFormat("%s[%d]", path, index);
  }

  void CompareRecords(const std::string& path, const Node& older, const Node& newer) {
    const auto compare = [&](std::string_view name, NodePair fields) {
      if (fields[kOld] != nullptr && fields[kNew] != nullptr &&
          fields[kOld]->digest == fields[kNew]->digest)
        return;
      const bool is_value = newer.info != nullptr && newer.info->IsValue(name);
      Compare(is_value ? path : absl::StrFormat("%s.%s", path, name), fields);
    };
    for (const Node& field : newer.children())
      compare(field.name, {older.Find(field.name), &field});
    for (const Node& field : older.children()) {
      if (newer.Find(field.name) == nullptr) compare(field.name, {&field, nullptr});
    }
  }

  // Goes through two lists in step, apart from what is the same at their ends.
  static void InStep(BothSides<size_t> sizes, absl::FunctionRef<bool(size_t, size_t)> same,
                     absl::FunctionRef<void(size_t, bool in_old, bool in_new)> visit) {
    size_t first = 0;
    while (first < std::ranges::min(sizes) && same(first, first)) ++first;
    while (first < std::ranges::min(sizes) && same(sizes[kOld] - 1, sizes[kNew] - 1))
      sizes = {sizes[kOld] - 1, sizes[kNew] - 1};
    for (size_t index = first; index < std::ranges::max(sizes); ++index) {
      if (index >= std::ranges::min(sizes) || !same(index, index))
        visit(index, index < sizes[kOld], index < sizes[kNew]);
    }
  }

  void CompareLists(const std::string& path, const Node& older, const Node& newer) {
    const std::vector<const Node*> a = EntriesOf(&older);
    const std::vector<const Node*> b = EntriesOf(&newer);
    InStep(
        {a.size(), b.size()}, [&](size_t i, size_t j) { return a[i]->digest == b[j]->digest; },
        [&](size_t index, bool in_old, bool in_new) {
          Compare(At(path, index), {in_old ? a[index] : nullptr, in_new ? b[index] : nullptr});
        });
  }

  void CompareTables(const std::string& path, const Node& older, const Node& newer) {
    const auto row = [](const Node& table, size_t index) {
      return AsText({table.at + index * table.layout->size, table.layout->size});
    };
    InStep(
        {older.count, newer.count},
        [&](size_t i, size_t j) { return row(older, i) == row(newer, j); },
        [&](size_t index, bool in_old, bool in_new) {
          const std::vector<Node> a = in_old ? RowOf(older, index) : std::vector<Node>();
          const std::vector<Node> b = in_new ? RowOf(newer, index) : std::vector<Node>();
          // A plain list of numbers has no fields to name.
          const size_t top = newer.layout->fields.size() == 1 ? 1 : 0;
          Compare(At(path, index), {in_old ? &a[top] : nullptr, in_new ? &b[top] : nullptr});
        });
    if (newer.info != nullptr && newer.info->kind == ListInfo::Kind::kCurve &&
        change_.curves.size() < kMostFieldsOfAPart)
      change_.curves.push_back({path, part_, LinesOf(older), LinesOf(newer)});
  }

  void CompareNumbers(const std::string& path, const Node& older, const Node& newer) {
    if (older.count != newer.count || IsId(newer)) return Add(path, {&older, &newer});
    for (size_t element = 0; element < newer.count; ++element) {
      if (BytesOf(older, element) == BytesOf(newer, element)) continue;
      if (newer.count <= kLongestWholeArray) return Add(path, {&older, &newer});
      const Node a = ElementOf(older, element);
      const Node b = ElementOf(newer, element);
      Add(At(path, element), {&a, &b});
    }
  }

  const std::string& part_;
  std::string_view leads_into_;
  RecordChange& change_;
  size_t found_ = 0;
};

}  // namespace

void ForEachDifferingEntry(NodePair lists,
                           absl::FunctionRef<void(const std::string&, NodePair)> visit) {
  BothSides<std::vector<const Node*>> entries;
  BothSides<std::vector<uint64_t>> digests;
  BothSides<std::vector<uint64_t>> keys;
  for (const Side side : kSides) {
    entries[side] = EntriesOf(lists[side]);
    for (const Node* entry : entries[side]) {
      digests[side].push_back(entry->digest);
      keys[side].push_back(entry->KeyDigest());
    }
  }
  Pairing pairing(
      {static_cast<uint32_t>(entries[kOld].size()), static_cast<uint32_t>(entries[kNew].size())});
  pairing.PairEqual(digests[kOld], digests[kNew]);
  const std::vector<uint32_t> differing(pairing.left(kNew).begin(), pairing.left(kNew).end());
  pairing.PairEqual(keys[kOld], keys[kNew]);
  const auto name_of = [](const Node* entry) {
    const std::string key = SafeText(entry->KeyText());
    return key.empty() ? "(no name)" : key;
  };
  for (const uint32_t index : differing) {
    const uint32_t older = pairing.PartnerOf(kNew, index);
    const Node* entry = entries[kNew][index];
    visit(name_of(entry), {older != Pairing::kNone ? entries[kOld][older] : nullptr, entry});
  }
  for (const uint32_t index : pairing.left(kOld))
    visit(name_of(entries[kOld][index]), {entries[kOld][index], nullptr});
}

void DescribePart(const std::string& part, NodePair nodes, std::string_view leads_into,
                  RecordChange& change) {
  PartDescriber describer(part, leads_into, change);
  describer.Compare(part, nodes);
  if (!describer.found_any()) describer.Add(part, nodes);
}

}  // namespace ftprove
