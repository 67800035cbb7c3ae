// Makes one random change of layout, and sees whether the search gives the old values back.
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "explore/dump.h"
#include "invariants/user/layout_parser.h"
#include "layouts/search/find_layout.h"
#include "sample/library.h"
#include "sample/world.h"
#include "testing/layouts.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using nlohmann::json;
using sample::FileBytes;
using sample::Random;

struct Changed {
  FileBytes file;
  std::string what;
  std::string gone = {};  // The name of a field that was removed.
};

FileBytes NewBytes(Random& random, size_t size, uint32_t filling) {
  FileBytes bytes(size, filling == 1 ? 0x5A : 0);
  if (filling >= 2)
    std::ranges::generate(bytes, [&] { return static_cast<uint8_t>(random.Word()); });
  return bytes;
}

// Nothing if the field cannot be changed in the way that was drawn.
std::optional<Changed> ChangeField(Random& random, const Format& format, Bytes old,
                                   const std::string& path, const sample::FieldPlaces& field) {
  const std::string name = path.substr(path.rfind('.') + 1);
  const bool is_section = !path.contains('.');
  if (name == "magic" || name == "version" || path == "header") return std::nullopt;
  const uint32_t filling = random.Below(4);
  const size_t size = random.Pick<size_t>({1, 2, 3, 4, 4, 4, 8, 12, 16});
  const auto beside = [&](bool after, const auto& make) {
    const sample::Places& places = after ? field.elements.back() : field.elements.front();
    return sample::ReplaceEach(old, places, [&](Bytes bytes) {
      return after ? sample::Writer().Raw(bytes).Raw(make()).bytes
                   : sample::Writer().Raw(make()).Raw(bytes).bytes;
    });
  };
  const uint32_t kind = random.Below(8);
  if (is_section && kind < 4) {
    const uint32_t count = 2 + random.Below(40);
    const auto table = [&] {
      return sample::Writer().Put(count).Raw(NewBytes(random, count * size, filling)).bytes;
    };
    return Changed{beside(false, table), "a table before " + path};
  }
  if (is_section || kind < 5) {
    const bool after = !is_section && random.OneIn(2);
    return Changed{beside(after, [&] { return NewBytes(random, size, filling); }),
                   absl::StrFormat("%d bytes of kind %d %s %s", size, filling,
                                   after ? "after" : "before", path)};
  }
  if (!field.type) return std::nullopt;
  if (kind == 5) {
    const auto text = [&] {
      return sample::Writer().String(absl::StrFormat("n%d", random.Below(999))).bytes;
    };
    if (field.type != Type::kText) return std::nullopt;
    return Changed{beside(true, text), "a text after " + path};
  }
  if (kind == 6) {
    const std::string text = LayoutText(format.name, format.layout_versions[0],
                                        format.layout_versions[0], {"remove = '" + path + "'"});
    if (!ParseLayoutFile(text).ok()) return std::nullopt;
    return Changed{WithoutField(format, old, path), path + " removed", name};
  }
  if (field.type != Type::kU8 && field.type != Type::kU16 && field.type != Type::kI16 &&
      field.type != Type::kF16)
    return std::nullopt;
  const auto widen = [&](Bytes bytes) {
    if (field.type == Type::kU8) return sample::Writer().Put(uint16_t{bytes[0]}).bytes;
    if (field.type == Type::kF16)
      return sample::Writer().Put(Load<Half>(bytes.data()).ToFloat()).bytes;
    return sample::Writer()
        .Put(field.type == Type::kI16 ? int32_t{Load<int16_t>(bytes.data())}
                                      : int32_t{Load<uint16_t>(bytes.data())})
        .bytes;
  };
  return Changed{sample::ReplaceEach(old, sample::AllOf(field), widen), path + " widened"};
}

Changed ChangeAtRandom(Random& random, const Format& format, Bytes old) {
  const std::map<std::string, sample::FieldPlaces> fields = sample::PlacesOfFields(format, old);
  for (;;) {
    const auto& [path, field] = *std::next(fields.begin(), random.Below(fields.size()));
    std::optional<Changed> changed = ChangeField(random, format, old, path, field);
    if (!changed) continue;
    // To a version that is not known.
    for (const bool raise = !random.OneIn(4);
         raise && std::ranges::contains(format.layout_versions, VersionOf(format, changed->file));)
      sample::RaiseVersion(format, changed->file);
    return *std::move(changed);
  }
}

// The lines of the known sections.
std::vector<json> DumpOf(const WalkedFile& file) {
  std::string text;
  Dump(file, {}, [&](std::string_view piece) { text += piece; });
  std::vector<json> lines;
  for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (!absl::StartsWith(line, R"({"section":"new_)")) lines.push_back(json::parse(line));
  }
  return lines;
}

bool HasOldValues(const json& newer, const json& older, const std::string& gone) {
  // An inner table of one field is a plain list.
  if (newer.is_object() && !older.is_object()) return newer.value("value", json()) == older;
  if (older.is_object() && !newer.is_object() && older.size() == 2 && older.contains(gone))
    return newer == (older.begin().key() == gone ? older.back() : older.front());
  if (older.is_array() && newer.is_array()) {
    return std::ranges::equal(
        newer, older, [&](const json& a, const json& b) { return HasOldValues(a, b, gone); });
  }
  if (!older.is_object() || !newer.is_object()) return newer == older;
  return std::ranges::all_of(older.items(), [&](const auto& each) {
    const std::string& key = each.key();
    if (key == "offset" || key == "version") return true;
    if (newer.contains(key)) return HasOldValues(newer[key], each.value(), gone);
    return key == gone || key + "_index" == gone || key == gone + "_name";
  });
}

FileBytes OldFileOf(const Format& format, uint64_t seed) {
  if (&format == &pvs::kFormat)
    return sample::WriteWorld(sample::WorldShape::AtScale(0.0005), seed).file;
  if (&format == &ppr::kFormat) {
    return WriteProperties(seed % 2 == 0 ? sample::BrioProperties(0, seed)
                                         : sample::PlainProperties("Water", 2, 6, 9, seed));
  }
  return seed % 4 == 0
             ? sample::WriteGrassGroups(8, 20, 6, seed)
             : sample::WriteLibrary({.behaviours = 2, .templates = 8, .placements = 8}, seed);
}

// Empty if the search gives the old values back.
std::string WhyNotRecovered(const Format& format, uint64_t seed, bool with_old_file) {
  Random random(seed);
  const FileBytes old = OldFileOf(format, seed);
  const Changed changed = ChangeAtRandom(random, format, old);
  FindingLog log;
  format.check(old, log, {});
  LayoutQuestion question{format, changed.file};
  if (with_old_file) question.old.emplace(OldFile{old, {}, nullptr, log});
  const LayoutAnswer answer = FindLayout(question);
  const std::string start = absl::StrFormat("seed %d, %s: ", seed, changed.what);
  if (answer.text.empty())
    return start + answer.why_not + (answer.reached_bound ? ", at the bound" : "");
  const LayoutFile found = LayoutFrom(answer.text);
  if (HasOldValues(DumpOf({format, changed.file, found.options(), {}, found.layout.get()}),
                   DumpOf({format, old}), changed.gone))
    return {};
  return start + "other values under\n" + answer.text;
}

class RandomChange : public testing::TestWithParam<const Format*> {
 protected:
  // FTPROVE_LAYOUT_SEEDS=FIRST,COUNT measures the share on other seeds.
  static double RecoveredShare(bool with_old_file, const char* usual_seeds) {
    const char* given = std::getenv("FTPROVE_LAYOUT_SEEDS");
    const std::vector<std::string> seeds =
        absl::StrSplit(given != nullptr ? given : usual_seeds, ',');
    const uint64_t first = std::stoull(seeds.at(0));
    const uint64_t count = std::stoull(seeds.at(1));
    uint64_t recovered = 0;
    for (uint64_t seed = first; seed < first + count; ++seed) {
      const std::string why = WhyNotRecovered(*GetParam(), seed, with_old_file);
      recovered += why.empty() ? 1 : 0;
      if (!why.empty()) std::cout << why << "\n";
    }
    std::cout << GetParam()->name << ": recovered " << recovered << " of " << count << "\n";
    return static_cast<double>(recovered) / static_cast<double>(count);
  }
};

TEST_P(RandomChange, IsNearlyAlwaysRecoveredWithTheOldFile) {
  EXPECT_GE(RecoveredShare(true, "1,20"), 0.95);
}
TEST_P(RandomChange, IsMostlyRecoveredWithoutIt) { EXPECT_GE(RecoveredShare(false, "1,6"), 0.5); }

INSTANTIATE_TEST_SUITE_P(, RandomChange,
                         testing::Values(&pvs::kFormat, &plib::kFormat, &ppr::kFormat),
                         [](const auto& each) { return std::string(each.param->name); });

}  // namespace
}  // namespace ftprove::test
