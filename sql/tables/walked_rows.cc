#include "sql/tables/walked_rows.h"

#include "base/digest.h"
#include "invariants/engine/wrong_runs.h"
#include "tables/path_match.h"

namespace ftprove::sql {
namespace {

// Keeps only where things are, and decodes a value when it is asked for.
class WalkedRows final : public Rows {
 public:
  // What one read of the walk gives to the records that have it: some fixed fields, a string or a
  // payload.
  struct Piece {
    const void* identity;
    Offsets offsets = {};
    std::vector<uint32_t> text_sizes = {};
    std::vector<uint64_t> digests = {};  // Of payloads, which a join may ask for many times.
  };

  // Where a column's value may be. Records of different kinds have it in different pieces.
  struct Source {
    const Piece* piece;
    uint32_t offset;
    Type type;
    bool is_resolved = false;
    std::optional<uint32_t> none = {};
  };

  WalkedRows(const Table& table, const WalkedFile& file)
      : sources(table.columns.size()),
        bytes_(file.bytes.data()),
        has_utf8_(file.format.has_utf8),
        names_(std::ranges::any_of(table.columns, &Column::is_resolved) ? file.Names() : nullptr) {}

  Cell At(uint32_t row, size_t column) const override {
    for (const Source& source : sources[column]) {
      const uint32_t start = source.piece->offsets[row];
      if (start == Offsets::kNone) continue;
      const uint8_t* at = bytes_ + start + source.offset;
      if (source.type == Type::kText) {
        const std::string_view text = AsText({at, source.piece->text_sizes[row]});
        return {has_utf8_ && IsUtf8(text) ? Cell::Kind::kUtf8 : Cell::Kind::kText, 0, text};
      }
      if (const std::vector<uint64_t>& digests = source.piece->digests; !digests.empty())
        return {Cell::Kind::kHash, static_cast<int64_t>(digests[row])};
      const Cell number = NumberAt(source.type, at);
      return source.is_resolved ? Resolve(static_cast<uint32_t>(number.integer), source) : number;
    }
    return {};
  }

  std::deque<Piece> pieces;
  std::vector<std::vector<Source>> sources;  // Of each column.

 private:
  static Cell NumberAt(Type type, const uint8_t* at) {
    return WithType(type, [at]<class T>(T /*zero*/) -> Cell {
      if constexpr (std::is_same_v<T, Half>) {
        return {Cell::Kind::kHalf, Load<uint16_t>(at)};
      } else if constexpr (std::is_same_v<T, float>) {
        return {Cell::Kind::kFloat, Load<uint32_t>(at)};
      } else {
        return {std::is_same_v<T, uint64_t> ? Cell::Kind::kHash : Cell::Kind::kInteger,
                static_cast<int64_t>(Load<T>(at))};
      }
    });
  }

  Cell Resolve(uint32_t reference, const Source& source) const {
    if (const auto name = names_(reference, kLongestResolvedName))
      return {Cell::Kind::kText, 0, *name};
    return {reference == source.none ? Cell::Kind::kNull : Cell::Kind::kBadName};
  }

  const uint8_t* bytes_;
  bool has_utf8_;
  NameLookup names_;
};

class RowFinder final : public Observer {
 public:
  RowFinder(const Table& table, const WalkedFile& file, size_t limit, WalkedRows& rows)
      : table_(table), file_(file), limit_(limit), rows_(rows), path_(table.path) {}

  bool Wants(std::string_view section) override { return section == path_.section(); }
  const uint8_t* KnownEnd(std::string_view section) override { return file_.EndOf(section); }

  void Enter(const Scope& scope) override {
    path_.Enter(scope.name);
    if (path_.depth() == 1 && !scope.is_list) BeginEntry(0, scope.at);
  }

  void Leave(const uint8_t* end) override {
    if (path_.depth() == 1) EndEntry(end);
    path_.Leave();
  }

  void BeginEntry(uint32_t /*index*/, const uint8_t* at) override {
    if (path_.depth() == 1 && OffsetOf(at) >= limit_) is_past_limit_ = true;
    if (path_.in_parent() && !is_past_limit_) rows_.starts.push_back(rows_.size);
    if (is_in_table()) AddRow(at);
  }

  void EndEntry(const uint8_t* /*end*/) override {
    if (path_.depth() == 1) whole_ = {rows_.size, rows_.starts.size()};
  }

  void Fields(const Layout& layout, const uint8_t* record) override {
    if (is_in_table())
      Put(PieceOf(layout.fields.data(), layout.fields).offsets.listed, OffsetOf(record));
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    if (is_in_table())
      Put(PieceOf(field.name.data(), {&field, 1}).offsets.listed, OffsetOf(record));
  }

  void String(std::string_view name, Text text, const uint8_t* /*end*/) override {
    if (!is_in_table()) return;
    const FieldInfo field{name, 0, Type::kText};
    WalkedRows::Piece& piece = PieceOf(name.data(), {&field, 1});
    Put(piece.offsets.listed, OffsetOf(AsBytes(text).data()));
    Put(piece.text_sizes, static_cast<uint32_t>(text.size()));
  }

  void Payload(std::string_view name, Bytes payload) override {
    if (!is_in_table()) return;
    const FieldInfo field = Field<uint64_t>{name, 0};
    WalkedRows::Piece& piece = PieceOf(name.data(), {&field, 1});
    Put(piece.offsets.listed, OffsetOf(payload.data()));
    piece.digests.resize(rows_.size);
    piece.digests.back() = Digest(payload);
  }

  void Rows(const Layout& layout, const uint8_t* first, uint32_t count) override {
    if (!is_in_table()) return;
    Offsets& offsets = PieceOf(layout.fields.data(), layout.fields).offsets;
    if (path_.depth() > 1) {
      for (uint32_t index = 0; index < count; ++index) {
        AddRow(first + index * layout.size);
        Put(offsets.listed, rows_.offsets.listed.back());
      }
      return;
    }
    rows_.offsets = offsets = {{}, OffsetOf(first), static_cast<uint32_t>(layout.size)};
    const size_t room = limit_ - std::min<size_t>(limit_, OffsetOf(first));
    rows_.size =
        static_cast<uint32_t>(std::min<size_t>(count, (room + layout.size - 1) / layout.size));
  }

  void Stopped(const Stop& /*stop*/) override {
    if (path_.depth() == 0) return;
    rows_.size = whole_.first;
    rows_.starts.resize(whole_.second);
  }

 private:
  bool is_in_table() const { return path_.in_target() && !is_past_limit_; }
  uint32_t OffsetOf(const uint8_t* at) const {
    return static_cast<uint32_t>(at - file_.bytes.data());
  }

  void AddRow(const uint8_t* at) {
    ++rows_.size;
    rows_.offsets.listed.push_back(OffsetOf(at));
    if (path_.depth() > 1) rows_.parents.push_back(static_cast<uint32_t>(rows_.starts.size() - 1));
  }

  // Sets the entry of the last row.
  void Put(std::vector<uint32_t>& values, uint32_t value) const {
    if (values.size() + 1 != rows_.size) values.resize(rows_.size - 1, Offsets::kNone);
    values.push_back(value);
  }

  WalkedRows::Piece& PieceOf(const void* identity, std::span<const FieldInfo> fields) {
    const auto known = std::ranges::find(rows_.pieces, identity, &WalkedRows::Piece::identity);
    if (known != rows_.pieces.end()) return *known;
    WalkedRows::Piece& piece = rows_.pieces.emplace_back(WalkedRows::Piece{identity});
    for (size_t index = 0; index < table_.columns.size(); ++index) {
      const Column& column = table_.columns[index];
      const auto field = std::ranges::find(fields, column.field, &FieldInfo::name);
      if (field == fields.end() || column.element >= field->count) continue;
      rows_.sources[index].push_back({&piece,
                                      static_cast<uint32_t>(field->OffsetOf(column.element)),
                                      field->type, column.is_resolved, field->none});
    }
    return piece;
  }

  const Table& table_;
  const WalkedFile& file_;
  size_t limit_;
  WalkedRows& rows_;
  PathMatch path_;
  bool is_past_limit_ = false;
  std::pair<uint32_t, size_t> whole_;  // The rows and parents after the last whole record.
};

}  // namespace

std::unique_ptr<Rows> ReadWalkedRows(const Table& table, const OpenFile& file) {
  const WalkedFile walked = file.item().walked();
  auto rows = std::make_unique<WalkedRows>(table, walked);
  RowFinder finder(table, walked, LostPlace(file.item()).value_or(walked.bytes.size() + 1), *rows);
  walked.Observe(finder);
  return rows;
}

}  // namespace ftprove::sql
