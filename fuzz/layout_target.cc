// The target for layout files, and for reading and searching under them.
#include <absl/strings/match.h>

#include "explore/inspect.h"
#include "fuzz/file_properties.h"
#include "fuzz/targets.h"
#include "invariants/user/layout_parser.h"
#include "layouts/search/find_layout.h"
#include "readers/core/path.h"
#include "testing/compared.h"
#include "testing/layouts.h"
#include "testing/small_files.h"
#include "testing/test_install.h"

namespace ftprove::fuzz {
namespace {

using sample::FileBytes;

const test::SmallFile& SmallFileFor(const LayoutFile& layout) {
  static const std::vector<test::SmallFile> kFiles = test::SmallFiles();
  return *std::ranges::find_if(kFiles, [&](const test::SmallFile& file) {
    return file.format == &layout.layout->format() &&
           VersionOf(*file.format, file.bytes) == layout.based_on;
  });
}

// Finds where new fields go that end a record or stand beside an inner list. A translation cannot
// add those, since the known layout reads nothing there.
class GapFinder final : public PathObserver {
 public:
  explicit GapFinder(std::span<const LayoutChange> changes) : changes_(changes) {}

  void Enter(const Scope& scope) override {
    Note({std::string(scope.name), false}, scope.at);
    PathObserver::Enter(scope);
    scopes_.push_back(scope);
  }

  void Leave(const uint8_t* end) override {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (!scope.is_list) Note({}, end);
    PathObserver::Leave(end);
    Note({std::string(scope.name), true}, end);
  }

  void EndEntry(const uint8_t* end) override { Note({}, end); }

  std::vector<std::pair<const uint8_t*, size_t>> gaps;  // With their sizes, in file order.

 private:
  void Note(const Anchor& anchor, const uint8_t* at) {
    for (const LayoutChange& change : changes_) {
      if (change.anchor == anchor && change.record == FieldPath())
        gaps.emplace_back(at, change.field.size());
    }
  }

  std::span<const LayoutChange> changes_;
  std::vector<Scope> scopes_;
};

// For a layout that adds no section.
FileBytes WithNewFields(const ChangedLayout& all, Bytes known_file) {
  const Outline& outline = all.outline();
  std::vector<LayoutChange> in_gaps;
  std::vector<LayoutChange> others;
  for (const LayoutChange& change : all.changes()) {
    const bool is_in_gap = std::ranges::any_of(outline.steps, [&](const Step& step) {
      return step.kind == Step::Kind::kGap && Touches(change, step);
    });
    (is_in_gap ? in_gaps : others).push_back(change);
  }
  const ChangedLayout known(outline, {});
  const ChangedLayout fields(outline, others);
  const Translation translation(known, known_file, {}, &fields);
  GapFinder finder(in_gaps);
  ObserveChanged(fields, translation.bytes(), {}, finder);
  sample::Writer out;
  const uint8_t* done = translation.bytes().data();
  for (const auto& [at, size] : finder.gaps)
    out.Raw({std::exchange(done, at), at}).Raw(FileBytes(size));
  return std::move(out.Raw({done, translation.bytes().data() + translation.bytes().size()}).bytes);
}

// All that is new in it is zero.
FileBytes FileUnder(const LayoutFile& layout, Bytes known_file) {
  const Outline& outline = layout.layout->outline();
  std::vector<LayoutChange> changes(layout.layout->changes().begin(),
                                    layout.layout->changes().end());
  std::erase_if(changes, [](const LayoutChange& change) { return change.adds_section(); });
  const ChangedLayout fields(outline, changes);
  const FileBytes file = WithNewFields(fields, known_file);
  sample::Writer out;
  const auto add_sections = [&](std::string_view anchor, bool after) {
    for (const LayoutChange& change : layout.layout->changes()) {
      if (!change.adds_section() || change.anchor != Anchor{std::string(anchor), after}) continue;
      if (change.kind == LayoutChange::Kind::kTable) out.Put(uint32_t{1});
      for (const NamedType& field : change.section_fields) out.Raw(FileBytes(field.size()));
    }
  };
  for (const Section& section : WalkChanged(fields, file, {}, nullptr).sections) {
    add_sections(section.name, false);
    out.Raw(Bytes(file).subspan(section.offset, section.size));
    add_sections(section.name, true);
  }
  if (const std::optional<size_t> at = outline.format->guided->version_at)
    std::memcpy(&out.bytes[*at], &layout.version, sizeof layout.version);
  return std::move(out.bytes);
}

void ReadUnder(const LayoutFile& layout, const test::SmallFile& known, Bytes file, uint8_t choice) {
  const Assumptions assumed{{}, {&layout, 1}};
  const MemoryFile alone{known.name, file};
  const Listing listing = ListingOf({&alone, 1}, true);
  Item item{listing.files.data(), BuiltIn().TypeOfFile(known.name)};
  item.Assume(assumed);
  ReadItem(item);
  item.NamePlaces();
  RequireSoundLog(item.log, file);
  const std::string own_claims = std::string(known.format->name) + ".*";
  const absl::StatusOr<Result> result = RunClaims(
      BuiltIn(), listing,
      {.selection = {.only = {own_claims}}, .assumed = assumed, .digests = false, .deep = true});
  Require(item.whole() ||
              test::ClaimOf(*result, known.format->rules.front()->id).status != Status::kHolds,
          "the layout rule holds only on a whole file");
  // These cost far more than the rest.
  if (choice % 4 == 1) {
    RequireValidDump(item.walked());
    Require(InspectOffset(item, choice * file.size() / 256).ok(), "every offset can be inspected");
  }
  if (choice % 4 == 2) test::CompareLoose(known.name, known.bytes, file, 3, 1, assumed);
  if (choice % 16 != 3) return;
  const LayoutAnswer answer = FindLayout({*known.format, file, {}, {}, 400'000});
  if (answer.text.empty()) return;
  const LayoutFile found = test::LayoutFrom(answer.text);
  Require(WalkChanged(*found.layout, file, found.options(), nullptr).is_whole(),
          "a file is whole under the layout that is found for it");
}

}  // namespace

Seeds LayoutSeeds() {
  const std::vector<std::string> texts = {
      test::LayoutText(
          "pvs", 0xA5, 0xA4,
          {"insert = 'instances.a', type = 'u32', before = 'band_rows[2]'",
           "widen = 'transforms.clip', type = 'u32', none = 7", "remove = 'gameplay.tag'"}),
      test::LayoutText("pvs", 0xA4, 0xA4,
                       {"table = 'a', after = 'tail', fields = [{ name = 'b', type = 'f16[2]' }]",
                        "widen = 'lod_groups.profiles.fade', type = 'f32'"}),
      test::LayoutText(
          "plib", 39, 38,
          {"insert = 'templates.a', type = 'text', after = 'one'", "remove = 'templates.min'"}),
      test::LayoutText("plib", 38, 38,
                       {"insert = 'templates.a', type = 'text', before = 'paths'",
                        "insert = 'templates.lod_sets.b', type = 'u8', after = 'lods'",
                        "insert = 'library_header.c', type = 'u16[2]'"}),
      test::LayoutText("plib", 9, 9,
                       {"block = 'a', before = 'sets', fields = [{ name = 'b', type = 'text' }]"}),
      test::LayoutText(
          "ppr", 4, 3,
          {"widen = 'names.name', type = 'u16'", "widen = 'groups.leaves.type', type = 'u32'",
           "insert = 'groups.leaves.components.keys.a', type = 'u8', after = 'time'"}),
      R"(format = 'pgeo'
change = [{ insert = 'list_b.records.a', type = 'u32', before = 'flags' },
          { remove = 'header.name' }])"};
  Seeds seeds;
  for (const std::string& text : texts) {
    for (const uint8_t choice : {1, 2, 3})
      seeds.push_back(sample::Writer().Raw(AsBytes(text)).Put(uint8_t{0}).Put(choice).bytes);
  }
  return seeds;
}

// An input is a layout file. After a zero byte come a byte that chooses what is done with a file of
// that layout, and then a u16 offset and a new byte for each edit to it.
void FuzzLayoutFile(Bytes input) {
  const std::string_view text = AsText(input).substr(0, AsText(input).find('\0'));
  const absl::StatusOr<LayoutFile> layout = ParseLayoutFile(text);
  if (!layout.ok()) {
    return Require(absl::StartsWith(layout.status().message(), "line "), "a refusal has a line");
  }
  const LayoutFile again = test::LayoutFrom(LayoutFileText(*layout));
  Require(std::ranges::equal(again.layout->changes(), layout->layout->changes()) &&
              again.version == layout->version && again.based_on == layout->based_on,
          "a layout file is saved as it was opened");
  const test::SmallFile& known = SmallFileFor(*layout);
  FileBytes file = FileUnder(*layout, known.bytes);
  Require(WalkChanged(*layout->layout, file, layout->options(), nullptr).is_whole(),
          "a file that was made for a layout is whole under it");
  const Bytes rest = input.subspan(std::min(text.size() + 1, input.size()));
  for (size_t at = 1; at + 3 <= rest.size(); at += 3)
    file[Load<uint16_t>(&rest[at]) % file.size()] = rest[at + 2];
  ReadUnder(*layout, known, file, rest.empty() ? 0 : rest[0]);
}

}  // namespace ftprove::fuzz
