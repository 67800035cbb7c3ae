#include "invariants/engine/item.h"

#include "base/digest.h"
#include "base/safe_text.h"
#include "files/load.h"
#include "invariants/engine/result.h"

namespace ftprove {
namespace {

void Translate(Item& item) {
  if (item.type->format == nullptr) return;
  item.layout =
      ChooseLayoutFile(*item.type->format, item.bytes(), item.options, item.offered_layouts);
  if (item.layout == nullptr) return;
  item.options = item.layout->options();
  item.translation =
      std::make_unique<const Translation>(*item.layout->layout, item.bytes(), item.options);
}

void RunReader(Item& item, bool digest) {
  const bool in_place = item.type->is_parsed_in_place();
  item.size = item.bytes().size();
  if (digest && in_place) item.digest = Digest(item.bytes());
  item.problem.clear();
  Translate(item);
  item.type->read(item);
  if (std::optional<std::string> why = item.log.WhyNotWhole()) item.problem = *std::move(why);
  assert(item.loaded() || !item.whole());
  if (in_place) item.buffer = {};
}

absl::Status ReadFromFile(Item& item, const ItemReading& reading) {
  OpenedSource source = item.file->Open();
  if (!source.ok()) return source.status();
  item.size = (*source)->size();
  if (item.type->open != nullptr) {
    OpenedArchive archive = item.file->open_archive ? item.file->open_archive()
                                                    : item.type->open(*std::move(source), item.log);
    if (!archive.ok()) return archive.status();
    item.Keep<Archive>(*std::move(archive));
    item.problem = item.log.WhyNotWhole().value_or("");
    return absl::OkStatus();
  }
  absl::Status loaded = LoadInto(**source, item.buffer, {item.type->max_size, reading.workers});
  if (loaded.ok()) RunReader(item, reading.digest);
  return loaded;
}

void Attempt(Item& item, absl::FunctionRef<absl::Status()> read) {
  try {
    if (const absl::Status status = read(); !status.ok())
      item.problem = std::string(status.message());
  } catch (const std::bad_alloc&) {
    item.content.reset();
    item.translation.reset();
    item.buffer = {};
    item.log.Clear();
    item.problem = kNoMemoryToRead;
  }
}

}  // namespace

ReadOptions OptionsFor(const FileType& type, const Assumptions& assumed) {
  const AssumedVersions& versions = assumed.versions;
  const auto found = type.format != nullptr ? versions.find(type.format->name) : versions.end();
  return {found == versions.end() ? std::nullopt : std::optional(found->second)};
}

void Item::Assume(const Assumptions& assumed) {
  options = OptionsFor(*type, assumed);
  offered_layouts = assumed.layouts;
}

WalkedFile Item::walked() const {
  return {*type->format, bytes(), options, log.sections(),
          layout != nullptr ? layout->layout.get() : nullptr};
}

size_t Item::OffsetOf(const uint8_t* at) const {
  const auto is_in = [at](Bytes some) {
    return std::greater_equal()(at, some.data()) && std::less()(at, some.data() + some.size());
  };
  if (!translation || is_in(bytes())) {
    assert(is_in(bytes()));
    return static_cast<size_t>(at - bytes().data());
  }
  assert(is_in(translation->bytes()));
  return translation->RealOffset(static_cast<size_t>(at - translation->bytes().data()));
}

bool Item::HasSection(std::string_view section) const {
  return std::ranges::contains(log.sections(), section, &Section::name);
}

std::string Item::WhyFieldIsGone(std::string_view fields) const {
  return layout != nullptr ? ftprove::WhyFieldIsGone(*layout->layout, fields) : "";
}

void Item::NamePlaces() {
  log.NamePlaces(bytes(), [this](Observer& observer) { walked().Observe(observer); });
}

std::string Item::name() const { return NameWithEntry(file->path, SafeText(entry)); }

std::string Item::WhyEntriesUnreadable() const {
  if (!WhyNoEntries().empty()) return WhyNoEntries();
  return std::string(as<Archive>().CheckReadable().message());
}

std::string Item::key() const {
  return entry.empty() ? file->key : JoinPath(file->key, Lower(SafeText(entry)));
}

std::string WhyNotAllSections(const Item& item) {
  return item.HasSection(kUndescribedSection) ? std::string(kUndescribedReason) : item.problem;
}

void ReadItem(Item& item, const ItemReading& reading) {
  assert(item.entry.empty());
  Attempt(item, [&] { return ReadFromFile(item, reading); });
}

void ReadEntry(Item& item, const Archive& archive) {
  assert(!item.entry.empty() && item.type->read != nullptr);
  Attempt(item, [&] {
    absl::Status loaded = archive.Read(item.entry_index, item.type->max_size, item.buffer);
    if (loaded.ok()) loaded = archive.CheckReadable();
    if (loaded.ok()) RunReader(item, false);
    return loaded;
  });
}

void ReadFromBuffer(Item& item) {
  Attempt(item, [&] {
    if (item.bytes().size() > item.type->max_size)
      return TooLarge(item.bytes().size(), item.type->max_size);
    RunReader(item, false);
    return absl::OkStatus();
  });
}

}  // namespace ftprove
