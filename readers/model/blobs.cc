#include "readers/model/blobs.h"

#include "readers/core/walker.h"

namespace ftprove::model {
namespace {

using grub::BlobRecord;
using grub::MetadataRecord;
using Records = std::span<const grub::Metadata>;

// A stored tag as an argument of a message.
struct TagText {
  uint32_t tag;

  friend absl::FormatConvertResult<absl::FormatConversionCharSet::kString> AbslFormatConvert(
      TagText shown, const absl::FormatConversionSpec& /*spec*/, absl::FormatSink* sink) {
    auto letters = std::bit_cast<std::array<char, 4>>(shown.tag);
    std::ranges::reverse(letters);
    sink->Append(Quoted({letters.data(), letters.size()}));
    return {true};
  }
};

// Calls `visit(blob, records)` for each blob.
template <class Blobs, class Visit>
void WithMetadata(Blobs& blobs, Records all, Visit visit) {
  for (auto& blob : blobs) {
    const size_t count = blob.record[BlobRecord::kMetadataCount];
    visit(blob, all.first(count));
    all = all.subspan(count);
  }
}

uint64_t RightSize(uint32_t tag, Bytes payload) {
  constexpr size_t kWord = sizeof(uint32_t);
  if (tag == kNameTag) return payload.size();
  if (tag == kBoxTag) return BoundingBox::kSize;
  if (tag == kIdTag || payload.size() < kWord) return kWord;
  return kWord * (uint64_t{Load<uint32_t>(payload.data())} + 1);
}

// Calls `fail` as a Reporter without its rule, for the first thing that is wrong.
template <class Fail>
void FindWrongMetadata(const Blob& blob, Records records, Fail fail) {
  const KindInfo& info = InfoOf(blob.kind);
  if (records.size() < info.least_records || records.size() > info.most_records) {
    const bool is_short = records.size() < info.least_records;
    return fail(blob.record.at(BlobRecord::kMetadataCount), "is %d, but a %s has at %s %d",
                records.size(), info.tag, is_short ? "least" : "most",
                is_short ? info.least_records : info.most_records);
  }
  for (size_t index = 0; index < records.size(); ++index) {
    const auto& [owner, record, payload] = records[index];
    const uint32_t tag = info.metadata[index];
    const uint8_t* size_at = record.at(MetadataRecord::kSizeAndVersion);
    if (record[MetadataRecord::kTag] != tag) {
      return fail(record.at(MetadataRecord::kTag), "expected %s, found %s", TagText{tag},
                  TagText{record[MetadataRecord::kTag]});
    }
    if (record.version() != 0)
      return fail(size_at, "expected version 0, found %d", record.version());
    if (const uint64_t size = RightSize(tag, payload); size != payload.size())
      return fail(size_at, "expected %d bytes of %s, found %d", size, TagText{tag}, payload.size());
  }
}

void TakeMetadata(Blob& blob, Records records) {
  bool is_sound = blob.kind != Kind::kUnknown;
  FindWrongMetadata(blob, records, [&](auto... /*finding*/) { is_sound = false; });
  if (!is_sound) return;
  for (const auto& [owner, record, payload] : records) {
    const uint32_t tag = record[MetadataRecord::kTag];
    if (tag == kNameTag) blob.name_bytes = payload;
    if (tag == kIdTag) blob.id_bytes = payload;
    if (tag == kBoxTag) blob.box_bytes = payload;
    if (tag == kTexturesTag) blob.texture_bytes = payload.subspan(sizeof(uint32_t));
  }
}

// Reports as a Reporter does, under one rule.
struct MetadataReporter {
  Reporter report;

  template <class... Args>
  void operator()(const uint8_t* at, const absl::FormatSpec<Args...>& format, Args... args) const {
    report.operator()<Args...>(rules::kMetadata, at, format, args...);
  }
};

void CheckNames(Reporter report, Records records, const uint8_t* readable_end) {
  uint64_t names = 0;
  for (const auto& [owner, record, payload] : records) {
    if (record[MetadataRecord::kTag] != kNameTag) continue;
    ++names;
    if (!IsPrintable(payload.data(), payload.size(), readable_end))
      walk_internal::CheckUnprintable(report, rules::kText, true,
                                      {AsText(payload), payload.data()});
  }
  report.Judged(rules::kText, names);
}

uint64_t KeyOf(Kind kind, uint32_t id) { return uint64_t{static_cast<uint8_t>(kind)} << 32 | id; }

}  // namespace

KindCounts ListBlobs(Model& model) {
  KindCounts counts{};
  model.blobs.reserve(model.bundle.blobs.size());
  for (const BlobRecord record : model.bundle.blobs) {
    const Kind kind = KindOf(record[BlobRecord::kTag]);
    model.blobs.push_back({kind, counts[std::to_underlying(kind)]++, record});
  }
  WithMetadata(model.blobs, model.bundle.metadata, TakeMetadata);
  return counts;
}

void CheckBlobs(Reporter report, const Model& model, const KindCounts& counts) {
  const Records all = model.bundle.metadata;
  WithMetadata(model.blobs, all, [report](const Blob& blob, Records records) {
    const uint8_t* tag_at = blob.record.at(BlobRecord::kTag);
    if (blob.kind == Kind::kUnknown)
      return report(rules::kBlobKinds, tag_at, "%s is no tag of a model's",
                    TagText{blob.record[BlobRecord::kTag]});
    FindWrongMetadata(blob, records, MetadataReporter{report});
    if (blob.number > 0 && (blob.kind == Kind::kSkeleton || blob.kind == Kind::kMorphNames ||
                            blob.kind == Kind::kHeader))
      report(rules::kBlobSingle, tag_at, "there is a %s already", InfoOf(blob.kind).tag);
  });
  for (const Kind kind : {Kind::kSkeleton, Kind::kHeader}) {
    if (counts[std::to_underlying(kind)] > 0) continue;
    report(rules::kBlobSingle, model.bundle.header.at(grub::Header::kBlobCount), "there is no %s",
           InfoOf(kind).tag);
  }
  if (!all.empty()) CheckNames(report, all, all.back().payload.data() + all.back().payload.size());
  const uint32_t unknown = counts[std::to_underlying(Kind::kUnknown)];
  report.Judged(rules::kBlobKinds, unknown);
  report.Judged(rules::kMetadata, model.blobs.size(), unknown);
}

BlobsById::BlobsById(Reporter report, std::span<const Blob> blobs) {
  sorted_.reserve(blobs.size());
  size_t without_id = 0;
  for (const Blob& blob : blobs) {
    if (const std::optional<uint32_t> id = blob.id()) {
      sorted_.emplace_back(KeyOf(blob.kind, *id), &blob);
    } else if (InfoOf(blob.kind).has_id()) {
      lacks_an_id_[std::to_underlying(blob.kind)] = true;
      ++without_id;
    }
  }
  std::ranges::sort(sorted_);
  for (size_t at = 1; at < sorted_.size(); ++at) {
    const auto [key, blob] = sorted_[at];
    if (key != sorted_[at - 1].first) continue;
    report(rules::kIdUnique, blob->id_bytes->data(), "%s[%d] has the id %d as well",
           InfoOf(blob->kind).section, sorted_[at - 1].second->number, static_cast<uint32_t>(key));
  }
  report.Judged(rules::kIdUnique, sorted_.size() + without_id, without_id);
}

BlobsById::Found BlobsById::Find(Kind kind, int32_t id) const {
  if (id < 0) return {.is_missing = true};
  const auto same = std::ranges::equal_range(sorted_, KeyOf(kind, static_cast<uint32_t>(id)), {},
                                             &std::pair<uint64_t, const Blob*>::first);
  if (same.size() == 1) return {same.front().second->number, true};
  return {{}, !same.empty(), same.empty() && !lacks_an_id_[std::to_underlying(kind)]};
}

}  // namespace ftprove::model
