#include "readers/ppr/ppr.h"

#include <gmock/gmock.h>

#include "sample/properties.h"

namespace ftprove::ppr {
namespace {

using sample::FileBytes;
using sample::Writer;

// One group with one type 5 leaf, whose one key has flag 1.
FileBytes WideKeyFile(int version, std::initializer_list<float> key) {
  constexpr uint16_t kName = 0;
  Writer out;
  out.Put(version).Count(1).Put<uint8_t>(1).Put('A').Put(kName);
  out.Count(1).Put(kName).Put(720.0F).Put(780.0F).Put(kName);
  out.Count(1).Put<uint8_t>(5).Put(kName).Put(kName).Count(1).Put<uint8_t>(1).Count(1);
  for (const float value : key) out.Put(value);
  return out.bytes;
}

TEST(Ppr, HomespaceIs24Bytes) {
  const FileBytes file = Writer()
                             .Put(2)
                             .Count(1)
                             .Put<uint8_t>(9)
                             .Raw(AsBytes("Homespace"))
                             .Put<uint16_t>(0)
                             .Count(0)
                             .bytes;
  ASSERT_EQ(file.size(), 24U);
  const Ppr ppr = ReadPpr(file).value();
  EXPECT_EQ(ppr.root_name(), "Homespace");
  EXPECT_TRUE(ppr.groups.empty());
}

TEST(Ppr, Flag1KeysHaveFourValuesInVersion2AndFiveInVersion3) {
  const FileBytes four = WideKeyFile(2, {0.5, 1, 2, 3, 4});
  const FileBytes five = WideKeyFile(3, {0.5, 1, 2, 3, 4, 5});
  for (const auto& [file, values] : {std::pair(&four, 4), std::pair(&five, 5)}) {
    const Component component = ReadPpr(*file).value().groups.front().leaves.front().curve.front();
    EXPECT_EQ(component.value_count, values);
    EXPECT_EQ(component.Time(0), 0.5);
    EXPECT_EQ(component.Value(0, component.value_count - 1U), static_cast<float>(values));
  }
  EXPECT_FALSE(ReadPpr(WideKeyFile(3, {0.5, 1, 2, 3, 4})).ok());
}

TEST(Ppr, TakesAtMost65536Names) {
  const auto with_names = [](size_t count) {
    return Writer().Put(3).Count(count).Raw(FileBytes(count + 6)).bytes;
  };
  EXPECT_TRUE(ReadPpr(with_names(65536)).ok());
  EXPECT_THAT(std::string(ReadPpr(with_names(65537)).status().message()),
              testing::StartsWith("ppr.layout at 0x4"));
}

void ExpectSame(const Ppr& ppr, const Leaf& leaf, const sample::Property& written) {
  const auto value_if = [&](LeafType type, auto value) {
    return written.type == type ? std::optional(value) : std::nullopt;
  };
  const float number = written.number;
  EXPECT_EQ(ppr.NameAt(leaf.name()), written.name);
  EXPECT_EQ(leaf.boolean(), value_if(LeafType::kBoolean, static_cast<int>(number)));
  EXPECT_EQ(leaf.integer(), value_if(LeafType::kInteger, static_cast<int>(number)));
  EXPECT_EQ(leaf.number(), value_if(LeafType::kNumber, number));
  EXPECT_EQ(leaf.pair(), value_if(LeafType::kPair, std::array{-number, number}));
  EXPECT_EQ(leaf.quad(), value_if(LeafType::kQuad, std::array{number, number, number, number}));
  EXPECT_EQ(ppr.NameAt(leaf.text().value_or(0xFFFF)).value_or(Text{}), written.text);
  ASSERT_EQ(leaf.component_count(), written.curves.size());
  auto curve = written.curves.begin();
  leaf.ForEachComponent([&](const Component& component) {
    std::vector<std::pair<float, float>> keys(component.key_count);
    for (size_t key = 0; key < keys.size(); ++key)
      keys[key] = {component.Time(key), component.Value(key)};
    EXPECT_EQ(component.flag, curve->flag);
    EXPECT_EQ(keys, (curve++)->keys);
  });
}

TEST(Ppr, RandomFilesReadBackAsWritten) {
  for (uint32_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    sample::PropertyFile written =
        sample::BrioProperties(sample::Random(seed).Between(0, 0.01F), seed);
    written.version = 2 + seed % 2;
    const FileBytes file = WriteProperties(written);
    const Ppr ppr = ReadPpr(file).value();
    ASSERT_EQ(ppr.groups.size(), written.groups.size());
    for (auto next = written.groups.begin(); const Group& group : ppr.groups) {
      EXPECT_EQ(ppr.NameAt(group.kind()), next->kind);
      EXPECT_EQ(ppr.NameAt(group.label()), next->label);
      ASSERT_EQ(group.leaves.size(), next->properties.size());
      for (auto property = (next++)->properties.begin(); const Leaf& leaf : group.leaves)
        ExpectSame(ppr, leaf, *property++);
    }
  }
}

}  // namespace
}  // namespace ftprove::ppr
