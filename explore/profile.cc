#include "explore/profile.h"

#include "base/word_set.h"
#include "invariants/claims/built_in.h"
#include "sql/query.h"
#include "sql/sqlite.h"
#include "sql/virtual/columns.h"
#include "tables/scan.h"

namespace ftprove {
namespace {

// Whether the record with this Batch::NumberOf() counts. Null if all do.
using RecordTest = std::function<bool(uint32_t number)>;

class Profiler {
 public:
  explicit Profiler(const FieldRef& field)
      : class_(ClassOf(field.type())), mask_(~uint64_t{0} >> (64 - 8 * field.field.info.size)) {
    profile_.field = field;
    if (class_ != ValueClass::kInteger) return;
    // By custom "none" has every bit set.
    none_ = field.type() == Type::kI16 || field.type() == Type::kI32 ? -1 : static_cast<Key>(mask_);
    for (std::string& table : field.Tables()) profile_.targets.push_back({std::move(table), {}, 0});
  }

  void Add(const WalkedFile& file, const RecordTest& counts) {
    const uint64_t before = profile_.values;
    highest_index_ = 0;
    for (const FieldRef& element : profile_.field.Elements()) {
      Scan(file, {&element, 1}, profile_.texts, [&](const Batch& batch) { Take(batch, counts); });
    }
    if (profile_.values == before) return;
    ++profile_.files;
    std::erase_if(profile_.targets, [&](const Profile::Target& target) {
      return highest_index_ >= TableSize(file, target.table).value_or(0);
    });
    for (Profile::Target& target : profile_.targets) {
      target.fill = std::max(target.fill, static_cast<double>(highest_index_ + 1) /
                                              TableSize(file, target.table).value_or(1));
    }
  }

  Profile Finish() && {
    uint64_t any_set = 0;
    uint64_t all_set = mask_;
    profile_.uses.reserve(seen_.size());
    for (const auto& [key, seen] : seen_) {
      profile_.uses.push_back({key, seen.count});
      any_set |= static_cast<uint64_t>(key);
      all_set &= static_cast<uint64_t>(key);
      if (class_ == ValueClass::kReal && key == kNaNKey) {
        profile_.nans = seen.count;
      } else if (class_ != ValueClass::kText) {
        const auto [low, high] = profile_.range.value_or(std::pair(key, key));
        profile_.range = {std::min(low, key), std::max(high, key)};
      }
    }
    if (class_ == ValueClass::kInteger && !seen_.empty()) {
      profile_.bits_always_set = all_set;
      profile_.bits_always_clear = ~any_set & mask_;
    }
    profile_.records = profile_.values / profile_.field.Elements().size();
    const bool comparable = !profile_.field.is_whole_array() && profile_.values > list_;
    profile_.sorted =
        comparable && !goes_down_ && class_ != ValueClass::kText && profile_.nans == 0;
    profile_.unique = comparable && !repeats_;
    RankTargets();
    return std::move(profile_);
  }

 private:
  struct Seen {
    uint64_t count = 0;
    uint64_t last_list = 0;
  };

  void Take(const Batch& batch, const RecordTest& counts) {
    if (batch.starts_list) {
      ++list_;
      previous_ = std::numeric_limits<Key>::min();
    }
    for (size_t row = 0; row < batch.size; ++row) {
      const Key key = batch.columns[0][row];
      if (class_ == ValueClass::kText && key < 0) continue;
      if (counts && !counts(batch.NumberOf(row))) continue;
      Seen& seen = seen_[key];
      ++seen.count;
      ++profile_.values;
      repeats_ |= std::exchange(seen.last_list, list_) == list_;
      goes_down_ |= key < std::exchange(previous_, key);
      if (key != none_) highest_index_ = std::max(highest_index_, static_cast<uint64_t>(key));
    }
  }

  // Small numbers fit any large table, so a fit only means something if it is close.
  void RankTargets() {
    constexpr double kLeastFill = 0.5;
    const bool has_none = seen_.contains(none_);
    const bool varies = seen_.size() > (has_none ? 2 : 1);
    const bool is_flag =
        seen_.size() == (has_none ? 3 : 2) && seen_.contains(0) && seen_.contains(1);
    std::erase_if(profile_.targets, [&](const Profile::Target& target) {
      return !varies || is_flag || target.fill < kLeastFill;
    });
    std::ranges::stable_sort(profile_.targets, std::greater(), &Profile::Target::fill);
    for (Profile::Target& target : profile_.targets)
      target.none = has_none ? std::optional(none_) : std::nullopt;
  }

  Profile profile_;
  ValueClass class_;
  uint64_t mask_;
  Key none_ = 0;
  absl::flat_hash_map<Key, Seen> seen_;
  uint64_t list_ = 0;
  Key previous_ = 0;
  uint64_t highest_index_ = 0;  // In the current file.
  bool repeats_ = false;
  bool goes_down_ = false;
};

Profile ProfileFiles(FileReading& files, const FieldRef& field,
                     absl::FunctionRef<RecordTest(const OfferedFile&)> test_for) {
  const Role& role = RoleWith(field);
  Profiler profiler(field);
  for (const std::string& place : files.cache.PlacesHiding(*role.type)) files.AddUnread(place);
  for (const OfferedFile& file : files.cache.FilesOf(*role.type)) {
    bool is_whole = false;
    const std::shared_ptr<const OpenFile> open = files.OpenAs(role, file, is_whole);
    if (!open || !is_whole) continue;
    const Item& item = open->item();
    const std::string why = item.WhyFieldIsGone(field.stored_path());
    if (why.empty()) {
      profiler.Add(item.walked(), test_for(file));
    } else {
      files.AddUnread(item.name() + ": " + why);
    }
  }
  Profile profile = std::move(profiler).Finish();
  profile.unread.assign(files.unread().begin(), files.unread().end());
  return profile;
}

}  // namespace

Profile ProfileField(const Listing& listing, const FieldRef& field, const Assumptions& assumed,
                     unsigned jobs) {
  Workers workers(jobs);
  FileCache cache(BuiltIn(), listing, {.assumed = assumed, .workers = &workers, .most_bytes = 0});
  FileReading files(cache);
  return ProfileFiles(files, field, [](const OfferedFile& /*file*/) { return nullptr; });
}

absl::StatusOr<Profile> ProfileFieldWhere(const Listing& listing, const FieldRef& field,
                                          const sql::Tables& tables, const std::string& condition,
                                          const Assumptions& assumed, unsigned jobs) {
  Workers workers(jobs);
  FileCache cache(BuiltIn(), listing, {.assumed = assumed, .workers = &workers});
  FileReading files(cache);
  const sql::Table& table = *tables.Find(*field.format, field.field.record);
  Profile::Filter filter{sql::Identifier(table.name), {}, condition};
  for (const FieldRef& element : field.Elements())
    filter.columns.push_back(sql::Identifier(sql::ColumnOf(table, element).name));
  absl::StatusOr<sql::Query> query = sql::Query::Prepare(
      tables, absl::StrFormat("SELECT _id FROM %s WHERE %s", filter.table, filter.enclosed()),
      {&files});
  if (!query.ok()) return query.status();
  WordSet ids;
  while (query->Next()) {
    const sql::SqlValue id = query->At(0);
    if (const auto* number = std::get_if<int64_t>(&id)) ids.Insert(static_cast<uint64_t>(*number));
  }
  if (!query->status().ok()) return query->status();
  Profile profile = ProfileFiles(files, field, [&](const OfferedFile& file) {
    return [&](uint32_t number) {
      return ids.Contains(static_cast<uint64_t>(sql::IdOf(file.number, number)));
    };
  });
  filter.records = ids.size();
  profile.filter = std::move(filter);
  return profile;
}

}  // namespace ftprove
