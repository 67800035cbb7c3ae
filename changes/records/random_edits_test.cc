// Makes random edits, shuffles the records, and expects exactly those edits back.
#include <gmock/gmock.h>

#include <set>

#include "readers/plib/plib.h"
#include "sample/library.h"
#include "sample/particles.h"
#include "sample/properties.h"
#include "sample/world.h"
#include "sample/world_records.h"
#include "testing/compared.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;
using sample::Random;

constexpr uint64_t kSeeds = 25;

// Each as "section old_index new_index field...", with -1 for no index.
using Edits = std::multiset<std::string>;

std::string EditText(std::string_view section, int64_t older, int64_t newer,
                     const std::string& fields = {}) {
  return absl::StrFormat("%s %d %d%s%s", section, older, newer, fields.empty() ? "" : " ", fields);
}

Edits Found(const RecordChanges& changes) {
  Edits edits;
  const auto index = [](std::optional<uint32_t> at) { return at ? int64_t{*at} : -1; };
  for (const FileRecordChanges& file : changes.files) {
    for (const SectionChanges& section : file.sections) {
      EXPECT_EQ(section.listed.size(), section.counts[0] + section.counts[1] + section.counts[2]);
      for (const RecordChange& change : section.listed) {
        std::string fields;
        for (const FieldChange& field : change.fields)
          fields += (fields.empty() ? "" : " ") + field.field;
        edits.insert(
            EditText(section.section, index(change.old_index), index(change.new_index), fields));
      }
    }
  }
  EXPECT_THAT(changes.not_compared, testing::IsEmpty());
  return edits;
}

template <class T>
void Shuffle(std::vector<T>& records, Random& random) {
  std::vector<T> shuffled;
  for (const uint32_t index : random.Permutation(static_cast<uint32_t>(records.size())))
    shuffled.push_back(records[index]);
  records = std::move(shuffled);
}

// Removes, changes and adds a few of `records`. `change` returns the field that it changed.
template <class T, class Change, class Make>
Edits EditAtRandom(std::string_view section, std::vector<T>& records, Random& random, Change change,
                   Make make) {
  struct Tracked {
    T record;
    int64_t older;
    std::string field;
  };
  Edits edits;
  std::vector<Tracked> tracked;
  for (int64_t index = 0; T record : records) {
    if (random.OneIn(8)) {
      edits.insert(EditText(section, index, -1));
    } else {
      const std::string field = random.OneIn(6) ? change(record) : "";
      tracked.push_back({record, index, field});
    }
    if (random.OneIn(8)) tracked.push_back({make(record, index), -1, {}});
    ++index;
  }
  if (random.OneIn(2)) Shuffle(tracked, random);
  records.clear();
  for (const Tracked& each : tracked) {
    if (each.older < 0 || !each.field.empty())
      edits.insert(EditText(section, each.older, std::ssize(records), each.field));
    records.push_back(each.record);
  }
  return edits;
}

TEST(RandomEdits, OfSkies) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    sample::PropertyFile file = sample::PlainProperties("Water", 3, 40, 12, seed);
    const FileBytes older = WriteProperties(file);
    const Edits edits = EditAtRandom(
        "groups", file.groups, random,
        [&](sample::PropertyGroup& group) {
          const bool in_curve = random.OneIn(2);
          (in_curve ? group.properties[5].curves[0].keys[1].first : group.properties[2].number) +=
              1;
          Shuffle(group.properties, random);
          return in_curve ? "Grading.Scales.components[0].keys[1].time" : "Level";
        },
        [](sample::PropertyGroup group, int64_t index) {
          group.label = absl::StrFormat("New_%d", index);
          return group;
        });
    EXPECT_EQ(Found(CompareLoose("a.ppr", older, WriteProperties(file))), edits) << seed;
  }
}

TEST(RandomEdits, OfParticlesWhoseNamesRepeat) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    std::vector<sample::Effect> effects = sample::RandomEffects(60, seed);
    const FileBytes older = WriteParticles(effects);
    const Edits edits = EditAtRandom(
        "particles", effects, random,
        [&](sample::Effect& effect) {
          const bool moves = random.OneIn(2);
          if (moves) effect.position[0] += 1;
          if (!moves) effect.tag += "!";
          return moves ? "position" : "tag";
        },
        [](sample::Effect effect, int64_t index) {
          effect.name = absl::StrFormat("new_%d", index);
          return effect;
        });
    EXPECT_EQ(Found(CompareLoose("a.particlebin", older, WriteParticles(effects))), edits) << seed;
  }
}

TEST(RandomEdits, OfTemplates) {
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    Random random(seed);
    const FileBytes older = sample::WriteLibrary({.templates = 30}, seed);
    const plib::Plib library = plib::ReadPlib(older).value();
    std::vector<const uint8_t*> starts;
    for (const plib::ModelTemplate& each : library.templates) starts.push_back(each.name.at);
    starts.push_back(library.tailors.count_at());
    std::vector<FileBytes> templates;
    for (size_t i = 0; i + 1 < starts.size(); ++i) templates.emplace_back(starts[i], starts[i + 1]);
    const Edits edits = EditAtRandom(
        "templates", templates, random,
        [](FileBytes& bytes) {
          bytes[AsText(bytes).find("synthetic")] = 'S';
          return "paths[0].path";
        },
        [](FileBytes bytes, int64_t /*index*/) {
          bytes[sizeof(uint32_t)] = 'N';
          return bytes;
        });
    sample::Writer out;
    out.Raw({older.data(), library.templates.count_at()}).Count(templates.size());
    for (const FileBytes& bytes : templates) out.Raw(bytes);
    out.Raw({starts.back(), older.data() + older.size()});
    EXPECT_EQ(Found(CompareLoose("a.plib", older, out.bytes)), edits) << seed;
  }
}

// Edits a world, and works out from the records' ids what should be found.
class WorldEditor {
 public:
  using Instance = sample::WorldRecords::Instance;
  static constexpr uint32_t kUnusedModel = 299;

  WorldEditor(const FileBytes& file, uint64_t seed) : old_(file), new_(file), random_(seed) {}

  FileBytes Edit() {
    std::vector<Instance>& instances = new_.instances;
    std::erase_if(instances, [&](const Instance& /*instance*/) { return random_.OneIn(40); });
    for (Instance& instance : instances) {
      if (random_.OneIn(15)) Change(instance);
    }
    for (sample::WorldRecords::Transform& transform : new_.transforms) {
      if (!random_.OneIn(30)) continue;
      transform.Edit().Set(pvs::Transform::kPosition, {random_.Between(0, 9), 1, 2});
      moved_.insert(transform.id);
    }
    for (int added = 0; added < 4; ++added) Add(random_.Below(instances.size()));
    if (random_.OneIn(2)) Shuffle(instances, random_);
    if (random_.OneIn(2)) Shuffle(new_.transforms, random_);
    return new_.Write();
  }

  Edits Expected() const {
    Edits edits;
    for (int64_t index = 0; const sample::WorldRecords::Transform& transform : new_.transforms) {
      if (transform.id >= old_.transforms.size()) edits.insert(EditText("transforms", -1, index));
      if (moved_.contains(transform.id))
        edits.insert(EditText("transforms", transform.id, index, "position"));
      ++index;
    }
    std::vector<int64_t> old_rows = {0};
    for (const Instance& each : old_.instances)
      old_rows.push_back(old_rows.back() + std::ssize(each.models));
    std::set<uint32_t> kept;
    for (const Instance& instance : new_.instances) kept.insert(instance.id);
    for (int64_t index = 0, row = 0; const Instance& instance : new_.instances) {
      if (instance.id >= old_.instances.size()) {
        edits.insert(EditText("instances", -1, index));
        for (int64_t i = 0; i < std::ssize(instance.models); ++i)
          edits.insert(EditText("lod_rows", -1, row + i));
      } else {
        const Instance& was = old_.instances[instance.id];
        if (const std::string fields = FieldsThatDiffer(was, instance, kept); !fields.empty())
          edits.insert(EditText("instances", instance.id, index, fields));
        if (was.models != instance.models)
          edits.insert(EditText("lod_rows", old_rows[instance.id], row, "model"));
      }
      row += std::ssize(instance.models);
      ++index;
    }
    for (const Instance& instance : old_.instances) {
      if (kept.contains(instance.id)) continue;
      edits.insert(EditText("instances", instance.id, -1));
      for (int64_t row = old_rows[instance.id]; row < old_rows[instance.id + 1]; ++row)
        edits.insert(EditText("lod_rows", row, -1));
    }
    return edits;
  }

 private:
  bool WillLoseParent(const Instance& instance) const {
    return instance.parent &&
           !std::ranges::contains(new_.instances, *instance.parent, &Instance::id);
  }

  // One field at a time: a record that also differs in another can only be told by its neighbours.
  void Change(Instance& instance) {
    if (WillLoseParent(instance)) return;
    const uint32_t choice = random_.Below(3);
    if (choice == 0) instance.Edit().Set(pvs::Instance::kUnknown06, 999);
    if (choice == 1 && instance.parent) instance.parent = instance.id;
    if (choice == 2 && !instance.models.empty()) instance.models[0] = kUnusedModel;
  }

  // Unlike any other, so that it cannot be taken for one that was removed.
  void Add(size_t index) {
    new_.AddCopy(new_.instances[index], index, {random_.Between(0, 9), 0, 0});
    Instance& instance = new_.instances[index];
    instance.Edit()
        .Set(pvs::Instance::kUnknown00, random_.Word())
        .Set(pvs::Instance::kUnknown06, 777)
        .Set(pvs::Instance::kFlags, 0x100);
    new_.TransformOf(instance)
        .Edit()
        .Set(pvs::Transform::kTint, {random_.Between(0, 1), 0, 0, 0})
        .Set(pvs::Transform::kMaterialVariant, 9)
        .SetHalves(pvs::Transform::kMatrix, {7, 0, 0, 0, 7, 0, 0, 0, 7});
  }

  static std::string FieldsThatDiffer(const Instance& was, const Instance& is,
                                      const std::set<uint32_t>& kept) {
    if (was.bytes != is.bytes) return "unknown_0x06";
    if (is.parent && !kept.contains(*is.parent)) return "parent parent_flag";
    return was.parent != is.parent ? "parent" : "";
  }

  const sample::WorldRecords old_;
  sample::WorldRecords new_;
  Random random_;
  std::set<uint32_t> moved_;
};

TEST(RandomEdits, OfAWorld) {
  const sample::WorldShape shape{.models = WorldEditor::kUnusedModel + 1,
                                 .frames = 50,
                                 .transforms = 150,
                                 .lod_rows = 500,
                                 .instances = 200};
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const FileBytes older = sample::WriteWorld(shape, seed).file;
    WorldEditor editor(older, seed);
    const FileBytes newer = editor.Edit();
    EXPECT_EQ(Found(CompareLoose("a.pvs", older, newer)), editor.Expected()) << seed;
  }
}

}  // namespace
}  // namespace ftprove::test
