#include "changes/records/section_match.h"

namespace ftprove {
namespace {

// Threads only pay for long lists.
void ForBothSides(Workers& workers, size_t records, absl::FunctionRef<void(Side)> task) {
  constexpr size_t kLeastToShare = 10'000;
  if (records >= kLeastToShare) return workers.ForEach(2, [&](size_t side) { task(kSides[side]); });
  for (const Side side : kSides) task(side);
}

}  // namespace

SectionMatch::SectionMatch(const ListInfo& info, bool is_list, BothSides<const Item*> items,
                           BothSides<const Section*> sections)
    : info_(info), is_list_(is_list) {
  BothSides<std::string_view> bytes;
  for (const Side side : kSides) {
    const Section* section = sections[side];
    if (section == nullptr) continue;
    const Item& item = *items[side];
    Records& records = sides_[side];
    records.size = section->records;
    records.reader.emplace(*item.type->format, item.bytes(), item.options);
    bytes[side] = AsText(item.bytes().subspan(section->offset, section->size));
    if (section->table == nullptr) continue;
    records.row_size = section->table->size;
    records.first_row =
        item.bytes().data() + section->offset + section->size - records.size * records.row_size;
  }
  has_same_bytes_ = bytes[kOld] == bytes[kNew];
}

SectionMatch::Lead SectionMatch::Follow(Side side, const Column& column, uint32_t record,
                                        size_t element) const {
  const uint32_t targets = column.target->size(side);
  if (column.is_own_index) return {record < targets, record};
  const uint8_t* row = sides_[side].first_row + record * sides_[side].row_size;
  const uint32_t value = column.field.BitsAt(row + column.field.OffsetOf(element));
  const uint64_t index =
      uint64_t{value} + (column.base ? column.base->BitsAt(row + column.base->offset) : 0);
  if (index >= targets || column.field.none == value) return {false, value};
  return {true, static_cast<uint32_t>(index)};
}

uint64_t SectionMatch::Cell(Side side, size_t index, uint32_t record) const {
  const Column& column = columns[index];
  if (column.target != nullptr) {
    uint64_t digest = 0;
    for (size_t element = 0; element < column.field.count; ++element) {
      const Lead lead = Follow(side, column, record, element);
      digest = MixDigest(digest,
                         lead.found ? column.target->identities(side)[lead.number] : lead.number);
    }
    return digest;
  }
  Records& records = sides_[side];
  if (records.first_row == nullptr) return records.cells[record * columns.size() + index];
  const uint8_t* row = records.first_row + record * records.row_size;
  return column.field.resolves_as.empty()
             ? DigestOfNumbers(column.field, row + column.field.offset)
             : records.reader->Resolve(column.field, row).digest;
}

bool SectionMatch::Differs(size_t index, uint32_t older, uint32_t newer) const {
  const Column& column = columns[index];
  if (column.is_key) return false;
  if (column.target == nullptr) return Cell(kOld, index, older) != Cell(kNew, index, newer);
  const BothSides<Records>& targets = column.target->sides_;
  for (size_t element = 0; element < column.field.count; ++element) {
    const Lead a = Follow(kOld, column, older, element);
    const Lead b = Follow(kNew, column, newer, element);
    if (!a.found || !b.found) {
      if (a.found != b.found || a.number != b.number) return true;
    } else if (const uint64_t was = targets[kOld].digests[a.number];
               was != targets[kNew].identities[b.number] && was != targets[kNew].digests[b.number]) {
      return true;
    }
  }
  return false;
}

void SectionMatch::ReadCells(Side side) {
  Records& records = sides_[side];
  if (records.first_row != nullptr || records.size == 0) return;
  records.cells.resize(records.size * columns.size());
  records.reader->Read(
      info_.path, [&](uint32_t index) { return index < records.size; },
      [&](uint32_t index, const Node& record) {
        size_t column = 0;
        for (const Node& field : record.children()) {
          for (size_t tries = 0; tries < columns.size(); ++tries) {
            const size_t tried = std::exchange(column, column + 1 < columns.size() ? column + 1 : 0);
            if (columns[tried].name != field.name) continue;
            // Never 0, which stands for a field that the record lacks.
            records.cells[index * columns.size() + tried] = field.digest + (uint64_t{1} << 32);
            break;
          }
        }
      });
}

[[gnu::flatten]] void SectionMatch::AddTerms(Side side, std::span<const size_t> some,
                                             std::span<uint64_t> digests) const {
  for (uint32_t record = 0; record < digests.size(); ++record) {
    for (const size_t column : some) digests[record] += Term(side, column, record);
  }
}

void SectionMatch::Match(Workers& workers) {
  for (size_t index = 0; index < columns.size(); ++index) {
    const Column& column = columns[index];
    salts_.push_back(NameDigest(column.name));
    (column.is_late ? late_ : column.is_key ? keys_ : values_).push_back(index);
  }
  const bool by_number = info_.kind == ListInfo::Kind::kNumbered && has_same_bytes_;
  ForBothSides(workers, size(kNew), [&](Side side) {
    ReadCells(side);
    std::vector<uint64_t>& digests = sides_[side].digests;
    digests.resize(size(side));
    for (uint32_t index = 0; by_number && index < size(side); ++index)
      digests[index] = MixDigest(0, index);
    AddTerms(side, keys_, digests);
    AddTerms(side, values_, digests);
    if (!late_.empty()) sides_[side].early_digests = digests;
  });
  pairing_ = Pairing({size(kOld), size(kNew)});
  if (info_.kind == ListInfo::Kind::kById) pairing_.PairEqualRuns();
  pairing_.PairEqual(sides_[kOld].digests, sides_[kNew].digests);
  PairChanged(workers);
  TakeIdentities();
}

// From the surest sign that two records are one to the weakest.
void SectionMatch::PairChanged(Workers& workers) {
  const auto differ_in_at_most = [this](size_t most) {
    return [this, most](uint32_t older, uint32_t newer) {
      const auto differs = [&](size_t column) {
        return Cell(kOld, column, older) != Cell(kNew, column, newer);
      };
      size_t count = 0;
      return std::ranges::none_of(keys_, differs) &&
             std::ranges::none_of(values_,
                                  [&](size_t column) { return differs(column) && ++count > most; });
    };
  };
  pairing_.PairNeighbours(differ_in_at_most(1));
  if (values_.size() > 1) PairAllButOne(workers);
  for (size_t most = 2; 2 * most < values_.size(); ++most)
    pairing_.PairNeighbours(differ_in_at_most(most));
  if (keys_.empty()) return pairing_.PairEqualRuns();
  if (pairing_.is_done()) return;
  BothSides<std::vector<uint64_t>> names;
  ForBothSides(workers, size(kNew), [&](Side side) {
    names[side].resize(size(side));
    AddTerms(side, keys_, names[side]);
  });
  pairing_.PairEqual(names[kOld], names[kNew]);
}

void SectionMatch::PairAllButOne(Workers& workers) {
  BothSides<std::vector<uint64_t>> rest;
  for (const size_t column : values_) {
    if (pairing_.is_done()) return;
    const uint64_t usual = Term(kOld, column, pairing_.left(kOld).front());
    BothSides<bool> varies{};
    ForBothSides(workers, pairing_.left(kNew).size(), [&](Side side) {
      rest[side].resize(size(side));
      uint64_t other_bits = 0;
      for (const uint32_t record : pairing_.left(side)) {
        const uint64_t term = Term(side, column, record);
        other_bits |= term ^ usual;
        rest[side][record] = sides_[side].digests[record] - term;
      }
      varies[side] = other_bits != 0;
    });
    if (varies[kOld] || varies[kNew]) pairing_.PairEqual(rest[kOld], rest[kNew]);
  }
}

void SectionMatch::TakeIdentities() {
  std::vector<uint64_t>& identities = sides_[kNew].identities;
  identities.resize(size(kNew));
  for (uint32_t index = 0; index < size(kNew); ++index) {
    const uint32_t older = pairing_.PartnerOf(kNew, index);
    identities[index] =
        older != Pairing::kNone ? sides_[kOld].digests[older] : sides_[kNew].digests[index];
  }
}

void SectionMatch::Refine(Workers& workers) {
  if (late_.empty()) return;
  BothSides<std::vector<uint64_t>> finer;
  ForBothSides(workers, size(kNew), [&](Side side) {
    finer[side] = sides_[side].early_digests;
    AddTerms(side, late_, finer[side]);
  });
  pairing_ = Pairing({size(kOld), size(kNew)});
  pairing_.PairEqual(finer[kOld], finer[kNew]);
  pairing_.PairEqual(identities(kOld), identities(kNew));
  for (const Side side : kSides) sides_[side].digests = std::move(finer[side]);
  TakeIdentities();
}

}  // namespace ftprove
