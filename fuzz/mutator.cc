#include "fuzz/mutator.h"

#include <map>

#include "fuzz/model_mutator.h"
#include "readers/model/model.h"
#include "readers/particles/particles.h"
#include "readers/pvs/pvs.h"
#include "sample/editor.h"
#include "sample/particles.h"

namespace ftprove::fuzz {
namespace {

using sample::EntryPlace;
using sample::FileBytes;
using sample::Random;

// Where a file's fields and entries are, by the name of what they are in. Choosing a name first
// gives a rare field the same chance as one that every record has.
class Map final : public Observer {
 public:
  struct Place {
    size_t offset;
    size_t size;
  };

  Map(const Format& format, Bytes file) : file_(file.data()) { format.observe(file, *this, {}); }

  void Enter(const Scope& scope) override {
    open_.push_back(
        {scope.name, {0, 0, scope.count.size > 0 ? Offset(scope.count.at) : 0, scope.count.size}});
    if (scope.count.size == 0) return;
    fields[{scope.name, "count"}].push_back({Offset(scope.count.at), scope.count.size});
    counts.push_back(scope.count.value);
  }

  void Leave(const uint8_t* /*end*/) override { open_.pop_back(); }
  void BeginEntry(uint32_t /*index*/, const uint8_t* at) override {
    open_.back().second.begin = Offset(at);
  }

  void EndEntry(const uint8_t* end) override {
    auto& [name, entry] = open_.back();
    entry.end = Offset(end);
    entries[name].push_back(entry);
  }

  void Value(const FieldInfo& field, const uint8_t* record) override {
    std::vector<Place>& places = fields[{open_.back().first, field.name}];
    for (size_t element = 0; element < field.count; ++element) {
      places.push_back({Offset(record) + field.OffsetOf(element), std::min<size_t>(field.size, 4)});
    }
  }

  void String(std::string_view /*name*/, Text text, const uint8_t* /*end*/) override {
    const size_t begin = Offset(AsBytes(text).data());
    const size_t length_size = begin - Offset(text.at);
    if (length_size > 0) fields[{"text", "count"}].push_back({Offset(text.at), length_size});
    if (!text.empty()) entries["text"].push_back({begin, begin + 1, Offset(text.at), length_size});
  }

  std::map<std::pair<std::string_view, std::string_view>, std::vector<Place>> fields;
  std::map<std::string_view, std::vector<EntryPlace>> entries;
  std::vector<uint32_t> counts = {0};

 private:
  size_t Offset(const uint8_t* at) const { return static_cast<size_t>(at - file_); }

  const uint8_t* file_;
  std::vector<std::pair<std::string_view, EntryPlace>> open_;
};

template <class Range>
auto& Any(Range& range, Random& random) {
  return *std::next(range.begin(), random.Below(range.size()));
}

void Resize(FileBytes& file, const EntryPlace& entry, bool grow) {
  (grow ? sample::DuplicateEntry : sample::EraseEntry)(file, entry);
}

// The lists of a world that must be as long as each other.
std::string_view PartnerOf(std::string_view list) {
  constexpr std::array<std::string_view, 8> kPairs = {
      "megatextures", "megatexture_names", "pgeo_words", "pgeo_bytes",
      "models",       "model_bounds",      "textures",   "texture_keys"};
  const auto index = static_cast<size_t>(std::ranges::find(kPairs, list) - kPairs.begin());
  return index < kPairs.size() ? kPairs[index ^ 1] : "";
}

void RenumberWorld(FileBytes& file) {
  using pvs::Instance;
  Sink ignore;
  const pvs::Pvs world = pvs::CollectPvs(file, ignore);
  if (!world.complete || world.kind != pvs::Kind::kWorld) return;
  const auto writer = [&](const uint8_t* record) {
    return sample::RecordWriter(file, static_cast<size_t>(record - file.data()));
  };
  writer(world.gameplay_header.bytes)
      .Set(pvs::GameplayHeader::kPgeoIdCount, world.pgeo_words.size());
  for (uint32_t index = 0; const pvs::IndexTable& table : world.index_tables)
    writer(table.at).Set(Scalar<uint32_t>::kValue, index++);
  for (uint32_t index = 0; index < world.texture_keys.size(); ++index) {
    writer(world.texture_keys[index].bytes)
        .Set(pvs::TextureKey::kKey, index)
        .Set(pvs::TextureKey::kDescriptor, index);
  }
  // The rows are shared out evenly, and each instance keeps the bands that it still has rows for.
  const auto first_row = [&](uint64_t instance) {
    return static_cast<uint32_t>(instance * world.lod_rows.size() / world.instances.size());
  };
  for (uint32_t index = 0; index < world.instances.size(); ++index) {
    std::array bands = world.instances[index][Instance::kBandRows];
    std::ranges::replace_if(
        bands, [&](uint8_t row) { return row >= first_row(index + 1) - first_row(index); },
        Instance::kNoRow);
    writer(world.instances[index].bytes)
        .Set(Instance::kFirstRow, first_row(index))
        .Set(Instance::kBandRows, bands);
    for (uint32_t row = first_row(index); row < first_row(index + 1); ++row)
      writer(world.lod_rows[row].bytes).Set(pvs::LodRow::kInstance, index);
  }
}

// Nearly every offset in the file depends on the instances and strings, so it is written anew.
void MutateEffects(FileBytes& file, Random& random) {
  using particles::Particle;
  Sink ignore;
  const particles::Particles read = particles::CollectParticles(file, ignore);
  std::vector<sample::Effect> effects;
  for (const Particle each : read.particles) {
    const auto text = [&](const Field<uint32_t>& slot) {
      return std::string(read.StringAt(each[slot]).value_or(""));
    };
    effects.push_back({text(Particle::kName), text(Particle::kEffect), text(Particle::kRoute),
                       text(Particle::kTag), text(Particle::kGroup), each[Particle::kFlag],
                       each[Particle::kPosition], each[Particle::kRotation]});
  }
  if (!effects.empty() && random.OneIn(2)) {
    effects.erase(effects.begin() + random.Below(effects.size()));
  } else {
    sample::Effect added = effects.empty() ? sample::Effect{"a", "b"} : Any(effects, random);
    *random.Pick({&added.name, &added.effect, &added.route, &added.tag, &added.group}) +=
        random.Pick({'1', ';', '~', 'x'});
    effects.push_back(added);
  }
  file = sample::WriteParticles(effects, random.OneIn(2));
}

}  // namespace

void MutateField(const Format& format, FileBytes& file, Random& random) {
  const Map map(format, file);
  if (map.fields.empty()) return;
  const std::vector<Map::Place>& places = Any(map.fields, random).second;
  const Map::Place place = Any(places, random);
  uint32_t own = 0;
  uint32_t other = 0;
  std::memcpy(&own, &file[place.offset], place.size);
  std::memcpy(&other, &file[Any(places, random).offset], place.size);
  const uint32_t count = Any(map.counts, random);
  const auto rest = static_cast<uint32_t>(file.size() - place.offset - place.size);
  const uint32_t value =
      random.Pick({0U, 1U, ~0U, 0x7FU, 0x7C00U, 0x7FC00000U, 0x80000000U, own + 1, own - 1, other,
                   count, count - 1, count + 1, rest, rest + 1, random.Word()});
  std::memcpy(&file[place.offset], &value, place.size);
}

void MutateShape(const Format& format, FileBytes& file, Random& random) {
  if (&format == &particles::kFormat) return MutateEffects(file, random);
  const bool is_model = &format == &model::kFormat;
  if (is_model && random.OneIn(2)) return MutateBlobs(file, random);
  const Map map(format, file);
  if (map.entries.empty()) return;
  const auto& [list, entries] = Any(map.entries, random);
  const bool grow = random.OneIn(2);
  std::vector<EntryPlace> changed = {Any(entries, random)};
  if (is_model) {
    if (!ResizeInBlob(file, changed.front(), grow)) MutateBlobs(file, random);
    return;
  }
  const bool is_pvs = &format == &pvs::kFormat;
  if (const auto partner = map.entries.find(PartnerOf(list));
      is_pvs && partner != map.entries.end())
    changed.push_back(partner->second.back());
  // The later one first, so that the other stays where it is.
  std::ranges::sort(changed, std::greater(), &EntryPlace::begin);
  for (const EntryPlace& entry : changed) Resize(file, entry, grow);
  if (is_pvs) RenumberWorld(file);
}

}  // namespace ftprove::fuzz
