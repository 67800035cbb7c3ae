#include "tables/record_tree.h"

#include "base/digest.h"
#include "readers/core/schema.h"
#include "tables/key.h"

namespace ftprove {
namespace {

// Gives `use` the function for this field's digests, so that a loop over them need not choose.
template <class Use>
[[gnu::always_inline]] inline void WithDigestOf(const FieldInfo& field, Use use) {
  const size_t size = size_t{field.count} * field.size;
  const bool is_packed =
      field.count == 1 || (field.step == field.size && field.distances == nullptr);
  if (is_packed && size == 1) return use([](const uint8_t* at) { return *at; });
  if (is_packed && size == 2) return use([](const uint8_t* at) { return Load<uint16_t>(at); });
  if (is_packed && size == 4) return use([](const uint8_t* at) { return Load<uint32_t>(at); });
  if (is_packed && size >= sizeof(uint64_t)) {
    return use([last = size - sizeof(uint64_t)](const uint8_t* at) {
      auto digest = Load<uint64_t>(at + last);
      for (size_t word = 0; word < last; word += sizeof(uint64_t))
        digest = MixDigest(0, digest) ^ Load<uint64_t>(at + word);
      return digest;
    });
  }
  use([&field](const uint8_t* at) {
    uint64_t digest = 0;
    for (size_t element = 0; element < field.count; ++element) {
      for (const uint8_t byte : Bytes(at + field.OffsetOf(element) - field.offset, field.size))
        digest = MixDigest(digest, byte);
    }
    return digest;
  });
}

class TreeBuilder final : public Observer {
 public:
  using Wanted = std::optional<std::span<const uint32_t>>;  // In order. Nothing for all.
  using Visit = RecordReader::Visit;

  TreeBuilder(RecordReader& reader, std::string_view section, const WalkedFile& file, Wanted wanted,
              Visit visit)
      : reader_(reader), section_(section), file_(file), wanted_(wanted), visit_(visit) {
    for (const ListInfo& list : file.format.lists) {
      if (IsWithin(list.path, section)) lists_.push_back(&list);
    }
  }

  bool Wants(std::string_view section) override { return section == section_; }

  const uint8_t* KnownEnd(std::string_view section) override { return file_.EndOf(section); }

  void Enter(const Scope& scope) override {
    if (++depth_ == 1) {
      if (!scope.is_list) BeginEntry(0, scope.at);
    } else if (is_building()) {
      Open({.kind = Node::Kind::kList, .name = scope.name, .info = Declared(scope.name)});
    }
  }

  void Leave(const uint8_t* end) override {
    --depth_;
    if (is_building()) Close(end);
  }

  void BeginEntry(uint32_t index, const uint8_t* at) override {
    if (left_out_ > 0 || (!open_.empty() && nodes_.size() >= most_nodes)) {
      ++left_out_;
      return;
    }
    if (!open_.empty()) return Open({.at = at, .info = nodes_[open_.back()].info});
    if (depth_ > 1) return;
    if (wanted_) {
      if (wanted_->empty() || wanted_->front() != index) return;
      wanted_ = wanted_->subspan(1);
    }
    index_ = index;
    Open({.at = at, .info = Declared(section_)});
  }

  void EndEntry(const uint8_t* end) override {
    if (left_out_ > 0) {
      --left_out_;
    } else if (!open_.empty()) {
      Close(end);
    }
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    if (!is_building() || field.is_encoding) return;
    nodes_.push_back(!field.resolves_as.empty() ? reader_.Resolve(field, record)
                     : !field.id_in.empty()     ? reader_.FollowId(field, record)
                                                : NumbersNode(field, record));
  }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    if (!is_building()) return;
    nodes_.push_back(
        {.kind = Node::Kind::kText, .digest = Digest(AsBytes(text)), .name = name, .text = text});
  }

  void Payload(std::string_view name, Bytes payload) override {
    if (!is_building()) return;
    nodes_.push_back({.kind = Node::Kind::kPayload,
                      .count = static_cast<uint32_t>(payload.size()),
                      .digest = Digest(payload),
                      .name = name});
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    const auto is_id = [](const FieldInfo& field) { return !field.id_in.empty(); };
    if (depth_ == 1) {
      if (!wanted_) return Observer::Rows(layout, first, count);
      while (!wanted_->empty() && wanted_->front() < count) Row(layout, wanted_->front(), first);
    } else if (is_building()) {
      if (std::ranges::any_of(layout.fields, is_id)) return Observer::Rows(layout, first, count);
      Node& table = nodes_.back();
      table.kind = Node::Kind::kTable;
      table.layout = &layout;
      table.at = first;
      table.count = count;
      table.digest = MixDigest(Digest({first, count * layout.size}), count);
    }
  }

  void Stopped(const Stop& /*stop*/) override {
    while (!open_.empty()) Close(file_.bytes.data() + file_.bytes.size());
  }

  size_t most_nodes = SIZE_MAX;

 private:
  bool is_building() const { return !open_.empty() && left_out_ == 0; }

  // The lists of one section differ in their last names.
  const ListInfo* Declared(std::string_view name) const {
    for (const ListInfo* list : lists_) {
      if (list->path.substr(list->path.rfind('.') + 1) == name) return list;
    }
    return nullptr;
  }

  void Open(const Node& node) {
    open_.push_back(nodes_.size());
    nodes_.push_back(node);
  }

  void Close(const uint8_t* end) {
    Node& node = nodes_[open_.back()];
    node.size = static_cast<uint32_t>(nodes_.size() - open_.back());
    node.end = end;
    open_.pop_back();
    const bool has_order = node.kind == Node::Kind::kRecord || !node.is_keyed();
    for (const Node& child : node.children()) {
      node.digest = has_order ? MixDigest(node.digest, child.digest)
                              : node.digest + MixDigest(1, child.digest);
      ++node.count;
    }
    if (!open_.empty()) return;
    visit_(index_, node);
    nodes_.clear();
  }

  RecordReader& reader_;
  std::string_view section_;
  const WalkedFile& file_;
  Wanted wanted_;
  Visit visit_;
  std::vector<const ListInfo*> lists_;
  size_t depth_ = 0;
  size_t left_out_ = 0;  // How many open entries are past `most_nodes`.
  uint32_t index_ = 0;
  std::vector<Node> nodes_;
  std::vector<size_t> open_;  // Empty outside a wanted record.
};

class IdCollector final : public Observer {
 public:
  explicit IdCollector(std::string_view section) : section_(section) {}

  bool Wants(std::string_view section) override { return section == section_; }
  void Enter(const Scope& /*scope*/) override { ++depth_; }
  void Leave(const uint8_t* /*end*/) override { --depth_; }

  void BeginEntry(uint32_t index, const uint8_t* /*at*/) override {
    if (depth_ == 1) index_ = index;
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    if (depth_ == 1 && field.name == kIdName)
      ids.push_back({index_, field.BitsAt(record + field.offset)});
  }

  std::vector<RecordReader::Id> ids;

 private:
  std::string_view section_;
  size_t depth_ = 0;
  uint32_t index_ = 0;
};

}  // namespace

const Node* Node::Find(std::string_view field) const {
  for (const Node& child : children()) {
    if (child.name == field) return &child;
  }
  return nullptr;
}

std::string Node::KeyText() const {
  std::string key;
  if (!is_keyed()) return key;
  for (const Node& child : children()) {
    if (child.text.empty() || !info->IsKey(child.name)) continue;
    key.append(key.empty() ? "" : " ").append(child.text.substr(0, kLongestName));
  }
  return key;
}

uint64_t Node::KeyDigest() const {
  uint64_t key = 0;
  for (const Node& child : children()) {
    if (info->IsKey(child.name)) key = MixDigest(key, child.digest);
  }
  return key;
}

Node NumbersNode(const FieldInfo& field, const uint8_t* record) {
  const uint8_t* at = record + field.offset;
  return {.kind = Node::Kind::kNumbers,
          .type = field.type,
          .step = field.step,
          .count = field.count,
          .digest = DigestOfNumbers(field, at),
          .name = field.shown_name(),
          .at = at,
          .distances = field.distances};
}

uint64_t DigestOfNumbers(const FieldInfo& field, const uint8_t* at) {
  uint64_t digest = 0;
  WithDigestOf(field, [&](auto digest_at) { digest = digest_at(at); });
  return digest;
}

void DigestColumn(const FieldInfo& field, const uint8_t* first_row, size_t row_size,
                  const uint32_t* rows, std::span<uint64_t> out) {
  WithDigestOf(field, [=, first = first_row + field.offset](auto digest_at) {
    for (size_t i = 0; i < out.size(); ++i) out[i] = digest_at(first + rows[i] * row_size);
  });
}

void RecordReader::ReadAll(std::string_view section, Visit visit) {
  TreeBuilder builder(*this, section, file_, std::nullopt, visit);
  file_.Observe(builder);
}

absl::flat_hash_map<uint32_t, std::vector<Node>> RecordReader::Keep(
    std::string_view section, std::span<const uint32_t> indexes, size_t most_nodes) {
  absl::flat_hash_map<uint32_t, std::vector<Node>> trees;
  if (indexes.empty()) return trees;
  std::vector<uint32_t> wanted(indexes.begin(), indexes.end());
  std::ranges::sort(wanted);
  wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
  const auto keep = [&](uint32_t index, const Node& record) {
    trees[index].assign(&record, &record + record.size);
  };
  TreeBuilder builder(*this, section, file_, wanted, keep);
  builder.most_nodes = most_nodes;
  file_.Observe(builder);
  return trees;
}

std::vector<RecordReader::Id> RecordReader::IdsIn(std::string_view section) const {
  IdCollector collector(section);
  file_.Observe(collector);
  return std::move(collector.ids);
}

Node RecordReader::FollowId(const FieldInfo& field, const uint8_t* record) const {
  Node node = NumbersNode(field, record);
  node.text = field.id_in;
  const Key id = WithType(field.type, [&]<class T>(T /*zero*/) { return KeyOf(Load<T>(node.at)); });
  const auto section = targets_.find(field.id_in);
  if (id < 0 || section == targets_.end()) return node;
  const auto target = section->second.find(static_cast<uint32_t>(id));
  if (target != section->second.end()) node.digest = target->second;
  return node;
}

Node RecordReader::Resolve(const FieldInfo& field, const uint8_t* record) {
  if (!lookup_) lookup_ = file_.Names();
  const uint32_t value = field.BitsAt(record + field.offset);
  const auto [known, is_new] = names_.try_emplace(value);
  Name& name = known->second;
  if (is_new) {
    name.text = lookup_(value, std::string_view::npos);
    if (name.text) name.digest = Digest(AsBytes(*name.text));
  }
  if (!name.text || field.none == value) return NumbersNode(field, record);
  return {.kind = Node::Kind::kText,
          .digest = name.digest,
          .name = field.resolves_as,
          .text = name.text->substr(0, kLongestName)};
}

}  // namespace ftprove
