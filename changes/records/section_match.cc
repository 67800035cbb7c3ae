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

void ForEachBlock(size_t records, absl::FunctionRef<void(std::span<const uint32_t>)> visit) {
  std::array<uint32_t, SectionMatch::kBlock> block{};
  for (size_t first = 0; first < records; first += block.size()) {
    std::iota(block.begin(), block.end(), static_cast<uint32_t>(first));
    visit(std::span(block).first(std::min(block.size(), records - first)));
  }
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
    records.size = RecordsIn(item.log.sections(), section->name);
    records.reader.emplace(item.walked());
    // A record that is a piece may have fields from anywhere in the file.
    bytes[side] = AsText(section->is_piece ? item.bytes()
                                           : item.bytes().subspan(section->offset, section->size));
    if (section->table == nullptr) continue;
    records.row_size = section->table->size;
    records.first_row =
        item.bytes().data() + section->offset + section->size - records.size * records.row_size;
  }
  has_same_bytes_ = bytes[kOld] == bytes[kNew];
}

std::vector<SectionMatch::Target> SectionMatch::Targets() const {
  std::vector<Target> targets;
  for (const Column& column : columns) {
    if (column.target != nullptr) targets.push_back({column.target, column.is_late});
  }
  for (const SectionMatch* section : id_targets) targets.push_back({section, false});
  return targets;
}

// In short loops without branches, which let the processor wait for many targets at once.
void SectionMatch::FollowIndexes(Side side, const Column& column, std::span<const uint32_t> some,
                                 std::span<uint64_t> out) const {
  const std::span<const uint64_t> targets = column.target->identities(side);
  const uint64_t none = column.field.none ? *column.field.none : UINT64_MAX;
  const uint64_t* const first_target = targets.empty() ? &none : targets.data();
  const auto read = [&](const FieldInfo& field, size_t element, uint32_t* numbers) {
    const uint8_t* const first = sides_[side].first_row + field.OffsetOf(element);
    const size_t row_size = sides_[side].row_size;
    for (size_t at = 0; at < some.size(); ++at)
      numbers[at] = field.BitsAt(first + some[at] * row_size);
  };
  std::array<uint32_t, kBlock> bases;
  std::array<uint32_t, kBlock> values;
  std::array<uint32_t, kBlock> indexes;
  std::array<int8_t, kBlock> found;  // All ones, or 0.
  std::fill_n(bases.begin(), some.size(), 0);
  if (column.base) read(*column.base, 0, bases.data());
  for (size_t element = 0; element < column.field.count; ++element) {
    if (column.is_own_index) {
      std::ranges::copy(some, values.begin());
    } else {
      read(column.field, element, values.data());
    }
    for (size_t at = 0; at < some.size(); ++at) {
      const uint64_t index = uint64_t{values[at]} + bases[at];
      const int mask = -(int{index < targets.size()} & int{values[at] != none});
      found[at] = static_cast<int8_t>(mask);
      indexes[at] = static_cast<uint32_t>(index) & static_cast<uint32_t>(mask);
      __builtin_prefetch(first_target + indexes[at]);
    }
    for (size_t at = 0; at < some.size(); ++at) {
      const auto mask = static_cast<uint64_t>(int64_t{found[at]});
      const uint64_t digest = (first_target[indexes[at]] & mask) | (values[at] & ~mask);
      out[at] = element == 0 ? digest : MixDigest(0, out[at]) ^ digest;
    }
  }
}

void SectionMatch::Cells(Side side, size_t index, std::span<const uint32_t> some,
                         std::span<uint64_t> out) const {
  if (some.empty()) return;  // There may be no section.
  const Column& column = columns[index];
  Records& records = sides_[side];
  out = out.first(some.size());
  if (const LargeVector<uint64_t>& kept = records.late_cells[index]; !kept.empty()) {
    for (size_t at = 0; at < out.size(); ++at) out[at] = kept[some[at]];
  } else if (column.target != nullptr) {
    FollowIndexes(side, column, some, out);
  } else if (records.first_row == nullptr) {
    for (size_t at = 0; at < out.size(); ++at)
      out[at] = records.cells[some[at] * columns.size() + index];
  } else if (column.field.resolves_as.empty()) {
    DigestColumn(column.field, records.first_row, records.row_size, some.data(), out);
  } else {
    for (size_t at = 0; at < out.size(); ++at)
      out[at] =
          records.reader->Resolve(column.field, records.first_row + some[at] * records.row_size)
              .digest;
  }
}

uint64_t SectionMatch::Cell(Side side, size_t column, uint32_t record) const {
  uint64_t cell = 0;
  Cells(side, column, {&record, 1}, {&cell, 1});
  return cell;
}

void SectionMatch::ReadCells(Side side) {
  Records& records = sides_[side];
  if (records.first_row != nullptr || records.size == 0) return;
  if (has_ids) records.ids = records.reader->IdsIn(info_.path);
  for (const SectionMatch* target : id_targets) {
    RecordReader::DigestsById digests;
    // Mixed, so that an empty record is not taken for an id of 0 that leads nowhere.
    for (const auto [index, id] : target->sides_[side].ids)
      digests.try_emplace(id, MixDigest(1, target->identities(side)[index]));
    records.reader->SetTargets(target->info_.path, std::move(digests));
  }
  records.cells.assign(records.size * columns.size(), 0);
  records.reader->ReadAll(info_.path, [&](uint32_t index, const Node& record) {
    assert(index < records.size);
    size_t column = 0;
    for (const Node& field : record.children()) {
      for (size_t tries = 0; tries < columns.size(); ++tries) {
        const size_t tried = std::exchange(column, column + 1 < columns.size() ? column + 1 : 0);
        const std::string_view name = columns[tried].name;
        if (name.data() != field.name.data() && name != field.name) continue;
        // Never 0, which stands for a field that the record lacks.
        records.cells[index * columns.size() + tried] = field.digest + (uint64_t{1} << 32);
        break;
      }
    }
  });
}

void SectionMatch::AddTerms(Side side, std::span<const size_t> some_columns,
                            std::span<uint64_t> digests) const {
  if (some_columns.empty()) return;
  std::array<uint64_t, kBlock> cells{};
  ForEachBlock(digests.size(), [&](std::span<const uint32_t> some) {
    uint64_t* const sums = &digests[some.front()];
    for (const size_t column : some_columns) {
      Cells(side, column, some, cells);
      const uint64_t salt = salts_[column];
      for (size_t at = 0; at < some.size(); ++at) sums[at] += MixDigest(salt, cells[at]);
    }
  });
}

void SectionMatch::Match(Workers& workers) {
  for (size_t index = 0; index < columns.size(); ++index) {
    const Column& column = columns[index];
    salts_.push_back(NameDigest(column.name));
    (column.is_late ? late_ : column.is_key ? keys_ : values_).push_back(index);
  }
  const bool by_number = info_.kind == ListInfo::Kind::kNumbered && has_same_bytes_;
  ForBothSides(workers, size(kNew), [&](Side side) {
    sides_[side].late_cells.resize(columns.size());
    ReadCells(side);
    LargeVector<uint64_t>& digests = sides_[side].digests;
    digests.assign(size(side), 0);
    for (uint32_t index = 0; by_number && index < size(side); ++index)
      digests[index] = MixDigest(0, index);
    AddTerms(side, keys_, digests);
    if (!keys_.empty()) sides_[side].key_digests = digests;
    AddTerms(side, values_, digests);
  });
  pairing_ = Pairing({size(kOld), size(kNew)});
  if ((info_.kind == ListInfo::Kind::kById || !is_list_) && size(kOld) == size(kNew))
    pairing_.PairByIndex();
  pairing_.PairEqual(sides_[kOld].digests, sides_[kNew].digests);
  PairChanged(workers);
  TakeIdentities();
}

bool SectionMatch::DiffersInAtMost(size_t most, uint32_t older, uint32_t newer) {
  if (!keys_.empty() && sides_[kOld].key_digests[older] != sides_[kNew].key_digests[newer])
    return false;
  if (values_.size() <= most) return true;
  uint64_t unexplained = sides_[kNew].digests[newer] - sides_[kOld].digests[older];
  size_t count = 0;
  for (size_t at = 0; at < values_.size() && unexplained != 0; ++at) {
    const size_t column = values_[at];
    const uint64_t was = Cell(kOld, column, older);
    const uint64_t is = Cell(kNew, column, newer);
    if (was == is) continue;
    if (++count > most) return false;
    unexplained -= MixDigest(salts_[column], is) - MixDigest(salts_[column], was);
    std::swap(values_[at], values_[count - 1]);  // The next pair is likely to differ there too.
  }
  return true;
}

// Records with names must have the same name as well.
void SectionMatch::PairById() {
  BothSides<LargeVector<uint64_t>> marks;
  for (const Side side : kSides) {
    const Records& records = sides_[side];
    marks[side] = records.digests;  // Those without an id have no equal left.
    for (const auto [index, id] : records.ids)
      marks[side][index] = MixDigest(keys_.empty() ? 0 : records.key_digests[index], id);
  }
  pairing_.PairEqual(marks[kOld], marks[kNew]);
}

// From the surest sign that two records are one to the weakest.
void SectionMatch::PairChanged(Workers& workers) {
  const auto differ_in_at_most = [this](size_t most) {
    return [this, most](uint32_t older, uint32_t newer) {
      return DiffersInAtMost(most, older, newer);
    };
  };
  if (has_ids) PairById();
  pairing_.PairNeighbours(differ_in_at_most(1));
  std::ranges::sort(values_);
  if (values_.size() > 1 && info_.parallel_to.empty()) PairAllButOne(workers);
  constexpr size_t kMostForNeighbours = 3;  // A transform that was moved, turned and tinted.
  for (size_t most = 2; most <= kMostForNeighbours && 2 * most < values_.size(); ++most)
    pairing_.PairNeighbours(differ_in_at_most(most));
  if (!keys_.empty()) pairing_.PairEqual(sides_[kOld].key_digests, sides_[kNew].key_digests);
}

void SectionMatch::PairAllButOne(Workers& workers) {
  BothSides<LargeVector<uint64_t>> rest;
  for (const size_t column : values_) {
    if (pairing_.is_done()) return;
    if (columns[column].field.allowed_count == 1) continue;  // It differs only if a rule is broken.
    ForBothSides(workers, pairing_.left(kNew).size(), [&](Side side) {
      rest[side].resize(size(side));
      std::array<uint64_t, kBlock> cells{};
      for (std::span<const uint32_t> left = pairing_.left(side); !left.empty();) {
        const std::span<const uint32_t> some = left.first(std::min(kBlock, left.size()));
        Cells(side, column, some, cells);
        for (size_t at = 0; at < some.size(); ++at)
          rest[side][some[at]] =
              sides_[side].digests[some[at]] - MixDigest(salts_[column], cells[at]);
        left = left.subspan(some.size());
      }
    });
    pairing_.PairEqual(rest[kOld], rest[kNew]);
  }
}

void SectionMatch::TakeIdentities() {
  LargeVector<uint64_t>& identities = sides_[kNew].identities;
  identities.resize(size(kNew));
  for (uint32_t index = 0; index < size(kNew); ++index) {
    const uint32_t older = pairing_.PartnerOf(kNew, index);
    identities[index] =
        older != Pairing::kNone ? sides_[kOld].digests[older] : sides_[kNew].digests[index];
  }
}

void SectionMatch::Refine(Workers& workers) {
  // A record's own parts come first, so that they tell apart the records that others point at.
  std::ranges::stable_partition(late_,
                                [this](size_t column) { return columns[column].target != this; });
  for (const size_t column : late_) RefineBy(column, workers);
}

void SectionMatch::RefineBy(size_t column, Workers& workers) {
  BothSides<LargeVector<uint64_t>> finer;
  ForBothSides(workers, size(kNew), [&](Side side) {
    LargeVector<uint64_t> cells(size(side));
    ForEachBlock(size(side), [&](std::span<const uint32_t> some) {
      Cells(side, column, some, std::span(cells).subspan(some.front()));
    });
    sides_[side].late_cells[column] = std::move(cells);
    finer[side] = sides_[side].digests;
    AddTerms(side, {&column, 1}, finer[side]);
  });
  pairing_ = Pairing({size(kOld), size(kNew)});
  pairing_.PairEqual(finer[kOld], finer[kNew]);
  pairing_.PairEqual(identities(kOld), identities(kNew));
  for (const Side side : kSides) sides_[side].digests = std::move(finer[side]);
  TakeIdentities();
}

}  // namespace ftprove
