#include "changes/records/section_match.h"

#include <numeric>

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
    records.reader.emplace(*item.type->format, WalkedFile{item.bytes(), item.options, item.log.sections()});
    bytes[side] = AsText(item.bytes().subspan(section->offset, section->size));
    if (section->table == nullptr) continue;
    records.row_size = section->table->size;
    records.first_row =
        item.bytes().data() + section->offset + section->size - records.size * records.row_size;
  }
  has_same_bytes_ = bytes[kOld] == bytes[kNew];
}

void SectionMatch::FollowIndexes(Side side, const Column& column, std::span<const uint32_t> some,
                                 std::span<uint64_t> out) const {
  const std::span<const uint64_t> targets = column.target->identities(side);
  const uint64_t none = column.field.none ? *column.field.none : UINT64_MAX;
  const Records& records = sides_[side];
  std::array<uint64_t, kBlock> bases;
  std::array<uint64_t, kBlock> values;
  std::fill_n(bases.begin(), some.size(), 0);
  const auto read = [&](FieldInfo field, size_t element, std::span<uint64_t> numbers) {
    field.offset = static_cast<uint16_t>(field.OffsetOf(element));
    field.count = 1;
    // The digest of one small number is that number.
    DigestColumn(field, records.first_row, records.row_size, some.data(), numbers.first(some.size()));
  };
  if (column.base) read(*column.base, 0, bases);
  for (size_t element = 0; element < column.field.count; ++element) {
    if (column.is_own_index) {
      std::ranges::copy(some, values.begin());
    } else {
      read(column.field, element, values);
    }
    for (size_t at = 0; at < some.size(); ++at) {
      // Chosen by address and not by a branch, since files mix none and some at random.
      const uint64_t index = values[at] + bases[at];
      const bool found = static_cast<int>(index < targets.size()) + static_cast<int>(values[at] != none) == 2;
      const std::array<const uint64_t*, 2> choices = {&values[at], targets.data() + (found ? index : 0)};
      out[at] = (element == 0 ? 0 : MixDigest(0, out[at])) ^ *choices[found ? 1 : 0];
    }
  }
}

void SectionMatch::Cells(Side side, size_t index, std::span<const uint32_t> some,
                         std::span<uint64_t> out) const {
  const Column& column = columns[index];
  Records& records = sides_[side];
  out = out.first(some.size());
  if (column.target != nullptr) {
    FollowIndexes(side, column, some, out);
  } else if (records.first_row == nullptr) {
    for (size_t at = 0; at < out.size(); ++at)
      out[at] = records.cells[some[at] * columns.size() + index];
  } else if (column.field.resolves_as.empty()) {
    DigestColumn(column.field, records.first_row, records.row_size, some.data(), out);
  } else {
    for (size_t at = 0; at < out.size(); ++at)
      out[at] =
          records.reader->Resolve(column.field, records.first_row + some[at] * records.row_size).digest;
  }
}

bool SectionMatch::IsSame(size_t column, uint32_t older, uint32_t newer) const {
  BothSides<uint64_t> cells{};
  Cells(kOld, column, {&older, 1}, {&cells[kOld], 1});
  Cells(kNew, column, {&newer, 1}, {&cells[kNew], 1});
  return cells[kOld] == cells[kNew];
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

void SectionMatch::Terms(Side side, size_t column, std::span<const uint32_t> some,
                         std::span<uint64_t> out) const {
  Cells(side, column, some, out);
  const uint64_t salt = salts_[column];
  for (uint64_t& cell : out.first(some.size())) cell = MixDigest(salt, cell);
}

void SectionMatch::AddTerms(Side side, std::span<const size_t> some_columns,
                            std::span<uint64_t> digests) const {
  std::array<uint32_t, kBlock> records{};
  std::array<uint64_t, kBlock> terms{};
  for (size_t first = 0; first < digests.size() && !some_columns.empty(); first += kBlock) {
    const size_t count = std::min(kBlock, digests.size() - first);
    std::iota(records.begin(), records.end(), first);
    for (const size_t column : some_columns) {
      Terms(side, column, std::span(records).first(count), terms);
      for (size_t at = 0; at < count; ++at) digests[first + at] += terms[at];
    }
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
      const auto differs = [&](size_t column) { return !IsSame(column, older, newer); };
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
    ForBothSides(workers, pairing_.left(kNew).size(), [&](Side side) {
      rest[side].resize(size(side));
      std::array<uint64_t, kBlock> terms{};
      for (std::span<const uint32_t> left = pairing_.left(side); !left.empty();) {
        const std::span<const uint32_t> some = left.first(std::min(kBlock, left.size()));
        Terms(side, column, some, terms);
        for (size_t at = 0; at < some.size(); ++at)
          rest[side][some[at]] = sides_[side].digests[some[at]] - terms[at];
        left = left.subspan(some.size());
      }
    });
    pairing_.PairEqual(rest[kOld], rest[kNew]);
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
  // A record's own parts come first, so that they tell apart the records that others point at.
  for (const bool into_itself : {false, true}) {
    std::vector<size_t> some;
    std::ranges::copy_if(late_, std::back_inserter(some),
                         [&](size_t column) { return (columns[column].target == this) == into_itself; });
    if (!some.empty()) RefineBy(some, workers);
  }
}

void SectionMatch::RefineBy(std::span<const size_t> some_columns, Workers& workers) {
  BothSides<std::vector<uint64_t>> finer;
  ForBothSides(workers, size(kNew), [&](Side side) {
    finer[side] = sides_[side].digests;
    AddTerms(side, some_columns, finer[side]);
  });
  pairing_ = Pairing({size(kOld), size(kNew)});
  pairing_.PairEqual(finer[kOld], finer[kNew]);
  pairing_.PairEqual(identities(kOld), identities(kNew));
  for (const Side side : kSides) sides_[side].digests = std::move(finer[side]);
  TakeIdentities();
}

}  // namespace ftprove
