#include "tables/scan.h"

#include "base/digest.h"
#include "tables/path_match.h"

namespace ftprove {
namespace {

class Scanner final : public Observer {
 public:
  Scanner(const WalkedFile& file, std::span<const FieldRef> fields, TextPool& texts,
          absl::FunctionRef<void(const Batch&)> visit)
      : fields_(fields),
        texts_(texts),
        visit_(visit),
        present_(fields.size()),
        path_(fields.front().field.record) {
    texts.has_utf8 = file.format.has_utf8;
    batch_.columns.resize(fields.size());
    if (std::ranges::any_of(fields,
                            [](const FieldRef& ref) { return !ref.field.resolved_from.empty(); })) {
      names_ = file.Names();
    }
  }

  bool Wants(std::string_view section) override { return section == path_.section(); }

  void Enter(const Scope& scope) override {
    path_.Enter(scope.name);
    if (!path_.in_target()) return;
    if (!scope.is_piece || !std::exchange(has_met_piece_, true)) batch_.starts_list = true;
    is_list_ = scope.is_list;
    std::ranges::fill(present_, 0);
  }

  void Leave(const uint8_t* end) override {
    if (path_.in_target()) {
      if (!is_list_) EndEntry(end);
      Flush();
    }
    path_.Leave();
  }

  void EndEntry(const uint8_t* /*end*/) override {
    if (!path_.in_target()) return;
    batch_.numbers[batch_.size] = records_++;
    if (!std::ranges::contains(present_, 0) && ++batch_.size == Batch::kCapacity) Flush();
    std::ranges::fill(present_, 0);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    ForColumnsNamed(field.name, [&](size_t column) {
      const uint8_t* at = record + field.OffsetOf(fields_[column].element.value_or(0));
      ReadKeys(column, field, at, 0, std::span(batch_.columns[column]).subspan(batch_.size, 1));
      return at;
    });
  }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    ForColumnsNamed(name, [&](size_t column) {
      batch_.columns[column][batch_.size] = texts_.Intern(text);
      return text.at;
    });
  }

  void Payload(std::string_view name, Bytes payload) override {
    ForColumnsNamed(name, [&](size_t column) {
      batch_.columns[column][batch_.size] = KeyOf(Digest(payload));
      // An empty one may lie at the end of the file, where no finding can be.
      return payload.data() - (payload.empty() ? 1 : 0);
    });
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    if (path_.in_target()) ScanTable(layout, first, count);
  }

  void Stopped(const Stop& /*stop*/) override { Flush(); }

  void ScanTable(const Layout& layout, const uint8_t* first, uint32_t count) {
    const uint32_t first_number = std::exchange(records_, records_ + count);
    stored_.clear();
    for (const FieldRef& ref : fields_) {
      const auto field = std::ranges::find(layout.fields, ref.stored_name(), &FieldInfo::name);
      if (field == layout.fields.end()) return;
      stored_.emplace_back(&*field, field->OffsetOf(ref.element.value_or(0)));
    }
    batch_.stride = layout.size;
    for (size_t done = 0; done < count; done += Batch::kCapacity) {
      const uint8_t* records = first + done * layout.size;
      batch_.size = std::min<size_t>(Batch::kCapacity, count - done);
      batch_.places[0] = records + stored_[0].second;
      batch_.numbers[0] = first_number + static_cast<uint32_t>(done);
      for (size_t column = 0; const auto& [field, offset] : stored_) {
        ReadKeys(column, *field, records + offset, layout.size,
                 std::span(batch_.columns[column]).first(batch_.size));
        ++column;
      }
      Flush();
    }
    batch_.stride = 0;
  }

 private:
  template <class Read>
  void ForColumnsNamed(std::string_view name, Read read) {
    for (size_t column = 0; path_.in_target() && column < fields_.size(); ++column) {
      if (fields_[column].stored_name() != name) continue;
      const uint8_t* at = read(column);
      if (column == 0) batch_.places[batch_.size] = at;
      present_[column] = 1;
    }
  }

  void ReadKeys(size_t column, const FieldInfo& stored, const uint8_t* at, size_t stride,
                std::span<Key> keys) {
    WithType(stored.type, [=]<class T>(T /*zero*/) {
      for (size_t row = 0; row < keys.size(); ++row) keys[row] = KeyOf(Load<T>(at + row * stride));
    });
    const SchemaField& field = fields_[column].field;
    // Another layout has widened it, and 64 bits have keys of their own.
    if (field.info.type == Type::kU64 && stored.type != Type::kU64) {
      for (Key& key : keys) key = KeyOf(static_cast<uint64_t>(key));
    }
    if (field.resolved_from.empty()) return;
    for (Key& key : keys) {
      if (stored.none == key) {
        key = kNoTextKey;
        continue;
      }
      // Looked up once, since every record may share one long name.
      const auto [known, is_new] = resolved_.try_emplace(key, kBadTextKey);
      if (is_new) {
        if (const auto name = names_(static_cast<uint32_t>(key), std::string_view::npos))
          known->second = texts_.Intern(*name);
      }
      key = known->second;
    }
  }

  void Flush() {
    if (batch_.size == 0) return;
    visit_(batch_);
    batch_.size = 0;
    batch_.starts_list = false;
  }

  std::span<const FieldRef> fields_;
  TextPool& texts_;
  absl::FunctionRef<void(const Batch&)> visit_;
  std::vector<uint8_t> present_;  // For each column, in the record that is open.
  PathMatch path_;
  bool is_list_ = true;
  bool has_met_piece_ = false;
  uint32_t records_ = 0;
  NameLookup names_;
  absl::flat_hash_map<Key, Key> resolved_;
  std::vector<std::pair<const FieldInfo*, size_t>> stored_;
  Batch batch_;
};

const Section* FindSection(const WalkedFile& file, std::string_view name) {
  const auto section = std::ranges::find(file.sections, name, &Section::name);
  return section == file.sections.end() ? nullptr : &*section;
}

}  // namespace

void Scan(const WalkedFile& file, std::span<const FieldRef> fields, TextPool& texts,
          absl::FunctionRef<void(const Batch&)> visit) {
  assert(!fields.empty());
  Scanner scanner(file, fields, texts, visit);
  const Section* section = FindSection(file, fields.front().field.record);
  if (section != nullptr && section->table != nullptr) {
    const size_t first = section->offset + section->size - section->records * section->table->size;
    scanner.ScanTable(*section->table, file.bytes.data() + first, section->records);
  } else {
    file.Observe(scanner);
  }
}

std::optional<uint32_t> TableSize(const WalkedFile& file, std::string_view section) {
  const Section* found = FindSection(file, section);
  return found != nullptr ? std::optional(RecordsIn(file.sections, section)) : std::nullopt;
}

}  // namespace ftprove
