#include "invariants/engine/entry_stream.h"

#include <atomic>

#include "base/digest.h"
#include "invariants/engine/item_series.h"

namespace ftprove {
namespace {

// A batch is small enough for the threads to end together and stay near each other in the file.
constexpr uint64_t kBatchBytes = uint64_t{1} << 20;
constexpr size_t kBatchEntries = 512;
constexpr uint64_t kLargestKeptBuffer = uint64_t{32} << 20;

// What is to be done with one entry.
struct EntryWork {
  const FileType* own_type = nullptr;
  const FileType* common_type = nullptr;
  bool is_hashed = false;

  bool any() const { return own_type != nullptr || common_type != nullptr || is_hashed; }
};

// One archive, with the types that some claim wants of it.
class WantedEntries {
 public:
  WantedEntries(const Item& archive_item, const RunState& run)
      : item(archive_item), archive(item.as<Archive>()), digests_(run.entry_digests) {
    for (const auto& [type, claims] : run.claims_by_type) {
      const EntryOf* entry_of = type->AsEntryOf(*item.type, item.file);
      if (entry_of == nullptr || claims.empty()) continue;
      if (entry_of->is_one == nullptr) {
        common_type_ = type;
      } else {
        own_types_.emplace_back(type, entry_of);
      }
    }
  }

  EntryWork WorkFor(size_t entry) const {
    EntryWork work{.common_type = common_type_};
    for (const auto& [type, entry_of] : own_types_) {
      if (entry_of->is_one(archive, entry)) work.own_type = type;
    }
    work.is_hashed =
        digests_ == EntryDigests::kAll || (digests_ == EntryDigests::kOfNeeded && work.any());
    return work;
  }

  // The size of its start if that is all that is needed, and there is nothing to unpack.
  std::optional<size_t> StartOnly(size_t entry, const EntryWork& work) const {
    if (work.own_type != nullptr || work.is_hashed) return std::nullopt;
    const std::optional<EntryFacts> facts = archive.FactsOf(entry);
    if (!facts || !facts->is_stored || facts->size >= kMaxFileSize) return std::nullopt;
    return std::min<uint64_t>(facts->size, kCommonStartSize);
  }

  const Item& item;
  const Archive& archive;
  EntriesOutcome outcome;

 private:
  EntryDigests digests_;
  const FileType* common_type_ = nullptr;
  std::vector<std::pair<const FileType*, const EntryOf*>> own_types_;
};

struct EntryBatch {
  WantedEntries* of;
  size_t first;
  size_t end;
  uint64_t bytes = 0;
  size_t entries = 0;
};

void AddBatches(WantedEntries& wanted, std::vector<EntryBatch>& batches) {
  for (size_t entry = 0; entry < wanted.archive.names().size(); ++entry) {
    const EntryWork work = wanted.WorkFor(entry);
    if (!work.any()) continue;
    if (batches.empty() || batches.back().of != &wanted || batches.back().bytes >= kBatchBytes ||
        batches.back().entries == kBatchEntries)
      batches.push_back({&wanted, entry, entry});
    EntryBatch& batch = batches.back();
    batch.end = entry + 1;
    ++batch.entries;
    const std::optional<size_t> start = wanted.StartOnly(entry, work);
    batch.bytes +=
        start ? *start : wanted.archive.FactsOf(entry).value_or(EntryFacts()).packed_size;
  }
}

// What one thread needs for entry after entry.
class EntryWorker {
 public:
  EntryWorker(RunState& run, const Assumptions& assumed)
      : run_(run), assumed_(assumed), item_{nullptr, nullptr, {}, FindingLog(run.max_findings)} {}

  // Returns the number of findings.
  uint64_t Take(const EntryBatch& batch) {
    uint64_t findings = 0;
    item_.file = batch.of->item.file;
    const bool is_of_track = batch.of->item.tie == Item::Tie::kStaysWithTrack;
    item_.tie = is_of_track ? Item::Tie::kInTrackArchive : Item::Tie::kNone;
    for (size_t entry = batch.first; entry < batch.end; ++entry) {
      if (const EntryWork work = batch.of->WorkFor(entry); work.any())
        findings += TakeEntry(*batch.of, entry, work);
    }
    return findings;
  }

  void Finish() {
    for (auto& [type, series] : series_) std::move(series).Finish();
  }

 private:
  uint64_t TakeEntry(WantedEntries& wanted, size_t entry, const EntryWork& work) {
    item_.entry_index = entry;
    wanted.archive.SpellName(entry, item_.entry);
    const absl::Status read = ReadBytes(wanted, entry, work);
    if (work.is_hashed) {
      wanted.outcome.digests[entry] =
          read.ok() ? std::max(Digest(item_.bytes()), kUnreadEntry + 1) : kUnreadEntry;
    }
    uint64_t findings = 0;
    if (work.common_type != nullptr) {
      StartAs(*work.common_type, read);
      if (read.ok() || absl::IsDataLoss(read))
        item_.Keep(std::shared_ptr<const Archive>(std::shared_ptr<void>(), &wanted.archive));
      findings += SeriesOfItem().Take(item_);
    }
    if (work.own_type != nullptr) {
      StartAs(*work.own_type, read);
      if (read.ok()) ReadFromBuffer(item_);
      findings += SeriesOfItem().Take(item_);
    }
    if (item_.bytes().size() > kLargestKeptBuffer) item_.buffer = {};
    return findings;
  }

  absl::Status ReadBytes(const WantedEntries& wanted, size_t entry, const EntryWork& work) try {
    if (const std::optional<size_t> start = wanted.StartOnly(entry, work)) {
      item_.buffer.Resize(*start);
      return wanted.archive.ReadStart(entry, item_.buffer.writable());
    }
    return wanted.archive.Read(entry, kMaxFileSize, item_.buffer);
  } catch (const std::bad_alloc&) {
    return absl::ResourceExhaustedError(std::string(kNoMemoryToRead));
  }

  void StartAs(const FileType& type, const absl::Status& read) {
    item_.type = &type;
    item_.content.reset();
    item_.translation.reset();
    item_.layout = nullptr;
    item_.log.Clear();
    item_.Assume(assumed_);
    item_.problem.clear();
    if (!read.ok()) item_.problem = std::string(read.message());
  }

  ItemSeries& SeriesOfItem() { return series_.try_emplace(item_.type, run_, item_).first->second; }

  RunState& run_;
  const Assumptions& assumed_;
  Item item_;
  std::map<const FileType*, ItemSeries> series_;
};

void HideEntries(RunState& run, const Item& archive, std::string_view why) {
  const std::lock_guard lock(run.mutex);
  for (ClaimRun& claim : run.claims) {
    if (claim.MayBeAboutEntriesOf(archive)) claim.AddHidden(archive.name(), why);
  }
}

// Returns whether its entries can be read, or could be up to now.
bool CheckEntriesReadable(RunState& run, const Item& archive) {
  const std::string why = archive.WhyEntriesUnreadable();
  if (!why.empty()) HideEntries(run, archive, why);
  return why.empty();
}

void RunBatches(RunState& run, std::span<const EntryBatch> batches, const EntryOptions& options) {
  uint64_t total = 0;
  for (const EntryBatch& batch : batches) total += batch.bytes;
  std::mutex mutex;
  uint64_t done = 0;
  std::vector<std::unique_ptr<EntryWorker>> idle;
  run.workers.ForEach(batches.size(), [&](size_t index) {
    const EntryBatch& batch = batches[index];
    std::unique_lock lock(mutex);
    if (idle.empty()) idle.push_back(std::make_unique<EntryWorker>(run, options.assumed));
    std::unique_ptr<EntryWorker> worker = std::move(idle.back());
    idle.pop_back();
    lock.unlock();
    const uint64_t findings = worker->Take(batch);
    lock.lock();
    idle.push_back(std::move(worker));
    batch.of->outcome.findings += findings;
    if (options.progress) options.progress(done += batch.bytes, total);
  });
  for (const std::unique_ptr<EntryWorker>& worker : idle) worker->Finish();
}

}  // namespace

std::vector<EntriesOutcome> StreamEntries(RunState& run, std::span<const Item* const> archives,
                                          const EntryOptions& options) {
  std::vector<std::optional<WantedEntries>> wanted(archives.size());
  std::vector<EntryBatch> batches;
  for (size_t index = 0; index < archives.size(); ++index) {
    if (!CheckEntriesReadable(run, *archives[index])) continue;
    WantedEntries& entries = wanted[index].emplace(*archives[index], run);
    if (run.entry_digests != EntryDigests::kNone)
      entries.outcome.digests.resize(entries.archive.names().size(), kUnneededEntry);
    AddBatches(entries, batches);
  }
  RunBatches(run, batches, options);
  std::vector<EntriesOutcome> outcomes(archives.size());
  for (size_t index = 0; index < archives.size(); ++index) {
    if (!wanted[index]) continue;
    outcomes[index] = std::move(wanted[index]->outcome);
    if (!CheckEntriesReadable(run, *archives[index]))
      std::ranges::fill(outcomes[index].digests, kUnreadEntry);
  }
  return outcomes;
}

}  // namespace ftprove
