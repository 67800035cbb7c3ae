// What a layout file does to each field of the sample, one after another.
#include <gmock/gmock.h>

#include "invariants/user/layout_parser.h"
#include "testing/archives.h"
#include "testing/layouts.h"
#include "testing/test_install.h"

namespace ftprove::test {
namespace {

using sample::FileBytes;

class EveryField : public testing::TestWithParam<const char*> {
 protected:
  // With the files of other formats taken out, as far as no claim on this one needs them.
  EveryField() {
    const Format& format = FormatOfFile(GetParam());
    std::erase_if(install_.files, [&](const auto& file) {
      const FileType* type = BuiltIn().TypeOfFile(file.first);
      return type != nullptr && type->format != nullptr && file.first != GetParam() &&
             !(&format == &plib::kFormat && file.first == kWorldFile);
    });
    clean_ = install_.files.at(GetParam());
    expected_ = CorpusManifestOf(install_.Run({.digests = false}));
    before_ = RunWith(clean_, {});
  }

  Result RunWith(FileBytes file, std::span<const LayoutFile> layouts) {
    install_.files[GetParam()] = std::move(file);
    return install_.Run({.selection = {.skip = {"zip.*"}},
                         .expected = &expected_,
                         .assumed = {{}, layouts},
                         .digests = false});
  }

  // The layout file for one change, if the field can be changed so.
  static absl::StatusOr<LayoutFile> LayoutWith(const Format& format, Bytes file,
                                               const std::string& change) {
    const uint32_t version = VersionOf(format, file).value();
    return ParseLayoutFile(LayoutText(format.name, version, version, {change}));
  }

  const Format& format_ = FormatOfFile(GetParam());
  TestInstall install_;
  FileBytes clean_;
  CorpusManifest expected_;
  Result before_;
};

// Otherwise a claim would judge what stands in for a field that is gone.
TEST_P(EveryField, IsAmongTheFieldsOfEachClaimThatDependsOnIt) {
  for (const auto& [path, field] : sample::PlacesOfFields(format_, clean_)) {
    if (!field.type || !LayoutWith(format_, clean_, "remove = '" + path + "'").ok() ||
        path.starts_with("unseen"))
      continue;
    for (const uint8_t filling : {0, 1, 0xFF}) {
      const auto fill = [&, is_text = field.type == Type::kText](Bytes old) {
        if (!is_text) return FileBytes(old.size(), filling);
        const std::string text(filling % 2, 'x');
        return path == "gameplay.tag" ? sample::Writer().Raw(AsBytes(text)).Put(uint8_t{0}).bytes
                                      : sample::Writer().String(text).bytes;
      };
      const Result result = RunWith(sample::ReplaceEach(clean_, sample::AllOf(field), fill), {});
      for (const Claim& claim : BuiltIn().claims()) {
        if (claim.rule.id.starts_with("zip.") || claim.rule.id == "pvs.census.files" ||
            claim.NeedsDeep(true))
          continue;
        const ClaimResult& after = ClaimOf(result, claim.rule.id);
        if (after.status == ClaimOf(before_, claim.rule.id).status) continue;
        EXPECT_TRUE(Reads(claim.rule.fields, path)) << claim.rule.id << " reads " << path;
      }
    }
  }
}

TEST_P(EveryField, CanBeRemovedAtTheCostOfJustTheClaimsOnIt) {
  size_t removed = 0;
  for (const auto& [path, field] : sample::PlacesOfFields(format_, clean_)) {
    const absl::StatusOr<LayoutFile> layout =
        LayoutWith(format_, clean_, "remove = '" + path + "'");
    if (!layout.ok()) continue;
    ++removed;
    const Result result = RunWith(WithoutField(format_, clean_, path), {&*layout, 1});
    ASSERT_EQ(result.layouts.at(0).files, 1U) << path;
    for (const ClaimResult& claim : result.claims) {
      const Rule& rule = std::ranges::find(BuiltIn().claims(), claim.id, [](const Claim& each) {
                           return each.rule.id;
                         })->rule;
      const bool is_about_it =
          !WhyFieldIsGone(*layout->layout, rule.fields).empty() &&
          (claim.id.starts_with(format_.name) || claim.id.starts_with("track"));
      if (claim.id == "pvs.census.files" && !is_about_it) continue;  // It has the file's size.
      EXPECT_EQ(claim.status, is_about_it ? Status::kUnchecked : ClaimOf(before_, claim.id).status)
          << claim.id << " without " << path;
    }
  }
  EXPECT_GE(removed, 10U);
}

TEST_P(EveryField, TranslatesBackToTheOldBytesAfterAnInsertionBeforeIt) {
  for (const auto& [path, field] : sample::PlacesOfFields(format_, clean_)) {
    const size_t dot = path.rfind('.');
    if (dot == std::string::npos || path == "header.magic" || path == "header.version") continue;
    for (size_t element = 0; element < field.elements.size(); element += 2) {
      const std::string anchor = element > 0 ? absl::StrFormat("%s[%d]", path, element) : path;
      const LayoutFile layout =
          LayoutWith(format_, clean_,
                     absl::StrFormat("insert = '%s.extra', type = 'u8[3]', before = '%s'",
                                     path.substr(0, dot), anchor))
              .value();
      const FileBytes file = sample::ReplaceEach(clean_, field.elements[element], [](Bytes old) {
        return sample::Writer().Raw(AsBytes("new")).Raw(old).bytes;
      });
      const Translation translation(*layout.layout, file, layout.options());
      ASSERT_TRUE(std::ranges::equal(translation.bytes(), clean_)) << anchor;
      const sample::Places& places = field.elements[element];
      const auto offset = static_cast<size_t>(places.back().data() - clean_.data());
      EXPECT_EQ(translation.RealOffset(offset), offset + 3 * places.size()) << anchor;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EveryField,
                         testing::Values(kWorldFile, kSummerFile, kGrassFile, kSkiesFile),
                         [](const auto& each) {
                           const std::string_view name = FileName(each.param);
                           return std::string(name.substr(0, name.find('.')));
                         });

// The same two for a format whose files are entries, and for the claims that need --deep.
TEST(EveryPlacementField, IsAmongTheFieldsOfItsClaimsAndCanBeRemovedAtTheirCost) {
  const TestInstall clean = TestInstall::WithArchives();
  const auto run = [&](const std::string& path, absl::FunctionRef<FileBytes(Bytes, Type)> replace,
                       std::span<const LayoutFile> layouts) {
    std::vector<ArchivedFile> entries = EntriesOf(clean);
    for (ArchivedFile& entry : entries) {
      if (entry.type != 0) continue;
      const sample::FieldPlaces field = sample::PlacesOfFields(pgeo::kFormat, entry.contents)[path];
      entry.contents = sample::ReplaceEach(entry.contents, sample::AllOf(field),
                                           [&](Bytes old) { return replace(old, *field.type); });
    }
    TestInstall install = clean;
    SetEntries(install, entries);
    return install.Run({.selection = {.only = {"pgeo.*", "track.*pgeo*"}},
                        .assumed = {{}, layouts},
                        .digests = false});
  };
  const auto fields_of = [](const ClaimResult& claim) {
    return std::ranges::find(BuiltIn().claims(), claim.id,
                             [](const Claim& each) { return each.rule.id; })
        ->rule.fields;
  };
  size_t removed = 0;
  for (const SchemaField& field : SchemaOf(pgeo::kFormat).fields) {
    const std::string path = field.path();
    const absl::StatusOr<LayoutFile> layout =
        ParseLayoutFile("format = 'pgeo'\n[[change]]\nremove = '" + path + "'");
    if (!layout.ok() || path.starts_with("list_a.curves"))
      continue;  // The sample has none of those.
    ++removed;
    const auto fill = [](Bytes old, Type type) {
      return type == Type::kText ? sample::Writer().String("x").bytes : FileBytes(old.size(), 0x4E);
    };
    for (const ClaimResult& claim : run(path, fill, {}).claims) {
      EXPECT_TRUE(claim.status == Status::kHolds || Reads(fields_of(claim), path))
          << claim.id << " reads " << path;
    }
    for (const ClaimResult& claim :
         run(path, [](Bytes /*old*/, Type /*type*/) { return FileBytes(); }, {&*layout, 1}).claims)
      EXPECT_EQ(claim.status, Reads(fields_of(claim), path) ? Status::kUnchecked : Status::kHolds)
          << claim.id << " without " << path;
  }
  EXPECT_GE(removed, 60U);
}

}  // namespace
}  // namespace ftprove::test
