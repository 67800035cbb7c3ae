#include "invariants/engine/stream.h"

#include "base/digest.h"
#include "invariants/engine/companions.h"
#include "invariants/engine/file_reading.h"
#include "invariants/engine/item_group.h"
#include "readers/core/path.h"

namespace ftprove {
namespace {

constexpr uint64_t kLargestSmallItem = uint64_t{4} << 20;

bool IsLarge(const PlannedItem& planned) { return planned.size > kLargestSmallItem; }

// The pieces of a section are one record, at the offset of the first.
std::vector<SectionRecord> SectionRecords(const Item& item) {
  std::vector<SectionRecord> records;
  for (const Section& section : item.log.sections()) {
    const uint64_t digest = Digest(item.bytes().subspan(section.offset, section.size));
    const auto earlier = std::ranges::find(records, section.name, &SectionRecord::name);
    if (earlier == records.end()) {
      records.push_back(
          {std::string(section.name), section.offset, section.size, section.records, digest});
      continue;
    }
    earlier->size += section.size;
    earlier->records += section.records;
    earlier->digest = MixDigest(earlier->digest, digest);
  }
  return records;
}

// Notes how the item was read, and starts its row of the inventory. The tasks fill in the digests.
void RecordFile(const Item& item, bool digests, FileOutcome& outcome,
                absl::FunctionRef<void(std::function<void()>)> add_task) {
  const Format* format = item.type->format;
  outcome.undescribed = item.HasSection(kUndescribedSection);
  outcome.was_read = item.loaded();
  outcome.layout = item.layout;
  outcome.may_have_new_layout = item.MayHaveNewLayout();
  if (!item.size) return;
  FileRecord& record = outcome.record.emplace(FileRecord{item.file->path, *item.size, item.digest});
  record.stopped = digests && item.loaded() && !item.whole();
  if (!digests || item.digest || !item.loaded()) return;
  if (item.type->open != nullptr) {
    const auto& archive = item.as<Archive>();
    record.digest = item.type->index != nullptr ? Digest(archive.head()) : DigestOfNames(archive);
    return;
  }
  const Bytes bytes = item.bytes();
  add_task([&record, bytes] { record.digest = Digest(bytes); });
  if (format == nullptr) return;
  add_task([&record, &item] { record.sections = SectionRecords(item); });
}

}  // namespace

std::vector<FileOutcome> Stream::Run(const Plan& plan) && {
  total_ = plan.item_count();
  const auto check_tracks = [&] {
    for (const PlannedTrack& track : plan.tracks) CheckTrack(track);
  };
  StreamBeside(check_tracks, plan.others);
  RunClaimsThatChooseFiles();
  return std::move(outcomes_);
}

void Stream::StreamBeside(absl::FunctionRef<void()> first, std::span<const PlannedItem> items) {
  const auto large = static_cast<size_t>(std::ranges::count_if(items, IsLarge));
  run_.workers.ForEach(1 + items.size() - large, [&](size_t index) {
    if (index > 0) return StreamItem(items[large + index - 1]);
    first();
    for (const PlannedItem& planned : items.first(large)) StreamItem(planned);
  });
}

void Stream::StreamItem(const PlannedItem& planned) {
  Item item = MakeItem(*planned.file, *planned.type, planned.tie);
  if (!IsLarge(planned)) item.buffer = TakeBuffer();
  Read(planned, item);
  CheckItems({&item, 1}, nullptr, IsLarge(planned));
  if (options_.keep != nullptr && run_.listing.files.size() == 1 && item.type->format != nullptr) {
    *options_.keep = std::move(item);
    return;
  }
  if (!IsLarge(planned)) GiveBack(item);
  if (item.type->open == nullptr) return;
  RecordEntries(TakeEntries({&item, 1}));
  if (!run_.listing.is_install) CountShutEntries(item);
}

void Stream::CountShutEntries(const Item& archive) {
  FileOutcome* outcome = OutcomeOf(archive);
  if (outcome == nullptr || !archive.WhyNoEntries().empty() ||
      run_.WantsEntriesOf(*archive.type, archive.file))
    return;
  for (const auto& [type, claims] : run_.claims_by_type) {
    const EntryOf* entry_of = claims.empty() ? nullptr : type->AsEntryOf(*archive.type);
    if (entry_of == nullptr || entry_of->is_one == nullptr) continue;
    const auto& opened = archive.as<Archive>();
    for (size_t entry = 0; entry < opened.names().size(); ++entry)
      outcome->shut_entries += entry_of->is_one(opened, entry) ? 1 : 0;
  }
}

std::vector<std::pair<const Item*, EntriesOutcome>> Stream::TakeEntries(
    std::span<const Item> items) {
  std::vector<const Item*> archives;
  for (const Item& item : items) {
    if (item.type->open != nullptr && run_.WantsEntriesOf(*item.type, item.file))
      archives.push_back(&item);
  }
  std::vector<std::pair<const Item*, EntriesOutcome>> outcomes;
  if (archives.empty()) return outcomes;
  for (EntriesOutcome& outcome :
       StreamEntries(run_, archives, {options_.assumed, options_.entry_progress}))
    outcomes.emplace_back(archives[outcomes.size()], std::move(outcome));
  return outcomes;
}

void Stream::RecordEntries(std::vector<std::pair<const Item*, EntriesOutcome>> outcomes) {
  for (auto& [archive, entries] : outcomes) {
    FileOutcome* outcome = OutcomeOf(*archive);
    if (outcome == nullptr || !outcome->record) continue;
    outcome->concerned = true;
    outcome->record->findings += entries.findings;
    outcome->record->entry_digests = std::move(entries.digests);
  }
}

void Stream::PrepareForEntries(const Track& track) {
  for (ClaimRun& claim : run_.claims) {
    if (!claim.on_tracks || !claim.check ||
        std::ranges::none_of(claim.claim->roles, &Role::in_track_archive))
      continue;
    const auto is_whole = [&](const Item& item) {
      const std::optional<Match> match = MatchOf(claim, item);
      return !match || match->whole;
    };
    claim.judges_entries = claim.track_is_whole && std::ranges::all_of(track.items, is_whole);
    if (!claim.judges_entries) continue;
    Judge judge(claim.claim->rule, run_.max_findings, run_.listing);
    claim.check->BeforeEntries(track, judge);
    const std::lock_guard lock(run_.mutex);
    claim.tally.Add(std::move(judge));
  }
}

void Stream::CheckTrack(const PlannedTrack& track) {
  for (ClaimRun& claim : run_.claims) {
    if (!claim.on_tracks) continue;
    const std::lock_guard lock(run_.mutex);
    claim.StartTrack(track.folder, run_.listing);
  }
  std::vector<Item> items;
  std::array<std::vector<size_t>, 2> rounds;
  for (const PlannedItem& planned : track.staying) {
    rounds[planned.type->is_parsed_in_place() ? 0 : 1].push_back(items.size());
    items.push_back(MakeItem(*planned.file, *planned.type, planned.tie));
    items.back().entry = planned.entry;
  }
  const auto read = [&](std::vector<size_t>& round) {
    std::ranges::stable_sort(round, std::greater(),
                             [&](size_t index) { return track.staying[index].size; });
    run_.workers.ForEach(round.size(),
                         [&](size_t at) { Read(track.staying[round[at]], items[round[at]]); });
  };
  StreamBeside([&] { read(rounds[0]); }, track.below);
  read(rounds[1]);
  PairCompanions(items);
  PrepareForEntries({track.folder, items});
  auto entries = TakeEntries(items);
  CheckItems(items, &track.folder, true);
  RecordEntries(std::move(entries));
}

void Stream::Read(const PlannedItem& planned, Item& item) {
  if (!item.entry.empty()) {
    ReadCompanionEntry(catalogue_, item);
  } else if (planned.is_read) {
    ReadItem(item, {&run_.workers, options_.digests});
  }
  // A file that cannot be read may be there all the same.
  if (!item.size && item.entry.empty()) item.size = item.file->Size();
  if (!item.size && !planned.is_read) ReadItem(item);  // For the cause.
  if (options_.progress) options_.progress(++done_, total_);
}

void Stream::CheckItems(std::span<Item> items, const TrackFolder* track, bool spread) {
  ItemGroup group(run_, items, track);
  for (const Item& item : items) {
    FileOutcome* outcome = OutcomeOf(item);
    if (outcome == nullptr) continue;
    outcome->concerned = group.Concerned(item);
    RecordFile(item, options_.digests, *outcome,
               [&](std::function<void()> task) { group.AddTask(std::move(task)); });
  }
  group.Run(spread);
  for (const Item& item : items) {
    FileOutcome* outcome = OutcomeOf(item);
    if (outcome != nullptr && outcome->record) outcome->record->findings = group.FindingsIn(item);
  }
}

void Stream::RunClaimsThatChooseFiles() {
  std::vector<ClaimRun*> claims;
  for (ClaimRun& claim : run_.claims) {
    if (claim.claim->chooses_files()) claims.push_back(&claim);
  }
  if (claims.empty()) return;
  const auto record = [this](const Item& item) {
    const std::lock_guard lock(run_.mutex);
    FileOutcome* outcome = OutcomeOf(item);
    if (outcome == nullptr || outcome->was_read) return;
    RecordFile(item, options_.digests, *outcome, [](const std::function<void()>& task) { task(); });
    outcome->concerned |= !outcome->undescribed;
  };
  FileCache cache(catalogue_, run_.listing,
                  {.assumed = options_.assumed,
                   .on_read = record,
                   .digests = options_.digests,
                   .entries = run_.deep});
  run_.workers.ForEach(claims.size(),
                       [&](size_t index) { CheckChosenFiles(*claims[index], cache); });
}

void Stream::CheckChosenFiles(ClaimRun& claim, FileCache& cache) {
  FileReading reading(cache);
  Judge judge(claim.claim->rule, run_.max_findings, run_.listing);
  claim.claim->check_files(reading, judge);
  Tally& tally = claim.tally;
  for (auto& [file, log] : judge.logs_of_files_) {
    const std::shared_ptr<const OpenFile> open = reading.Open(*file);
    const Item& item = open->item();
    NamesByOffset names;
    if (item.loaded() && item.type->format != nullptr) {
      log.NamePlaces(item.bytes(), [&](Observer& observer) { item.walked().Observe(observer); });
      names = NameRecordsOfFindings(item, log, run_.listing);
    }
    tally.AddFindings(item, log.rules().front(), {}, names);
    const std::lock_guard lock(run_.mutex);
    if (FileOutcome* outcome = OutcomeOf(item); outcome != nullptr && outcome->record)
      outcome->record->findings += log.rules().front().count;
  }
  tally.items = reading.examined().size();
  for (const std::string& reason : reading.unread()) tally.unread.Add(reason);
  for (const Role* role : claim.claim->roles) {
    if (reading.HasMet(*role)) tally.roles_met.insert(role);
  }
  tally.Add(std::move(judge));
}

Item Stream::MakeItem(const FoundFile& file, const FileType& type, Item::Tie tie) const {
  Item item{&file, &type, {}, FindingLog(run_.max_findings), tie};
  item.Assume(options_.assumed);
  return item;
}

// Null for an entry and for a stand-in.
FileOutcome* Stream::OutcomeOf(const Item& item) {
  const std::span<const FoundFile> files = run_.listing.files;
  const bool is_listed = std::greater_equal()(item.file, files.data()) &&
                         std::less()(item.file, files.data() + files.size());
  const Companion* companion = item.type->companion;
  if (!is_listed || !item.entry.empty() || (companion != nullptr && !companion->entry.empty()))
    return nullptr;
  return &outcomes_[static_cast<size_t>(item.file - files.data())];
}

Buffer Stream::TakeBuffer() {
  const std::lock_guard lock(buffers_mutex_);
  if (buffers_.empty()) return {};
  Buffer buffer = std::move(buffers_.back());
  buffers_.pop_back();
  return buffer;
}

void Stream::GiveBack(Item& item) {
  if (item.bytes().size() > kLargestSmallItem) return;
  const std::lock_guard lock(buffers_mutex_);
  buffers_.push_back(std::exchange(item.buffer, {}));
}

}  // namespace ftprove
